from dataclasses import replace

from rosters.engine import edits
from rosters.engine.evaluate import evaluate
from rosters.lists.differences import differences
from tests.helpers import check

ARMY = "Game: Starship Troopers\nFaction: MI\nPower Suit Platoon\n  NCO\n"
PLAIN = "  Power Suit Squad\n"
FLAMERS = "  Power Suit Squad\n    Sergeant\n    2x Cap Trooper: Hel Flamer\n    2x Cap Trooper\n"


def test_removing_the_first_of_three_squads_is_one_change():
    before = check(ARMY + PLAIN + FLAMERS + PLAIN)
    after = evaluate(before.catalogue, edits.remove(before.roster, before.root.units[0].units[1].id))
    assert differences(before, after) == (["Power Suit Squad in Power Suit Platoon (Sergeant, 4x Cap Trooper)"], [])


def test_lists_that_share_no_ids_are_compared_by_what_their_units_are():
    assert differences(check(ARMY + PLAIN + FLAMERS), check(ARMY + FLAMERS + PLAIN)) == ([], [])


def test_a_changed_model_is_told_within_its_own_squad():
    before = check(ARMY + PLAIN + FLAMERS)
    flamer = before.root.units[0].units[2].units[1]
    roster = edits.rewritten(before.roster, flamer.id, lambda model: (replace(model, choices=()),))
    come, go = differences(before, evaluate(before.catalogue, roster))
    assert (come, go) == (["Cap Trooper in Power Suit Squad 2: Hel Flamer"], ["Cap Trooper in Power Suit Squad 2"])
