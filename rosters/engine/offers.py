"""What a unit may take. Prices and warnings come from evaluating each edit, so no rule has a second copy."""

from collections.abc import Iterator
from dataclasses import dataclass

from factions.catalogue import ROSTER, Entry, Slot
from rosters.engine import edits, rows
from rosters.engine.evaluate import tried
from rosters.engine.kit import Item
from rosters.engine.reasons import why_closed, why_not_held, why_shut
from rosters.engine.report import Finding, Meter, Path, Report, Unit

GROUPS_TRIED = 3


@dataclass(frozen=True, slots=True)
class Picker:
    """A unit's slots of one name, which a player sees as one: free and paid skills, say."""

    name: str
    slots: tuple[Slot, ...]
    room: int
    held: tuple[Item, ...]

    @property
    def id(self) -> str:
        return self.slots[0].id

    @property
    def swaps(self) -> str:
        """The choice that taking another replaces."""
        return self.held[0].choice if self.room == 1 and self.held else ""

    @property
    def is_full(self) -> bool:
        return len(self.held) >= self.room


@dataclass(frozen=True, slots=True)
class Offer:
    entry: Entry
    closed: str = ""  # Why it cannot be taken.
    taken: bool = False  # The unit has it, and another would mean nothing.
    drop: str = ""  # What taking it replaces.
    price: int | None = 0  # Its own price, whatever it replaces or pushes out; None if that is unknown.
    change: int = 0  # What it does to the total.
    warnings: tuple[Finding, ...] = ()
    after: Report | None = None
    budget: Meter | None = None  # A budget of the unit's own that it is paid from,
    share: int = 0  # and how much of that it takes.
    holder: str = ""  # Where a unit would go.


def pickers(unit: Unit) -> list[Picker]:
    groups: dict[str, list[Slot]] = {}
    for slot in (slot for slot in unit.entry.slots if not slot.is_earned):
        groups.setdefault(slot.name, []).append(slot)
    return [
        Picker(
            name,
            tuple(slots),
            sum(unit.kit.room.get(slot, 0) for slot in slots),
            tuple(item for item in unit.kit.items if item.slot in slots),
        )
        for name, slots in groups.items()
    ]


def shut_pickers(report: Report, unit: Unit) -> dict[str, list[str]]:
    """The names of the pickers that a unit cannot open just now, by the reason."""
    reasons: dict[str, list[str]] = {}
    for picker in pickers(unit):
        if not picker.room:
            reasons.setdefault(why_shut(report.shelf, unit, picker.slots[0]), []).append(picker.name)
    return reasons


def for_sale(unit: Unit, picker: Picker) -> list[Entry]:
    """What the picker's open slots take, one entry for each name."""
    entries: dict[str, Entry] = {}
    for slot in picker.slots:
        for key in slot.stock if slot in unit.kit.room else ():
            if stock := slot.sells(key, unit.kit.tags):
                entries.setdefault(key, stock.entry)
    return list(entries.values())


def charges(unit: Unit, entry: Entry) -> list[int]:
    """What the unit pays for each copy of an entry that it chose."""
    return [unit.cost_of(item) for item in unit.kit.items if item.choice and item.entry.key == entry.key]


def own_price(after: Report, path: Path, picker: Picker, entry: Entry) -> int:
    """What the new copy is charged. If it finds no place, what it would be charged once there is room."""
    unit = path[-1]
    before, now = charges(unit, entry), charges(after.at(path), entry)
    if len(now) > len(before):
        return sum(now) - sum(before)
    rivals = [item for item in picker.held if item.choice and item.entry.key != entry.key]
    if rivals:
        roomier = edits.choose(after.roster, unit.id, drop=max(rivals, key=lambda item: item.cost).choice)
        now = charges(tried(after, roomier).at(path), entry)
    stocks = (slot.sells(entry.key, unit.kit.tags) for slot in picker.slots)
    return max(now or [stock.price for stock in stocks if stock], default=0)


def budget_used(fuller: Report, emptier: Report, unit: Unit) -> tuple[Meter | None, int]:
    """The unit's meter that is higher in one report than in the other, and by how much."""
    if (unit_id := unit.id) == ROSTER:
        return None, 0
    used = {meter.label: meter.used for meter in emptier.meters if meter.unit == unit_id}
    for meter in fuller.meters:
        if meter.unit == unit_id and meter.used > used.get(meter.label, 0):
            return meter, meter.used - used.get(meter.label, 0)
    return None, 0


def taken_offer(report: Report, unit: Unit, entry: Entry, held: Item | None) -> Offer:
    budget, share = None, 0
    if held and held.choice and any(meter.unit == unit.id != ROSTER for meter in report.meters):
        without = tried(report, edits.choose(report.roster, unit.id, drop=held.choice))
        budget, share = budget_used(report, without, unit)
    price = unit.cost_of(held) if held else max(charges(unit, entry), default=0)
    return Offer(entry, taken=True, price=price, budget=budget, share=share)


def offer(report: Report, unit: Unit, picker: Picker, entry: Entry, row: rows.Row | None = None) -> Offer:
    """With a `row`, the change and the warnings are for all of its models."""
    held = next((item for item in picker.held if item.entry.key == entry.key), None)
    has_it = any(item.entry.key == entry.key for item in unit.kit.items)
    if (held and picker.room == 1) or (has_it and not entry.repeats):
        return taken_offer(report, unit, entry, held)
    row = row or [unit]
    after = tried(report, rows.changed(report, row, lambda model: edits.with_choice(model, entry.id, picker.swaps)))
    budget, share = budget_used(after, report, unit)
    price, change = own_price(after, report.paths[unit.id], picker, entry), after.total - report.total
    if picker.room > 1 and not picker.is_full:  # It may take a free place, and push another choice into a paid one.
        price = max(price, change // len(row))
    return Offer(
        entry,
        drop=picker.swaps,
        price=price,
        change=change,
        warnings=tuple(after.worse_than(report)),
        after=after,
        budget=budget,
        share=share,
    )


def offers(report: Report, unit: Unit, picker: Picker, row: rows.Row | None = None) -> Iterator[Offer]:
    """Everything that the picker takes, and then the like things that it does not, each with its reason."""
    entries = for_sale(unit, picker)
    yield from (offer(report, unit, picker, entry, row) for entry in entries)
    stocked = [stock.entry for slot in picker.slots for stocks in slot.stock.values() for stock in stocks]
    lists = {entry.list for entry in stocked}
    elsewhere = {key for slot in unit.entry.slots if slot not in picker.slots for key in slot.stock}
    related = [e for e in report.faction.entries if e.list in lists and e in report.faction.on_sale]
    shown = {entry.key for entry in entries}
    for entry in stocked + related:
        # What another of the unit's pickers offers is not closed; it is simply there.
        if entry.key not in shown and (entry in stocked or entry.key not in elsewhere):
            shown.add(entry.key)
            yield Offer(entry, closed=why_closed(report.shelf, unit, entry, picker.slots), price=entry.cost)


def recruits(report: Report, holder: Unit) -> list[Entry]:
    """The units that a holder lists, filled in from the roster's cards."""
    references = list(holder.entry.holds)
    if holder.id == ROSTER:
        references += [entry.id for entry in report.shelf.added.things]
    return [entry for reference in references if (entry := report.shelf.unit(reference))]


def unit_offer(report: Report, holder: Unit, entry: Entry) -> Offer:
    if reason := why_not_held(report.shelf, holder, entry):
        return Offer(entry, closed=reason, price=entry.cost, holder=holder.id)
    after = tried(report, edits.add(report.roster, holder.id, edits.recruit(entry)))
    price = None if entry.cost is None else after.at(report.paths[holder.id]).units[-1].cost
    warnings = tuple(after.worse_than(report))
    return Offer(
        entry, price=price, change=after.total - report.total, warnings=warnings, after=after, holder=holder.id
    )


def unit_offers(report: Report, holder: Unit) -> Iterator[Offer]:
    return (unit_offer(report, holder, entry) for entry in recruits(report, holder))


def offers_for_groups(report: Report) -> Iterator[Offer]:
    """What only the roster's groups take, each for the last group that has the least against it."""
    homes: dict[Entry, list[Unit]] = {}
    for group in (unit for unit in report.root.units if unit.entry.kind == "group"):
        for entry in recruits(report, group):
            homes.setdefault(entry, []).insert(0, group)
    for entry, groups in homes.items():
        if entry.id not in report.root.entry.holds:
            found = (unit_offer(report, group, entry) for group in groups[:GROUPS_TRIED])
            yield min(found, key=lambda one: (bool(one.closed), len(one.warnings)))
