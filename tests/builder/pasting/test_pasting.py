"""The review of a reading, links as lists, and batches at an event's desk."""

import csv
import io

import pytest

from rosters.formats.roster_json import dump
from rosters.models import EventEntry, StoredRoster
from tests.builder.events.test_events import Desk
from tests.forms import accept
from tests.helpers import LEGION, Saved, check, text_of

DOUBTFUL = LEGION + "\nSergeant: Bolt Rifle\nScout [3]\n~~Medic~~"


def as_shown(page, **changes):
    lines = [changes.get(f"line{row.number}", row.raw) for row, _ in page.context["rows"]]
    return {"line": lines, "reviewed": page.context["reviewed"], **dict(page.context["carried"])}


def test_a_paste_with_a_notice_is_shown_line_by_line_before_anything_is_stored(alice):
    page = alice.post("/paste/", {"list": DOUBTFUL})
    assert "Scout [3] 3x Scout [24] A number in brackets was read as a count" in text_of(page)
    assert "~~Medic~~ Struck out" in text_of(page) and not StoredRoster.objects.exists()
    assert '<b id="total">24</b>' in alice.post("/paste/", as_shown(page), follow=True).content.decode()


def test_a_corrected_line_is_read_again_and_shown_again_while_a_doubt_is_left(alice):
    page = alice.post("/paste/", as_shown(alice.post("/paste/", {"list": DOUBTFUL}), line5="Scout"))
    assert "legal 8 / 120" in text_of(page) and not StoredRoster.objects.exists()
    assert '<b id="total">18</b>' in alice.post("/paste/", as_shown(page, line6="Medic"), follow=True).content.decode()


def test_a_hand_in_is_reviewed_too(alice, bob):
    desk = Desk(bob, "star-breach", 20)
    page = alice.post(desk.public, {"player": "Al", "list": DOUBTFUL})
    assert "illegal 24 / 20" in text_of(page) and not EventEntry.objects.exists()
    alice.post(desk.public, as_shown(page))
    assert [(row["Player"], row["Total"]) for row in desk.rows()] == [("Al", "24")]
    assert "read as a count" in desk.rows()[0]["Notices"]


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
    assert "It names Medic, but was not read as a unit" in text_of(
        stranger.post("/paste/", {"list": f"{warband.url} plus a Medic"})
    )


def test_a_player_may_be_named_like_a_sub_faction(alice):
    desk = Desk(alice, "dark-age-2017", 500)
    accept(alice.post(desk.url, {"lists": "Mary:\nSkarrd\n4x Buzzblade\n\nJohn:\nForsaken\nOptions: Mary\n3 Flense"}))
    assert [(row["Player"], row["Total"]) for row in desk.rows()] == [("Mary", "100"), ("John", "150")]
