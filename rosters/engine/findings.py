"""The problems and notices that need no limit: unknown names, choices with no place, and empty slots."""

from collections import Counter
from collections.abc import Iterator

from factions.catalogue import Entry
from factions.names import NameIndex, in_sentence
from factions.ranges import ANY
from rosters.engine.cards import Shelf
from rosters.engine.reasons import subject, why_left_over, why_not_held
from rosters.engine.report import Finding, Unit
from rosters.engine.roster import TYPED, spelt_out

FREE_PICK = "free-pick"


def unknown(unit: Unit, reference: str, message: str, places: list[NameIndex[Entry]]) -> Finding:
    suggestion = next(filter(None, (index.nearest(spelt_out(reference)) for index in places)), None)
    hint = f" Did you mean {suggestion.name}?" if suggestion else ""
    key = ("unknown", unit.id, reference)
    return Finding("unknown-name", message + hint, (unit.id,), key, suggestion=suggestion)


def of_unknown_unit(shelf: Shelf, reference: str) -> str:
    name, game = spelt_out(reference), shelf.catalogue.name
    no_card = " It has no card." if shelf.faction.blank_model else ""
    if reference.startswith(TYPED):
        return f"“{name}” is not known in {game}.{no_card}"
    return f"“{name}” is no longer known in {game}.{no_card}"


def of_unknown_choice(unit: Unit, reference: str) -> str:
    if reference.startswith(TYPED):
        return f"“{spelt_out(reference)}” is not known as a choice for {unit.label}."
    return f"“{spelt_out(reference)}” is no longer known as a choice for {unit.label}."


def problems_of(shelf: Shelf, unit: Unit, unknown_choices: list[str]) -> Iterator[Finding]:
    about, kit, faction = (unit.id,), unit.kit, shelf.faction
    if not unit.known:
        yield unknown(unit, unit.selection.entry, of_unknown_unit(shelf, unit.selection.entry), [faction.fielded_names])
    for reference, count in sorted(Counter(unknown_choices).items()) if unknown_choices else ():
        problem = unknown(unit, reference, of_unknown_choice(unit, reference), [unit.entry.on_sale, faction.gear])
        yield problem._replace(choice=reference, size=count)
    if not unit.known:
        return
    for entry, count in Counter(kit.left_over).items() if kit.left_over else ():
        rule, message = why_left_over(shelf, unit, entry)
        yield Finding(rule, message, about, ("left-over", unit.id, entry.key), count, choice=entry.id)
    for slot in kit.room:
        if slot.required and not kit.held_in(slot):
            message = f"{subject(shelf, unit)} needs a choice of {in_sentence(slot.name)}."
            yield Finding("required-slot", message, about, ("required", unit.id, slot.id))
    holds = unit.entry.holds
    for inner in [inner for inner in unit.units if inner.entry.only or inner.entry.id not in holds]:
        if inner.known and (reason := why_not_held(shelf, unit, inner.entry)):
            message = f"{subject(shelf, unit)} cannot include {inner.label}. {reason}"
            yield Finding("not-offered", message, (inner.id,), ("not-held", inner.id))


def notices_of(shelf: Shelf, unit: Unit) -> Iterator[Finding]:
    unused = []
    for slot, room in unit.kit.room.items():
        if slot.free and not slot.required and room < ANY and (left := room - len(unit.kit.held_in(slot))):
            unused.append(f"{in_sentence(slot.name)} ({left})")
    if unused:
        message = f"{subject(shelf, unit)} has free choices left: {', '.join(unused)}."
        yield Finding(FREE_PICK, message, (unit.id,), (FREE_PICK, unit.id))


def card_notices(shelf: Shelf, root: Unit) -> Iterator[Finding]:
    for card, typed, near in shelf.doubts:
        message = f"No rule uses “{typed}” on the card of {card.name}. Did you mean {near}?"
        yield Finding("card-name", message, key=("card-name", card.name, typed))
    fielded = {unit.entry.key for unit in root.units} if shelf.lookalikes else set()
    for added, listed in shelf.lookalikes:
        if added.key not in fielded:
            message = f"The card “{added.name}” is for no model in the list. Did you mean {listed.name}?"
            yield Finding("card-name", message, key=("card-name", added.key))
    for card, entry in shelf.repriced:
        message = f"{entry.name} costs {card.points} on the player's card. The listed price is {entry.cost}."
        yield Finding("card-price", message, key=("card-price", entry.key))
