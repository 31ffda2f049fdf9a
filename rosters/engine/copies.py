"""How many more of a unit the rules allow, whatever the points."""

from collections.abc import Iterator

from factions.ranges import ANY
from rosters.engine.measures import Place, tally
from rosters.engine.offers import Offer
from rosters.engine.report import Path, Report


def rooms(report: Report, path: Path) -> Iterator[int]:
    """For each cap that counts the path's last unit, how many more such units fit under it."""
    for depth, unit in enumerate(path, 1):
        for check in unit.checks:
            limit = check.limit
            if limit.notice or limit.max is None or [m.kind for m in limit.measure.measures] != ["count"]:
                continue
            place = Place(report.faction, report.roster.limit, path[:depth], check.item, check.link)
            measure = limit.measure.measures[0]
            selector = place.selector(measure)
            counts_beyond_it = place.depth(measure.scope) < len(path) - 1
            each = tally(path[-1], "count", selector) if selector and counts_beyond_it else 0
            if each and (limit.when is None or limit.when.at(place) != 0):
                n, most = place.measure(measure), limit.max.at(place)
                is_plain = n == limit.measure.at(place)
                if is_plain and isinstance(each, int) and isinstance(n, int) and isinstance(most, int):
                    yield (most - n) // each


def copies_left(before: Report, offer: Offer) -> int | None:
    """Counting the one on offer. None if no cap is known."""
    if offer.after is None:
        return None
    above = before.paths[offer.holder]
    path = tuple(offer.after.at(above[:depth]) for depth in range(1, len(above) + 1))
    room = min(rooms(offer.after, (*path, path[-1].units[-1])), default=ANY)
    return None if room >= ANY // 1000 else max(0, room + 1)
