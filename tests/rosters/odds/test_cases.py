"""Attacks worked from the books, and the promise that no rule is passed over."""

import json

import pytest

from factions.mistakes import kinds_of_dice
from rosters.odds.matchup import dice_for, matchup
from rosters.rulesets.games import library
from tests.helpers import TESTS, check

CASES = json.loads((TESTS / "cases/odds.json").read_text(encoding="utf-8"))
GAMES = ["star-breach", "starship-troopers", "dark-age"]
QUALIFIERS = {"switch", "one_roll", "on_in_close", "for_all", "against", "melee_only", "ranged_only"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["title"])
def test_a_worked_attack(case):
    attacking, defending = check(case["attacker_list"]), check(case["defender_list"])
    found = matchup(attacking, defending, dice_for(attacking).situation(case["switches"]))
    row = next(r for r in found.rows if (r.attacker.unit.entry.name, r.weapon) == (case["attacker"], case["weapon"]))
    odds = row.odds[[target.unit.entry.name for target in found.targets].index(case["target"])]
    if case["expected"] == {"wounds": 0, "kill": 0}:  # It cannot be made.
        assert odds is None
    else:
        figures = {name: float(getattr(odds, name)) for name in case["expected"]}
        assert figures == pytest.approx(case["expected"], abs=case["tolerance"])


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_says_how_it_bears_on_the_dice(game):
    entries = library()[game].entries.values()
    rules = [entry for entry in entries if entry.text and entry.kind in ("gear", "model")]
    rules += [keyword.entry for entry in entries for keyword in entry.keywords]
    assert [entry.id for entry in rules if not entry.odds.keys() - QUALIFIERS] == []


@pytest.mark.parametrize("game", GAMES)
def test_no_rule_both_bears_on_the_dice_and_does_not(game):
    entries = library()[game].entries.values()
    assert [entry.id for entry in entries if "no_bearing" in entry.odds and len(entry.odds) > 1] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_dice_read_every_key_that_they_offer(game):
    folder = TESTS.parent / "rosters/odds"
    source = "".join((folder / name).read_text() for name in (f"{game.replace('-', '_')}.py", "bearing.py"))
    assert [key for key in kinds_of_dice()[game] if f'"{key}"' not in source] in ([], ["no_bearing", "in_profile"])
