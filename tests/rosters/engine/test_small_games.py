"""The engine's promises, on games that nobody wrote by hand."""

import random
from pathlib import Path

import pytest

from factions.loader import build
from factions.specs import laid_over, read_folder
from rosters.engine import edits
from rosters.engine.evaluate import evaluate, reevaluate
from rosters.engine.roster import Roster, Selection
from tests.rosters.engine.comparing import afresh, outcome, shuffled

MODELS, GEAR = ["froglet", "bullfrog", "toad"], ["reed", "stilt", "net"]


def game(pond, layer):
    return build(laid_over(read_folder(pond), layer, Path("layer")))


def random_layer(chance):
    def selector():
        a, b, gear = chance.choice(MODELS), chance.choice(MODELS), chance.choice(GEAR)
        return chance.choice([a, gear, "model", "pod", f"({a} or {b}) and not with {gear}", f"with {gear}"])

    def measure():
        scope = chance.choice(["", " in roster", " in pod"])
        counting = chance.choice(["count", "has", "cost", "listed"])
        return chance.choice([f"{counting}({selector()}{scope})"] * 3 + [f"count(same{scope})", f"sum(cap{scope})"])

    def bound():
        return chance.choice([chance.randrange(5), "stat(Hop) - 3", "cap", "price", "total / 9", measure(), "mood"])

    def limit():
        spec = {"for": chance.choice([selector(), "roster"]), "measure": measure(), "message": "{name}: {n}"}
        spec[chance.choice(["min", "max"])] = bound()
        return spec | chance.choice([{}, {"when": measure()}, {"meter": "Meter"}])

    slots = {"weapon": {}, "spare": {"from": "weapons", "max": 2, "when": f"not with {chance.choice(GEAR)} or model"}}
    change = {"to": selector(), "add": {"Hop": 1}, "cost": chance.randrange(-1, 2)}
    entries = {
        "frogs": {
            "toad": {"name": "Toad", "cost": 3, "stats": {"Hop": 5}, "slots": slots, "values": {"cap": 1}},
            "pod": {"name": "Pod", "kind": "squad", "starts": {"toad": 1}, "slots": slots, "changes": [change]}
            | {"holds": {"model": {"cost": chance.choice([None, 2]), "values": {"cap": 3}}}},
        },
        "weapons": {"net": {"name": "Net", "cost": 1, "repeats": True, "changes": [change]}},
    }
    return {
        "values": {"cap": 2, "mood": f"1 if {measure()} else 2"},
        "limits": {f"rule-{n}": limit() for n in range(5)},
        "factions": {"greens": {"entries": entries}},
    }


def random_edit(report, chance):
    roster, units = report.roster, list(report.root.walk())
    unit, roll = chance.choice(units), chance.random()
    if roll < 0.45 or unit is report.root:
        holder = chance.choice([one for one in units if one.entry.holds])
        name = chance.choice(MODELS + ["pod"] * (holder is report.root))
        return edits.add(roster, holder.id, edits.recruit(report.catalogue.entries[f"greens/{name}"]))
    if roll < 0.8:
        return edits.choose(roster, unit.id, f"greens/{chance.choice(GEAR)}", chance.choice(["", "greens/reed"]))
    return chance.choice([edits.remove, edits.duplicate])(roster, unit.id)


def shown(report):
    own = [(unit.price, list(unit.problems), list(unit.notices)) for unit in report.root.walk()]
    return report.problems, report.notices, report.meters, own


@pytest.mark.parametrize("seed", range(60))
def test_neither_order_nor_reuse_changes_a_verdict_and_a_lent_report_stays_as_it_was(pond, seed):
    chance = random.Random(seed)
    reports = [evaluate(game(pond, random_layer(chance)), Roster("pond-wars", "greens", 40))]
    for _ in range(25):
        lent = chance.choice([reports[-1], chance.choice(reports)])
        was = shown(lent)
        report = reevaluate(lent, random_edit(reports[-1], chance))
        assert shown(lent) == was
        assert shown(report) == shown(afresh(report, report.roster))
        other = report.roster.with_root(shuffled(report.roster.root, chance))
        assert outcome(afresh(report, other)) == outcome(report)
        reports.append(report)


@pytest.mark.parametrize("step", [1, -1])
def test_of_two_bullfrogs_the_one_that_hops_less_decides(pond, step):
    rule = {"for": "bullfrog", "measure": "count(froglet in roster)", "max": "stat(Hop)", "message": "{n} of {max}"}
    catalogue = game(pond, {"limits": {"brood": rule}})
    bullfrogs = [Selection(gear, "greens/bullfrog", (f"greens/{gear}",)) for gear in ("reed", "stilt")][::step]
    froglets = [Selection(f"f{n}", "greens/froglet", ("greens/reed",)) for n in range(5)]
    report = evaluate(catalogue, Roster("pond-wars", "greens", 90, units=(*bullfrogs, *froglets)))
    assert [problem.message for problem in report.problems] == ["5 of 4"]
