"""A Report: every price, changed stat, problem and notice of a roster. Outputs show it and add nothing up."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from factions.catalogue import ROSTER, Catalogue, Entry, Faction, Limit, Link
from factions.formulas import Formula
from factions.ranges import Gap, Number, amount, low
from factions.selectors import Tags
from rosters.engine.cards import Shelf
from rosters.engine.kit import Item, Kit
from rosters.engine.roster import Roster, RosterError, Selection

DOUBT = "doubt"  # The rule of a notice about a pasted line that was not accounted for.
Verdict = Literal["legal", "illegal", "unverified"]


class Finding(NamedTuple):
    """A problem or a notice."""

    rule: str
    message: str
    units: tuple[str, ...] = ()  # The selections that it is about.
    key: Hashable = None  # The same from one evaluation to the next, whatever the numbers.
    size: int = 1  # How far off it is; a larger size is a worse problem.
    page: str = ""
    choice: str = ""  # The choice that it is about.
    suggestion: Entry | None = None  # The nearest name to an unknown one.
    gap: Gap | None = None  # The missing value that keeps a rule open.
    is_excess: bool = False  # There is too much of something, so taking away can mend it.


class Meter(NamedTuple):
    label: str
    unit: str
    used: int
    most: int


class Check(NamedTuple):
    """A limit, and the thing on a unit that it is judged for."""

    limit: Limit
    item: Item | None
    link: Link | None


@dataclass(slots=True, eq=False)
class Unit:
    """A selection with its kit and price."""

    selection: Selection
    entry: Entry
    kit: Kit
    units: tuple["Unit", ...]
    base: Number  # Its own price, before gear and inner units.
    price: Number
    values: Mapping[str, Formula]
    checks: tuple[Check, ...]
    known: bool = True
    problems: list[Finding] = field(default_factory=list)
    notices: list[Finding] = field(default_factory=list)
    tallies: dict[Hashable, Number] = field(default_factory=dict)  # A cache of what follows from the unit alone.
    context: tuple[object, ...] = ()  # All that it was built from, beside its selection.
    reach: Tags | None = None  # Every tag in it and in all that it holds; None if some are unknown, and for a roster.
    rows: dict[str, list["Unit"]] = field(default_factory=dict)  # A cache: the row of each unit inside it.
    in_common: dict[str, Counter[str]] | None = (
        None  # What all its like models have, kept so that naming each one is not quadratic.
    )

    @property
    def id(self) -> str:
        return self.selection.id

    @property
    def cost(self) -> int:
        """The price, or the known part of it."""
        return low(self.price)

    @property
    def label(self) -> str:
        nickname = self.selection.nickname
        return f"{self.entry.name} “{nickname}”" if nickname else self.entry.name

    def walk(self) -> Iterator["Unit"]:
        yield self
        for unit in self.units:
            yield from unit.walk()

    def models(self) -> list["Unit"]:
        return [unit for unit in self.walk() if unit.entry.kind == "model"]

    def cost_of(self, item: Item) -> int:
        """What one of its items costs, counting the copies that it puts on inner models."""
        if not item.is_spread:
            return item.cost
        copies = (i for model in self.models() for i in model.kit.items if i.origin == "applied")
        return sum(copy.cost for copy in copies if copy.entry is item.entry)

    def strays(self) -> list[str]:
        """Its choices that found no place."""
        choices = list(self.selection.choices)
        for item in self.kit.items:
            if item.choice:
                choices.remove(item.choice)
        return choices

    def alike(self) -> list[list["Unit"]]:
        """Its inner units, with like ones together."""
        groups: dict[Hashable, list[Unit]] = {}
        for unit in self.units:
            groups.setdefault(unit.selection.likeness(), []).append(unit)
        return list(groups.values())


Path = tuple[Unit, ...]  # From the roster down to a unit.


class Result(NamedTuple):
    """What one check came to, where that is more than "it holds"."""

    check: Check | None  # None stands for the problems and notices that the unit has by itself.
    below: Path  # From a unit down to the one that was judged.
    n: Number = 0
    least: Number = 0
    most: Number = 0
    off_by: int = 0  # More only if it is surely broken.
    gaps: frozenset[Gap] = frozenset()  # The missing values that leave it open.


class Judgement(NamedTuple):
    """A unit with all that it holds. It stands for as long as they, and what they read outside, stay the same."""

    kit: Kit
    results: tuple[Result, ...]
    gauges: tuple[Result, ...]  # Its own meters.
    meters: tuple[Meter, ...]  # Those of the units that it holds.
    reads: Mapping[Any, tuple[int, Number]]  # What was read, how deep in the roster, and the answer.
    inner: Mapping[Unit, "Judgement"]


class UnitGone(RosterError):
    def __init__(self) -> None:
        super().__init__("That is no longer in the roster. It may have been removed in another tab.")


@dataclass(frozen=True, eq=False)
class Report:
    roster: Roster
    shelf: Shelf
    root: Unit
    problems: tuple[Finding, ...]
    notices: tuple[Finding, ...]
    meters: tuple[Meter, ...]
    judgement: Judgement | None = None  # Lets the evaluation of an edit reuse what the edit left alone.

    @property
    def catalogue(self) -> Catalogue:
        return self.shelf.catalogue

    @property
    def faction(self) -> Faction:
        return self.shelf.faction

    @property
    def total(self) -> int:
        return self.root.cost

    @property
    def spent(self) -> str:
        """The total as a player reads it."""
        return amount(self.root.price)

    @property
    def gaps(self) -> list[Gap]:
        return [notice.gap for notice in self.notices if notice.gap]

    @property
    def verdict(self) -> Verdict:
        return "illegal" if self.problems else "unverified" if self.gaps or self.roster.doubts else "legal"

    @property
    def keeps_every_rule(self) -> bool:
        """As it stands, whether or not it is what was pasted."""
        return not (self.problems or self.gaps)

    @property
    def standing(self) -> str:
        """The verdict as a player reads it: a list with no units breaks no rule, but is no force."""
        return "empty" if self.verdict == "legal" and not self.root.units else self.verdict

    @property
    def title(self) -> str:
        return self.roster.name or f"{self.faction.name} {self.catalogue.game.roster_word}"

    @cached_property
    def paths(self) -> dict[str, Path]:
        paths: dict[str, Path] = {ROSTER: (self.root,)}
        for unit in self.root.walk():
            paths |= {inner.id: (*paths[unit.id], inner) for inner in unit.units}
        return paths

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Tells apart units of one name that have no nickname: squads through the roster, models in their holder."""
        rivals: dict[Hashable, list[str]] = {}
        for *above, unit in self.paths.values():
            if above and not unit.selection.nickname:
                among = above[-1].id if unit.entry.kind == "model" else ""
                rivals.setdefault((among, unit.entry.key), []).append(unit.id)
        return {unit_id: n for ids in rivals.values() if len(ids) > 1 for n, unit_id in enumerate(ids, 1)}

    def called(self, unit: Unit) -> str:
        """Such as "Gunner 3 in Rifle Squad 2"."""
        own = f"{unit.label} {self.numbers[unit.id]}" if unit.id in self.numbers else unit.label
        holder = self.paths[unit.id][-2:-1]
        inside = (
            unit.entry.kind == "model" and holder and (holder[0].entry.kind == "squad" or holder[0].id in self.numbers)
        )
        return f"{own} in {self.called(holder[0])}" if inside else own

    def unit(self, unit_id: str) -> Unit:
        if unit_id not in self.paths:
            raise UnitGone
        return self.paths[unit_id][-1]

    def at(self, path: Path) -> Unit:
        """The unit that stands where one of another report does. For one look, it is quicker than `unit`."""
        found = self.root
        for step in path[1:]:
            found = next(inner for inner in found.units if inner.selection.id == step.selection.id)
        return found

    def worse_than(self, before: "Report") -> list[Finding]:
        """The problems that are new or larger."""
        if self.problems is before.problems:
            return []
        sizes = {problem.key: problem.size for problem in before.problems}
        return [problem for problem in self.problems if problem.size > sizes.get(problem.key, 0)]
