"""A Roster: an immutable tree of choices, and the player's cards. It holds no prices and no slots."""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from factions.catalogue import ROSTER

TYPED = "?"  # Starts a reference that is a name as typed, not an entry id.
OWN_FIELDS = ("base", "squadlink", "version")  # The details that release 1 stored on a Card by name.


class RosterError(ValueError):
    """A list or an edit that cannot be taken. The message is for the player."""


def new_id() -> str:
    return secrets.token_hex(5)


def spelt_out(reference: str) -> str:
    """The best name for a reference that the catalogue does not know."""
    if reference.startswith(TYPED):
        return reference.removeprefix(TYPED)
    return reference.rpartition("/")[2].replace("-", " ").title()


@dataclass(frozen=True, slots=True)
class Selection:
    """One unit: a model, or something that holds models."""

    id: str
    entry: str
    choices: tuple[str, ...] = ()
    units: tuple["Selection", ...] = ()
    nickname: str = ""
    notes: str = ""
    photo: str = ""  # The id of a stored photo.

    def walk(self) -> Iterator["Selection"]:
        yield self
        for unit in self.units:
            yield from unit.walk()

    def likeness(self) -> tuple[object, ...]:
        """Equal for units that differ in nothing but their ids and the order of their picks."""
        inner = tuple(unit.likeness() for unit in self.units)
        return self.entry, tuple(sorted(self.choices)), self.nickname, self.notes, inner, self.photo

    def copy(self) -> "Selection":
        return replace(self, id=new_id(), units=tuple(unit.copy() for unit in self.units))


@dataclass(frozen=True, slots=True)
class Attack:
    name: str
    stats: tuple[tuple[str, str], ...] = ()
    abilities: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Availability:
    """So many copies per so many points. With no `per`, that many at any size."""

    copies: int
    per: int | None = None

    def __str__(self) -> str:
        return f"{self.copies}/{self.per}" if self.per else "C"


@dataclass(frozen=True, slots=True)
class Card:
    """What a player copied from a stat card. None and empty mean "not entered"."""

    name: str
    points: int | None = None
    availability: Availability | None = None
    abilities: tuple[str, ...] | None = None
    stats: tuple[tuple[str, str], ...] = ()
    base: str = ""
    squadlink: str = ""
    version: str = ""
    attacks: tuple[Attack, ...] = ()
    more_details: tuple[tuple[str, str], ...] = ()
    photos: tuple[str, ...] = ()  # The ids of pictures of it. They are private, so only a library's card has any.

    @property
    def details(self) -> dict[str, str]:
        """Text that no rule reads, by the ids that the game's `cards.details` gives."""
        own = {name: getattr(self, name) for name in OWN_FIELDS}
        return {name: text for name, text in (*own.items(), *self.more_details) if text}

    def without_photos(self) -> "Card":
        return replace(self, photos=()) if self.photos else self

    def with_details(self, details: Mapping[str, str]) -> "Card":
        """An empty text takes one away."""
        given = self.details | dict(details)
        own: dict[str, Any] = {name: given.pop(name, "") for name in OWN_FIELDS}
        return replace(self, **own, more_details=tuple((name, text) for name, text in given.items() if text))


@dataclass(frozen=True, slots=True)
class Roster:
    game: str
    faction: str
    limit: int
    name: str = ""
    player: str = ""
    notes: str = ""
    options: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    units: tuple[Selection, ...] = ()
    ruleset: str = ""  # The id of the version that it is built under.
    doubts: tuple[str, ...] = ()  # Lines of a paste that were not accounted for. Each waits for the player's word.

    @property
    def root(self) -> Selection:
        """The roster as a unit whose choices are its options, so that one code path serves both."""
        return Selection(ROSTER, ROSTER, self.options, self.units)

    def with_root(self, root: Selection) -> "Roster":
        return replace(self, options=root.choices, units=root.units)
