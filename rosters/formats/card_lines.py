"""A `Card:` line, read and written."""

import re
from dataclasses import replace

from factions.names import did_you_mean
from factions.schema import CardsSpec, GameSpec
from rosters.engine.roster import Attack, Availability, Card, RosterError
from rosters.formats.syntax import QUOTED, bare, guarded, quote, split, unquote, whole_number

USUAL_STEP = 500


def read_availability(text: str, usual_step: int = USUAL_STEP) -> Availability:
    if text.strip("[] ").upper() == "C":
        return Availability(1)
    match = re.fullmatch(r"([0-9]+)(?:\s*/\s*([0-9][0-9,]*))?", text.strip("[] "))
    copies = whole_number(match[1]) if match else 0
    per = whole_number(match[2].replace(",", "")) if match and match[2] else usual_step
    if not copies or not per:
        raise RosterError(f"availability is C, or a figure such as 2/{usual_step}, not “{text}”.")
    return Availability(copies, per)


def check_stats(game: GameSpec, card: Card) -> None:
    strangers = dict(card.stats).keys() - game.stats
    strangers |= {name for attack in card.attacks for name, _ in attack.stats} - game.weapon_stats.keys()
    if strangers:
        raise RosterError(f"The card of {card.name} has an unknown stat, “{min(strangers)[:80]}”.")


def field_of(text: str) -> tuple[str, str]:
    word, value = re.split(r"[\s:]+|$", text, maxsplit=1)
    return word.lower(), value


def read_attack(game: GameSpec, text: str, markdown: bool) -> Attack:
    match = re.match(QUOTED, text)
    if not match:
        raise RosterError('an attack starts with its name in quotes: attack "Saw" AS 6, PW 4x2.')
    names = {name.lower(): name for name in game.weapon_stats}
    stats, abilities = {}, []
    for part in split(text[match.end() :], ","):
        word, value = field_of(part)
        if word in names and value:
            stats[names[word]] = bare(value, markdown)
        else:
            abilities.append(bare(part, markdown))
    return Attack(unquote(match[0], markdown), tuple(stats.items()), tuple(abilities))


def read_card(game: GameSpec, text: str, markdown: bool = False) -> Card:
    name, *parts = split(text, "|") or [""]
    card, spec = Card(bare(name, markdown)), game.cards or CardsSpec(models="none")
    stats = {name.lower(): name for name in game.stats}
    if not parts and re.search(r"\b(?:points|availability)\W+[0-9]", name, re.I) and not re.match(QUOTED, name):
        raise RosterError("write the model’s name, then its values after bars: “Card: Name | points 45 | HP 1”.")
    for word, value in map(field_of, parts):
        if word in ("points", *game.currency_words) and word not in stats:
            points = re.fullmatch(r"([0-9]+) ?(\D*)", value)
            if not points or points[2].casefold() not in ("", *game.currency_words):
                raise RosterError(f"points must be a whole number, not “{value}”.")
            card = replace(card, points=whole_number(points[1]))
        elif word == "availability":
            card = replace(card, availability=read_availability(value, spec.per))
        elif word == "abilities":
            card = replace(card, abilities=tuple(bare(part, markdown) for part in split(value, ",;")))
        elif word == "attack":
            card = replace(card, attacks=(*card.attacks, read_attack(game, value, markdown)))
        elif word in spec.details:
            card = card.with_details({word: bare(value, markdown)})
        elif word in stats:
            card = replace(card, stats=tuple((dict(card.stats) | {stats[word]: bare(value, markdown)}).items()))
        else:
            known = ["points", "availability", "abilities", "attack", *spec.details, *game.stats]
            raise RosterError(f"a card has no value “{word}”.{did_you_mean(word, known)}")
    return card


def write_card(game: GameSpec, card: Card, markdown: bool = False) -> str:
    def value(text: str) -> str:
        return text if re.fullmatch(r"[\w+/∞-]+", text) and "_" not in text else guarded(text, markdown)

    def weapon_ability(text: str) -> str:
        looks_like_a_stat = field_of(text)[0] in map(str.lower, game.weapon_stats)
        return quote(text, markdown) if looks_like_a_stat else guarded(text, markdown)

    parts = [guarded(card.name, markdown)]
    if card.points is not None:
        parts.append(f"points {card.points}")
    if card.availability:
        parts.append(f"availability {card.availability}")
    if card.abilities is not None:
        parts.append(("abilities " + ", ".join(guarded(a, markdown) for a in card.abilities)).strip())
    parts += [f"{name} {value(text)}" for name, text in card.stats]
    parts += [f"{name} {value(text)}" for name, text in card.details.items()]
    for attack in card.attacks:
        details = [f"{name} {value(text)}" for name, text in attack.stats]
        details += map(weapon_ability, attack.abilities)
        parts.append(f"attack {quote(attack.name, markdown)} {', '.join(details)}".strip())
    return " | ".join(parts)
