"""Edits. Each takes a Roster and returns a new one; none knows a rule or refuses an illegal result."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from factions.catalogue import OWN_GAME, Catalogue, Entry, Faction, Slot
from factions.selectors import Tags
from rosters.engine.kit import equip
from rosters.engine.report import UnitGone
from rosters.engine.roster import Roster, RosterError, Selection, new_id, spelt_out

Rewrite = Callable[[Selection], tuple[Selection, ...]]


def rewritten(roster: Roster, unit_id: str, rewrite: Rewrite) -> Roster:
    """Replaces one unit with any number. Units off its path stay the very same objects."""

    def search(unit: Selection) -> tuple[Selection, ...] | None:
        if unit.id == unit_id:
            return rewrite(unit)
        for i, inner in enumerate(unit.units):
            if (inner.units or inner.id == unit_id) and (found := search(inner)) is not None:
                return (replace(unit, units=unit.units[:i] + found + unit.units[i + 1 :]),)
        return None

    roots = search(roster.root)
    if roots is None:
        raise UnitGone
    if len(roots) != 1:
        raise RosterError("That can only be done to a unit.")
    return roster.with_root(roots[0])


def recruit(entry: Entry) -> Selection:
    """A new unit, with its starting models and the cheapest gear that fills its required slots."""
    kit = equip(entry, ())
    needed = [slot for slot in kit.room if slot.required and not slot.default]
    choices = tuple(gear.id for slot in needed for gear in plainest_gear(entry, slot, kit.tags))
    return Selection(new_id(), entry.id, choices, tuple(map(recruit, entry.starts)))


def plainest_gear(unit: Entry, slot: Slot, tags: Tags) -> list[Entry]:
    """The cheapest thing that a slot sells, if it sells any; of equals, the best from the home list."""
    sold = [stock for name in slot.stock if (stock := slot.sells(name, tags))]
    sold.sort(
        key=lambda stock: (stock.entry.is_banned, stock.price, stock.entry.faction != unit.faction, -reach(stock.entry))
    )
    return [stock.entry for stock in sold[:1]]


def reach(entry: Entry) -> int:
    """A rough worth among gear of one price: the sum of its plain numbers."""
    return sum(int(value) for value in entry.stats.values() if re.fullmatch(r"\+?[0-9]{1,9}", value))


def new_roster(catalogue: Catalogue, faction: Faction, limit: int) -> Roster:
    return Roster(catalogue.id, faction.id, limit, ruleset=catalogue.ruleset_id).with_root(recruit(faction.roster))


def add(roster: Roster, holder_id: str, unit: Selection) -> Roster:
    return rewritten(roster, holder_id, lambda holder: (replace(holder, units=(*holder.units, unit)),))


def remove(roster: Roster, unit_id: str) -> Roster:
    return rewritten(roster, unit_id, lambda unit: ())


def duplicate(roster: Roster, unit_id: str) -> Roster:
    return rewritten(roster, unit_id, lambda unit: (unit, replace(unit.copy(), nickname="")))


def move(roster: Roster, unit_id: str, step: int) -> Roster:
    holders = (h for h in roster.root.walk() if any(unit.id == unit_id for unit in h.units))
    holder = next(holders, None)
    if holder is None:
        raise UnitGone
    units = list(holder.units)
    at = next(i for i, unit in enumerate(units) if unit.id == unit_id)
    units.insert(max(0, at + step), units.pop(at))
    return rewritten(roster, holder.id, lambda _: (replace(holder, units=tuple(units)),))


def amend(roster: Roster, unit_id: str, **fields: Any) -> Roster:
    """Sets a unit's `nickname`, `notes`, `photo` or `entry`."""
    return rewritten(roster, unit_id, lambda unit: (replace(unit, **fields),))


def with_choice(unit: Selection, take: str, drop: str) -> Selection:
    choices = list(unit.choices)
    if drop in choices:
        choices.remove(drop)
    return replace(unit, choices=(*choices, take) if take else tuple(choices))


def choose(roster: Roster, unit_id: str, take: str = "", drop: str = "") -> Roster:
    """Takes a choice, drops one, or swaps one for another."""
    return rewritten(roster, unit_id, lambda unit: (with_choice(unit, take, drop),))


def rehomed(roster: Roster, old: Catalogue, new: Catalogue) -> Roster:
    """An entry that has gone to another faction keeps the last part of its id, and its units follow it."""
    arrived = sorted(
        new.entries.keys() - old.entries.keys(), key=lambda one: new.entries[one].faction == roster.faction
    )
    by_last_part = {one.rpartition("/")[2]: one for one in arrived}

    def reference(one: str) -> str:
        has_left = one in old.entries and one not in new.entries
        return by_last_part.get(one.rpartition("/")[2], one) if has_left else one

    def follow(unit: Selection) -> Selection:
        choices, inner = tuple(map(reference, unit.choices)), tuple(map(follow, unit.units))
        return replace(unit, entry=reference(unit.entry), choices=choices, units=inner)

    return roster.with_root(follow(roster.root))


def moved_to(roster: Roster, catalogue: Catalogue, old: Catalogue | None = None) -> Roster:
    """Under other rules for its game. Every choice stays, so moving it back loses nothing."""
    is_new_version = roster.game.startswith(OWN_GAME) and catalogue.id.startswith(OWN_GAME)
    if roster.game != catalogue.id and not is_new_version:
        raise RosterError(f"This list is not for {catalogue.title}.")
    if roster.faction not in catalogue.factions:
        raise RosterError(f"{catalogue.title} has no faction “{spelt_out(roster.faction)}”.")
    roster = rehomed(roster, old, catalogue) if old else roster
    return replace(roster, game=catalogue.id, ruleset=catalogue.ruleset_id)
