"""For tests that hold two ways to a report alike."""

import sys
from collections import Counter
from dataclasses import replace
from functools import cache

from rosters.engine.evaluate import evaluate
from rosters.formats.roster_json import dump, load

CACHED = type(cache(print))


def shuffled(unit, chance):
    units = [shuffled(inner, chance) for inner in unit.units]
    return replace(
        unit,
        choices=tuple(chance.sample(unit.choices, len(unit.choices))),
        units=tuple(chance.sample(units, len(units))),
    )


def engine_caches():
    """Found by looking, so that a new one cannot be forgotten."""
    modules = [module for name, module in sys.modules.items() if name.startswith(("rosters.engine.", "factions."))]
    return {thing for module in modules for thing in vars(module).values() if isinstance(thing, CACHED)}


def afresh(report, roster):
    """Evaluates with nothing remembered."""
    for cached in engine_caches():
        cached.cache_clear()
    return evaluate(report.catalogue, load(dump(roster)))


def outcome(report):
    units = {u.id: (u.price, u.kit.stats, Counter((i.name, i.cost) for i in u.kit.items)) for u in report.root.walk()}
    return (
        report.verdict,
        units,
        Counter((p.rule, p.size) for p in report.problems),
        set(report.gaps),
        set(report.meters),
    )
