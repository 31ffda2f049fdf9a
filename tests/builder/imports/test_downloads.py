"""Importing a download where the player has some of its things already."""

import io
import json
import zipfile
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rosters.card_library.store import card_in
from rosters.models import Battle, Event, EventEntry, FrozenCopy, OwnedModel, SavedCard, StoredRoster, StoredRuleset
from tests.builder.events.day import LEGAL, Day, first_table
from tests.forms import accept, form_with, undo
from tests.helpers import CLUB, LEGION, Saved, bring, text_of

CARD = "/cards/dark-age/card/"
OWNED = "/collection/star-breach/legion-of-mankind/"


def download(client):
    return client.get("/rosters/all.zip").content


def carry(giver, taker, everything=False):
    return accept(bring(taker, download(giver)), everything)


def imported(kind):
    return kind.objects.exclude(origin="").get()


def as_an_older_muster_wrote_it(archive):
    """With no history, log, ids of players or count of files."""
    old, buffer = zipfile.ZipFile(io.BytesIO(archive)), io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as new:
        for name in (name for name in old.namelist() if not name.startswith("history/")):
            content = old.read(name)
            if name.startswith("events/"):
                record = {key: value for key, value in json.loads(content).items() if key not in ("log", "files")}
                (record["entry"] or {}).pop("id", None)
                content = json.dumps(record)
            new.writestr(name, content)
    return buffer.getvalue()


def test_nothing_is_stored_before_the_review_is_accepted(warband, stranger):
    assert "New rosters 1 Vane's Irregulars" in text_of(bring(stranger, download(warband.client)))
    assert StoredRoster.objects.count() == 1


def test_what_is_unticked_stays_out(warband, alice, stranger):
    Saved(alice, LEGION + "Name: Second")
    form = form_with(bring(stranger, download(alice)), "take")
    form.send(take=form.values["take"][1:])
    assert imported(StoredRoster).caption == "Second"


def test_accepting_twice_imports_once(warband, stranger):
    form = form_with(bring(stranger, download(warband.client)), "take")
    assert [form.send().status_code for _ in range(2)] == [200, 200]
    assert StoredRoster.objects.count() == 2


def test_two_reviews_of_one_download_import_once(warband, stranger):
    for review in [bring(stranger, download(warband.client)) for _ in range(2)]:
        accept(review)
    assert StoredRoster.objects.count() == 2


def test_a_review_is_its_players_alone(warband, stranger, bob):
    assert bob.get(bring(stranger, download(warband.client)).wsgi_request.path).status_code == 404


@pytest.mark.parametrize("written_by", [bytes, as_an_older_muster_wrote_it])
def test_an_older_download_does_not_replace_a_newer_roster(warband, alice, stranger, written_by):
    older = written_by(download(alice))
    warband.add("Scout")
    accept(bring(stranger, written_by(download(alice))))
    review = bring(stranger, older)
    assert "Takes away Scout" in text_of(review)
    accept(review)
    assert "30 / 120" in text_of(stranger.get("/rosters/"))


def test_a_tick_does_not_cover_a_change_that_came_after_the_review(warband, alice):
    older = download(alice)
    warband.add("Scout")
    review = bring(alice, older)
    warband.add("Medic")
    assert "changed after the review" in text_of(accept(review, everything=True))
    assert warband.names()[-2:] == ["Scout", "Medic"]


def test_a_deleted_roster_comes_back_only_if_ticked_and_with_new_links(warband, alice, stranger):
    archive, link = download(alice), warband.stored.secret_link()
    alice.post(f"{warband.edit_url}delete/")
    accept(bring(alice, archive))
    assert not StoredRoster.objects.live().exists()
    accept(bring(alice, archive), everything=True)
    assert StoredRoster.objects.live().get().caption == "Vane's Irregulars"
    assert stranger.post(link).status_code == stranger.get(warband.url).status_code == 404


def test_history_named_versions_and_variants_come_along(warband, alice, stranger):
    warband.add("Scout")
    alice.post(f"{warband.edit_url}history/1/", {"name": "Before the Scout"})
    alice.post(f"{warband.edit_url}variants/", {"name": "With a mech"})
    carry(alice, stranger)
    editor = StoredRoster.objects.get(origin=warband.id).members_url()
    history = text_of(stranger.get(f"{editor}history/"))
    assert "Before the Scout" in history
    assert "Added Scout Version 2 · 30 UC" in history
    assert "With a mech" in text_of(stranger.get(f"{editor}variants/"))


def test_a_battle_comes_with_its_score_and_its_place_in_the_rosters_record(warband, alice, stranger):
    url = alice.post(f"{warband.url}battles/", {"name": "Ann", "list": LEGAL}).url.removesuffix("setup/")
    carry(alice, stranger)
    wound = {"id": "a", "at": 1, "kind": "add", "key": f"0 {warband.id_of('Sergeant')} lost", "value": 10}
    marks = [wound, {"id": "b", "at": 2, "kind": "set", "key": "end", "value": True}]
    alice.post(f"{url}marks/", json.dumps(marks), "application/json")
    carry(alice, stranger)
    assert "by 55" in text_of(stranger.get(f"/b/{imported(Battle).pk}/report/"))
    assert stranger.get(imported(Battle).get_absolute_url()).status_code == 200
    assert "0 won, 0 drawn, 1 lost" in text_of(stranger.get(f"/r/{imported(StoredRoster).pk}/battles/"))


def test_a_corrected_card_is_corrected(alice, stranger):
    alice.post(CARD, {"name": "Bane", "faction": "forsaken", "points": "5", "stat-HP": "9"})
    carry(alice, stranger)
    form_with(alice.get(f"{CARD}?faction=forsaken&model=bane"), "was").send(points="50", **{"stat-HP": ""})
    carry(alice, stranger)
    assert {(card_in(row.document).points, card_in(row.document).stats) for row in SavedCard.objects.all()} == {
        (50, ())
    }


def test_a_ruleset_and_a_collection_that_differ_are_shown_and_left(alice, stranger):
    alice.post("/rulesets/upload/", {"file": SimpleUploadedFile("club.yaml", CLUB.encode())})
    alice.post(OWNED, {"owned-private": 9})
    carry(alice, stranger)
    stranger.post(f"{imported(StoredRuleset).members_url()}text/", {"seen": 1, "text": CLUB.replace("7", "6")})
    stranger.post(OWNED, {"owned-private": 2})
    review = bring(stranger, download(alice))
    assert "Private costs 7 UC" in text_of(review)
    assert "9 owned, 0 painted (yours: 2 owned, 0 painted)" in text_of(review)
    accept(review)
    assert imported(StoredRuleset).versions.count() == 2
    assert OwnedModel.objects.filter(owned=2).exists()


def test_imported_rosters_follow_the_imported_ruleset(alice, stranger):
    edit = alice.post("/rulesets/upload/", {"file": SimpleUploadedFile("club.yaml", CLUB.encode())}).url
    Saved(alice, f"{LEGION}House rules: x [{StoredRuleset.objects.get().versions.get().pk}]\nPrivate: Bolt Rifle")
    carry(alice, stranger)
    editor = imported(StoredRoster).members_url()
    alice.post(f"{edit}text/", {"seen": 1, "text": CLUB.replace("7", "6")})
    assert "newer version" not in text_of(stranger.get(editor))
    stranger.post(f"{imported(StoredRuleset).members_url()}text/", {"seen": 1, "text": CLUB.replace("7", "5")})
    assert "newer version" in text_of(stranger.get(editor))


def results(client, event):
    return [client.get(f"/e/{event.pk}/{file}").content for file in ("results.csv", "standings.csv")]


@pytest.mark.parametrize("written_by", [bytes, as_an_older_muster_wrote_it])
def test_a_later_download_of_an_event_brings_the_results_that_it_lacked(alice, stranger, written_by):
    day, original = Day(alice), Event.objects.get()
    day.pair()
    accept(bring(stranger, written_by(download(alice))))
    day.play([50, 0], [0, 0])
    day.play([0, 40], [90, 0])
    accept(bring(stranger, written_by(download(alice))))
    assert results(stranger, imported(Event)) == results(alice, original)


def test_a_later_download_follows_a_renaming_a_removal_and_a_round_taken_back(alice, stranger):
    day, original = Day(alice, "ABCDE"), Event.objects.get()
    day.play([50, 0], [0, 0])
    carry(alice, stranger)
    day.press("rounds/1/take-back/")
    day.press(f"players/{original.entries.get(player='E').pk}/remove/")
    day.press(f"players/{original.entries.get(player='A').pk}/rename/", player="Ann")
    day.play([0, 70], [80, 0])
    carry(alice, stranger)
    assert results(stranger, imported(Event)) == results(alice, original)
    assert "Round 1 was undone" in text_of(stranger.get(f"/e/{imported(Event).pk}/desk/log/"))


def test_an_older_download_of_an_event_replaces_it_only_if_ticked_and_can_be_undone(alice):
    day, event = Day(alice), Event.objects.get()
    day.pair()
    older, links = download(alice), list(event.entries.order_by("pk").values_list("key", "lists__copy"))
    day.play([50, 0], [0, 0])
    day.pair()
    before = results(alice, event)
    accept(bring(alice, older))
    assert results(alice, event) == before
    done = accept(bring(alice, older), everything=True)
    assert first_table().scores is None
    undo(done)
    assert results(alice, event) == before
    assert list(event.entries.order_by("pk").values_list("key", "lists__copy")) == links


def test_an_event_far_ahead_is_imported(alice, stranger):
    Day(alice).edit(starts="2031-05-01T10:00")
    carry(alice, stranger)
    assert imported(Event).starts.year == 2031


def test_a_date_that_no_form_takes_is_named_and_the_event_comes_without_it(alice, stranger):
    assert "must be from 2000 to 2099" in Day(alice).edit(starts="9999-12-31T23:59-05:00")
    Event.objects.update(starts=datetime(9999, 1, 1, tzinfo=UTC))
    review = bring(stranger, download(alice))
    assert "The start is in the year 9999" in text_of(review)
    accept(review)
    assert (imported(Event).starts, imported(Event).entries.count()) == (None, 4)


def test_an_undo_takes_away_all_that_came(warband, alice, stranger):
    Day(alice).play([50, 0], [0, 0])
    alice.post("/rulesets/", {"name": "Club", "game": "star-breach"})
    alice.post(CARD, {"name": "Bane", "points": "50"})
    alice.post(OWNED, {"owned-private": 9})
    for page in ("freeze/", "battles/"):
        alice.post(warband.url + page)
    kinds = (StoredRoster, StoredRuleset, FrozenCopy, Event, EventEntry, Battle, SavedCard, OwnedModel)
    before = [kind.objects.count() for kind in kinds]
    done = carry(alice, stranger)
    assert [kind.objects.count() for kind in kinds] == [2 * count for count in before]
    undo(done)
    assert [kind.objects.count() for kind in kinds] == before


def test_an_undo_leaves_what_was_changed_since(warband, stranger):
    done = carry(warband.client, stranger)
    stranger.post(imported(StoredRoster).members_url(), {"do": "set|roster|name", "value": "Mine now"})
    assert "has been changed or deleted since" in text_of(undo(done))
    assert imported(StoredRoster).caption == "Mine now"
