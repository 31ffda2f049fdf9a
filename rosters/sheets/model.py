"""A Sheet: a report as plain text and numbers, ready to lay out.

Frozen copies store it as JSON, so a new field needs a default, and any other change needs a new VERSION.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from factions.meanings import Meaning
from factions.names import key
from factions.schema import CHEVRONS, Style

VERSION = 1
NO_VALUE = "–"
MOST_ARRIVALS = 50


@dataclass(slots=True)
class Figure:
    label: str
    value: str
    cause: str = ""  # What changed it from the printed value.


@dataclass(slots=True)
class Rule:
    name: str
    text: str
    page: str = ""


@dataclass(slots=True)
class SheetLine:
    """A weapon, an item or an ability."""

    name: str
    rule: str = ""  # Its key in the sheet's rules, if it has a text.
    count: int = 1
    cost: int = 0
    uses: int = 0
    stats: list[Figure] = field(default_factory=list)
    keywords: list["SheetLine"] = field(default_factory=list)


@dataclass(slots=True)
class Group:
    name: str
    lines: list[SheetLine]


@dataclass(slots=True)
class Pick:
    """A choice left until the battle. Each option is what taking it would bring."""

    name: str
    single: bool
    options: list[Group]


@dataclass(slots=True)
class Profile:
    """A unit, or several like models."""

    ids: list[str]
    kind: str
    name: str
    nickname: str = ""
    number: int = 0  # Which of several squads or groups of this name it is.
    role: str = ""
    summary: str = ""  # Its main gear, and that of the models inside it.
    blank: bool = False  # Its card is not entered, so print leaves room to write.
    cost: str = ""
    text: str = ""
    notes: str = ""
    health: int = 0
    stats: list[Figure] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    forms: list[SheetLine] = field(default_factory=list)  # Further stat lines, such as a companion's.
    weapons: list[SheetLine] = field(default_factory=list)
    gear: list[Group] = field(default_factory=list)
    picks: list[Pick] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)  # Choices that have no place.
    units: list["Profile"] = field(default_factory=list)
    photo: str = ""
    has_blanks: bool = False  # Its values come from a card, so print leaves room for any that is not entered.
    numbers: list[int] = field(default_factory=list)  # Of each of its models, among those of one name.

    @property
    def lines(self) -> list[SheetLine]:
        return [*self.weapons, *self.forms, *(line for group in self.gear for line in group.lines)]

    @property
    def model(self) -> str:
        """What a library files its card under."""
        return key(self.name)

    @property
    def count(self) -> int:
        return len(self.ids)

    @property
    def title(self) -> str:
        return f"{self.name} {self.number}" if self.number else self.name

    @property
    def changes(self) -> str:
        """What changed each marked stat."""
        lines = [*self.weapons, *(line for group in self.gear for line in group.lines)]
        stats = [*self.stats, *(stat for line in lines for stat in line.stats)]
        causes: dict[str, dict[str, None]] = {}
        for stat in stats:
            if stat.cause:
                causes.setdefault(stat.cause, {})[stat.label] = None
        return "; ".join(f"{', '.join(labels)}: {cause}" for cause, labels in causes.items())

    def walk(self) -> Iterator["Profile"]:
        yield self
        for unit in self.units:
            yield from unit.walk()


@dataclass(slots=True)
class Remark:
    message: str
    unit: str = ""
    matters: bool = True  # False for a reminder to the player, which print leaves out.


@dataclass(slots=True)
class Sheet:
    version: int
    title: str
    game: str
    faction: str
    colour: str
    player: str
    notes: str
    currency: str
    total: str
    limit: int
    verdict: str
    problems: list[Remark]
    notices: list[Remark]
    unchecked: list[str]
    typed: list[str]  # The card values that the player entered.
    figures: list[Figure]
    meters: list[Figure]
    stat_columns: list[str]
    weapon_columns: list[str]
    own: list[Group]  # The faction's rules and the roster's options.
    units: list[Profile]
    rules: dict[str, Rule]
    credit: str
    emblem: str = CHEVRONS
    style: Style = "plain"
    arrivals: list[Profile] = field(default_factory=list)  # Models that the roster can bring in play.
    ruleset: str = ""  # Its name.
    ruleset_id: str = ""
    meanings: list[Meaning] = field(default_factory=list)

    @property
    def spent(self) -> str:
        return f"{self.total} / {self.limit} {self.currency}" if self.total else ""


SHEET = TypeAdapter(Sheet)
