"""Up to three rosters, side by side."""

from typing import NamedTuple

from rosters.battles.armies import Musterer
from rosters.engine.report import Report
from rosters.lists.differences import differences
from rosters.odds.worth import Valuer

RANGES = (0, 6, 12, 18, 24, 36)
DIFFERENCES = 60


class Bars(NamedTuple):
    label: str
    figures: list[tuple[str, int]]  # For each roster: as it reads, and as a percentage of the chart's width.


def chart(rows: dict[str, list[float]], digits: int = 0, each_its_own: bool = False) -> list[Bars]:
    longest = max((max(values) for values in rows.values()), default=0)
    return [
        Bars(
            label,
            [
                (f"{value:,.{digits}f}", round(100 * max(0, value) / (max(values) if each_its_own else longest)))
                for value in values
            ],
        )
        for label, values in rows.items()
        if max(values) > 0
    ]


def strength(reports: list[Report]) -> list[Bars]:
    """A model whose health nobody has entered adds none."""
    armies = [Musterer(report).pieces((report.root,)) for report in reports]
    rows: dict[str, list[float]] = {
        "Models": [len(report.root.models()) for report in reports],
        "Health": [sum(tracker.most for piece in army for tracker in piece.trackers) for army in armies],
        "Orders": [sum(piece.orders for piece in army) for army in armies],
    }
    return chart(rows, each_its_own=True)


def points_by_role(reports: list[Report]) -> list[Bars]:
    rows: dict[str, list[float]] = {}
    for at, report in enumerate(reports):
        for *above, unit in report.paths.values():
            if above and above[-1].entry.kind == "group" and unit.entry.kind != "group":
                rows.setdefault(unit.entry.group, [0] * len(reports))[at] += unit.cost
    return chart(rows)


def damage_by_range(reports: list[Report], valuer: Valuer) -> list[Bars]:
    ranges = RANGES if valuer.enemies else ()
    return chart(
        {f'At {at}"' if at else "In close combat": [valuer.damage_at(one, at) for one in reports] for at in ranges}, 1
    )


def what_differs(reports: list[Report]) -> list[list[str]]:
    """For each roster, what it adds to the first and what it drops."""
    found = []
    for report in reports:
        come, go = differences(report, reports[0])
        signed = [*(("+", fact) for fact in come), *(("−", fact) for fact in go)]
        lines = [f"{sign} {fact}" for sign, fact in signed if not fact.startswith("Name: ")]
        found.append(lines[:DIFFERENCES] + [f"And {len(lines) - DIFFERENCES} more."] * (len(lines) > DIFFERENCES))
    return found
