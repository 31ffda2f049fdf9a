"""Bounds on the work that a stranger's game may make for every roster of it. docs/limits.md lists them."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from factions.catalogue import Catalogue, Entry, Faction, Slot
from factions.files import blame
from factions.formulas import Formula
from factions.mistakes import Places
from factions.ranges import ANY

ENTRIES = 2000
FACTIONS = 40
STATS = 12
LIMITS = 150  # For one faction, bans and caps included.
PARTS = 300  # What one entry grants and starts with, all the way down.
SLOTS = 30
USES = 20
PLACINGS = 3000
FORMULA_STEPS = 400
MODELS_SUMMED = 20  # What a sum beyond the unit counts for.
CHOICES = 60
TURNS = 30


def at_most(count: float, most: int, what: str) -> None:
    if count > most:
        raise ValueError(f"{what}, and the limit is {most:,}")


def placings(slots: Iterable[Slot]) -> int:
    """The most states of fullness among slots that sell the same things, which placing may have to try."""
    contests: list[tuple[set[str], int]] = []
    for slot in slots:
        room = 1 if slot.max >= ANY else min(slot.max * (3 if slot.per else 1), CHOICES)
        rivals = [contest for contest in contests if not contest[0].isdisjoint(slot.stock)]
        contests = [contest for contest in contests if contest not in rivals]
        names = set(slot.stock).union(*(names for names, _ in rivals))
        contests.append((names, (room + 1) * math.prod(count for _, count in rivals)))
    return max((count for _, count in contests), default=1)


def check_entries(places: Places) -> None:
    @lru_cache(maxsize=len(places))
    def parts(entry: Entry) -> int:
        defaults = (slot.default.entry for slot in entry.slots if slot.default and not slot.default.entry.slots)
        inner = (*entry.starts, *(grant.entry for grant in entry.grants), *defaults)
        return len(entry.changes) + len(entry.keywords) + len(entry.summons) + sum(1 + parts(one) for one in inner)

    @lru_cache(maxsize=len(places))
    def depth(entry: Entry) -> int:
        return 1 + max(map(depth, set(entry.starts)), default=0)

    checked: set[tuple[Slot, ...]] = set()
    for entry, (path, place) in places.items():
        with blame(path, place):
            at_most(parts(entry), PARTS, f"this grants, changes or starts with {parts(entry):,} things")
            at_most(depth(entry), 4, f"this starts with units {depth(entry)} deep")
            at_most(abs(entry.uses), USES, f"this has {entry.uses:,} uses")
            at_most(len(entry.slots), SLOTS, f"this has {len(entry.slots)} slots")
            if any(slot.max < 0 or any(s[0].price < 0 for s in slot.stock.values()) for slot in set(entry.slots)):
                raise ValueError("a slot's max and price may not be below 0")
            if any(not inner.is_unit for inner in (*entry.starts, *(grant.entry for grant in entry.summons))):
                raise ValueError("'starts' and 'summons' take units, not gear")
            if entry.slots not in checked:
                checked.add(entry.slots)
                ways = placings(entry.slots)
                at_most(ways, PLACINGS, f"its slots sell the same things, and can be filled in {ways:,} ways")


def check_formulas(faction: Faction) -> None:
    own: dict[str, list[Formula]] = defaultdict(list)
    for entry in (faction.roster, *faction.entries, *faction.on_sale):
        for values in (entry.values, *(hold.values for hold in entry.holds.values() if hold.values)):
            for name, formula in values.items():
                own[name].append(formula)
    known: dict[str, int] = {}

    def of_value(name: str) -> int:
        if name not in known:
            known[name] = 0  # Two entries may each work one value out from the other's.
            common = [faction.values[name].formula] if name in faction.values else []
            known[name] = max(map(steps, [*common, *own[name]]), default=0)
        return known[name]

    def steps(formula: Formula) -> int:
        sums = (of_value(m.word) * (MODELS_SUMMED if m.scope else 2) for m in formula.measures if m.kind == "sum")
        clauses = (len(measure.selector.clauses) // 5 for measure in formula.measures if measure.selector)
        return formula.size + sum(map(of_value, formula.values)) + sum(sums) + sum(clauses)

    for name in faction.values:
        at_most(of_value(name), FORMULA_STEPS, f"the value '{name}' takes {of_value(name):,} steps to work out")
    for limit in faction.limits:
        count = sum(steps(formula) for formula in (limit.when, limit.measure, limit.min, limit.max) if formula)
        at_most(count, FORMULA_STEPS, f"the limit '{limit.id}' takes {count:,} steps to work out")


def check_workload(catalogue: Catalogue, places: Places) -> None:
    check_entries(places)
    game = catalogue.game
    for faction in catalogue.factions.values():
        path = places[faction.roster][0]
        with blame(path.with_name("game"), "top level"):
            at_most(len(faction.limits), LIMITS, f"{faction.name} has {len(faction.limits)} limits, bans and caps")
            at_most(len(faction.states), 40, f"{faction.name} has {len(faction.states)} states")
            at_most(len(faction.values), 100, f"{faction.name} has {len(faction.values)} values")
            at_most(max(len(game.stats), len(game.weapon_stats)), STATS, "there are too many 'stats' in a row")
            at_most(abs(game.play.turns), TURNS, "there are too many 'turns'")
            at_most(len(catalogue.scenarios), 100, "there are too many 'scenarios'")
            check_formulas(faction)
            if any(size < 1 for size in game.sizes):
                raise ValueError("each of the 'sizes' must be 1 or more")
