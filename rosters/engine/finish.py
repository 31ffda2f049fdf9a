"""Finish my list: the best few of several attempts, or what stands in their way."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from factions.names import key, listing
from factions.ranges import ANY
from rosters.engine.evaluate import reevaluate
from rosters.engine.miniatures import Owned
from rosters.engine.offers import recruits
from rosters.engine.reasons import why_not_held
from rosters.engine.report import Report, Unit
from rosters.engine.roster import Selection
from rosters.engine.search import Search

ATTEMPTS = 40
ENOUGH = 6  # Attempts that reach the limit exactly.
PROPOSALS = 3


@dataclass(frozen=True)
class Finished:
    proposals: list[Report]  # Best first.
    obstacles: list[str]  # Why there are none, or why they fall short.
    cards: list[str]  # The models whose cards would help.


def make_up(report: Report) -> frozenset[tuple[str, int]]:
    return frozenset(Counter(unit.entry.id for unit in report.root.walk()).items())


def best_of(results: list[Report]) -> list[Report]:
    """The nearest to the limit and most varied; different models matter more than different gear."""
    results = sorted(results, key=lambda r: (-r.total, -len(make_up(r)), -len(r.root.models())))
    near = [r for r in results if (results[0].total - r.total) * 10 <= r.roster.limit]
    by_models: dict[object, Report] = {}
    by_gear: dict[object, Report] = {}
    for report in near:
        by_models.setdefault(make_up(report), report)
        by_gear.setdefault(frozenset(Counter(unit.likeness() for unit in report.roster.units).items()), report)
    chosen = list(dict.fromkeys([*by_models.values(), *by_gear.values()]))[:PROPOSALS]
    return sorted(chosen, key=lambda report: -report.total)


def tidied(unit: Unit, start: Report) -> Selection:
    """Puts the added units in the order of the faction's list, after the player's own."""
    order = {entry_id: place for place, entry_id in enumerate(unit.entry.holds)}

    def place(inner: Unit) -> tuple[int, list[str]]:
        return (
            (-1, []) if inner.id in start.paths else (order.get(inner.entry.id, ANY), sorted(inner.selection.choices))
        )

    return replace(unit.selection, units=tuple(tidied(inner, start) for inner in sorted(unit.units, key=place)))


def cards_needed(report: Report, excluded: frozenset[str]) -> list[str]:
    """The models whose cards would let the search go further."""
    if report.gaps or report.total >= report.roster.limit:
        return list(dict.fromkeys(gap.model for gap in report.gaps))
    entries = (e for e in recruits(report, report.root) if not why_not_held(report.shelf, report.root, e))
    return [e.name for e in entries if e.id not in excluded and (e.cost is None or e.unknown_tags)]


def finish(report: Report, excluded: Iterable[str] = (), owned: Owned | None = None) -> Finished:
    """Up to three legal completions that keep every choice. They add no `excluded` id, and only what is `owned`."""
    search = Search(report, frozenset(excluded), owned)
    results: list[Report] = []
    for number in range(ATTEMPTS):
        result = search.attempt(number)
        results += [result] if result and result.root.units else []
        if search.work <= 0 or sum(r.total == search.limit for r in results) >= ENOUGH:
            break
    best = [reevaluate(one, one.roster.with_root(tidied(one.root, report))) for one in best_of(results)]
    reached = best[0] if best else search.report
    cards = cards_needed(reached, search.excluded)
    cards = [name for name in cards if owned is None or reached.gaps or owned.get(key(name))]
    obstacles = [problem.message for problem in reached.problems]
    if not best:
        obstacles += list(search.hints)[:PROPOSALS]
    elif search.work <= 0 and number == 0 and reached.total < search.limit * 99 // 100:
        obstacles.append("The list is too large to finish in one go. Accept a proposal, and ask again.")
    elif owned is not None and reached.total < search.limit * 95 // 100:
        obstacles.append(f"With the models that you own, the list reaches {reached.total:,} of {search.limit:,}.")
    if cards:
        obstacles.append(f"Muster uses only models whose values it knows. Enter a card for {listing(cards, 'or')}.")
    if not best and not obstacles:
        obstacles.append("No unit that is not ruled out fits within the limit.")
    return Finished(best, obstacles, cards)
