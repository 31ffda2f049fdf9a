"""What finishing and trimming need to know of a list's worth. The odds work it out, and the engine only asks."""

from collections.abc import Callable
from typing import Protocol

from factions.catalogue import Entry
from rosters.engine.edits import recruit
from rosters.engine.evaluate import evaluate
from rosters.engine.report import Report, Unit
from rosters.engine.roster import Roster


class Worth(Protocol):
    par: float  # The usual worth of a point.

    @property
    def has_odds(self) -> bool:
        """Without odds, a unit is worth its price."""

    def is_weapon(self, entry: Entry) -> bool: ...

    def of_unit(self, report: Report, unit: Unit) -> float: ...

    def of_list(self, report: Report) -> float: ...


# Takes a list, and any opponent's. rosters/__init__.py sets it.
worth_for: Callable[[Report, Report | None], Worth]


def alone(start: Report, entry: Entry) -> Report:
    """A new unit in a roster of its own."""
    is_ours = entry.faction in ("", start.faction.id)
    faction, cards = (start.faction.id, start.roster.cards) if is_ours else (entry.faction, ())
    options = start.roster.options if is_ours else ()
    roster = Roster(
        start.roster.game, faction, start.roster.limit, units=(recruit(entry),), options=options, cards=cards
    )
    return evaluate(start.catalogue, roster)


def has_company(report: Report, entry: Entry) -> bool:
    wanted = entry.goes_with
    return wanted is None or any(
        wanted.matches(unit.kit.tags) for unit in report.root.walk() if unit is not report.root
    )


def sociable(report: Report) -> set[Entry]:
    """All in a list that goes with something else."""
    entries = (
        e for unit in report.root.walk() for e in (unit.entry, *(item.entry for item in unit.kit.items if item.choice))
    )
    return {entry for entry in entries if entry.goes_with}
