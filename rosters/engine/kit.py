"""A unit's kit: its choices placed, everything that they grant, and the prices and stats that result."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import Literal

from factions.caches import game_cache
from factions.catalogue import Change, Entry, Grant, Link, Slot, Stock
from factions.selectors import WITH, Selector, Tags
from factions.vocabulary import ARGUMENT
from rosters.engine.placement import Fit, place
from rosters.engine.stats import Stat, changed

# A choice can open or shut other slots, so placing repeats until nothing moves.
PASSES = 4

Origin = Literal["chosen", "default", "granted", "applied"]


@dataclass(slots=True, eq=False)
class Item:
    """Something that a unit carries. `applied` means that its squad chose it."""

    entry: Entry
    origin: Origin
    tags: Tags
    cost: int = 0
    slot: Slot | None = None
    choice: str = ""  # The reference in the roster, if the player chose it.
    argument: str = ""
    links: tuple[Link, ...] = ()
    source: "Item | None" = None
    stats: dict[str, Stat] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.entry.titled(self.argument)

    @property
    def is_spread(self) -> bool:
        """True of a squad's choice that takes effect, and is paid for, on its models."""
        return self.slot is not None and self.slot.each


@dataclass(frozen=True, slots=True, eq=False)
class Kit:
    items: tuple[Item, ...]
    left_over: tuple[Entry, ...]
    room: dict[Slot, int]  # The slots that are open, and how many each takes.
    tags: Tags
    reach: Tags  # Its own tags and its items', to rule out a selector at a glance.
    stats: dict[str, Stat]
    cost_change: int
    gear_cost: int
    handed_down: tuple[Change, ...]
    spread: tuple[Stock, ...]
    tallies: dict[tuple[str, Selector], int] = field(default_factory=dict)  # A cache of what its items add up to.

    def held_in(self, slot: Slot) -> list[Item]:
        return [item for item in self.items if item.slot is slot]


@lru_cache(maxsize=4096)
def carried(tags: Tags) -> Tags:
    return frozenset(WITH + tag for tag in tags)


def as_printed(entry: Entry) -> dict[str, Stat]:
    return changed(entry.stats, ())


def granted(grants: tuple[Grant, ...], source: Item | None, replacers: list[Item]) -> Iterator[Item]:
    origin = source
    while origin and origin.source:
        origin = origin.source
    for entry, argument, links in grants:
        if any(r is not origin and r.entry.replaces and r.entry.replaces.matches(entry.tags) for r in replacers):
            continue
        item = Item(entry, "granted", entry.tags, argument=argument, links=links, source=source)
        yield item
        if entry.grants:
            yield from granted(entry.grants, item, replacers)


def with_grants(entry: Entry, taken: list[Item]) -> list[Item]:
    replacers = [item for item in taken if item.entry.replaces and not item.is_spread]
    items = list(granted(entry.grants, None, replacers))
    for item in taken:
        items.append(item)
        if item.entry.grants and not item.is_spread:
            items += granted(item.entry.grants, item, replacers)
    return items


def own_changes(entry: Entry, items: list[Item]) -> list[Change]:
    changing = sorted((i.entry for i in items if i.entry.changes and not i.is_spread), key=attrgetter("id"))
    return [change for source in (entry, *changing) for change in source.changes]


def tags_of(entry: Entry, items: list[Item], changes: list[Change]) -> Tags:
    tags = entry.tags.union(*[carried(item.tags) for item in items])
    return tags.union(*[c.tags for c in changes if c.tags and (c.to is None or c.to.matches(tags))])


def open_slots(entry: Entry, items: list[Item], tags: Tags) -> dict[Slot, int]:
    room = {}
    for slot in entry.slots:
        times = sum(slot.per.matches(item.tags) for item in items) if slot.per else 1
        if times and (slot.when is None or slot.when.matches(tags)):
            room[slot] = slot.max * times
    return room


def places_for(key: str, again: bool, slots: tuple[Slot, ...], tags: Tags) -> list[Fit]:
    open_ones = (slot for slot in slots if key in slot.stock and not (again and slot.distinct))
    return [Fit(slot, stock) for slot in open_ones if (stock := slot.sells(key, tags))]


def fits_for(choices: list[Entry], room: dict[Slot, int], items: list[Item], tags: Tags) -> list[list[Fit]]:
    always = {item.entry.key for item in items if item.origin == "granted"}
    seen: set[str] = set()
    fits: list[list[Fit]] = []
    slots = tuple(room)
    for choice in choices:
        key, again = choice.key, choice.key in seen
        seen.add(key)
        may_have_it = choice.repeats or not (again or key in always)
        fits.append(places_for(key, again, slots, tags) if may_have_it else [])
    return fits


def basis_of(entry: Entry, choices: list[Entry], items: list[Item], tags: Tags) -> tuple[Tags, set[str]]:
    """All that `fits_for` reads of a unit's items and tags."""
    always = {item.entry.key for item in items if item.origin == "granted"}
    return tags & entry.tags_that_sell, always.intersection([choice.key for choice in choices])


def in_slots(entry: Entry, choices: list[Entry], placed: list[Fit | None], room: dict[Slot, int]) -> list[Item]:
    held: dict[Slot, list[Item]] = {}
    for choice, fit in zip(choices, placed, strict=True):
        if fit:
            slot, stock = fit
            held.setdefault(slot, []).append(Item(stock.entry, "chosen", stock.tags, stock.price, slot, choice.id))
    items = []
    for slot in entry.slots:
        if slot in held:
            items += held[slot]
        elif slot.default and slot in room:
            items.append(Item(slot.default.entry, "default", slot.default.tags, slot.default.price, slot))
    return items


@game_cache(1024)
def bare(entry: Entry, inherited: tuple[Change, ...]) -> tuple[dict[Slot, int], list[Item], Tags]:
    """A unit's open slots, items and tags before any choice is placed."""
    always_open = {slot: slot.max for slot in entry.slots if not slot.when and not slot.per}
    items = with_grants(entry, in_slots(entry, [], [], always_open))
    tags = tags_of(entry, items, [*inherited, *own_changes(entry, items)])
    return open_slots(entry, items, tags), items, tags


@game_cache(1024)
def equip(
    entry: Entry, bag: tuple[Entry, ...], inherited: tuple[Change, ...] = (), from_squad: tuple[Stock, ...] = ()
) -> Kit:
    """The kit of one unit. `bag` is sorted by id, so the order of picks cannot matter."""
    choices = list(bag)
    room, items, tags = bare(entry, inherited)
    basis = basis_of(entry, choices, items, tags)
    fits = fits_for(choices, room, items, basis[0])
    for done in range(1, PASSES + 1):
        placed = place(choices, fits, room)
        taken = in_slots(entry, choices, placed, room)
        items = with_grants(entry, taken)
        changes = [*inherited, *own_changes(entry, items)]
        tags = tags_of(entry, items, changes)
        new_room = open_slots(entry, items, tags)
        if done == PASSES or (new_room == room and basis == basis_of(entry, choices, items, tags)):
            break
        new_fits = fits_for(choices, new_room, items, tags)
        if new_room == room and new_fits == fits:
            break
        room, fits, basis = new_room, new_fits, basis_of(entry, choices, items, tags)

    applied = [s for s in from_squad if entry.kind == "model" and (s.only is None or s.only.matches(tags))]
    if applied:
        items = with_grants(entry, taken + [Item(s.entry, "applied", s.tags, s.price) for s in applied])
        changes = [*inherited, *own_changes(entry, items)]
        tags = tags_of(entry, items, changes)
    aimed = tuple(change for change in changes if change.to)
    spread = tuple(Stock(i.entry, i.cost, i.tags, i.entry.only) for i in items if i.is_spread)
    for item in items:
        if aimed or item.entry.stats or item.slot and item.slot.each:
            finish(item, aimed)
    mine = [change for change in changes if change.to is None or change.to.matches(tags)]
    return Kit(
        items=tuple(items),
        left_over=tuple(choice for choice, fit in zip(choices, placed, strict=True) if fit is None),
        room=room,
        tags=tags,
        reach=tags.union(*[item.tags for item in items]),
        stats=changed(entry.stats, mine) if mine else as_printed(entry),
        cost_change=sum(change.cost for change in mine),
        gear_cost=sum(item.cost for item in items),
        handed_down=aimed,
        spread=spread,
    )


def finish(item: Item, aimed: tuple[Change, ...]) -> None:
    """Gives an item its final price and stats."""
    changes = [change for change in aimed if change.to and change.to.matches(item.tags)] if aimed else []
    if item.is_spread:
        item.cost = 0
    elif changes and item.origin != "granted":
        item.cost = max(0, item.cost + sum(change.cost for change in changes))
    if item.entry.stats:
        item.stats = changed(item.entry.stats, changes) if changes else as_printed(item.entry)
    if item.argument and changes:
        item.argument = changed({ARGUMENT: item.argument}, changes)[ARGUMENT].value
