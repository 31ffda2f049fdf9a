"""The fewest points at which a faction has a legal list."""

from dataclasses import replace

from factions.caches import game_cache
from factions.catalogue import Catalogue, Faction
from factions.names import in_currency
from rosters.engine import bounds, edits
from rosters.engine.evaluate import evaluate, reevaluate
from rosters.engine.report import Report
from rosters.engine.search import Search

SEEDS = 3
WORK = 60_000  # For all the attempts together, in the search's steps.
STEPS_UP = 200  # A cap on a share of the limit can need a limit above the list's cost.


def least_limit(report: Report) -> int | None:
    limits = range(max(1, report.total), report.total + STEPS_UP)
    return next((n for n in limits if not reevaluate(report, replace(report.roster, limit=n)).problems), None)


@game_cache(256)
def smallest_limit(catalogue: Catalogue, faction: Faction) -> int:
    """It starts from each unit alone, and adds what the rules demand. 0 if a price is unknown, or it finds none."""
    entries = [hold.entry for hold in faction.roster.holds.values()]
    if any(entry.cost is None for entry in entries):
        return 0
    empty = edits.new_roster(catalogue, faction, bounds.POINTS)
    starts = [evaluate(catalogue, replace(empty, units=(edits.recruit(entry),))) for entry in entries]
    found: list[int] = []
    work = WORK
    for start in sorted(starts, key=lambda report: report.total):
        for seed in range(SEEDS):
            if found and start.total >= min(found):
                return min(found)
            if work <= 0:  # A cheaper list may yet exist, so nothing is claimed.
                return 0
            search = Search(start, frozenset())
            search.random.seed(seed)
            search.work = work
            search.mend()
            work = search.work - len(search.report.paths) * STEPS_UP // 10
            if not search.report.problems and (limit := least_limit(search.report)):
                found.append(limit)
    return min(found, default=0)


def too_small(catalogue: Catalogue, faction: Faction, limit: int) -> str:
    """What to tell a player who chose this limit, if anything."""
    least, game = smallest_limit(catalogue, faction), catalogue.game
    if limit >= least:
        return ""
    size = in_currency(limit, game.currency)
    return f"{faction.name} has no legal {game.roster_word} at {size}. The smallest needs {least}."
