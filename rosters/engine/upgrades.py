"""Buys the gear that adds most to a list's worth for its price."""

from collections.abc import Hashable
from typing import NamedTuple

from factions.catalogue import ROSTER, Entry
from rosters.engine import edits
from rosters.engine.offers import Picker, pickers
from rosters.engine.report import Unit
from rosters.engine.trial import Trial
from rosters.engine.worth import has_company

FREE = 1e9


class Upgrade(NamedTuple):
    rate: float  # Worth gained for each point.
    price: int
    picker: str
    entry: Entry


class Upgrader:
    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.gains: dict[tuple[Entry, Entry], tuple[float, float]] = {}
        self.upgrades: dict[Hashable, list[Upgrade]] = {}

    def gain(self, unit: Unit, picker: Picker, entry: Entry) -> float:
        """It is tried once on each kind of unit. A model's weapon brings it to a worth; anything else multiplies it."""
        is_weapon, now = self.trial.valuer.is_weapon(entry), self.trial.valuer.of_unit(self.trial.report, unit)
        if not (now and (is_weapon or entry.odds or entry.changes or entry.grants)):
            return 0
        if (unit.entry, entry) not in self.gains:
            after = self.trial.tried(edits.choose(self.trial.report.roster, unit.id, entry.id, picker.swaps))
            self.gains[unit.entry, entry] = (
                self.trial.valuer.of_unit(after, after.at(self.trial.report.paths[unit.id])),
                now,
            )
        then, before = self.gains[unit.entry, entry]
        return then - now if is_weapon and not unit.units and not entry.uses else now * (then / before - 1)

    def upgrades_for(self, unit: Unit) -> list[Upgrade]:
        """The best first. Only what the search chose may be traded."""
        players = self.trial.start.unit(unit.id).selection.choices if unit.id in self.trial.start.paths else ()
        kind = (unit.entry, unit.kit.tags, len(unit.units), players, tuple(sorted(unit.selection.choices)))
        if kind not in self.upgrades:
            found = []
            for picker in pickers(unit):
                is_open = picker.room and (not picker.is_full or (picker.room == 1 and picker.swaps not in players))
                for entry in self.trial.useful(unit, picker) if is_open else ():
                    price = self.trial.price(unit, picker, entry) * (len(unit.units) if picker.slots[0].each else 1)
                    price -= picker.held[0].cost if picker.swaps else 0
                    if price < self.trial.limit and (gain := self.gain(unit, picker, entry)) > 0:
                        found.append(Upgrade(gain / price if price > 0 else FREE * gain, price, picker.id, entry))
            self.upgrades[kind] = sorted(found, key=lambda one: -one.rate)
        return self.upgrades[kind]

    def upgrade(self, thrift: float, least_work: int, within: str = ROSTER) -> bool:
        """One round, in which each unit may get its best buy. Says whether any did."""
        before, refused = self.trial.report, set[tuple[str, Entry]]()
        least = thrift * self.trial.valuer.of_unit(before, before.root) / max(1, before.total)
        units = [before.paths[unit.id] for unit in before.unit(within).walk() if unit.entry.kind != "group"]
        wanted = [
            (one, path) for path in units if self.trial.valuer.has_odds for one in self.upgrades_for(path[-1])[:6]
        ]
        self.trial.random.shuffle(wanted)
        served: set[str] = set()
        for one, (*_, holder, unit) in sorted(wanted, key=lambda pair: -pair[0].rate):
            place = (holder.id if holder.entry.kind == "squad" else unit.id, one.entry)
            if one.rate < least or self.trial.work <= least_work:
                break
            if (
                unit.id in served
                or one.price > self.trial.left
                or place in refused
                or not has_company(self.trial.report, one.entry)
            ):
                continue
            swaps = next(picker.swaps for picker in pickers(unit) if picker.id == one.picker)
            if self.trial.take(edits.choose(self.trial.report.roster, unit.id, one.entry.id, swaps)):
                served.add(unit.id)
            else:
                refused.add(place)
        return self.trial.report is not before
