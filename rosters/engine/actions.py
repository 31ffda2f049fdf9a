"""Carries out an intent on a roster, and names it for the history."""

from dataclasses import replace
from typing import NamedTuple

from factions.catalogue import ROSTER
from rosters.engine import edits
from rosters.engine.cards import shelf_for
from rosters.engine.intents import (
    UNKNOWN,
    Action,
    Add,
    Become,
    Choose,
    Duplicate,
    Grow,
    Intent,
    MoveDown,
    MoveUp,
    Remove,
    Shrink,
    decode,
)
from rosters.engine.report import Report, Unit
from rosters.engine.roster import Card, Roster, RosterError, spelt_out

__all__ = ["Action", "Edit", "add", "apply", "choose", "name_of", "plainest", "remove", "with_saved_cards"]


class Edit(NamedTuple):
    roster: Roster
    label: str


def apply(report: Report, action: Intent | Action, saved: tuple[Card, ...] = ()) -> Edit:
    """`saved` are the player's cards from other rosters; a model that is added brings its own."""
    roster, unit = report.roster, report.unit(action.unit)
    match decode(action) if isinstance(action, Action) else action:
        case Choose(take=take, drop=drop):
            return choose(report, unit, take, drop)
        case Add(recruit=reference):
            return add(report, unit, reference, saved)
        case Remove():
            return remove(report, unit)
        case Duplicate():
            return Edit(edits.duplicate(roster, unit.id), f"Duplicated {report.called(unit)}")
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


def plainest(squad: Unit) -> Unit:
    """The model whose loss costs the player least work: a late, plain one of the rank and file."""
    filler = squad.entry.starts[-1].id if squad.entry.starts else ""

    def fuss(model: Unit) -> tuple[bool, int]:
        chosen = model.selection
        return chosen.entry != filler, len(chosen.choices) + bool(chosen.nickname or chosen.notes)

    return min(reversed(squad.units), key=fuss)


def name_of(report: Report, reference: str) -> str:
    entry = report.shelf.gear(reference)
    return entry.name if entry else spelt_out(reference)


def choose(report: Report, unit: Unit, take: str, drop: str) -> Edit:
    if take and not report.shelf.gear(take):
        raise RosterError(f"“{spelt_out(take)}” is not a choice in {report.catalogue.name}.")
    new, old = name_of(report, take), name_of(report, drop)
    if take and drop and drop not in unit.selection.choices:
        raise RosterError(f"{unit.label} no longer has {old}, so nothing was swapped. This is the roster as it is now.")
    label = f"Swapped {old} for {new}" if take and drop else f"Took {new}" if take else f"Dropped {old}"
    whose = "" if unit.id == ROSTER else f" ({report.called(unit)})"
    return Edit(edits.choose(report.roster, unit.id, take, drop), label + whose)


def with_saved_cards(report: Report, saved: tuple[Card, ...]) -> Roster:
    """The roster, with those of the player's cards that it does not have yet."""
    shelf = report.shelf
    extra = tuple(card for card in saved if shelf.model_key(card.name) not in shelf.cards)
    return replace(report.roster, cards=report.roster.cards + extra) if extra else report.roster


def add(report: Report, holder: Unit, reference: str, saved: tuple[Card, ...]) -> Edit:
    shelf = shelf_for(report.catalogue, with_saved_cards(report, saved))
    entry = shelf.unit(reference)
    if entry is None or holder.entry.kind == "model":
        raise RosterError(f"“{spelt_out(reference)}” cannot be added here.")
    roster = with_saved_cards(report, tuple(card for card in saved if shelf.model_key(card.name) == entry.key))
    where = "" if holder.id == ROSTER else f" to {report.called(holder)}"
    return Edit(edits.add(roster, holder.id, edits.recruit(entry)), f"Added {entry.name}{where}")


def remove(report: Report, unit: Unit) -> Edit:
    for holder in report.paths[unit.id][-2:-1]:
        if holder.entry.kind == "squad" and len(holder.units) == 1:
            raise RosterError(f"{holder.label} must keep one model. Remove the whole of it instead.")
    return Edit(edits.remove(report.roster, unit.id), f"Removed {report.called(unit)}")
