from collections import Counter
from dataclasses import replace

import pytest

from rosters.engine.evaluate import evaluate
from rosters.engine.finish import finish
from rosters.engine.trim import trim
from tests.helpers import LEGION, check, named, worked_lists

OVER = LEGION + 'Limit: 40\nSergeant: Bolt Rifle, Jetpack\nCorporal: Bolt Rifle\nScout "Kit"\n4x Private: Bolt Rifle'


def test_it_comes_within_the_limit_and_spares_named_and_kept_units():
    start = check(OVER)
    finished = trim(start, [named(start, "Corporal").id])
    assert start.total == 2 + 14 + 8 + 32 and finished.proposals
    for proposal, reason in zip(finished.proposals, finished.reasons, strict=True):
        assert proposal.verdict == "legal" and proposal.total >= 38
        assert named(proposal, "Corporal") and named(proposal, "Scout").selection.nickname == "Kit"
        assert f"saves {56 - proposal.total} UC" in reason.why


def test_a_little_over_costs_gear_and_no_model():
    best = trim(check(OVER.replace("40", "55"))).proposals[0]
    assert (best.total, len(best.root.units)) == (54, 7)


def test_no_cut_is_needless():
    start = check(LEGION + "Limit: 20\nSergeant: Bolt Rifle, Power Saber\n4x Private: Bolt Rifle")
    assert start.total == 35 and {proposal.total for proposal in trim(start).proposals} == {19}


def test_when_all_is_kept_it_says_so():
    start = check(OVER)
    finished = trim(start, [unit.id for unit in start.root.units])
    assert not finished.proposals and "locked or has a nickname" in finished.obstacles[-1]


@pytest.mark.parametrize("game", ["star-breach", "starship-troopers", "dark-age-2017"])
def test_it_only_takes_away_and_breaks_no_rule(game):
    legal = [report for case in worked_lists(game) if (report := check(case["list"])).verdict == "legal"]
    largest = max(legal, key=lambda report: report.total)
    start = evaluate(largest.catalogue, replace(largest.roster, limit=largest.total * 9 // 10))
    finished = trim(start)
    assert finished.proposals
    for proposal in finished.proposals:
        assert proposal.verdict == "legal"
        for unit in proposal.root.walk():
            assert not Counter(unit.selection.choices) - Counter(start.unit(unit.id).selection.choices)


def test_it_stops_at_the_limit_and_names_what_is_still_wrong():
    finished = trim(check("Game: Dark Age\nFaction: Forsaken\nLimit: 100\n3x Flense"))
    assert [proposal.total for proposal in finished.proposals] == [60] and finished.obstacles


def shrunk(faction, level, limit):
    empty = check(f"Game: Starship Troopers\nFaction: {faction}\nLimit: 2000\nOptions: Priority Level {level}")
    start = finish(empty).proposals[0]
    return trim(evaluate(start.catalogue, replace(start.roster, limit=limit)))


@pytest.mark.parametrize(("faction", "level"), [("MI", 1), ("MI", 3), ("Arachnids", 3)])
def test_a_trim_ends_legal_and_within_a_tenth_of_the_limit(faction, level):
    proposals = shrunk(faction, level, 1500).proposals
    assert {one.verdict for one in proposals} == {"legal"}
    assert min(one.total for one in proposals) >= 1350


def test_a_trim_says_when_it_lowers_the_priority_level():
    assert "It changes to Priority Level 2." in shrunk("Arachnids", 3, 1500).reasons[0].why
