import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.helpers import LEGION, Saved, every_faction, named, text_of, worked_list

GEAR = "legion-of-mankind/"


@pytest.mark.parametrize(("game", "faction"), every_faction())
def test_every_faction_starts_and_opens_every_page(alice, game, faction):
    edit = alice.post(f"/new/{game}/{faction}/", {"limit": "1000"}).url
    home = edit.removesuffix("edit/")
    for path in (edit, f"{edit}pick/roster/units/", home, f"{home}sheet/", f"{home}play/", f"{edit}history/"):
        response = alice.get(path)
        assert response.status_code == 200
        assert response.content.count(b"<h1") == 1


def test_a_new_soldier_comes_with_the_cheapest_required_gear(warband):
    warband.add("Assault Mech")
    mech = named(warband.report, "Assault Mech")
    assert (len(mech.selection.choices), mech.cost, warband.report.verdict) == (2, 18, "legal")


def test_duplicate_move_and_remove(warband):
    warband.do(f"duplicate|{warband.id_of('Corporal')}")
    warband.do(f"up|{warband.id_of('Private')}")
    assert warband.names() == ["Sergeant", "Corporal", "Private", "Corporal"]
    warband.do(f"down|{warband.id_of('Sergeant')}")
    warband.do(f"remove|{warband.id_of('Private')}")
    assert warband.names() == ["Corporal", "Sergeant", "Corporal"]


def test_names_notes_and_the_limit(warband):
    sergeant = warband.id_of("Sergeant")
    for field, value in [
        ("roster|name", "Reds"),
        ("roster|limit", "20 uc"),
        (f"{sergeant}|nickname", "Ilse"),
        (f"{sergeant}|notes", "a\r\nb"),
    ]:
        warband.do(f"set|{field}", value=value)
    roster = warband.report.roster
    assert (roster.name, roster.limit, roster.units[0].nickname, roster.units[0].notes) == ("Reds", 20, "Ilse", "a\nb")
    assert warband.report.verdict == "illegal" and len(roster.units) == 3


@pytest.mark.parametrize(
    ("action", "value", "words"),
    [
        ("set|roster|limit", "lots", "whole number"),
        ("set|roster|name", "x" * 121, "the limit is 120"),
        ("set|roster|notes", "a\0b", "U+0000"),
        ("remove|roster", "", "only be done to a unit"),
        ("choose|roster|nothing", "", "is not a choice"),
        (f"add|roster||{GEAR}jetpack", "", "cannot be added"),
        ("restore|roster|99", "", "no longer kept"),
        ("undo", "", "nothing to undo"),
        ("", "", "does not know that change"),
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(warband, action, value, words):
    response = warband.do(action, value=value)
    assert (response.status_code, warband.stored.version) == (409, 1)
    assert words in text_of(response)


def test_a_picker_shows_prices_here_and_a_reason_for_every_no(warband):
    page = text_of(warband.picker(warband.id_of("Private"), "primary"))
    assert "Flamethrower As primary weapon it may take only Bolt Rifle or Subcompact Bolt Gun." in page
    assert "Plasma Cannon It is only for mechs." in page
    assert "Frag Grenade Free Range 12" in text_of(warband.picker(warband.id_of("Sergeant"), "grenades"))
    assert "Frag Grenade 2 UC Range 12" in text_of(warband.picker(warband.id_of("Corporal"), "grenades"))


def test_a_slot_that_is_shut_says_what_opens_it(alice):
    cult = Saved(alice, "Game: Star Breach\nFaction: Machine Cult\nBig Sister: Rivet Gun")
    assert "Psychic abilities: It is only for a model with Plasmid Glove." in text_of(alice.get(cult.edit_url))


def test_a_warned_choice_can_be_taken(warband):
    sergeant = warband.id_of("Sergeant")
    picker = warband.picker(sergeant, "skills")
    assert "If you take it: Sergeant needs Deadeye 1 to take Deadeye 2." in text_of(picker)
    assert f'value="choose|{sergeant}|deadeye-2"' in picker.content.decode()


def test_a_picker_does_not_blame_a_choice_that_is_held_for_the_lack_of_room(warband):
    sergeant = warband.id_of("Sergeant")
    warband.do(f"choose|{sergeant}|deadeye-1")
    warband.do(f"choose|{sergeant}|tough-skin")
    page = text_of(warband.picker(sergeant, "skills"))
    assert "There is no room for one more" in page and "has no room for" not in page
    assert "Natural Leader 1 ✓ built in" in page and "Tough Skin ✓ taken" in page


def test_a_single_slot_swaps_in_one_tap(warband):
    picker = warband.picker(warband.id_of("Private"), "primary").content.decode()
    warband.do(re.search(r'value="(choose[^"]*subcompact[^"]*)"', picker)[1])
    assert named(warband.report, "Private").selection.choices == (f"{GEAR}subcompact-bolt-gun",)


def test_a_swap_shows_the_new_items_own_price_when_it_also_knocks_out_other_gear(alice):
    army = Saved(
        alice,
        "Game: Starship Troopers\nFaction: MI\nOptions: PL2\n"
        "Power Suit Platoon\n  Lieutenant: M9 Chickenhawk, Twin .50 Autocannon",
    )
    assert "M8 Ape 105 points (total -20)" in text_of(army.picker(army.id_of("Lieutenant"), "suit"))


@pytest.mark.parametrize(
    ("gear", "slot", "rows"),
    [
        (
            "Bolt Rifle, Power Saber",
            "secondary",
            ["Flamethrower 3 UC (same total)", "Heavy Bolt Repeater 2 UC (total -1)", "Bolt Pistol Free (total -3)"],
        ),
        ("Power Saber", "secondary", ["Flamethrower 3 UC Range", "Bolt Pistol Free Range"]),
        (
            "Bolt Rifle, Jetpack, Battle Forged Armor",
            "relics",
            ["Service Medal 3 UC (same total)", "Artifact of Old Earth 1 UC (total -1)"],
        ),
        ("Bolt Rifle, Deadeye 1", "skills", ["Inspiring Presence 1 3 UC", "Deadeye 2 3 UC"]),
    ],
)
def test_a_picker_gives_each_items_own_price_and_the_change_to_the_total_apart(alice, gear, slot, rows):
    roster = Saved(alice, f"{LEGION}Sergeant: {gear}")
    page = text_of(roster.picker(roster.id_of("Sergeant"), slot))
    assert [row for row in rows if row not in page] == []


def test_a_choice_that_is_paid_from_a_budget_says_how_much_it_takes(alice):
    bugs = Saved(alice, "Game: Starship Troopers\nFaction: Bugs\nOptions: PL2\nBrain Bug: Shield")
    page = text_of(bugs.picker(bugs.id_of("Brain Bug"), "traits"))
    talents = [entry for entry in named(bugs.report, "Brain Bug").entry.on_sale.things if entry.name != "Shield"]
    assert all(f"{talent.name} {talent.cost} of 150 budget" in page for talent in talents)
    assert "Free" not in page and talents


def test_a_picker_can_be_filtered_without_script(warband):
    page = text_of(warband.client.get(f"{warband.edit_url}pick/roster/units/", {"q": "mech"}))
    assert "Assault Mech" in page and "Lance-Corporal" not in page


def test_the_weapon_picker_gives_odds_against_a_remembered_target(warband):
    url = f"{warband.edit_url}pick/{warband.id_of('Private')}/primary/"
    assert "Hits 44%, deals 1.8 H, kills 3%" in text_of(warband.client.get(url, {"target": f"{GEAR}private"}))
    warband.client.get(url, {"target": "the-hive/drone-x", "switch": "down"})
    assert "Hits 16%" in text_of(warband.client.get(url))  # I3 against I4 + 2 needs a margin of 4: 206 in 1296.


def test_an_edit_sends_only_the_units_that_changed(warband):
    corporal, private = warband.id_of("Corporal"), warband.id_of("Private")
    answer = warband.do(f"choose|{corporal}|{GEAR}jetpack").content.decode()
    assert f'<div id="r-{private}" data-stub></div>' in answer
    assert "† M: Jetpack" in answer and '<b id="total">24</b>' in answer


def test_a_page_that_is_behind_gets_every_unit(warband):
    warband.add("Scout")
    assert b"data-stub" not in warband.add("Medic", seen=1).content


def test_it_works_as_plain_forms(warband):
    private = warband.id_of("Private")
    response = warband.client.post(warband.edit_url, {"do": f"choose|{private}|{GEAR}jetpack"})
    assert response.url == f"{warband.edit_url}?open={private}#u-{private}"
    assert f'id="u-{private}" open' in warband.client.get(response.url).content.decode()


def test_an_edit_takes_few_queries_whatever_the_size(alice, warband):
    counts = []
    for roster in (warband, Saved(alice, LEGION + "300x Private: Bolt Rifle")):
        action = f"choose|{roster.id_of('Private')}|{GEAR}jetpack"
        with CaptureQueriesContext(connection) as queries:
            alice.post(roster.edit_url, {"do": action, "once": "a", "seen": 1}, headers={"HX-Request": "true"})
        counts.append(sum("SAVEPOINT" not in query["sql"] for query in queries))
    assert counts[0] == counts[1] <= 8


def test_a_misspelt_name_is_mended_in_one_tap(alice):
    roster = Saved(alice, LEGION + "Sergeant: Bolt Rifle\nCorporl: Flamethrower")
    page = alice.get(roster.edit_url).content.decode()
    roster.do(re.search(r'value="([^"]*)" data-label="Use Corporal">Use Corporal \(\+17 UC\)', page)[1])
    assert (roster.report.verdict, roster.report.total) == ("legal", 17)


def test_a_squad_steps_its_size_shows_like_models_as_one_and_is_never_emptied(alice):
    bugs = Saved(alice, "Game: Starship Troopers\nFaction: Bugs\nHopper Bug Unit")
    squad = bugs.id_of("Hopper Bug Unit")
    assert "4x Hopper Bug" in text_of(bugs.do(f"grow|{squad}"))
    answers = [bugs.do(f"shrink|{squad}") for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 409]
    assert bugs.report.total == 50


def test_changing_the_priority_level_rechecks_and_removes_nothing(alice):
    army = Saved(alice, worked_list("Company drop"))
    page = text_of(army.do("choose|roster|priority-level-1|priority-level-3"))
    assert (army.report.verdict, army.report.total) == ("illegal", 6000)
    assert "Assets 2995 / 3000" in page and "Choose Priority Level 3" in page


def test_a_finished_list_is_accepted_in_a_tap_and_undone_in_one(warband):
    form = warband.client.get(f"{warband.edit_url}finish/", {"without": f"{GEAR}scout"}).context["proposals"][0][3]
    warband.do("finish|roster|1", value=form)
    assert warband.report.total == 120 and "Scout" not in warband.names()
    assert warband.do("finish|roster|1", value=form).status_code == 409  # The roster has moved on.
    warband.do("undo")
    assert warband.report.total == 22


def test_a_proposal_is_not_accepted_if_it_adds_a_unit_that_is_ticked(warband):
    proposal, *_, document = warband.client.get(f"{warband.edit_url}finish/").context["proposals"][0]
    added = proposal.root.units[-1].entry
    form = {"do": "finish|roster|1", "value": document, "without": [added.id]}
    page = warband.client.post(warband.edit_url, form, follow=True)
    assert warband.report.total == 22 and f"adds {added.name}, which you have ruled out" in text_of(page)
    assert all(unit.entry is not added for one in page.context["proposals"] for unit in one[0].root.units[3:])
