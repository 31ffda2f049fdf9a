"""Works out formulas at a place in a roster. Each unit remembers its tallies, so nothing is counted twice."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

from factions import ranges
from factions.catalogue import ROSTER, Faction, Link
from factions.formulas import Measure, truth
from factions.ranges import Number
from factions.selectors import WITH, Selector, about
from rosters.engine.kit import Item
from rosters.engine.report import Path, Unit
from rosters.engine.stats import number_in

ABILITIES = "abilities"


def is_match(unit: Unit, selector: Selector) -> Number:
    """1 or 0, or a range while the answer hangs on a card that nobody has entered."""
    unknown = unit.entry.unknown_tags
    if not unknown:
        return int(selector.matches(unit.kit.tags))
    if selector.surely_matches(unit.kit.tags, unknown):
        return 1
    return ranges.unknown(unit.entry.name, ABILITIES, 0, 1) if selector.may_match(unit.kit.tags, unknown) else 0


def worth(item: Item, kind: str) -> int:
    match kind:
        case "cost":
            return item.cost
        case "listed":
            return item.entry.cost or 0
        case "number":
            return number_in(item.argument) or 0
    return 1


def own_tally(unit: Unit, kind: str, selector: Selector) -> Number:
    """What a unit's own items add."""
    kit, unknown = unit.kit, unit.entry.unknown_tags
    total = kit.tallies.get((kind, selector))
    if total is None:
        matches = [item for item in kit.items if selector.matches(item.tags)] if selector.is_within(kit.reach) else []
        total = kit.tallies[kind, selector] = sum([worth(item, kind) for item in matches]) if matches else 0
    if unknown and kind == "number" and any(WITH + word in unknown for word in selector.words):
        return ranges.unknown(unit.entry.name, ABILITIES, total)
    return total


def tally(unit: Unit, kind: str, selector: Selector) -> Number:
    """The count, cost, listed price or number of what matches, in a unit and all that it holds."""
    key = kind, selector
    known = unit.tallies.get(key)
    if known is not None:
        return known
    if unit.reach is not None and not selector.is_within(unit.reach):
        unit.tallies[key] = 0
        return 0
    total = own_tally(unit, kind, selector)
    for inner in unit.units:
        part = inner.tallies.get(key)
        if part is None:
            is_beyond = inner.reach is not None and not selector.is_within(inner.reach)
            part = inner.tallies[key] = 0 if is_beyond else tally(inner, kind, selector)
        if part:
            total = total + part if isinstance(total, int) and isinstance(part, int) else ranges.add(total, part)
    if match := is_match(unit, selector):
        if kind == "cost":  # A unit counts with all that it holds, and that counts once.
            total = unit.price if match == 1 else ranges.larger(total, ranges.multiply(match, unit.price))
        elif kind != "number":
            total = ranges.add(total, match if kind == "count" else ranges.multiply(match, unit.base))
    unit.tallies[key] = total
    return total


def matching(scope: Unit, selector: Selector) -> Iterator[tuple[Unit, str]]:
    """Each match within a unit: who has it, and its name."""
    if tally(scope, "count", selector):
        if is_match(scope, selector) == 1:
            yield scope, scope.entry.name
        yield from ((scope, item.name) for item in scope.kit.items if selector.matches(item.tags))
        for inner in scope.units:
            yield from matching(inner, selector)


@dataclass(slots=True)
class Place:
    """A unit, or an item on it, as formulas see it."""

    faction: Faction
    limit: int
    path: Path
    item: Item | None = None
    link: Link | None = None
    reads: dict[Hashable, tuple[int, Number]] = field(default_factory=dict)  # See Judgement.

    def depth(self, tag: str) -> int:
        """Of the nearest unit with the tag, looking outwards; the roster's if there is none."""
        if not tag:
            return len(self.path) - 1
        for depth in range(len(self.path) - 1, 0, -1) if tag != ROSTER else ():
            if tag in self.path[depth].kit.tags:
                return depth
        return 0

    def scope(self, tag: str) -> Unit:
        return self.path[self.depth(tag)]

    def again(self, question: Any) -> tuple[int, Number]:
        """One of the `reads`, as things stand here."""
        if isinstance(question, str):
            return -1, self.value(question)
        return self.depth(question[0].scope), self.measured(*question)

    def selector(self, measure: Measure) -> Selector | None:
        if measure.selector is None:
            return self.link.selector if self.link else None
        if measure.same:
            return about(measure.selector, (self.item or self.path[-1]).entry.key)
        return measure.selector

    def measure(self, measure: Measure) -> Number:
        selector = measure.selector if measure.selector and not measure.same else self.selector(measure)
        depth = self.depth(measure.scope) if measure.scope else len(self.path) - 1
        number = self.path[depth].tallies.get((measure.kind, selector))
        if number is None:
            number = self.measured(measure, selector, depth)
        if measure.scope:
            known = self.reads.get((measure, selector))
            if known is None or depth < known[0]:  # A sum asks from further in, too.
                self.reads[measure, selector] = depth, number
        return number

    def measured(self, measure: Measure, selector: Selector | None, depth: int | None = None) -> Number:
        depth = self.depth(measure.scope) if depth is None else depth
        unit = self.path[depth]
        if measure.kind == "stat":
            stat = unit.kit.stats.get(measure.word)
            number = number_in(stat.value) if stat else None
            return ranges.unknown(unit.entry.name, measure.word) if number is None else number
        if measure.kind == "sum":
            return self.sum_over_models(measure.word, self.path[: depth + 1])
        if selector is None:
            return 0
        if measure.kind == "has":
            count = tally(unit, "count", selector)
            unit.tallies["has", selector] = min(count, 1) if isinstance(count, int) else truth(count)
            return unit.tallies["has", selector]
        if measure.kind == "batches":
            if (measure, selector) not in unit.tallies:
                counts = Counter(name for _, name in matching(unit, selector))
                unit.tallies[measure, selector] = sum(-(-count // measure.size) for count in counts.values())
            return unit.tallies[measure, selector]
        return tally(unit, measure.kind, selector)

    def sum_over_models(self, name: str, path: Path) -> Number:
        if path[-1].entry.kind == "model":
            return Place(self.faction, self.limit, path, reads=self.reads).value(name)
        return ranges.total(self.sum_over_models(name, (*path, unit)) for unit in path[-1].units)

    def value(self, name: str) -> Number:
        unit = self.path[-1]
        match name:
            case "limit" | "total":
                number = self.limit if name == "limit" else self.path[0].price
                self.reads[name] = -1, number
                return number
            case "price":
                return unit.price
            case "base":
                return unit.base
        if formula := (self.item and self.item.entry.values.get(name)) or unit.values.get(name):
            return formula.at(self)
        value = self.faction.values.get(name)
        if value is None:
            return 0
        if name in self.faction.roster_values and (value.formula.measures or value.formula.values):
            tallies = self.path[0].tallies
            if name not in tallies:
                tallies[name] = value.formula.at(Place(self.faction, self.limit, self.path[:1]))
            self.reads[name] = -1, tallies[name]
            return tallies[name]
        number = value.formula.at(self)
        return ranges.unknown(unit.entry.name, name, ranges.low(number)) if value.unknown else number
