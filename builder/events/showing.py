"""Rounds as the pages show them."""

from typing import NamedTuple

from factions.catalogue import Catalogue
from factions.names import in_order
from rosters.events.results import state_of
from rosters.events.rounds import seconds_on_clock
from rosters.models import Event, EventEntry, Round, Table


class ShownRound(NamedTuple):
    round: Round
    scenario: str
    limit: int
    tables: list[tuple[Table, str]]  # Each with its state.

    @property
    def seconds(self) -> int:
        return seconds_on_clock(self.round)

    @property
    def clock(self) -> str:
        return f"{self.seconds // 60}:{self.seconds % 60:02}"

    @property
    def missing(self) -> list[int]:
        return [table.number for table, _ in self.tables if table.is_open]

    @property
    def disputed(self) -> list[int]:
        return [table.number for table, state in self.tables if state == "disputed"]

    @property
    def by_name(self) -> list[tuple[EventEntry, Table, EventEntry | None]]:
        """For finding one's table in a crowd."""
        seats = [(t.first, t, t.second) for t, _ in self.tables] + [
            (t.second, t, t.first) for t, _ in self.tables if t.second
        ]
        return sorted(seats, key=lambda seat: in_order(seat[0].player))


def shown(event: Event, catalogue: Catalogue | None, one: Round, tables: list[Table]) -> ShownRound:
    scenario = catalogue.scenarios.get(one.scenario) if catalogue else None
    states = [(table, state_of(table)) for table in tables]
    return ShownRound(one, scenario.name if scenario else "", one.limit or event.limit, states)
