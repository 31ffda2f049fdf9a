import random

import pytest

from rosters.engine import intents
from rosters.engine.actions import apply
from rosters.engine.advice import advise
from rosters.engine.copies import copies_left
from rosters.engine.evaluate import reevaluate
from rosters.engine.offers import offers_for_groups, unit_offers
from rosters.engine.roster import RosterError
from rosters.engine.rows import by_role
from rosters.engine.smallest import smallest_limit
from tests.helpers import LEGION, check, every_faction, named, worked_list
from tests.random_rosters import empty, random_report

BUGS = "Game: Starship Troopers\nFaction: Bugs\n"
MIXED = LEGION + "Private: Bolt Rifle\nSergeant: Bolt Rifle\nCorporal: Bolt Rifle\n2x Private: Bolt Rifle\nScout"


def after(report, intent):
    return reevaluate(report, apply(report, intents.decode(str(intent))).roster)


def layout(holder):
    return {role: [(len(row), row[0].entry.name) for row in rows] for role, rows in by_role(holder).items()}


def test_like_models_are_one_row_under_their_role_wherever_they_stand():
    assert layout(check(MIXED).root) == {
        "Alphas": [(1, "Sergeant")],
        "Soldiers": [(3, "Private"), (1, "Corporal")],
        "Specialists": [(1, "Scout")],
    }


def test_a_row_changes_steps_and_moves_as_one():
    report = check(MIXED)
    private = named(report, "Private").id
    assert after(report, intents.ChooseForAll(private, "legion-of-mankind/jetpack")).total == report.total + 3 * 2
    assert len(after(report, intents.OneFewer(private)).unit(private).selection.choices) == 1
    assert [after(report, intents.Resize(private, n)).total - report.total for n in (0, 1, 5)] == [-24, -16, 16]
    lower = after(report, intents.RowDown(private))
    assert layout(lower.root)["Soldiers"] == [(1, "Corporal"), (3, "Private")]
    assert after(lower, intents.RowDown(private)).roster == lower.roster
    assert layout(after(lower, intents.RowUp(private)).root) == layout(report.root)


def test_a_squad_moves_to_another_platoon_with_all_that_it_has():
    report = check(worked_list("Company drop"))
    squad, second = named(report, "Power Suit Squad"), report.root.units[1]
    moved = after(report, intents.Place(squad.id, second.id))
    assert moved.root.units[1].selection.units[-1] == squad.selection and moved.total == 6000


@pytest.mark.parametrize("seed", range(6))
def test_no_move_loses_or_doubles_a_unit(seed):
    report, chance = random_report("starship-troopers", "mobile-infantry", seed), random.Random(seed)
    ids = sorted(report.paths)
    for _ in range(60):
        move = intents.Place(chance.choice(ids), chance.choice(ids), chance.choice(["before", "after", "into"]))
        try:
            report = after(report, move)
        except RosterError:
            continue
        assert sorted(unit.id for unit in report.root.walk()) == ids


@pytest.mark.parametrize(("size", "label", "total"), [(22, "Cut Warrior Bug Unit to 15", 225), (2, "Add 3 models", 75)])
def test_a_squad_is_brought_to_its_size_in_one_tap(size, label, total):
    report = check(f"{BUGS}Warrior Bug Unit\n  {size}x Warrior Bug")
    [fix] = [fix for fix in advise(report)[0].fixes if label in fix.label]
    assert (after(report, fix.action).verdict, after(report, fix.action).total) == ("legal", total)


def test_one_problem_on_like_models_is_one_message_with_one_button():
    report = check(LEGION + "Limit: 900\nSergeant: Bolt Rifle\n40x Private: Bolt Rifle, Ion Cannon")
    [advice] = advise(report)
    assert (len(advice.problems), [fix.label for fix in advice.fixes]) == (
        40,
        ["Remove Ion Cannon from Private, on all 40 models"],
    )
    assert after(report, advice.fixes[0].action).verdict == "legal"


def test_each_of_many_different_problems_has_a_fix():
    report = check(LEGION + "Limit: 900\n" + "".join(f'Private "No{n}": Bolt Rifle, Ion Cannon\n' for n in range(60)))
    assert [bool(advice.fixes) for advice in advise(report)] == [True] * 61


@pytest.mark.parametrize("level", [1, 2])
def test_a_lower_priority_level_offers_cuts_beside_going_back(level):
    report = after(
        check(worked_list("Company drop")), intents.Choose(take=f"priority-level-{level}", drop="priority-level-3")
    )
    [advice] = advise(report)
    back, cut = advice.fixes[0], advice.fixes[-1]
    assert back.label == "Choose Priority Level 3" and len(advice.cuts) == len(cut.action.steps) > 1
    kept = after(report, cut.action)
    assert (kept.verdict, kept.total) == ("legal", 6000 + cut.change) and kept.roster.options == report.roster.options


@pytest.mark.parametrize(("game", "faction"), every_faction())
def test_advice_tells_every_problem_once_and_its_buttons_do_what_they_say(game, faction):
    for seed in range(2):
        report = random_report(game, faction, seed)
        advice = advise(report)
        assert sorted(map(id, (p for one in advice for p in one.problems))) == sorted(map(id, report.problems))
        for fix in (fix for one in advice for fix in one.fixes):
            assert after(report, fix.action).total == report.total + fix.change


@pytest.mark.parametrize("code", ["several|roster||{", 'several|roster||["several|roster||[]"]', "several|roster||[1]"])
def test_odd_steps_are_refused(code):
    with pytest.raises(RosterError, match="does not know"):
        intents.decode(code)


def test_copies_left():
    warband = check(LEGION + "Sergeant: Bolt Rifle\nMedic")
    left = {offer.entry.name: copies_left(warband, offer) for offer in unit_offers(warband, warband.root)}
    assert [left[name] for name in ("Sergeant", "Medic", "Chaplain", "Private")] == [0, 0, 1, None]
    force = check("Game: Dark Age\nFaction: Brood\nLimit: 1000\nCard: Pod | points 5 | availability 3/500\n2x Pod")
    assert [copies_left(force, o) for o in unit_offers(force, force.root) if o.entry.name == "Pod"] == [2 * 3 - 2]


def test_the_roster_offers_a_squad_to_the_platoon_that_has_room():
    platoon = "Power Suit Platoon\n  NCO\n  Power Suit Squad\n  Power Suit Squad\n"
    report = check(f"Game: Starship Troopers\nFaction: MI\n{platoon}  Lieutenant\n{platoon}")
    homes = {offer.entry.name: offer.holder for offer in offers_for_groups(report)}
    assert (homes["Power Suit Squad"], homes["Lieutenant"]) == tuple(unit.id for unit in report.root.units)


def test_the_smallest_legal_list():
    report = empty("starship-troopers", "mobile-infantry")
    assert smallest_limit(report.catalogue, report.faction) == 105 + 2 * 220
