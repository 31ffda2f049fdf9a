"""How large a roster may be. Each bound is far above real use; docs/limits.md lists them."""

import re
from collections.abc import Iterable

from rosters.engine.roster import Card, Roster, RosterError, Selection, spelt_out

LIST_BYTES = 1_000_000
UNITS = 3000
DEPTH = 4
CHOICES = 60
ALL_CHOICES = 10_000
CARDS = 200
CARD_PARTS = 40
CARD_PHOTOS = 2  # Its front and its back.
NAME = 120
NOTES = 2000
DOUBTS = 50
DOUBT = 600
POINTS = 1_000_000

# Neither database stores NUL or half a surrogate pair, and a name must stay on its line.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def check_text(text: str, what: str, most: int = NAME) -> None:
    if len(text) > most:
        raise RosterError(f"{what} has {len(text):,} characters; the most is {most:,}.")
    if found := UNPRINTABLE.search(text) or (most < NOTES and re.search("\n", text)):
        raise RosterError(f"{what} holds a character that is not text (U+{ord(found[0]):04X}).")


def check_count(count: int, what: str, most: int) -> None:
    if count > most:
        raise RosterError(f"That makes {count:,} {what}; the most is {most:,}.")


def check_limit(limit: int) -> None:
    if not 1 <= limit <= POINTS:
        raise RosterError(f"The limit must be between 1 and {POINTS:,}.")


def check_card(card: Card) -> None:
    if not card.name.strip():
        raise RosterError("A card needs a name.")
    availability = card.availability
    numbers = [card.points, availability and availability.copies, availability and availability.per]
    if any(isinstance(number, int) and not 0 <= number <= POINTS for number in numbers):
        raise RosterError(f"A number on a card must be between 0 and {POINTS:,}.")
    if availability and (availability.copies < 1 or (availability.copies > 1 and not availability.per)):
        raise RosterError("Availability is C, or at least 1 per so many points.")
    texts = [card.name, *card.details, *card.details.values(), *(card.abilities or ())]
    check_count(len(card.details), "details on a card", CARD_PARTS)
    check_count(len(card.abilities or ()) + len(card.attacks), "abilities and attacks on a card", CARD_PARTS)
    for attack in card.attacks:
        check_count(len(attack.abilities), "abilities on an attack", CARD_PARTS)
        texts += [attack.name, *attack.abilities, *(value for _, value in attack.stats)]
    for text in texts + [value for _, value in card.stats]:
        check_text(text, "A value on a card")


def check_units(units: Iterable[Selection], depth: int) -> int:
    count = 0
    for unit in units:
        check_count(depth, "levels of nesting", DEPTH)
        check_count(len(unit.choices), "choices on one unit", CHOICES)
        for reference in (unit.entry, *unit.choices):
            if reference.startswith("?") or not reference.isprintable() or len(reference) > NAME:
                check_text(reference.removeprefix("?"), "A name")
        if unit.nickname or unit.notes:
            check_text(unit.nickname, f"The nickname of {spelt_out(unit.entry)}")
            check_text(unit.notes, f"The note on {spelt_out(unit.entry)}", NOTES)
        count += 1 + (check_units(unit.units, depth + 1) if unit.units else 0)
    return count


def check_bounds(roster: Roster) -> None:
    check_limit(roster.limit)
    check_text(roster.name, "The name")
    check_text(roster.player, "The player's name")
    check_text(roster.notes, "The note", NOTES)
    check_count(len(roster.doubts), "doubtful lines", DOUBTS)
    for doubt in roster.doubts:
        check_text(doubt, "A doubtful line", DOUBT)
    check_count(len(roster.cards), "cards", CARDS)
    for card in roster.cards:
        check_card(card)
    check_count(check_units([roster.root], 0) - 1, "units and models", UNITS)
    check_count(sum(len(unit.choices) for unit in roster.root.walk()), "choices in one roster", ALL_CHOICES)
