"""What the table knows of a model's dice. A battle stores it as JSON, so a new field needs a default."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Literal

from factions.catalogue import Catalogue, Entry

RANGED, CLOSE, CAST = "ranged", "close", "cast"


@dataclass
class Modifier:
    label: str
    adds: dict[str, int] = field(default_factory=dict)  # To each figure, for each time that it counts.
    id: str = ""
    modes: list[str] = field(default_factory=lambda: [RANGED, CLOSE, CAST])
    stat: str = ""  # It counts as often as this stat says, with what has happened to the model.
    printed: str = ""  # That stat, where it is a weapon's.
    star: int | None = None  # What a stat that is printed as `*` stands for.
    most: int = 0  # If so it is a switch, which the players set from 0 to this.
    starts_on: bool = False
    on_for: list[str] = field(default_factory=list)  # Conditions and actions, beside its id, that tick it.
    per: list[str] = field(default_factory=list)  # It counts as often as those do.
    ignores: list[str] = field(default_factory=list)
    first_only: bool = False  # Of several rolls.
    at_health: int | None = None  # It counts at so much or less.


@dataclass
class Strike:
    """One weapon, used in one way."""

    name: str
    mode: str
    about: str = ""
    figures: dict[str, int] = field(default_factory=dict)
    modifiers: list[Modifier] = field(default_factory=list)
    reminders: list[str] = field(default_factory=list)
    spends: str = ""  # The name of what it uses up.
    is_usual: bool = False  # It is what the model uses when its whole squad strikes.
    unknown: str = ""  # Why Muster has no figures for it.
    gives: list[str] = field(default_factory=list)  # The conditions that a hit can leave.
    roll: str = ""  # One of the table's, which comes before it.


@dataclass
class Volley:
    """Several strikes of one model, made together."""

    name: str
    strikes: list[int]


@dataclass
class Arms:
    method: Literal["opposed", "thresholds", "under"]
    strikes: list[Strike]
    volleys: list[Volley] = field(default_factory=list)
    attacking: list[Modifier] = field(default_factory=list)
    attacked: list[Modifier] = field(default_factory=list)
    when_attacking: list[str] = field(default_factory=list)  # Reminders of what no modifier counts.
    when_attacked: list[str] = field(default_factory=list)


def switch(name: str, label: str, mode: str, most: int = 1, **adds: int) -> Modifier:
    return Modifier(label, adds, name, [mode], most=most)


def from_rule(entry: Entry, modes: list[str], adds: dict[str, int], name: str = "") -> Modifier:
    """A switch is known by its rule; any other by `name`, so that it can be ignored."""
    is_switch = bool(entry.odds.get("switch"))
    return Modifier(entry.name, adds, entry.key if is_switch else name, modes, most=int(is_switch))


def given_by(catalogue: Catalogue, rules: Iterable[Entry]) -> list[str]:
    keys = {entry.key for entry in rules}
    return [name for name, one in catalogue.conditions.items() if keys & {name, *one.given_by}]


def reminders_of(entries: Iterable[Entry], keys: Collection[str] | None = None) -> list[str]:
    """Of those that have one of these `odds`; with no keys, of all."""
    found = (one for one in entries if one.text and (keys is None or any(one.odds.get(name) for name in keys)))
    return list(dict.fromkeys(f"{entry.name}: {entry.text}" for entry in found))
