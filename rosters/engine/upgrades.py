"""Buys the gear that adds most to a list's worth for its price."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, NamedTuple

from factions.catalogue import ROSTER, Entry
from rosters.engine import edits
from rosters.engine.offers import Picker, pickers
from rosters.engine.report import Unit
from rosters.odds.worth import has_company

if TYPE_CHECKING:
    from rosters.engine.search import Search

FREE = 1e9


class Upgrade(NamedTuple):
    rate: float  # Worth gained for each point.
    price: int
    picker: str
    entry: Entry


class Upgrader:
    def __init__(self, search: "Search") -> None:
        self.search = search
        self.gains: dict[tuple[Entry, Entry], tuple[float, float]] = {}
        self.upgrades: dict[Hashable, list[Upgrade]] = {}

    def gain(self, unit: Unit, picker: Picker, entry: Entry) -> float:
        """It is tried once on each kind of unit. A model's weapon brings it to a worth; anything else multiplies it."""
        dice, now = self.search.valuer.dice, self.search.valuer.of_unit(self.search.report, unit)
        if not (dice and now and (dice.is_weapon(entry) or entry.odds or entry.changes or entry.grants)):
            return 0
        if (unit.entry, entry) not in self.gains:
            after = self.search.tried(edits.choose(self.search.report.roster, unit.id, entry.id, picker.swaps))
            self.gains[unit.entry, entry] = (
                self.search.valuer.of_unit(after, after.at(self.search.report.paths[unit.id])),
                now,
            )
        then, before = self.gains[unit.entry, entry]
        return then - now if dice.is_weapon(entry) and not unit.units and not entry.uses else now * (then / before - 1)

    def upgrades_for(self, unit: Unit) -> list[Upgrade]:
        """The best first. Only what the search chose may be traded."""
        players = self.search.start.unit(unit.id).selection.choices if unit.id in self.search.start.paths else ()
        kind = (unit.entry, unit.kit.tags, len(unit.units), players, tuple(sorted(unit.selection.choices)))
        if kind not in self.upgrades:
            found = []
            for picker in pickers(unit):
                is_open = picker.room and (not picker.is_full or (picker.room == 1 and picker.swaps not in players))
                for entry in self.search.useful(unit, picker) if is_open else ():
                    price = self.search.price(unit, picker, entry) * (len(unit.units) if picker.slots[0].each else 1)
                    price -= picker.held[0].cost if picker.swaps else 0
                    if price < self.search.limit and (gain := self.gain(unit, picker, entry)) > 0:
                        found.append(Upgrade(gain / price if price > 0 else FREE * gain, price, picker.id, entry))
            self.upgrades[kind] = sorted(found, key=lambda one: -one.rate)
        return self.upgrades[kind]

    def upgrade(self, thrift: float, least_work: int, within: str = ROSTER) -> bool:
        """One round, in which each unit may get its best buy. Says whether any did."""
        before, refused = self.search.report, set[tuple[str, Entry]]()
        least = thrift * self.search.valuer.of_unit(before, before.root) / max(1, before.total)
        units = [before.paths[unit.id] for unit in before.unit(within).walk() if unit.entry.kind != "group"]
        wanted = [
            (one, path) for path in units if self.search.valuer.enemies for one in self.upgrades_for(path[-1])[:6]
        ]
        self.search.random.shuffle(wanted)
        served: set[str] = set()
        for one, (*_, holder, unit) in sorted(wanted, key=lambda pair: -pair[0].rate):
            place = (holder.id if holder.entry.kind == "squad" else unit.id, one.entry)
            if one.rate < least or self.search.work <= least_work:
                break
            if (
                unit.id in served
                or one.price > self.search.left
                or place in refused
                or not has_company(self.search.report, one.entry)
            ):
                continue
            swaps = next(picker.swaps for picker in pickers(unit) if picker.id == one.picker)
            if self.search.take(edits.choose(self.search.report.roster, unit.id, one.entry.id, swaps)):
                served.add(unit.id)
            else:
                refused.add(place)
        return self.search.report is not before
