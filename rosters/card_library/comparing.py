"""What differs between two cards of one model."""

from typing import NamedTuple

from factions.names import key
from factions.schema import GameSpec
from rosters.engine.roster import Card


class Unlike(NamedTuple):
    """One value on two cards. An empty one is not entered."""

    label: str
    first: str
    second: str


def values_on(game: GameSpec, card: Card | None) -> dict[str, str]:
    if card is None:
        return {}
    labels = game.cards.details if game.cards else {}
    values = {"Points": "" if card.points is None else str(card.points), "Availability": str(card.availability or "")}
    values |= dict(card.stats) | {labels.get(name, name): text for name, text in card.details.items()}
    if card.abilities is not None:
        values["Abilities"] = ", ".join(sorted(card.abilities, key=key)) or "none"
    for attack in card.attacks:
        stats = dict(attack.stats)
        parts = [f"{game.heading(name)} {stats[name]}" for name in game.weapon_stats if name in stats]
        values[f"Attack {attack.name}"] = ", ".join([*parts, *sorted(attack.abilities, key=key)]) or "no values"
    return {label: value for label, value in values.items() if value}


def unlike(game: GameSpec, first: Card | None, second: Card | None) -> list[Unlike]:
    ones, others = values_on(game, first), values_on(game, second)
    pairs = (Unlike(label, ones.get(label, ""), others.get(label, "")) for label in ones | others)
    return [pair for pair in pairs if pair.first.casefold() != pair.second.casefold()]
