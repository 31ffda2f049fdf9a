"""Judges a faction's limits. Each holds, is broken, or stays open for want of a value."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from factions import ranges
from factions.caches import game_cache
from factions.catalogue import ROSTER, Entry, Faction, Limit
from factions.formulas import truth
from factions.names import listing
from factions.ranges import Gap, Number, high, low
from factions.selectors import Tags
from rosters.engine.kit import Item, Kit
from rosters.engine.measures import Place, matching
from rosters.engine.report import Check, Finding, Judgement, Meter, Path, Result, Unit
from rosters.engine.reuse import Earlier

UNBOUNDED = ranges.ANY**2
OWN_FINDINGS = Result(None, ())


@game_cache(4096)
def limits_on_item(faction: Faction, tags: Tags) -> tuple[Limit, ...]:
    return tuple(limit for limit in faction.limits if limit.subject.matches(tags))


@game_cache(1024)
def checks_for(faction: Faction, entry: Entry, kit: Kit) -> tuple[Check, ...]:
    """The limits that a unit and its items are subject to. What is unknown brings none."""
    unknown = entry.unknown_tags
    subjects: list[tuple[Limit, Item | None]] = [
        (limit, None)
        for limit in faction.limits
        if limit.subject.matches(kit.tags) and (not unknown or limit.subject.surely_matches(kit.tags, unknown))
    ]
    for item in kit.items:
        if item.origin != "applied":  # The squad answers for those.
            subjects += [(limit, item) for limit in limits_on_item(faction, item.tags)]
    checks = []
    for limit, subject in subjects:
        if not limit.reads_links:
            checks.append(Check(limit, subject, None))
            continue
        tagged = (subject.entry if subject else entry).links
        links = [link for tag in sorted(limit.subject.words) for link in tagged.get(tag, ())]
        checks += [Check(limit, subject, link) for link in (*links, *(subject.links if subject else ()))]
    return tuple(checks)


def shown(number: Number) -> str:
    if isinstance(number, int):
        return f"{number:,}" if number < ranges.ANY else "any number"
    return f"at least {number.low:,}" if number.high >= ranges.ANY // 1000 else f"{number.low:,} to {number.high:,}"


class Wording(dict[str, str]):
    """Fills a message's placeholders; any that is not given is one of the game's values."""

    def __init__(self, place: Place, **words: str) -> None:
        super().__init__(words)
        self.place = place

    def __missing__(self, name: str) -> str:
        return shown(self.place.value(name))


def outcome(check: Check, place: Place) -> Result | None:
    """None if it plainly holds."""
    limit = check.limit
    applies = truth(limit.when.at(place)) if limit.when else 1
    if applies == 0:
        return None
    n = limit.measure.at(place)
    least = limit.min.at(place) if limit.min else 0
    most = limit.max.at(place) if limit.max else UNBOUNDED
    if isinstance(n, int) and isinstance(least, int) and isinstance(most, int) and least <= n <= most:
        return Result(check, (), n, least, most) if limit.meter else None
    off_by = ranges.larger(ranges.subtract(least, n), ranges.subtract(n, most))
    if low(off_by) > 0 and applies == 1:
        return Result(check, (), n, least, most, low(off_by))
    is_open = high(off_by) > 0 and not limit.notice
    return Result(check, (), n, least, most, 0, ranges.gaps(off_by, applies) if is_open else frozenset())


def is_shared(result: Result, model: Unit) -> bool:
    """Whether it counts beyond the model, and so is one problem for all its copies."""
    scope = result.check.limit.scope if result.check else ""
    return bool(scope) and scope not in model.kit.tags


def meters_of(unit: Unit, judgement: Judgement) -> list[Meter]:
    found = [Meter(r.check.limit.meter, unit.id, low(r.n), low(r.most)) for r in judgement.gauges if r.check]
    return list(dict.fromkeys(found)) if len(found) > 1 else found


class Judge:
    """Collects what the limits say about one roster."""

    def __init__(self, faction: Faction, limit: int) -> None:
        self.faction = faction
        self.limit = limit
        self.problems: list[Finding] = []
        self.notices: list[Finding] = []
        self.meters: list[Meter] = []
        self.missing: dict[Gap, dict[str, None]] = {}
        self.judgement: Judgement | None = None
        self._alike: dict[Hashable, Judgement] = {}
        self._counted: dict[Hashable, list[tuple[Unit, str]]] = {}

    def visit(self, path: Path, earlier: Judgement | None = None) -> None:
        """Judges the last unit of a path with all that it holds. `earlier` only saves work."""
        self.judgement = self.judged(path, earlier)
        self.meters += [*meters_of(path[-1], self.judgement), *self.judgement.meters]
        self.collect(path, self.judgement.results)

    def judged(self, path: Path, earlier: Judgement | None) -> Judgement:
        unit, place = path[-1], Place(self.faction, self.limit, path)
        results = [OWN_FINDINGS] if unit.problems or unit.notices else []
        gauges: list[Result] = []
        for check in unit.checks:
            _, place.item, place.link = check
            result = outcome(check, place)
            if result and check.limit.meter:
                gauges.append(result)
            if result and (result.off_by or result.gaps):
                results.append(result)
        inner = self.judged_inside(path, earlier) if unit.units else {}
        meters: list[Meter] = []
        seen: set[int] = set()  # Like models share a judgement.
        for one, judgement in inner.items():
            is_a_copy = id(judgement) in seen
            seen.add(id(judgement))
            place.reads.update(judgement.reads)
            for result in judgement.results:
                if not (is_a_copy and is_shared(result, one)):
                    results.append(result._replace(below=(one, *result.below)))
            if judgement.gauges:
                meters += meters_of(one, judgement)
            meters += judgement.meters
        outside = {question: read for question, read in place.reads.items() if read[0] < len(path) - 1}
        return Judgement(unit.kit, tuple(results), tuple(gauges), tuple(meters), outside, inner)

    def judged_inside(self, path: Path, judgement: Judgement | None) -> dict[Unit, Judgement]:
        earlier, found = Earlier(Place(self.faction, self.limit, path), judgement), {}
        for unit in path[-1].units:
            if standing := earlier.still_standing(unit):
                found[unit] = standing
            elif unit.units:
                found[unit] = self.judged((*path, unit), earlier.before_the_edit(unit))
            else:
                found[unit] = self.judged_like_others(path, unit)
        return found

    def judged_like_others(self, above: Path, model: Unit) -> Judgement:
        """Models of one kit in one holder come out the same."""
        likeness = above[-1], model.kit, model.context[0], model.price, bool(model.problems or model.notices)
        if likeness not in self._alike:
            self._alike[likeness] = self.judged((*above, model), None)
        return self._alike[likeness]

    def collect(self, path: Path, results: Iterable[Result]) -> None:
        """Copies of one thing that break a shared limit are one problem: the worst, whatever their order."""
        broken: dict[Hashable, tuple[Result, Place]] = {}
        in_order: list[Unit | Hashable] = []
        for result in results:
            if result.check is None:
                in_order.append(result.below[-1] if result.below else path[-1])
                continue
            limit, item, link = result.check
            place = Place(self.faction, self.limit, path + result.below, item, link)
            unit = place.path[-1]
            key = (
                limit.id,
                place.scope(limit.scope).id,
                (item or unit).entry.key,
                link and (link.label, unit.entry.key),
            )
            for gap in result.gaps:
                self.missing.setdefault(gap, {})[limit.id] = None
            if result.off_by and key not in broken:
                in_order.append(key)
            if result.off_by and (key not in broken or result.off_by > broken[key][0].off_by):
                broken[key] = result, place
        for one in in_order:
            if isinstance(one, Unit):
                self.problems += one.problems
                self.notices += one.notices
            else:
                self.tell(one, *broken[one])

    def tell(self, key: Hashable, result: Result, place: Place) -> None:
        assert result.check
        limit = result.check.limit
        finding = self.finding(limit, place, {"n": result.n, "min": result.least, "max": result.most})
        finding = finding._replace(key=key, size=result.off_by, is_excess=low(result.n) > high(result.most))
        (self.notices if limit.notice else self.problems).append(finding)

    def finding(self, limit: Limit, place: Place, numbers: dict[str, Number]) -> Finding:
        unit, item = place.path[-1], place.item
        scope = place.scope(limit.scope)
        selector = next(filter(None, map(place.selector, limit.measure.measures)), None)
        if (scope, selector) not in self._counted:
            self._counted[scope, selector] = list(matching(scope, selector)) if selector else []
        counted = self._counted[scope, selector]
        words = Wording(
            place,
            name=item.name if item else unit.entry.name,
            unit=unit.label,
            scope=scope.label,
            named=place.link.label if place.link else "",
            who=listing(sorted({name for _, name in counted})) or "none",
            **{name: shown(number) for name, number in numbers.items()},
        )
        # A rule about the roster, or about copies, is about each unit that it counted.
        others = [other.id for other, _ in counted] if limit.scope or unit.id == ROSTER else []
        units = tuple(dict.fromkeys([unit.id, *others]))
        return Finding(
            limit.id,
            limit.message.format_map(words),
            units[1:] if unit.id == ROSTER and len(units) > 1 else units,
            page=limit.page,
            choice=item.choice if item else "",
        )

    def open_rules(self, root_path: Path) -> list[Finding]:
        """One notice for each missing value, naming the rules that wait for it."""
        notices = []
        by_name = defaultdict(list)
        for unit in root_path[0].walk() if self.missing else ():
            by_name[unit.entry.name].append(unit.id)
        for gap, rules in sorted(self.missing.items()):
            units = tuple(by_name[gap.model])
            names = [rule.replace("-", " ") for rule in sorted(rules) if rule != gap.value]
            message = f"Missing: the {gap.value} of {gap.model}."
            if len(names) > 1:
                message += f" It is needed to check the {listing(names)} rules."
            elif names:
                message += f" It is needed to check the {names[0]} rule."
            notices.append(Finding(min(rules), message, units, gap, gap=gap))
        return notices
