"""The miniatures that a roster puts on the table, beside those that a player owns. No verdict reads this."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from factions.catalogue import Entry, Faction
from rosters.engine.kit import Kit, equip
from rosters.engine.report import Report

Owned = Mapping[str, int]  # By name key.


class Need(NamedTuple):
    entry: Entry
    used: int
    owned: int

    @property
    def short(self) -> int:
        return max(0, self.used - self.owned)


def of_model(entry: Entry, kit: Kit) -> list[Entry]:
    """A suit stands in for its wearer, and a mount or a companion stands beside it."""
    gear = [item.entry for item in kit.items if item.entry.miniature and not item.is_spread]
    return gear if any(one.miniature == "instead" for one in gear) else [entry, *gear]


def on_the_table(report: Report) -> Iterator[Entry]:
    return (one for model in report.root.models() if model.known for one in of_model(model.entry, model.kit))


def in_use(report: Report) -> Counter[str]:
    return Counter(entry.key for entry in on_the_table(report))


def needs_of(entry: Entry) -> tuple[Entry, ...]:
    """The kinds of miniature that taking an entry calls for."""
    if entry.kind == "model":
        return tuple(of_model(entry, equip(entry, ())))
    own = [entry] if entry.miniature else []
    inner = (*entry.starts, *(grant.entry for grant in entry.grants))
    return tuple(dict.fromkeys([*own, *(one for part in inner for one in needs_of(part))]))


def miniatures_of(faction: Faction) -> list[Entry]:
    """One for each name."""
    found = [
        one
        for entry in (*faction.fielded, *faction.gear.things)
        if entry.is_unit or entry in faction.on_sale
        for one in needs_of(entry)
    ]
    return list({entry.key: entry for entry in found}.values())


def needs(report: Report, owned: Owned) -> list[Need]:
    entries, used = {entry.key: entry for entry in on_the_table(report)}, in_use(report)
    return [Need(entry, used[key], owned.get(key, 0)) for key, entry in entries.items()]


def lacking(report: Report, owned: Owned | None) -> list[Need]:
    return [] if owned is None else [need for need in needs(report, owned) if need.short]


def needs_more(before: Report, after: Report, owned: Owned) -> str:
    """The name of a miniature that an edit calls for, and the player has no more of."""
    had = in_use(before)
    return next((need.entry.name for need in lacking(after, owned) if need.used > had[need.entry.key]), "")
