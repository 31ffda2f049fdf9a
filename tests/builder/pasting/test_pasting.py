"""The review of a reading, links as lists, and batches at an event's desk."""

import csv
import html
import io
import re

import pytest

from rosters.engine.intents import Settle
from rosters.formats.roster_json import dump
from rosters.lists import store
from rosters.models import EventEntry, Revision, StoredRoster
from tests.desk import Desk
from tests.forms import accept, form_with
from tests.helpers import LEGION, Saved, check, text_of

DOUBTFUL = LEGION + "\nSergeant: Bolt Rifle\nScout [3]\n~~Medic~~"


def pasted(client, text):
    return client.post("/paste/", {"list": text}, follow=True)


def tap(page, label):
    """Presses the first button of that label."""
    name, value = re.search(rf'name="(\w+)" value="([^"]*)">{label}<', page.content.decode()).groups()
    return form_with(page, "reviewed").send(**{name: html.unescape(value)})


def go_on(page):
    return form_with(page, "reviewed").send()


def test_a_doubtful_paste_is_shown_line_by_line_before_a_roster_is_stored(alice):
    page = text_of(pasted(alice, DOUBTFUL))
    assert "Scout [3] 3x Scout [24] This was read as 3 of them, though 3 could be the price." in page
    assert "~~Medic~~ Struck out" in page
    assert "unverified 24 / 120" in page
    assert not StoredRoster.objects.exists()


@pytest.mark.parametrize(
    ("label", "total"), [("Accept this line", 24), ("One Scout, for 3 UC", 8), ("Leave the line out", 0)]
)
def test_one_tap_settles_a_line_and_one_more_opens_the_list(alice, label, total):
    settled = tap(pasted(alice, DOUBTFUL), label)
    assert f" legal {total} / 120" in text_of(settled)
    assert f'<b id="total">{total}</b>' in go_on(settled).content.decode()
    assert store.report_of(Revision.objects.get()).verdict == "legal"


def test_a_slip_is_offered_its_name(alice):
    page = tap(pasted(alice, "Starship Troopers Arachnids\n10 Warior Bugs"), "Warrior Bug")
    assert " legal 150 / 2000" in text_of(page)


def test_a_corrected_line_is_read_again(alice):
    form = form_with(pasted(alice, DOUBTFUL), "reviewed")
    lines = [line.replace("~~", "").replace(" [3]", "") for line in form.values["line"]]
    assert '<b id="total">18</b>' in form.send(line=lines).content.decode()


def test_the_review_is_still_there_after_the_editor_and_only_for_its_player(alice, bob):
    page = tap(pasted(alice, DOUBTFUL), "One Scout, for 3 UC")
    go_on(page)
    assert " legal 8 / 120" in text_of(alice.get(page.wsgi_request.path))
    assert bob.get(page.wsgi_request.path).status_code == 404


def test_a_doubt_that_is_left_stays_with_the_roster_until_it_is_settled(alice, stranger):
    roster = Saved(alice, DOUBTFUL)
    assert "Line 5, “Scout [3]”" in text_of(stranger.get(roster.url))
    exports = [stranger.get(f"{roster.url}{name}").content for name in ("list.txt", "list.md", "roster.json")]
    assert [check(export).verdict for export in exports] == ["unverified"] * 3
    roster.do(Settle(doubt=roster.report.roster.doubts[0]))
    assert roster.report.verdict == "legal"


def test_a_roster_stored_by_the_api_is_not_legal_on_a_guess(stranger):
    made = stranger.post("/api/v1/rosters", DOUBTFUL, content_type="text/plain").json()
    assert stranger.get(f"/api/v1/rosters/{made['id']}").json()["verdict"] == "unverified"


def test_a_hand_in_is_reviewed_too_and_keeps_its_doubt_at_the_events_limit(alice, bob):
    desk = Desk(bob, "star-breach", 60)
    page = alice.post(desk.public, {"player": "Al", "list": DOUBTFUL})
    assert "unverified 24 / 60" in text_of(page)
    assert not EventEntry.objects.exists()
    go_on(page)
    assert [(row["Player"], row["Total"], row["Verdict"]) for row in desk.rows()] == [("Al", "24", "unverified")]
    assert "“Scout [3]”" in desk.rows()[0]["Notices"]


def test_a_hand_in_can_be_settled(alice, bob):
    desk = Desk(bob, "star-breach", 60)
    go_on(tap(alice.post(desk.public, {"player": "Al", "list": DOUBTFUL}), "Accept this line"))
    assert [row["Verdict"] for row in desk.rows()] == ["legal"]


@pytest.mark.parametrize(
    "form", ["{}", "Here is my list: http://club:8000{}. Is it any good?", "<https://x.org{}sheet/>"]
)
def test_a_link_is_a_list_wherever_one_is_taken(warband, stranger, form):
    sent = form.format(warband.url)
    assert Saved(stranger, sent).report.total == 22
    assert stranger.post("/api/v1/check", sent, content_type="text/plain").json()["total"] == 22
    desk = Desk(stranger, "star-breach", 60)
    stranger.post(desk.public, {"player": "Al", "list": sent})
    accept(stranger.post(desk.url, {"lists": sent}))
    assert [row["Total"] for row in desk.rows()] == ["22", "22"]


ANN, BOB = "Sergeant: Bolt Rifle\nScout\n", "Sergeant: Flamethrower\n2x Private: Bolt Rifle\n"


def answers(delimiter, *heading):
    output = io.StringIO()
    rows = [
        ["2026-12-01 10:00", "a@example.org", name, "Legion", LEGION + text]
        for name, text in [("Ann", ANN), ("Bob Ray", BOB)]
    ]
    csv.writer(output, delimiter=delimiter).writerows([heading, *rows])
    return output.getvalue()


@pytest.mark.parametrize(
    "batch",
    [
        f"Ann\n{LEGION}{ANN}\nBob Ray\n{LEGION}{BOB}",
        f"Ann\n{LEGION}{ANN}Bob Ray\n{LEGION}{BOB}",
        f"Ann:\n{LEGION}{ANN}Bob Ray:\n{LEGION}{BOB}",
        f"**Ann**\n{ANN}\n**Bob Ray**\n{BOB}",
        f"Ann:\n{ANN}\nBob Ray:\n{BOB}",
        f"Ann - Legion of Mankind\n{ANN}\nBob Ray - Legion of Mankind\n{BOB}",
        f"Ann (Legion, 60 UC)\n{ANN}Bob Ray's Legion\n{BOB}",
        f"[01/12/2026, 10:00] Ann: {LEGION}{ANN}[01/12/2026, 10:02] Cy: see you all there\n"
        f"[01/12/2026, 10:05] Bob Ray: {LEGION}{BOB}",
        f"Ann — Today at 9:14 PM\n{ANN}Bob Ray — Today at 9:20 PM\n{BOB}",
        f"Player: Ann\n{ANN}---\nPlayer: Bob Ray\n{BOB}",
        f"Ann\n{ANN}\n---\n\nBob Ray\n{BOB}",
        "Ann: {0}\nBob Ray: {1}",
        "Ann\n{0}\n\nBob Ray - {1}\n",
        "Name,Link\nAnn,{0}\nBob Ray,{1}\n",
        "Ann: {0}\nBob Ray:\n" + LEGION + BOB,
        "{0} - Ann\n{1} (Bob Ray)",
        "Player,Qty,Unit,Gear\nAnn,1,Sergeant,Bolt Rifle\n,1,Scout,\n"
        "Bob Ray,1,Sergeant,Flamethrower\nBob Ray,2,Private,Bolt Rifle",
        "Ann\n{4}\nBob Ray\n{5}",
        "{2}\n{3}",
        "[{2}, {3}]",
        answers(",", "Timestamp", "Email", "Your name", "Army name", "Paste your list"),
        answers(";", "Timestamp", "Email", "Player", "Faction", "List"),
        answers("\t"),
    ],
)
def test_a_batch_keeps_its_lists_apart_and_their_names(alice, batch):
    named = [f"{LEGION}Player: Ann\n{ANN}", f"{LEGION}Player: Bob Ray\n{BOB}"]
    links = [f"http://club:8000{Saved(alice, LEGION + text).url}" for text in (ANN, BOB)]
    desk = Desk(alice, "star-breach", 60)
    files = [dump(check(text).roster) for text in (*named, LEGION + ANN, LEGION + BOB)]
    accept(alice.post(desk.url, {"lists": batch.format(*links, *files)}))
    assert [(row["Player"], row["Total"], row["Verdict"]) for row in desk.rows()] == [
        ("Ann", "8", "legal"),
        ("Bob Ray", "19", "legal"),
    ]


@pytest.mark.parametrize(
    ("batch", "totals"),
    [
        (f"{ANN}---\n{BOB}", ["8", "19"]),
        (f"{LEGION}\nAlpha:\nSergeant: Bolt Rifle\n---\nSpecialists\nScout\n\nGloomwing\nMedic", ["18"]),
        (f"{LEGION}{ANN}\nMade with https://example.org/builder", ["8"]),
    ],
)
def test_a_rule_parts_lists_and_a_heading_does_not(alice, batch, totals):
    desk = Desk(alice, "star-breach", 60)
    accept(alice.post(desk.url, {"lists": batch}))
    assert [row["Total"] for row in desk.rows()] == totals


def test_a_unit_named_beside_a_link_gives_a_notice(warband, stranger):
    assert "It names Medic, but only the link was read" in text_of(pasted(stranger, f"{warband.url} plus a Medic"))


def test_a_player_may_be_named_like_a_sub_faction(alice):
    desk = Desk(alice, "dark-age-2017", 500)
    accept(alice.post(desk.url, {"lists": "Mary:\nSkarrd\n4x Buzzblade\n\nJohn:\nForsaken\nOptions: Mary\n3 Flense"}))
    assert [(row["Player"], row["Total"]) for row in desk.rows()] == [("Mary", "100"), ("John", "150")]


def test_opening_it_again_after_back_makes_no_second_roster(alice):
    page = pasted(alice, DOUBTFUL)
    assert go_on(page).wsgi_request.path == go_on(page).wsgi_request.path
    assert StoredRoster.objects.count() == 1
