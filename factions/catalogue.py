"""One game's data, validated and linked. Nothing here changes once it is loaded."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from factions import campaign
from factions.formulas import Formula
from factions.names import NameIndex, listing
from factions.schema import (
    CHEVRONS,
    DeckSpec,
    GameSpec,
    GuideSpec,
    Kind,
    Miniature,
    ScenarioSpec,
    StateSpec,
    Style,
)
from factions.selectors import WITH, Selector, Tags
from factions.table import ConditionSpec, TableSpec

ROSTER = "roster"
CHOSEN = "chosen"
BORROWED = "borrowed"
HOUSE_MARK = "‡"
OWN_GAME = "own-"  # Starts the id of a ruleset that is a whole game, so that it is never one of the book's.
HOUSE = "house-"  # Starts the address of a catalogue that a ruleset made.


class Link(NamedTuple):
    """What a tag points at, as in `needs(first-aid)`."""

    selector: Selector
    label: str


class Grant(NamedTuple):
    entry: "Entry"
    argument: str = ""
    links: tuple[Link, ...] = ()

    @property
    def name(self) -> str:
        return self.entry.titled(self.argument)


class Change(NamedTuple):
    to: Selector | None
    add: tuple[tuple[str, int], ...]
    set: tuple[tuple[str, str], ...]
    cost: int
    tags: Tags
    cause: str


class Stock(NamedTuple):
    """An entry as one slot sells it: at that slot's price, and to whom."""

    entry: "Entry"
    price: int
    tags: Tags
    only: Selector | None


@dataclass(frozen=True, eq=False)
class Slot:
    id: str
    name: str
    stock: dict[str, tuple[Stock, ...]]  # By name key, best first.
    lenders: tuple[str, ...]
    max: int
    per: Selector | None
    free: bool
    required: bool
    default: Stock | None
    distinct: bool
    when: Selector | None
    each: bool
    later: bool
    prefer: Selector | None
    note: str

    @property
    def is_earned(self) -> bool:
        """A campaign fills it, and nothing offers it."""
        return self.id == campaign.SLOT

    def sells(self, key: str, bearer: Tags) -> Stock | None:
        for stock in self.stock.get(key, ()):
            if self.each or stock.only is None or stock.only.matches(bearer):
                return stock
        return None


@dataclass(frozen=True, eq=False)
class Hold:
    """A kind of unit that another may hold, with the price and values that it has there."""

    entry: "Entry"
    cost: int | None  # None leaves it at its own price.
    values: Mapping[str, Formula]


@dataclass(eq=False)
class Entry:
    """A unit, item or rule. Entries refer to each other, so the linker fills them in two steps."""

    id: str
    name: str
    key: str
    kind: Kind = "gear"
    faction: str = ""
    list: str = ""
    group: str = ""
    aliases: tuple[str, ...] = ()
    role: str = ""
    page: str = ""
    text: str = ""
    form: str = ""
    cost: int | None = 0  # None while it is unknown.
    tags: Tags = frozenset()
    unknown_tags: Tags = frozenset()
    stats: Mapping[str, str] = field(default_factory=dict)
    repeats: bool = False
    uses: int = 0
    odds: Mapping[str, int] = field(default_factory=dict)
    links: Mapping[str, tuple[Link, ...]] = field(default_factory=dict)
    keywords: tuple[Grant, ...] = ()
    grants: tuple[Grant, ...] = ()
    replaces: Selector | None = None
    changes: tuple[Change, ...] = ()
    slots: tuple[Slot, ...] = ()
    holds: Mapping[str, Hold] = field(default_factory=dict)
    starts: tuple["Entry", ...] = ()
    only: Selector | None = None
    helps: Selector | None = None
    values: Mapping[str, Formula] = field(default_factory=dict)
    lends: Selector | None = None
    shares: tuple[Selector, Selector] | None = None
    summons: tuple[Grant, ...] = ()
    brackets: bool = False  # A stat card prints something in brackets after its name.
    miniature: Miniature = ""
    is_banned: bool = False  # In its own faction.
    is_house_rule: bool = False  # A ruleset adds or changes it.
    goes_with: Selector | None = None

    def __repr__(self) -> str:
        return f"<Entry {self.id}>"

    @property
    def is_unit(self) -> bool:
        return self.kind != "gear"

    @property
    def mark(self) -> str:
        """What follows its name wherever a player reads its values."""
        return f" {HOUSE_MARK}" if self.is_house_rule else ""

    def cost_in(self, hold: Hold | None) -> int | None:
        """Its own price, before gear and inner units."""
        return self.cost if hold is None or hold.cost is None else hold.cost

    def titled(self, argument: str) -> str:
        if not argument:
            return self.name
        return self.form.replace("{x}", argument) if self.form else f"{self.name} ({argument})"

    @cached_property
    def always_has(self) -> NameIndex["Entry"]:
        return NameIndex(grant.entry for grant in self.grants if grant.entry.id)

    @cached_property
    def held(self) -> NameIndex["Entry"]:
        return NameIndex(hold.entry for hold in self.holds.values())

    @cached_property
    def tags_that_sell(self) -> Tags:
        """The bearer's tags that decide what some slot sells to it."""
        tests = {stock.only for slot in self.slots for stocks in slot.stock.values() for stock in stocks if stock.only}
        return frozenset(tag for test in tests for needs, bans in test.clauses for tag in needs | bans)

    @cached_property
    def on_sale(self) -> NameIndex["Entry"]:
        """Everything that some slot of this unit could take."""
        return NameIndex(s.entry for slot in self.slots for stocks in slot.stock.values() for s in stocks)


@dataclass(frozen=True, eq=False)
class Value:
    formula: Formula
    unknown: bool = False
    label: str = ""
    show: Selector | None = None


@dataclass(frozen=True, eq=False)
class Limit:
    """A list-building rule, which keeps a measure between two bounds. A roster's `limit` is its points."""

    id: str
    subject: Selector
    when: Formula | None
    measure: Formula
    min: Formula | None
    max: Formula | None
    message: str
    page: str
    notice: bool
    meter: str
    reads_links: bool
    scope: str  # Where the measure counts, if that is wider than the subject's own unit.


@dataclass(frozen=True, eq=False)
class Faction:
    id: str
    name: str
    aliases: tuple[str, ...]
    summary: str
    page: str
    colour: str
    roster: Entry
    entries: tuple[Entry, ...]  # Its own, then the game's shared ones.
    values: Mapping[str, Value]
    limits: tuple[Limit, ...]
    states: tuple[StateSpec, ...]
    blank_model: Entry | None  # What a card with a new name starts from.
    emblem: str = CHEVRONS
    style: Style = "plain"  # Its game's.

    @cached_property
    def units(self) -> NameIndex[Entry]:
        return NameIndex(entry for entry in self.entries if entry.is_unit)

    @cached_property
    def gear(self) -> NameIndex[Entry]:
        return NameIndex(entry for entry in self.entries if not entry.is_unit)

    @cached_property
    def fielded(self) -> tuple[Entry, ...]:
        """Every unit that a roster can hold, at any depth."""
        found = [self.roster]
        for holder in found:
            found += [hold.entry for hold in holder.holds.values() if hold.entry not in found]
        return tuple(found[1:])

    @cached_property
    def fielded_names(self) -> NameIndex[Entry]:
        return NameIndex(self.fielded)

    @cached_property
    def roster_values(self) -> frozenset[str]:
        """The values that come out the same anywhere in a roster, and so need working out only once."""
        holds = [hold for entry in (self.roster, *self.entries) for hold in entry.holds.values()]
        varying = {name for owner in (self.roster, *self.entries) for name in owner.values}
        varying |= {"price", "base", "availability", "per", *(name for hold in holds for name in hold.values)}

        def is_fixed(name: str) -> bool:
            value = self.values.get(name)
            if name in varying or value is None:
                return name not in varying
            measures = all(m.scope == ROSTER and m.selector and not m.same for m in value.formula.measures)
            return measures and not value.unknown and all(map(is_fixed, value.formula.values))

        return frozenset(filter(is_fixed, self.values))

    @cached_property
    def on_sale(self) -> frozenset[Entry]:
        return frozenset(entry for unit in (self.roster, *self.fielded) for entry in unit.on_sale.things)


class Ruleset(NamedTuple):
    """One version of a player's own rules."""

    id: str
    name: str
    summary: str
    text: str
    is_whole_game: bool
    changes: tuple["Difference", ...] = ()


class Difference(NamedTuple):
    """One thing that a ruleset does, in plain words."""

    where: str  # A faction's name, or nothing.
    words: str
    place: tuple[str, ...]  # The keys that lead to it in the text.


@dataclass(frozen=True, eq=False)
class Catalogue:
    id: str
    game: GameSpec
    guide: GuideSpec
    factions: Mapping[str, Faction]
    entries: Mapping[str, Entry]
    labels: Mapping[str, str]  # How to say each tag in a sentence.
    warnings: tuple[str, ...] = ()  # Likely slips in its fixtures.
    ruleset: Ruleset | None = None
    scenarios: Mapping[str, ScenarioSpec] = field(default_factory=dict)
    decks: Mapping[str, DeckSpec] = field(default_factory=dict)
    conditions: Mapping[str, ConditionSpec] = field(default_factory=dict)
    table: TableSpec = field(default_factory=TableSpec)

    @property
    def ruleset_id(self) -> str:
        return self.ruleset.id if self.ruleset else ""

    @property
    def address(self) -> str:
        """What stands for it in a URL."""
        return HOUSE + self.ruleset.id if self.ruleset else self.id

    @property
    def title(self) -> str:
        """Its name, which a ruleset's never passes for the book's."""
        if self.ruleset is None:
            return self.name
        if self.ruleset.is_whole_game:
            return f"{self.name} (a player’s own game)"
        return f"{self.name} (house rules: {self.ruleset.name})"

    @property
    def unchecked(self) -> list[str]:
        """What stands beside a verdict."""
        if self.ruleset is None:
            return self.game.unchecked
        if self.ruleset.is_whole_game:
            return [f"Judged by “{self.name}”, a game that a player wrote.", *self.game.unchecked]
        by = f"Judged by the house rules “{self.ruleset.name}”, not by the book. {HOUSE_MARK} marks what they change."
        return [by, *self.game.unchecked]

    @property
    def name(self) -> str:
        return self.game.name

    @property
    def aliases(self) -> tuple[str, ...]:
        return (self.id, *self.game.aliases)

    @cached_property
    def faction_names(self) -> NameIndex[Faction]:
        return NameIndex(self.factions.values())

    @cached_property
    def units(self) -> NameIndex[Entry]:
        return NameIndex(entry for entry in self.entries.values() if entry.is_unit)

    @cached_property
    def gear(self) -> NameIndex[Entry]:
        return NameIndex(entry for entry in self.entries.values() if not entry.is_unit)

    def is_from_the_book(self, entry: Entry) -> bool:
        """As against one that a player wrote."""
        is_own_game = self.ruleset is not None and self.ruleset.is_whole_game
        return entry.id in self.entries and not (entry.is_house_rule or is_own_game)

    def role(self, entry: Entry, tags: Tags) -> str:
        """Such as "Leader, Unique"."""
        badges = (badge for tag, badge in self.game.badges.items() if tag in tags)
        return ", ".join(dict.fromkeys(filter(None, [entry.role, *badges])))

    def cite(self, page: str) -> str:
        """A page number with its word; a section's title stands as it is."""
        return f"{self.game.page_word} {page}" if page[:1].isdigit() else page


def describe(selector: Selector, labels: Mapping[str, str]) -> str:
    """A selector in words: "officers with Jetpack or heroes"."""

    def say(tags: Tags, plain: str, carried: str) -> list[str]:
        ordered = sorted(tags, key=lambda tag: (tag.startswith(WITH), tag))
        return [(carried if tag.startswith(WITH) else plain) + labels[tag.removeprefix(WITH)] for tag in ordered]

    clauses = (
        " ".join(say(needs, "", "with ") + say(bans, "other than ", "without ")) for needs, bans in selector.clauses
    )
    return listing(clauses, "or")
