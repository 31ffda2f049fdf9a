"""Why a unit cannot have something, in a player's words. Each reason is a whole sentence."""

from factions.catalogue import ROSTER, Entry, Slot, describe
from factions.names import in_sentence, listing, tallied
from factions.ranges import ANY
from factions.reference import only_for
from factions.selectors import WITH, Selector, Tags
from rosters.engine.cards import Shelf
from rosters.engine.report import Unit
from rosters.engine.roster import TYPED


def subject(shelf: Shelf, unit: Unit) -> str:
    return f"The {shelf.catalogue.game.roster_word}" if unit.id == ROSTER else unit.label


def restriction(shelf: Shelf, selector: Selector, holder: Unit) -> str:
    """Such as: It is only for mechs. Or: It is only for a force with Air Caste."""
    labels = shelf.catalogue.labels
    tags: Tags = holder.kit.tags
    for needs, bans in selector.clauses:
        if needs <= tags and (hit := sorted(bans & tags)):
            label = labels[hit[0].removeprefix(WITH)]
            return f"It is not for anything with {label}." if hit[0].startswith(WITH) else f"It is not for {label}."
    one = shelf.catalogue.game.roster_word if holder.id == ROSTER else holder.entry.kind
    return only_for(describe(selector, labels), one)


def why_shut(shelf: Shelf, unit: Unit, slot: Slot) -> str:
    if slot.when and not slot.when.matches(unit.kit.tags):
        return restriction(shelf, slot.when, unit)
    if not (slot.per and slot.max):
        return "These rules do not allow it."
    return f"It is only for a {unit.entry.kind} with {describe(slot.per, shelf.catalogue.labels)}."


def why_closed(shelf: Shelf, unit: Unit, entry: Entry, slots: tuple[Slot, ...]) -> str:
    """Why none of these slots takes the entry."""
    for slot in sorted(slots, key=lambda slot: slot not in unit.kit.room):
        if entry.key in slot.stock:
            only = slot.stock[entry.key][0].only
            is_open = slot in unit.kit.room
            return restriction(shelf, only, unit) if only and is_open else why_shut(shelf, unit, slot)
    like_slots = [slot for slot in slots if any(s[0].entry.list == entry.list for s in slot.stock.values())]
    lenders = {"", shelf.faction.id, *(lender for slot in like_slots for lender in slot.lenders)}
    if entry.faction not in lenders:
        return f"This faction does not have it, but {shelf.catalogue.factions[entry.faction].name} does."
    if entry.only and not entry.only.matches(unit.kit.tags):
        return restriction(shelf, entry.only, unit)
    for slot in slots if len(slots) == 1 else like_slots:
        if slot in unit.kit.room and len(slot.stock) <= 6:
            offered = listing((stocks[0].entry.name for stocks in slot.stock.values()), "or")
            return f"As {in_sentence(slot.name)} it may take only {offered}."
    if like_slots or not entry.group:
        return "Its profile does not offer that one."
    return f"Its profile offers no {in_sentence(entry.group)}."


def why_left_over(shelf: Shelf, unit: Unit, entry: Entry) -> tuple[str, str]:
    """The rule and the message for a choice that found no place."""
    kit, who = unit.kit, subject(shelf, unit)
    takers = [slot for slot in kit.room if slot.sells(entry.key, kit.tags)]
    has_it = any(item.entry.key == entry.key for item in kit.items)
    if has_it and (takers or not entry.repeats) and (not entry.repeats or any(s.distinct for s in takers)):
        return "repeated-choice", f"{who} already has {entry.name}, and cannot have it twice."
    if not takers:
        reason = why_closed(shelf, unit, entry, unit.entry.slots)
        squads = (holder for holder in shelf.faction.fielded if unit.entry.id in holder.holds)
        if not unit.entry.on_sale.find(entry.name) and any(
            slot.each and entry.key in slot.stock for holder in squads for slot in holder.slots
        ):
            reason = "It is a choice for the whole squad, on the squad’s own line."
        return "not-offered", f"{who} cannot take {entry.name}. {reason}"
    room = sum(min(kit.room[slot], ANY) for slot in takers)
    names = listing(dict.fromkeys(in_sentence(slot.name) for slot in takers))
    held = listing(tallied(item.name for slot in takers for item in kit.held_in(slot)))
    return "no-room", f"{who} has no room for {entry.name}. The limit for {names} is {room}, and it has {held}."


def why_not_held(shelf: Shelf, holder: Unit, entry: Entry) -> str:
    """Why a unit does not belong where it is, or nothing if it does."""
    if entry.id not in holder.entry.holds and not (holder.id == ROSTER and entry.id.startswith(TYPED)):
        faction = shelf.faction
        homes = [unit.name for unit in faction.fielded if entry.id in unit.holds]
        if homes:
            return f"It belongs in a {listing(homes, 'or')}."
        if entry.id in faction.roster.holds:
            return f"It is not part of a {holder.entry.name}."
        owners = [f.name for f in shelf.catalogue.factions.values() if any(e.key == entry.key for e in f.fielded)]
        return f"It belongs to {listing(owners, 'or')}." if owners else "It is never bought."
    if entry.only and not entry.only.matches(holder.kit.tags):
        return restriction(shelf, entry.only, holder)
    return ""
