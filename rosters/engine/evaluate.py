"""`evaluate`: the one place where a roster gets its prices and its verdict.

The phases are fixed. Cards fill in entries; each unit's choices are placed; changes set prices and
stats; and last the limits are judged.
"""

from dataclasses import replace

from factions import ranges
from factions.catalogue import ROSTER, Catalogue, Change, Entry, Hold, Stock
from factions.names import key
from factions.selectors import Tags
from rosters.engine.cards import Shelf, shelf_for
from rosters.engine.findings import card_notices, notices_of, problems_of
from rosters.engine.kit import Kit, equip
from rosters.engine.limits import Judge, checks_for
from rosters.engine.report import DOUBT, Finding, Report, Unit
from rosters.engine.roster import Roster, Selection, spelt_out

SWAMPED = 300


def evaluate(catalogue: Catalogue, roster: Roster, like: Report | None = None) -> Report:
    """A pure function of the catalogue and the roster. `like`, an earlier report, only saves work."""
    shelf = like.shelf if like and has_same_shelf(catalogue, roster, like) else shelf_for(catalogue, roster)
    if like and like.shelf is not shelf:  # Only cards make a unit depend on the roster's options through its shelf.
        like = like if like.faction is shelf.faction and not (roster.cards or like.roster.cards) else None
    root = Builder(shelf).build(roster.root, None, (), (), like.root if like else None)
    judge = Judge(shelf.faction, roster.limit)
    judge.visit((root,), like.judgement if like else None)
    notices = (*judge.open_rules((root,)), *(card_notices(shelf, root) if roster.cards else ()), *judge.notices)
    notices = (*(Finding(DOUBT, doubt) for doubt in roster.doubts), *notices)
    return Report(roster, shelf, root, tuple(judge.problems), notices, tuple(judge.meters), judgement=judge.judgement)


def has_same_shelf(catalogue: Catalogue, roster: Roster, like: Report) -> bool:
    """Quicker than hashing every card to look the shelf up."""
    was = like.roster
    return (
        like.catalogue is catalogue
        and roster.cards is was.cards
        and (roster.faction, roster.options) == (was.faction, was.options)
    )


def reevaluate(report: Report, roster: Roster) -> Report:
    """The report of an edited roster."""
    return evaluate(report.catalogue, roster, report)


def is_swamped(report: Report) -> bool:
    """With so many problems, judging each thing that a player might tap would take minutes."""
    return len(report.problems) > SWAMPED


def tried(report: Report, roster: Roster) -> Report:
    """The report of an edit that is only on offer. If the roster is swamped, just its prices are new."""
    if not is_swamped(report):
        return reevaluate(report, roster)
    shelf = shelf_for(report.catalogue, roster)
    root = Builder(shelf).build(roster.root, None, (), (), report.root if shelf is report.shelf else None)
    return replace(report, roster=roster, shelf=shelf, root=root, judgement=None)


class Builder:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf

    def unit(
        self,
        selection: Selection,
        holder: Entry,
        inherited: tuple[Change, ...],
        from_squad: tuple[Stock, ...],
        earlier: Unit | None = None,
    ) -> Unit:
        """`earlier` is the unit as it was before an edit."""
        hold = holder.holds.get(selection.entry)
        is_same = earlier is not None and (earlier.selection is selection or earlier.selection == selection)
        if earlier and is_same and earlier.context == (hold, inherited, from_squad):
            return earlier
        return self.build(selection, hold, inherited, from_squad, earlier)

    def inner_units(
        self,
        selection: Selection,
        entry: Entry,
        inherited: tuple[Change, ...],
        spread: tuple[Stock, ...],
        earlier: Unit | None,
    ) -> tuple[Unit, ...]:
        if not selection.units:
            return ()
        before = {unit.selection.id: unit for unit in earlier.units} if earlier else {}
        # Under a holder that hands down what it did, a unit that is the very same needs no second look.
        first = earlier.units[0] if earlier and earlier.units and earlier.entry is entry else None
        is_as_before = first is not None and first.context[1:] == (inherited, spread)
        units = []
        for inner in selection.units:
            was = before.get(inner.id)
            is_same = is_as_before and was is not None and was.selection is inner
            units.append(was if was and is_same else self.unit(inner, entry, inherited, spread, was))
        return tuple(units)

    def build(
        self,
        selection: Selection,
        hold: Hold | None,
        inherited: tuple[Change, ...],
        from_squad: tuple[Stock, ...],
        earlier: Unit | None = None,
    ) -> Unit:
        shelf = self.shelf
        listed = shelf.faction.roster if selection.id == ROSTER else shelf.unit(selection.entry)
        entry = listed or stand_in(selection)
        gear = [(reference, shelf.gear(reference)) for reference in sorted(selection.choices)]
        kit = equip(entry, tuple([e for _, e in gear if e]), inherited, from_squad)
        units = self.inner_units(selection, entry, kit.handed_down, from_squad + kit.spread, earlier)
        cost = entry.cost_in(hold)
        base = ranges.unknown(entry.name, "points") if cost is None else max(0, cost + kit.cost_change)
        unit = Unit(
            selection=selection,
            entry=entry,
            kit=kit,
            units=units,
            base=base,
            price=ranges.total([base, kit.gear_cost, *[inner.price for inner in units]]),
            values={**entry.values, **hold.values} if hold and hold.values else entry.values,
            checks=checks_for(shelf.faction, entry, kit) if listed else (),
            known=listed is not None,
            context=(hold, inherited, from_squad),
            reach=None if selection.id == ROSTER else reach_of(entry, kit, units),  # It would rule out little.
        )
        unit.problems += problems_of(shelf, unit, [reference for reference, e in gear if e is None])
        unit.notices += notices_of(shelf, unit)
        return unit


def reach_of(entry: Entry, kit: Kit, units: tuple[Unit, ...]) -> Tags | None:
    inner = {unit.reach for unit in units}
    if entry.unknown_tags or None in inner:
        return None
    return kit.reach.union(*filter(None, inner)) if inner else kit.reach


def stand_in(selection: Selection) -> Entry:
    """Holds the place of a unit that the catalogue does not know."""
    name = spelt_out(selection.entry)
    return Entry(selection.entry, name, key(name), "group" if selection.units else "model")
