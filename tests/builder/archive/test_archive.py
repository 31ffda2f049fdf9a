""" "Download everything", and its way back."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from django.test import Client

from rosters.archive import layout
from rosters.models import Event, EventEntry, FrozenCopy, Import, Owner, Photo, Revision, SavedCard, StoredRoster
from tests.forms import accept
from tests.helpers import LEGION, TESTS, Saved, bring, check, text_of

RELEASE_1 = Path(__file__).parent / "release-1-download.zip"


@pytest.fixture
def everything(warband, alice, bob):
    warband.do("set|roster|notes", value="Two\nlines")
    force = Saved(alice, "Game: Dark Age\nFaction: Brood\nGrist")
    alice.post(f"{force.edit_url}card/?model=Grist", {"points": "55", "do": "keep"})
    alice.post(f"{warband.url}freeze/")
    desk = alice.post("/events/", {"name": "Clash", "game": "star-breach", "limit": 60}).url
    accept(alice.post(desk, {"lists": f"Player: Ann\n{LEGION}Sergeant\n\n{LEGION}Limit: lots"}))
    bob.post(desk.removesuffix("desk/"), {"player": "Bob", "list": warband.url})
    return alice.get("/rosters/all.zip").content


def take(client, archive, url="/rosters/import/"):
    return accept(bring(client, archive, url))


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def unzipped(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def holdings(owner):
    copy = ("title", "sheet", "document", "text", "created")
    entry = (
        "event__name",
        "player",
        "lists__card_values",
        "error",
        "source",
        *(f"lists__copy__{name}" for name in copy),
    )
    return [
        list(Revision.objects.current().filter(roster__owner=owner).order_by("created", "pk").values_list("document")),
        list(owner.cards.values_list("game", "faction", "model", "document")),
        list(FrozenCopy.objects.owned_by(owner).values_list(*copy)),
        list(Event.objects.held_by(owner).values_list("name", "game", "limit", "lists_shown", "created")),
        list(EventEntry.objects.filter(event__owner=owner).order_by("pk").values_list(*entry)),
    ]


def counts():
    return [model.objects.count() for model in (StoredRoster, Revision, SavedCard, FrozenCopy, Event, EventEntry)]


@pytest.mark.parametrize("url", ["/rosters/import/", "/paste/"])
def test_it_comes_back_whole_on_another_site(everything, warband, url):
    before = holdings(warband.stored.owner)
    Owner.objects.all().delete()
    FrozenCopy.objects.all().delete()
    take(Client(), everything, url)
    assert holdings(Owner.objects.get()) == before and [len(kind) for kind in before] == [2, 1, 1, 1, 3]


def test_importing_again_doubles_nothing_wherever_it_has_been(everything, alice, stranger):
    take(stranger, everything)
    before = counts()
    again = stranger.get("/rosters/all.zip").content
    for client, archive in [(stranger, everything), (stranger, again), (alice, everything), (alice, again)]:
        assert "Nothing new" in text_of(take(client, archive))
    assert counts() == before


def test_an_older_download_overwrites_nothing_and_a_newer_one_is_an_undo_away(everything, warband, alice, stranger):
    take(stranger, everything)
    warband.add("Scout")
    take(alice, everything)
    assert warband.report.total == 30
    assert "Imported 1 roster." in text_of(take(stranger, alice.get("/rosters/all.zip").content))
    assert "30 / 120" in text_of(stranger.get("/rosters/"))


def test_a_download_from_release_1(stranger):
    for _ in range(2):
        take(stranger, RELEASE_1.read_bytes())
        assert counts() == [4, 4, 1, 1, 0, 0]
    assert "6000 / 6000 points" in text_of(stranger.get(FrozenCopy.objects.get().get_absolute_url()))


def test_a_download_from_release_2(stranger):
    take(stranger, (TESTS / "released/2/download.zip").read_bytes())
    assert StoredRoster.objects.count() == 4 and Event.objects.get().entries.count() == 1


def test_a_download_from_release_3(stranger):
    page = text_of(take(stranger, (TESTS / "released/3/download.zip").read_bytes()))
    assert StoredRoster.objects.count() == 7 and Event.objects.count() == 2 and "Not imported" not in page


@pytest.mark.parametrize(("release", "photos"), [("4", 1), ("5", 2)])
def test_a_download_with_a_club_and_a_campaign(stranger, release, photos):
    page = text_of(take(stranger, (TESTS / f"released/{release}/download.zip").read_bytes()))
    assert (Event.objects.count(), Photo.objects.count()) == (3, photos) and "Not imported" not in page


def test_a_folder_that_was_zipped_again(everything, stranger):
    files = {f"muster-rosters/{name}": content for name, content in unzipped(everything).items()}
    page = text_of(take(stranger, zipped(files | {"__MACOSX/._a.json": b"\0", "muster-rosters/.DS_Store": b"\0"})))
    assert "Imported 2 rosters, 1 card, 1 frozen copy and 1 event." in page and EventEntry.objects.count() == 6


def test_a_roster_of_a_game_that_this_site_lacks_is_kept(everything, stranger, errata):
    errata("name: Private", "name: Private")  # Leaves Star Breach as the only game.
    assert "2 rosters" in text_of(take(stranger, everything))
    assert "no longer has" in text_of(stranger.get("/rosters/"))


def test_this_site_does_not_vouch_for_an_imported_frozen_copy(everything, stranger):
    take(stranger, everything)
    copy = FrozenCopy.objects.filter(imported__isnull=False).exclude(owner=None).get()
    assert "This site did not date or judge it" in text_of(stranger.get(copy.get_absolute_url()))


@pytest.mark.parametrize(("old", "new"), [(b'"#1d4ed8"', b'"red; x: url(y)"'), (b'"health":10', b'"health":999999999')])
def test_a_damaged_file_is_named_and_the_rest_go_on(everything, stranger, old, new):
    files = {name: content.replace(old, new) for name, content in unzipped(everything).items()}
    review = bring(stranger, zipped(files))
    assert "frozen/Vane-s-Irregulars" in text_of(review).partition("Not understood")[2]
    assert "2 rosters" in text_of(accept(review))


@pytest.mark.parametrize(
    ("archive", "words"),
    [
        (lambda: zipped({"a.json": b" " * 40_000_001}), "at most 40,000,000 bytes. This would make 40,000,001"),
        (lambda: zipped({f"{n}.json": b"" for n in range(4001)}), "at most 4,000 files"),
        (lambda: zipped({"photo.jpg": b"x"}), "holds no roster"),
        (lambda: RELEASE_1.read_bytes()[:-50], "cut short"),
    ],
)
def test_a_bad_zip_is_refused(stranger, archive, words):
    response = bring(stranger, archive())
    assert response.status_code == 400 and words in text_of(response) and not Import.objects.exists()


@pytest.mark.parametrize(("limit", "most"), [("PACKED_BYTES", 4000), ("UNPACKED_BYTES", 12_000), ("FILES", 3)])
def test_what_would_not_import_whole_comes_in_parts_that_do(
    everything, warband, alice, stranger, monkeypatch, limit, most
):
    monkeypatch.setattr(layout, limit, most)
    links = re.findall(r'href="([^"]+)">Part ', alice.get("/rosters/all.zip", follow=True).content.decode())
    parts = [alice.get(link).content for link in links]
    assert len(parts) > 1 and all(len(part) <= layout.PACKED_BYTES for part in parts)
    assert {take(stranger, part).status_code for part in parts} == {200}
    assert holdings(Owner.objects.last()) == holdings(warband.stored.owner)


def test_every_export_of_the_largest_roster_imports_again(alice):
    notes = {"entry": "legion-of-mankind/private", "nickname": "*" * 120, "notes": "é" * 80}
    roster = json.loads(alice.get(Saved(alice, LEGION).url + "roster.json").content) | {"units": [notes] * 2700}
    large = Saved(alice, json.dumps(roster, ensure_ascii=False))
    private = large.id_of("Private")
    large.do(f"set|{private}|notes", value="名" * 2000)
    answers = (large.do(f"duplicate|{private}") for _ in range(30))
    assert "at most 1,000,000 bytes" in text_of(next(answer for answer in answers if answer.status_code == 409))
    for view in ("roster.json", "list.txt", "list.md"):
        assert check(alice.get(large.url + view).content).total == large.report.total
