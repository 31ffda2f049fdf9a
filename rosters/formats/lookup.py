"""Turns the names in a list into references. An unknown name is kept as typed."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from factions.catalogue import ROSTER, Entry
from factions.names import NameIndex
from factions.selectors import Tags
from rosters.engine.cards import Shelf
from rosters.engine.kit import equip
from rosters.engine.roster import TYPED


@lru_cache(maxsize=256)
def open_to(holder: Entry, tags: Tags) -> NameIndex[Entry]:
    entries = (hold.entry for hold in holder.holds.values())
    return NameIndex(entry for entry in entries if entry.only is None or entry.only.matches(tags))


def find_unit(shelf: Shelf, holder: Entry | None, tags: Tags, name: str) -> str:
    """Looks first among the units that are open to this holder, and last in other factions."""
    entry = (
        (holder and open_to(holder, tags).find_short(name))
        or NameIndex(shelf.added.values()).find(name)
        or shelf.listed(name)
        or shelf.faction.units.find_short(name)
    )
    return entry.id if entry else TYPED + name


def find_choice(shelf: Shelf, unit: Entry | None, name: str) -> Entry | None:
    indexes = [shelf.faction.gear]
    if unit:
        always = NameIndex(grant.entry for grant in unit.grants if grant.entry.id)
        indexes = [unit.on_sale, always, *indexes]
    exact = (index.find(name) for index in [*indexes, shelf.catalogue.gear])
    return next(filter(None, exact), None) or (unit.on_sale.find_short(name) if unit else None)


def always_has(unit: Entry | None, named: Iterable[Entry]) -> Counter[str]:
    """The gear that a unit has without paying. It goes by the set of names, so reader and writer agree."""
    if unit is None or unit.id == ROSTER:
        return Counter()
    kit = equip(unit, tuple(sorted(set(named), key=lambda entry: entry.id)))
    return Counter(item.entry.key for item in kit.items if item.origin == "granted")


def find_choices(shelf: Shelf, unit: Entry | None, names: list[str]) -> tuple[str, ...]:
    found = [(name, find_choice(shelf, unit, name)) for name in names]
    free = always_has(unit, (entry for _, entry in found if entry))
    choices = []
    for name, entry in found:
        if entry and free[entry.key]:
            free[entry.key] -= 1
        else:
            choices.append(entry.id if entry else TYPED + name)
    return tuple(choices)
