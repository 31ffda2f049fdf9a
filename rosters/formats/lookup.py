"""Turns the names in a list into references. An unknown name is kept as typed."""

from collections import Counter
from collections.abc import Iterable

from factions.catalogue import ROSTER, Entry
from factions.names import did_you_mean, key
from rosters.engine.cards import Shelf
from rosters.engine.kit import equip
from rosters.engine.report import Report
from rosters.engine.roster import TYPED, RosterError


def find_unit(shelf: Shelf, holder: Entry | None, name: str) -> str:
    """`holder` is the unit that it stands under, if any."""
    inside = holder.held.find_short(name) if holder else None
    entry = inside or shelf.listed(name) or shelf.added.find(name)
    return entry.id if entry else TYPED + name


def find_choice(shelf: Shelf, unit: Entry | None, name: str) -> Entry | None:
    """Looks first at what the unit may take or always has, and last in other factions."""
    own = unit and (unit.on_sale.exact(name) or unit.always_has.exact(name) or unit.on_sale.find_short(name))
    return own or shelf.faction.gear.find(name) or shelf.catalogue.gear.find(name)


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


def unit_ids(shelf: Shelf, names: Iterable[str]) -> list[str]:
    """The ids of units given by name or id. An unknown one is refused."""
    known = (*shelf.faction.fielded, *shelf.added.things)
    ids = []
    for name in names:
        entry = shelf.unit(name) or shelf.unit(find_unit(shelf, None, name))
        if entry is None:
            hint = did_you_mean(name, (unit.name for unit in known))
            raise RosterError(f"{shelf.faction.name} has no unit “{name[:80]}”.{hint}")
        ids.append(entry.id)
    return ids


def units_called(report: Report, names: Iterable[str]) -> set[str]:
    """The ids of a roster's own units, by id or name."""
    found, units = set(), list(report.root.walk())[1:]
    for name in names:
        if not (ids := {unit.id for unit in units if name == unit.id or key(name) == unit.entry.key}):
            hint = did_you_mean(name[:80], (unit.entry.name for unit in units))
            raise RosterError(f"The list has no unit “{name[:80]}”.{hint}")
        found |= ids
    return found
