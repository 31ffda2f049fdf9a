"""What differs between two cards of one model."""

from typing import NamedTuple

from factions.names import key
from factions.schema import GameSpec
from rosters.engine.roster import Card
from rosters.owners.saves import changed_fields

PHOTOS = "Photos"


class Unlike(NamedTuple):
    """One value on two cards. An empty one is not entered."""

    label: str
    first: str
    second: str


def values_on(game: GameSpec | None, card: Card | None) -> dict[str, str]:
    """Without its game, which this site may lack, values go by their ids."""
    if card is None:
        return {}
    labels = game.cards.details if game and game.cards else {}
    values = {"Points": "" if card.points is None else str(card.points), "Availability": str(card.availability or "")}
    values |= dict(card.stats) | {labels.get(name, name): text for name, text in card.details.items()}
    values[PHOTOS] = ", ".join(f"picture {photo[:4]}" for photo in card.photos)
    if card.abilities is not None:
        values["Abilities"] = ", ".join(sorted(card.abilities, key=key)) or "none"
    for attack in card.attacks:
        stats = dict(attack.stats)
        headings = {name: game.heading(name) for name in game.weapon_stats} if game else {n: n for n in sorted(stats)}
        parts = [f"{heading} {stats[name]}" for name, heading in headings.items() if name in stats]
        label, words = f"Attack {attack.name}", ", ".join([*parts, *sorted(attack.abilities, key=key)]) or "no values"
        values[label] = f"{values[label]}; {words}" if label in values else words
    return {label: value for label, value in values.items() if value}


def unlike(game: GameSpec | None, first: Card | None, second: Card | None) -> list[Unlike]:
    ones, others = values_on(game, first), values_on(game, second)
    pairs = (Unlike(label, ones.get(label, ""), others.get(label, "")) for label in ones | others)
    return [pair for pair in pairs if pair.first.casefold() != pair.second.casefold()]


def merged(game: GameSpec, was: Card, now: Card, sent: Card, told: str) -> Card:
    """What the player changed in a form that showed `was`, on top of what is saved by now."""
    changed = changed_fields(values_on(game, was), values_on(game, now), values_on(game, sent), told)
    labels = game.cards.details if game.cards else {}

    def source(label: str) -> Card:
        return sent if label in changed else now

    stats = {name: dict(source(name).stats).get(name, "") for name, _ in (*sent.stats, *now.stats)}
    details = {name: source(labels.get(name, name)).details.get(name, "") for name in sent.details | now.details}
    attacks = dict.fromkeys(attack.name for attack in (*sent.attacks, *now.attacks))
    return Card(
        name=now.name if sent.name == was.name else sent.name,
        points=source("Points").points,
        availability=source("Availability").availability,
        abilities=source("Abilities").abilities,
        stats=tuple((name, value) for name, value in stats.items() if value),
        attacks=tuple(one for name in attacks for one in source(f"Attack {name}").attacks if one.name == name),
        photos=source(PHOTOS).photos,
    ).with_details(details)
