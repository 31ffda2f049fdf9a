"""What the rules have made of a paste so far."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from factions.catalogue import Entry
from factions.schema import GameSpec
from rosters.engine import bounds
from rosters.engine.cards import Shelf
from rosters.formats.lines import ListLine
from rosters.formats.pasted.lexicon import Lexicon
from rosters.formats.pasted.rows import Row
from rosters.formats.pasted.tokens import Token


class Place(Enum):
    BEFORE = "before a name"
    AFTER = "after a name"
    BRACKETS = "in brackets"


class Number(NamedTuple):
    """One that may be a count or a price."""

    value: int
    place: Place
    token: Token


class Gear(NamedTuple):
    name: str
    stated: int | None = None  # Its count.
    is_vague: bool = False  # A plural with no count.


@dataclass(kw_only=True, eq=False)
class UnitLine(ListLine):
    row: Row
    serial: object = field(default_factory=object)  # Its copies share it.
    is_literal: bool = False  # In Muster's own form.
    is_implied: bool = False  # No line names it.
    is_counted: bool = False
    is_counted_after: bool = False  # `Squad x10` may mean ten models.
    is_plural: bool = False
    is_shared: bool = False  # `5 Troopers, one with a launcher`.
    is_pointer: bool = False  # `General: Warlock` may point at a unit that has a line of its own.
    is_stranger: bool = False  # Unknown words that may be a heading.
    is_told: bool = False  # In a sentence.
    counts_squads: bool = False  # `3 units of Gunners`.
    starts_a_squad: bool = False
    size: int = 0  # The models of a squad.
    more: int = 0  # Those that it has beyond its start.
    numbers: list[Number] = field(default_factory=list)
    gear: list[Gear] = field(default_factory=list)

    def take(self, gear: Gear) -> None:
        bounds.check_text(gear.name)
        bounds.check_choices(len(self.choices) + (gear.stated or 1))
        self.gear.append(gear)
        self.choices += [gear.name] * (gear.stated or 1)


class Means(Enum):
    """Of a figure that is about more than one line."""

    LIMIT = auto()
    TOTAL = auto()
    SIZE = auto()  # In a title: the limit, or what was spent.
    SUM = auto()  # Of the lines beside it, or of all.
    MODELS = auto()


class Figure(NamedTuple):
    row: Row
    value: int
    means: Means
    bracket: str = ""


@dataclass
class Draft:
    shelf: Shelf
    lexicon: Lexicon
    first_header: int  # Its line number, or 0.
    is_a_reply: bool = False
    units: list[UnitLine] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    hinted: list[tuple[Row, Token]] = field(default_factory=list)  # Options that a title or a heading names.
    figures: list[Figure] = field(default_factory=list)
    talk: list[Row] = field(default_factory=list)
    has_signed_off: bool = False
    starts_a_squad: bool = False  # A heading has opened one.
    nickname: str = ""  # A line has given one for the next unit.
    undecided_line: int = 0  # The next line under a heading such as "Maybe:".

    @property
    def game(self) -> GameSpec:
        return self.shelf.catalogue.game

    def entry(self, name: str) -> Entry | None:
        return self.shelf.listed(name) or self.shelf.added.find(name)

    def on_offer(self, line: UnitLine) -> list[Entry]:
        """What a unit can take, or its models can."""
        entry = self.entry(line.name)
        inner = entry.held.things if entry and entry.kind == "squad" else ()
        return [gear for one in (entry, *inner) if one for gear in one.on_sale.things]

    def sells(self, line: UnitLine, name: str) -> bool:
        entry = self.entry(line.name)
        return entry is not None and entry.on_sale.find(name) is not None

    def add(self, line: UnitLine) -> UnitLine:
        bounds.check_text(line.name)
        bounds.check_size(len(self.units) + 1)
        line.starts_a_squad, self.starts_a_squad = self.starts_a_squad, False
        line.nickname, self.nickname = line.nickname or self.nickname, ""
        self.units.append(line)
        return line


def is_under(row: Row, unit: UnitLine) -> bool:
    return row.indent > unit.indent or row.bullet not in ("", unit.row.bullet)
