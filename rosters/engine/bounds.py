"""How large a roster may be. Each bound is far above real use; docs/limits.md lists them."""

import re
from collections.abc import Iterable

from rosters.engine.roster import Card, Roster, RosterError, Selection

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
QUOTED = 30

# Neither database stores NUL or half a surrogate pair, and a name must stay on its line.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def check_text(text: str, most: int = NAME) -> None:
    """A refusal quotes a little of the text, by which a player can find it."""
    if len(text) > most:
        start = shown(text[:QUOTED])
        raise RosterError(f"“{start}…” is too long. It has {len(text):,} characters, and the limit is {most:,}.")
    if found := UNPRINTABLE.search(text) or (most < NOTES and re.search("\n", text)):
        near = shown(text[: found.end()][-QUOTED:])
        raise RosterError(f"“{near}” holds a character that is not text (U+{ord(found[0]):04X}).")


def shown(text: str) -> str:
    return UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text).replace("\n", " ")


def check_count(count: int, most: int, rule: str, **names: str) -> None:
    """`rule` is a whole sentence, with places for {most} and the `names`."""
    if count > most:
        raise RosterError(f"{rule.format(most=f'{most:,}', **names)} This would make {count:,}.")


def check_size(count: int) -> None:
    check_count(count, UNITS, "A roster can have at most {most} units and models.")


def check_choices(count: int) -> None:
    check_count(count, CHOICES, "A unit can have at most {most} choices.")


def check_depth(depth: int, most: int = DEPTH) -> None:
    check_count(depth, most, "A list can have at most {most} levels of nesting.")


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
    check_count(len(card.details), CARD_PARTS, "A card can have at most {most} details.")
    parts = len(card.abilities or ()) + len(card.attacks)
    check_count(parts, CARD_PARTS, "A card can have at most {most} abilities and attacks.")
    for attack in card.attacks:
        check_count(len(attack.abilities), CARD_PARTS, "An attack can have at most {most} abilities.")
        texts += [attack.name, *attack.abilities, *(value for _, value in attack.stats)]
    for text in texts + [value for _, value in card.stats]:
        check_text(text)


def check_units(units: Iterable[Selection], depth: int) -> int:
    count = 0
    for unit in units:
        check_depth(depth)
        check_choices(len(unit.choices))
        for reference in (unit.entry, *unit.choices):
            if reference.startswith("?") or not reference.isprintable() or len(reference) > NAME:
                check_text(reference.removeprefix("?"))
        if unit.nickname or unit.notes:
            check_text(unit.nickname)
            check_text(unit.notes, NOTES)
        count += 1 + (check_units(unit.units, depth + 1) if unit.units else 0)
    return count


def check_bounds(roster: Roster) -> None:
    check_limit(roster.limit)
    check_text(roster.name)
    check_text(roster.player)
    check_text(roster.notes, NOTES)
    check_count(len(roster.doubts), DOUBTS, "A roster can keep at most {most} doubtful lines.")
    for doubt in roster.doubts:
        check_text(doubt, DOUBT)
    check_count(len(roster.cards), CARDS, "A roster can have at most {most} cards.")
    for card in roster.cards:
        check_card(card)
    check_size(check_units([roster.root], 0) - 1)
    choices = sum(len(unit.choices) for unit in roster.root.walk())
    check_count(choices, ALL_CHOICES, "A roster can have at most {most} choices.")
