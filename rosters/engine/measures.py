"""Works out formulas at a place in a roster. Each unit remembers its tallies, so nothing is counted twice."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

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
    total = 0
    for needs, _ in selector.clauses:
        if needs <= kit.reach:
            total = sum(worth(item, kind) for item in kit.items if selector.matches(item.tags))
            break
    if unknown and kind == "number" and any(WITH + word in unknown for word in selector.words):
        return ranges.unknown(unit.entry.name, ABILITIES, total)
    return total


def tally(unit: Unit, kind: str, selector: Selector) -> Number:
    """The count, cost, listed price or number of what matches, in a unit and all that it holds."""
    known = unit.tallies.get((kind, selector))
    if known is not None:
        return known
    total = own_tally(unit, kind, selector)
    for inner in unit.units:
        if part := tally(inner, kind, selector):
            total = ranges.add(total, part)
    if match := is_match(unit, selector):
        if kind == "cost":  # A unit counts with all that it holds, and that counts once.
            total = unit.price if match == 1 else ranges.larger(total, ranges.multiply(match, unit.price))
        elif kind != "number":
            total = ranges.add(total, match if kind == "count" else ranges.multiply(match, unit.base))
    unit.tallies[kind, selector] = total
    return total


def matching(scope: Unit, selector: Selector) -> Iterator[tuple[Unit, str]]:
    """Each match within a unit: who has it, and its name."""
    for unit in scope.walk():
        if tally(unit, "count", selector):
            if is_match(unit, selector) == 1:
                yield unit, unit.entry.name
            yield from ((unit, item.name) for item in unit.kit.items if selector.matches(item.tags))


@dataclass(slots=True)
class Place:
    """A unit, or an item on it, as formulas see it."""

    faction: Faction
    limit: int
    path: Path
    item: Item | None = None
    link: Link | None = None
    looked_out: bool = False  # Whether a formula has read anything beyond the unit itself.

    def scope(self, tag: str) -> Unit:
        """The nearest unit with the tag, looking outwards; the roster if there is none."""
        if not tag:
            return self.path[-1]
        self.looked_out = True
        if tag == ROSTER:
            return self.path[0]
        for unit in reversed(self.path):
            if tag in unit.kit.tags:
                return unit
        return self.path[0]

    def selector(self, measure: Measure) -> Selector | None:
        if measure.selector is None:
            return self.link.selector if self.link else None
        if measure.same:
            return about(measure.selector, (self.item or self.path[-1]).entry.key)
        return measure.selector

    def measure(self, measure: Measure) -> Number:
        unit = self.scope(measure.scope)
        if measure.kind == "stat":
            stat = unit.kit.stats.get(measure.word)
            number = number_in(stat.value) if stat else None
            return ranges.unknown(unit.entry.name, measure.word) if number is None else number
        if measure.kind == "sum":
            self.looked_out = True
            return self.sum_over_models(measure.word, self.path[: self.path.index(unit) + 1])
        selector = self.selector(measure)
        if selector is None:
            return 0
        if measure.kind == "has":
            return truth(tally(unit, "count", selector))
        if measure.kind == "batches":
            counts = Counter(name for _, name in matching(unit, selector))
            return sum(-(-count // measure.size) for count in counts.values())
        return tally(unit, measure.kind, selector)

    def sum_over_models(self, name: str, path: Path) -> Number:
        if path[-1].entry.kind == "model":
            return Place(self.faction, self.limit, path).value(name)
        return ranges.total(self.sum_over_models(name, (*path, unit)) for unit in path[-1].units)

    def value(self, name: str) -> Number:
        unit = self.path[-1]
        match name:
            case "limit":
                self.looked_out = True
                return self.limit
            case "total":
                self.looked_out = True
                return self.path[0].price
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
            self.looked_out = True
            tallies = self.path[0].tallies
            return tallies[name] if name in tallies else tallies.setdefault(name, value.formula.at(self))
        number = value.formula.at(self)
        return ranges.unknown(unit.entry.name, name, ranges.low(number)) if value.unknown else number
