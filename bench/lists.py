"""Random legal lists, so that no two timed requests see the same roster."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from builder.commands.lists import games
from rosters.engine import edits
from rosters.engine.evaluate import evaluate, reevaluate
from rosters.engine.report import Report
from rosters.engine.search import Search


def attempts(game: str, faction: str, limit: int, seed: int) -> Iterator[Report]:
    catalogue = games()[game]
    roster = edits.new_roster(catalogue, catalogue.factions[faction], limit)
    if game == "starship-troopers":
        roster = replace(roster, options=("priority-level-3",))
    for number in range(seed * 100, seed * 100 + 100):
        search = Search(evaluate(catalogue, roster), frozenset())
        search.work *= 3
        if report := search.attempt(number):
            yield reevaluate(report, replace(report.roster, name=f"List {number}"))


@cache
def warband(seed: int, faction: str = "") -> Report:
    """Twelve models with gear and no points to spare, of any warband but the Hunters."""
    factions = [name for name in games()["star-breach"].factions if name != "hunters"]
    faction = faction or random.Random(seed).choice(factions)
    report = next(r for r in attempts("star-breach", faction, 200, seed) if len(r.root.units) >= 12)
    twelve = reevaluate(report, replace(report.roster, units=report.roster.units[:12]))
    specialists = twelve.meters[0].used
    return reevaluate(twelve, replace(twelve.roster, limit=max(twelve.total, -(-specialists * 100 // 40))))


@cache
def army(seed: int) -> Report:
    """Mobile Infantry at Priority Level 3, the army with the most choices and limits."""
    return next(r for r in attempts("starship-troopers", "mobile-infantry", 6000, seed) if r.total >= 5950)
