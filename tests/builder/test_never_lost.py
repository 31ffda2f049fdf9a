import io
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone

from rosters.lists import store
from rosters.models import StoredRoster
from tests.helpers import LEGION, Saved, check, text_of

START = ["Sergeant", "Corporal", "Private"]


def test_undo_and_redo_walk_the_edits(warband):
    warband.add("Scout")
    warband.add("Medic")
    seen = []
    for step in ("undo", "undo", "redo", "redo", "undo"):
        warband.do(step)
        seen.append(warband.names()[3:])
    assert seen == [["Scout"], [], ["Scout"], ["Scout", "Medic"], ["Scout"]]
    warband.add("Engineer")
    assert warband.do("redo").status_code == 409


def test_the_history_names_each_change_and_restores_any_version(warband):
    warband.add("Scout")
    warband.do(f"choose|{warband.id_of('Private')}|legion-of-mankind/jetpack")
    warband.do("undo")
    page = text_of(warband.client.get(f"{warband.edit_url}history/"))
    assert all(label in page for label in ("Imported the list", "Added Scout", "Undid: Took Jetpack (Private)"))
    warband.do("restore|roster|3")
    assert warband.report.total == 22 + 8 + 2
    warband.do("undo")
    assert warband.report.total == 22 + 8


def test_only_so_many_revisions_are_kept(warband, monkeypatch):
    monkeypatch.setattr(store, "REVISIONS_KEPT", 5)
    monkeypatch.setattr(store, "PRUNE_EVERY", 10)
    for _ in range(9):
        warband.add("Private")
    assert sorted(warband.stored.revisions.values_list("number", flat=True)) == [6, 7, 8, 9, 10]


def test_two_tabs_lose_no_change(warband):
    warband.add("Scout", seen=1)
    warband.add("Medic", seen=1)
    assert warband.names() == [*START, "Scout", "Medic"]


def test_a_double_tap_or_a_late_retry_is_applied_once(warband):
    warband.add("Scout", once="tap")
    warband.add("Medic", once="tap")
    assert warband.add("Scout", once="tap").status_code == 200
    assert warband.names() == [*START, "Scout", "Medic"]


def test_a_tab_that_is_behind_neither_undoes_nor_swaps_what_it_has_not_seen(warband):
    swap = f"choose|{warband.id_of('Corporal')}|legion-of-mankind/{{}}|legion-of-mankind/bolt-rifle"
    warband.do(swap.format("flamethrower"))
    assert "no longer has Bolt Rifle" in text_of(warband.do(swap.format("plasma-shotgun"), seen=1))
    assert "has changed since" in text_of(warband.do("undo", seen=1))
    assert (warband.report.total, warband.report.verdict) == (22 + 3, "legal")


def test_notes_from_two_tabs_are_both_kept(warband):
    for value, was in [("from A", ""), ("from A, more", "from A"), ("from B", "")]:
        warband.do("set|roster|notes", value=value, was=was)
    assert warband.report.roster.notes == "from A, more\nfrom B"


def test_a_picker_for_a_soldier_who_is_gone_shows_the_roster(warband):
    private = warband.id_of("Private")
    warband.do(f"remove|{private}")
    answer = warband.picker(private, "primary")
    assert b'id="editor"' in answer.content and "no longer in the roster" in text_of(answer)


def test_a_late_retry_does_not_bring_back_an_old_name(warband):
    for seen, name in [(1, "Red"), (2, "Reds"), (1, "Red")]:
        warband.do("set|roster|name", value=name, once="field", seen=seen)
    assert warband.report.title == "Reds"


def test_an_edit_to_a_soldier_who_is_gone_says_so_and_shows_the_roster(warband):
    private = warband.id_of("Private")
    warband.do(f"remove|{private}")
    answer = warband.do(f"choose|{private}|legion-of-mankind/jetpack", seen=1)
    assert "no longer in the roster" in text_of(answer) and "Corporal" in text_of(answer)
    assert private.encode() not in answer.content


@pytest.mark.parametrize(("days", "status"), [(29, 200), (31, 404)])
def test_deleting_can_be_undone_for_thirty_days(warband, days, status):
    warband.client.post(f"{warband.edit_url}delete/")
    assert warband.client.get(warband.url).status_code == 404
    assert "Recently deleted" in text_of(warband.client.get("/rosters/"))
    StoredRoster.objects.update(deleted=timezone.now() - timedelta(days=days))
    warband.client.post(f"{warband.edit_url}undelete/")
    assert warband.client.get(warband.url).status_code == status


def test_rosters_outlive_a_new_secret_key(warband, settings):
    settings.SECRET_KEY = "another"
    assert warband.client.get(warband.edit_url).status_code == 200


def test_my_rosters_searches_filters_duplicates_and_downloads(warband, alice, bob):
    Saved(alice, "Game: Starship Troopers\nFaction: Bugs\nName: Swarm/Ünit\nTanker Bug")
    alice.post(f"{warband.edit_url}duplicate/")

    def titles(**query):
        return [report.title for _, report in alice.get("/rosters/", query).context["rosters"]]

    assert titles() == ["Vane's Irregulars (copy)", "Swarm/Ünit", "Vane's Irregulars"]
    assert titles(q="unit tanker") == titles(game="starship-troopers") == ["Swarm/Ünit"]
    archive = zipfile.ZipFile(io.BytesIO(alice.get("/rosters/all.zip").content))
    lists = [name for name in archive.namelist() if not name.startswith("history/")]
    assert not any("/" in name for name in lists)
    assert sorted(check(archive.read(name)).total for name in lists) == [22] * 4 + [250] * 2


@pytest.mark.parametrize(
    ("query", "found"),
    [(query, []) for query in ("name", "entry", "version", "muster", "units", "{")]
    + [(query, ["Vane's Irregulars"]) for query in ("Privates", "bolt rifles", "vane", "LEGION", "star breach")]
    + [(query, ["Swarm"]) for query in ("bugs", "Tanker", "zoe", "painted")],
)
def test_the_search_looks_at_what_a_player_reads(warband, alice, query, found):
    swarm = Saved(alice, 'Game: Starship Troopers\nFaction: Bugs\nName: Swarm\nTanker Bug "Zoë"')
    swarm.do("set|roster|notes", value="Half painted")
    assert [report.title for _, report in alice.get("/rosters/", {"q": query}).context["rosters"]] == found


def test_a_repriced_entry_is_told(alice, errata):
    roster = Saved(alice, LEGION + "Limit: 14\nSergeant: Bolt Rifle\nCorporal: Bolt Rifle")
    errata("name: Corporal\n      cost: 14", "name: Corporal\n      cost: 15")
    assert "Corporal 14 → 15; now 1 over" in text_of(alice.get(roster.edit_url))


def test_a_renamed_entry_is_told(warband, errata):
    errata("name: Private", "name: Rifleman")
    assert "Private is now called Rifleman" in text_of(warband.client.get(warband.edit_url))
    assert (warband.report.verdict, warband.report.total) == ("legal", 22)


def test_a_removed_entry_is_told_and_kept(alice, errata):
    roster = Saved(alice, LEGION + "Sergeant: Bolt Rifle, Jetpack")
    errata("    jetpack:\n      name: Jetpack", "    wings:\n      name: Wings")
    page = text_of(alice.get(roster.edit_url))
    assert "Jetpack is no longer in the game" in page and "it was legal and is now illegal" in page
    roster.add("Scout")
    assert "legion-of-mankind/jetpack" in roster.report.roster.units[0].choices


def test_a_roster_of_a_game_that_is_gone_can_still_be_downloaded(alice, errata):
    roster = Saved(alice, "Game: Starship Troopers\nFaction: Bugs\nTanker Bug")
    errata("name: Private", "name: Private")  # Leaves Star Breach as the only game.
    assert "no longer has" in text_of(alice.get("/rosters/"))
    assert alice.get(f"{roster.url}roster.json").json()["units"][0]["entry"] == "arachnids/tanker-bug"


def test_a_frozen_copy_never_changes(warband, stranger, errata):
    frozen = warband.client.post(f"{warband.url}freeze/").url

    def seen():
        return [text_of(stranger.get(frozen + view)) for view in ("", "sheet/", "list.txt", "roster.json")]

    before = seen()
    warband.add("Scout")
    warband.client.post(f"{warband.edit_url}delete/")
    errata("name: Corporal\n      cost: 14", "name: Major\n      cost: 500")
    assert seen() == before
    assert "Frozen on" in before[0] and "legal 22 / 120 UC" in before[0]
    assert stranger.get(f"{frozen}sheet.pdf").content.startswith(b"%PDF")
