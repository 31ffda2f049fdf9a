"""Judges a faction's limits. Each holds, is broken, or stays open for want of a value."""

from collections.abc import Hashable
from functools import lru_cache

from factions import ranges
from factions.catalogue import ROSTER, Entry, Faction, Limit
from factions.formulas import truth
from factions.names import listing
from factions.ranges import Gap, Number, high, low
from factions.selectors import Tags
from rosters.engine.kit import Item, Kit
from rosters.engine.measures import Place, matching
from rosters.engine.report import Check, Finding, Meter, Path


@lru_cache(maxsize=4096)
def limits_on_item(faction: Faction, tags: Tags) -> tuple[Limit, ...]:
    return tuple(limit for limit in faction.limits if limit.subject.matches(tags))


@lru_cache(maxsize=1024)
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


class Judge:
    """Collects what the limits say about one roster."""

    def __init__(self, faction: Faction, limit: int) -> None:
        self.faction = faction
        self.limit = limit
        self.problems: list[Finding] = []
        self.notices: list[Finding] = []
        self.meters: list[Meter] = []
        self.missing: dict[Gap, dict[str, None]] = {}
        self._judged: set[Hashable] = set()

    def visit(self, path: Path) -> None:
        unit = path[-1]
        self.problems += unit.problems
        self.notices += unit.notices
        self.meters += unit.meters
        if unit.unsettled:
            unit.unsettled = [check for check in unit.unsettled if not self.judge(check, path)]
        for inner in unit.units:
            self.visit((*path, inner))

    def judge(self, check: Check, path: Path) -> bool:
        """True if the check is settled: it holds, and nothing outside the unit can change that."""
        limit, item, link = check
        unit = path[-1]
        place = Place(self.faction, self.limit, path, item, link)
        # Two copies of one thing that break a shared limit are one problem.
        key = (limit.id, place.scope(limit.scope).id, (item or unit).entry.key, link and (link.label, unit.entry.key))
        if key in self._judged:
            return False
        applies = truth(limit.when.at(place)) if limit.when else 1
        if applies == 0:
            return not place.looked_out
        self._judged.add(key)
        n = limit.measure.at(place)
        least = limit.min.at(place) if limit.min else 0
        most = limit.max.at(place) if limit.max else ranges.ANY**2
        if limit.meter:
            self.meters.append(Meter(limit.meter, unit.id, low(n), low(most)))
        if isinstance(n, int) and isinstance(least, int) and isinstance(most, int) and least <= n <= most:
            if limit.meter and not place.looked_out:
                unit.meters.append(self.meters[-1])
            return not place.looked_out
        off_by = ranges.larger(ranges.subtract(least, n), ranges.subtract(n, most))
        if low(off_by) > 0 and applies == 1:
            finding = self.finding(limit, place, {"n": n, "min": least, "max": most})
            (self.notices if limit.notice else self.problems).append(finding._replace(key=key, size=low(off_by)))
        elif high(off_by) > 0 and not limit.notice:
            for gap in ranges.gaps(off_by, applies):
                self.missing.setdefault(gap, {})[limit.id] = None
        return False

    def finding(self, limit: Limit, place: Place, numbers: dict[str, Number]) -> Finding:
        unit, item = place.path[-1], place.item
        scope = place.scope(limit.scope)
        selector = next(filter(None, map(place.selector, limit.measure.measures)), None)
        counted = list(matching(scope, selector)) if selector else []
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
        for gap, rules in sorted(self.missing.items()):
            units = tuple(unit.id for unit in root_path[0].walk() if unit.entry.name == gap.model)
            names = [rule.replace("-", " ") for rule in sorted(rules) if rule != gap.value]
            message = f"Missing: {gap.model}’s {gap.value}" + f", needed to check the {listing(names)} rule" * bool(
                names
            )
            message += "s." if len(names) > 1 else "."
            notices.append(Finding(min(rules), message, units, gap, gap=gap))
        return notices
