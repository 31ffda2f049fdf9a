"""Carries out an intent on a roster, and names it for the history."""

from dataclasses import replace
from typing import NamedTuple

from factions.catalogue import ROSTER
from factions.names import counted
from rosters.engine import bounds, edits, rows
from rosters.engine.cards import shelf_for
from rosters.engine.evaluate import reevaluate
from rosters.engine.intents import (
    UNKNOWN,
    Add,
    Become,
    Choose,
    ChooseForAll,
    Duplicate,
    Grow,
    Intent,
    MoveDown,
    MoveUp,
    OneFewer,
    Place,
    Remove,
    Resize,
    RowDown,
    RowUp,
    Settle,
    Several,
    Shrink,
)
from rosters.engine.report import Report, Unit, UnitGone
from rosters.engine.roster import Card, Roster, RosterError, spelt_out

ON_A_ROW = (ChooseForAll, Resize, OneFewer, Duplicate, RowUp, RowDown, Place)


class Edit(NamedTuple):
    roster: Roster
    label: str


def apply(report: Report, intent: Intent, saved: tuple[Card, ...] = (), seen: Roster | None = None) -> Edit:
    """`saved` are the player's cards from other rosters; a model that is added brings its own.

    `seen` is the roster that was on the screen, if it has changed since. A tap on a row means the models that it had.
    """
    if isinstance(intent, ON_A_ROW):
        try:
            row = rows.row_as_seen(report, seen, intent.unit)
        except UnitGone:
            if isinstance(intent, OneFewer):
                return one_fewer_of_the_new(report, seen, intent.unit)
            raise
        return apply_to_row(report, intent, row)
    roster, unit = report.roster, report.unit(intent.unit)
    match intent:
        case Several(steps=steps):
            return several(report, steps)
        case Choose(take=take, drop=drop):
            return choose(report, unit, take, drop)
        case Add(recruit=reference):
            return add(report, unit, reference, saved)
        case Remove():
            return remove(report, unit)
        case Settle(doubt=settled):
            left = tuple(doubt for doubt in roster.doubts if doubt != settled)
            return Edit(replace(roster, doubts=left), "Settled a doubtful line")
        case MoveUp():
            return Edit(edits.move(roster, unit.id, -1), f"Moved {unit.label} up")
        case MoveDown():
            return Edit(edits.move(roster, unit.id, 1), f"Moved {unit.label} down")
        case Grow() if unit.entry.starts:
            return add(report, unit, unit.entry.starts[-1].id, saved)
        case Shrink() if unit.units:
            return remove(report, plainest(unit))
        case Become(into=reference) if unit.id != ROSTER and (entry := report.shelf.unit(reference)):
            starting = edits.recruit(entry).units if entry.kind == "squad" else ()
            mended = edits.amend(roster, unit.id, entry=entry.id, units=unit.selection.units or starting)
            return Edit(mended, f"Corrected {unit.label} to {entry.name}")
    raise RosterError(UNKNOWN)


def apply_to_row(report: Report, intent: Intent, row: rows.Row) -> Edit:
    unit = row[-1]
    match intent:
        case ChooseForAll(take=take, drop=drop):
            return choose_for_all(report, row, take, drop)
        case Resize(size=size):
            return resize_squad(report, unit, size) if unit.entry.kind == "squad" else resize_row(report, row, size)
        case OneFewer():
            return remove(report, unit)
        case Duplicate():
            return Edit(edits.duplicate(report.roster, unit.id), f"Added another {spoken_of(report, unit)}")
        case RowUp():
            return Edit(rows.nudged(report, row, down=False), f"Moved {unit.label} up")
        case RowDown():
            return Edit(rows.nudged(report, row, down=True), f"Moved {unit.label} down")
        case Place(target=target, side="before" | "after" | "into" as side):
            return place(report, row, report.unit(target), side)
    raise RosterError(UNKNOWN)


def one_fewer_of_the_new(report: Report, seen: Roster | None, unit_id: str) -> Edit:
    """All that the player saw are gone. Their taps on + may have added more; or a quick thumb has tapped on."""
    shown = rows.alike_in(seen, unit_id) if seen else []
    for holder in (one for one in seen.root.walk() if shown[0] in one.units) if seen and shown else ():
        there = report.unit(holder.id).units if holder.id in report.paths else ()
        known = {one.id for one in holder.units}
        if added := [u for u in there if u.id not in known and u.selection.likeness() == shown[0].likeness()]:
            return remove(report, added[-1])
    return Edit(report.roster, "")


def spoken_of(report: Report, unit: Unit) -> str:
    """The editor numbers squads and groups, but not a roster's own models."""
    return unit.label if unit.entry.kind == "model" and len(report.paths[unit.id]) == 2 else report.called(unit)


def plainest_first(squad: Unit) -> list[Unit]:
    """First the models whose loss costs the player least work: late, plain ones of the rank and file."""
    filler = squad.entry.starts[-1].id if squad.entry.starts else ""

    def fuss(model: Unit) -> tuple[bool, int]:
        chosen = model.selection
        return chosen.entry != filler, len(chosen.choices) + bool(chosen.nickname or chosen.notes or chosen.photo)

    latest_first = squad.units[::-1]
    return sorted(latest_first, key=fuss)


def plainest(squad: Unit) -> Unit:
    return plainest_first(squad)[0]


def resize_squad(report: Report, squad: Unit, size: int) -> Edit:
    more = size - len(squad.units)
    label = f"Set the size of {report.called(squad)} to {size}"
    if more < 0:
        return Edit(rows.without(report, plainest_first(squad)[:-more]), label)
    if not squad.entry.starts:
        raise RosterError(UNKNOWN)
    return Edit(rows.with_more(report, squad, edits.recruit(squad.entry.starts[-1]), more), label)


def resize_row(report: Report, row: rows.Row, size: int) -> Edit:
    unit, holder = row[-1], rows.holder_of(report, row[-1])
    if size < len(row):
        return Edit(rows.without(report, row[size:]), f"Removed {counted(len(row) - size, unit.label)}")
    bounds.check_size(size * sum(1 for _ in unit.walk()))
    more = size - len(row)
    return Edit(rows.with_more(report, holder, unit.selection, more), f"Added {counted(more, unit.label)}")


def place(report: Report, row: rows.Row, target: Unit, side: str) -> Edit:
    unit = row[-1]
    if side != "into":
        return Edit(rows.beside(report, row, target, after=side == "after"), f"Moved {spoken_of(report, unit)}")
    if target.entry.kind == "model":
        raise RosterError(f"{unit.label} cannot be moved into {target.label}.")
    return Edit(rows.placed(report, row, target, None), f"Moved {spoken_of(report, unit)} to {report.called(target)}")


def several(report: Report, steps: tuple[Intent, ...]) -> Edit:
    labels = []
    for step in steps:
        roster, label = apply(report, step)
        bounds.check_size(sum(1 for _ in roster.root.walk()) - 1)
        report = reevaluate(report, roster)
        labels.append(label)
    more = [f"{len(labels) - 3} more changes"] if len(labels) > 4 else labels[3:]
    return Edit(report.roster, "; ".join(labels[:3] + more))


def name_of(report: Report, reference: str) -> str:
    entry = report.shelf.gear(reference)
    return entry.name if entry else spelt_out(reference)


def what_changed(report: Report, take: str, drop: str) -> str:
    new, old = name_of(report, take), name_of(report, drop)
    return f"Swapped {old} for {new}" if take and drop else f"Took {new}" if take else f"Dropped {old}"


def choose(report: Report, unit: Unit, take: str, drop: str) -> Edit:
    if take and not report.shelf.gear(take):
        raise RosterError(f"“{spelt_out(take)}” is not a choice in {report.catalogue.name}.")
    if take and drop and drop not in unit.selection.choices:
        old = name_of(report, drop)
        raise RosterError(f"{unit.label} no longer has {old}, so nothing was swapped. This is the roster as it is now.")
    whose = "" if unit.id == ROSTER else f" ({spoken_of(report, unit)})"
    return Edit(edits.choose(report.roster, unit.id, take, drop), what_changed(report, take, drop) + whose)


def choose_for_all(report: Report, row: rows.Row, take: str, drop: str) -> Edit:
    """One that has lost the old choice meanwhile is left out, or it would carry two."""
    row = [model for model in row if not drop or drop in model.selection.choices] or row
    unit, for_one = row[-1], choose(report, row[-1], take, drop)
    if len(row) == 1:
        return for_one
    roster = rows.changed(report, row, lambda model: edits.with_choice(model, take, drop))
    return Edit(roster, f"{what_changed(report, take, drop)} ({counted(len(row), unit.label)})")


def with_saved_cards(report: Report, saved: tuple[Card, ...]) -> Roster:
    """The roster, with those of the player's cards that it does not have yet."""
    shelf = report.shelf
    extra = tuple(card for card in saved if shelf.model_key(card.name) not in shelf.cards)
    return replace(report.roster, cards=report.roster.cards + extra) if extra else report.roster


def for_newcomers(report: Report, saved: tuple[Card, ...]) -> tuple[Card, ...]:
    """One more copy of a model must not price those that are there already."""
    fielded = {unit.entry.key for unit in report.root.walk()} if saved else set()
    return tuple(card for card in saved if report.shelf.model_key(card.name) not in fielded)


def add(report: Report, holder: Unit, reference: str, saved: tuple[Card, ...]) -> Edit:
    saved = for_newcomers(report, saved)
    shelf = shelf_for(report.catalogue, with_saved_cards(report, saved))
    entry = shelf.unit(reference)
    if entry is None or holder.entry.kind == "model":
        raise RosterError(f"“{spelt_out(reference)}” cannot be added here.")
    roster = with_saved_cards(report, tuple(card for card in saved if shelf.model_key(card.name) == entry.key))
    label = f"Added {entry.name}" if holder.id == ROSTER else f"Added {entry.name} to {report.called(holder)}"
    return Edit(edits.add(roster, holder.id, edits.recruit(entry)), label)


def remove(report: Report, unit: Unit) -> Edit:
    for holder in report.paths[unit.id][-2:-1]:
        if holder.entry.kind == "squad" and len(holder.units) == 1:
            raise RosterError(f"{holder.label} must keep one model. Remove the whole unit instead.")
    return Edit(edits.remove(report.roster, unit.id), f"Removed {spoken_of(report, unit)}")
