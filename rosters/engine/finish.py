"""Finish my list: seeded, greedy attempts that only ever add, each step judged by `evaluate`.

The search is bounded by work and never by the clock, so one roster always gets one answer.
"""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from factions.catalogue import ROSTER, Entry
from factions.names import listing
from factions.ranges import ANY, low
from rosters.engine import bounds, edits
from rosters.engine.actions import apply
from rosters.engine.evaluate import reevaluate
from rosters.engine.fixes import additions
from rosters.engine.measures import Place
from rosters.engine.offers import Picker, for_sale, pickers, recruits
from rosters.engine.reasons import why_not_held
from rosters.engine.report import Report, Unit
from rosters.engine.roster import Roster

WORK = 60_000  # An evaluation costs STEP, plus one for each unit that it visits.
STEP = 15
ATTEMPTS = 40
ENOUGH = 6  # Attempts that reach the limit exactly.
PROPOSALS = 3
APPEAL = 10
GEAR_SHARES = (12, 20, 6, 25, 0)  # Percent of the free points that an attempt keeps back for gear.


@dataclass(frozen=True)
class Finished:
    proposals: list[Report]  # Best first.
    obstacles: list[str]  # Why there are none.


class Search:
    def __init__(self, start: Report, excluded: frozenset[str]) -> None:
        self.start = self.report = start
        self.excluded = excluded
        self.limit = start.roster.limit
        self.work = WORK
        self.random = random.Random(0)
        self.size = len(start.paths)
        self.prices: dict[tuple[Entry, Entry], int] = {}

    @property
    def left(self) -> int:
        return self.limit - self.report.total

    def allowed(self, entry: Entry) -> bool:
        return entry.id not in self.excluded and entry.cost is not None and all(map(self.allowed, entry.starts))

    def tried(self, roster: Roster) -> Report:
        self.work -= STEP + self.size
        return reevaluate(self.report, roster)

    def keep(self, after: Report) -> None:
        self.report = after
        self.size = sum(1 for _ in after.root.walk())

    def take(self, roster: Roster, reserve: int = 0) -> bool:
        """Keeps an edit if the list stays legal and leaves the reserve unspent."""
        after = self.tried(roster)
        fits = after.verdict == "legal" and after.total <= max(self.limit - reserve, self.report.total)
        if fits:
            self.keep(after)
        return fits

    def mend(self) -> bool:
        """Adds what the rules demand, such as a leader or a required weapon."""
        while self.report.problems and self.work > 0:
            report = self.report
            steps = [step.action for problem in report.problems for step in additions(report, problem)]
            self.random.shuffle(steps)
            for action in steps:
                entry = report.shelf.unit(action.other) if action.verb == "add" else None
                if (entry and not self.allowed(entry)) or (action.verb == "choose" and action.other):
                    continue
                after = self.tried(apply(report, action).roster)
                better = sum(p.size for p in after.problems) < sum(p.size for p in report.problems)
                if better and after.total <= self.limit and set(after.gaps) <= set(report.gaps):
                    self.keep(after)
                    break
                if self.work <= 0:
                    return False
            else:
                return False
        return self.report.verdict == "legal"

    def appeal(self, entry: Entry) -> int:
        """How keen players are on a unit, by the game's own value if it has one."""
        formula = entry.values.get("appeal")
        return low(formula.at(Place(self.report.faction, self.limit, (self.report.root,)))) if formula else APPEAL

    def add_models(self, reserve: int) -> None:
        refused: set[tuple[str, str]] = set()
        while self.work > 0 and self.size < bounds.UNITS - 50:
            units = list(self.report.root.walk())
            fielded = Counter(unit.entry.id for unit in units)
            options, weights = [], []
            for holder in (unit for unit in units if unit.entry.holds):
                for entry in recruits(self.report, holder):
                    price = self.prices.get((holder.entry, entry), 0)
                    if (holder.id, entry.id) in refused or price > self.left - reserve or not self.allowed(entry):
                        continue
                    if appeal := self.appeal(entry):
                        options.append((holder, entry))
                        # A squad fills up readily; elsewhere, what the list lacks is likelier.
                        weights.append(appeal * 60 // (1 if holder.entry.kind == "squad" else 1 + fielded[entry.id]))
            self.work -= len(options) // 4
            if not options:
                return
            holder, entry = self.random.choices(options, [max(1, weight) for weight in weights])[0]
            before = self.report
            roster = edits.add(before.roster, holder.id, edits.recruit(entry))
            if why_not_held(before.shelf, holder, entry) or not self.take(roster, reserve):
                refused.add((holder.id, entry.id))
            else:
                self.prices[holder.entry, entry] = self.report.total - before.total
                if entry.id not in fielded:  # A new kind of unit may open the way for others.
                    refused.clear()

    def useful(self, unit: Unit, picker: Picker) -> list[Entry]:
        has = {item.entry.key for item in unit.kit.items}
        bearers = unit.models()
        return [
            entry
            for entry in for_sale(unit, picker)
            if (entry.key not in has or (entry.repeats and entry.uses and picker.slots[0].free))
            and (entry.helps is None or any(entry.helps.matches(model.kit.tags) for model in bearers))
            # A trade-off is the player's to make.
            and not any(n < 0 for change in entry.changes if change.to is None for _, n in change.add)
        ]

    def price(self, unit: Unit, picker: Picker, entry: Entry) -> int:
        """A cheap guess at the price, to spare evaluations."""
        slots = [s for s in picker.slots if len(unit.kit.held_in(s)) < unit.kit.room.get(s, 0)] or picker.slots
        stocks = (slot.sells(entry.key, unit.kit.tags) for slot in slots)
        return min((stock.price for stock in stocks if stock), default=ANY)

    def add_gear(self, paid: bool) -> bool:
        """One round over the units, giving each picker one more thing. Says whether it gave any."""
        places = [(u.id, p.id) for u in self.report.root.walk() if u.id != ROSTER for p in pickers(u) if p.room]
        self.random.shuffle(places)
        before = self.report
        for unit_id, picker_id in places:
            if self.work <= 0 or (paid and not self.left):
                break
            unit = next(unit for unit in self.report.root.walk() if unit.id == unit_id)
            picker = next(picker for picker in pickers(unit) if picker.id == picker_id)
            # Only the plain starting weapon of a model that this search added may be traded up.
            upgrade = picker.swaps and picker.slots[0].required and unit_id not in self.start.paths
            if picker.is_full and not (paid and upgrade and not picker.held[0].cost):
                continue
            self.work -= 2
            prices = {entry: self.price(unit, picker, entry) for entry in self.useful(unit, picker)}
            free = picker.slots[0].free or picker.slots[0].later
            wanted = [e for e, price in prices.items() if (0 < price <= self.left if paid else free and not price)]
            self.random.shuffle(wanted)
            wanted.sort(key=lambda entry: prices[entry] != self.left if paid else -min(entry.cost or 0, 2))
            for entry in wanted[: 2 if paid else 6]:
                if self.take(edits.choose(self.report.roster, unit_id, entry.id, picker.swaps)):
                    break
        return self.report is not before

    def attempt(self, number: int) -> Report | None:
        self.random = random.Random(number)
        self.keep(self.start)
        if not self.mend():
            return None
        self.add_models(self.left * GEAR_SHARES[number % len(GEAR_SHARES)] // 100)
        while self.add_gear(paid=False):
            pass
        while self.add_gear(paid=True):
            pass
        self.add_models(0)
        while self.add_gear(paid=False) or self.add_gear(paid=True):
            pass
        return self.report


def make_up(report: Report) -> frozenset[tuple[str, int]]:
    return frozenset(Counter(unit.entry.id for unit in report.root.walk()).items())


def best_of(results: list[Report]) -> list[Report]:
    """The nearest to the limit and most varied; different models matter more than different gear."""
    results = sorted(results, key=lambda r: (-r.total, -len(make_up(r)), -len(r.root.models())))
    near = [r for r in results if (results[0].total - r.total) * 50 <= r.roster.limit]
    by_models: dict[object, Report] = {}
    by_gear: dict[object, Report] = {}
    for report in near:
        by_models.setdefault(make_up(report), report)
        by_gear.setdefault(frozenset(Counter(unit.likeness() for unit in report.roster.units).items()), report)
    chosen = list(dict.fromkeys([*by_models.values(), *by_gear.values()]))[:PROPOSALS]
    return sorted(chosen, key=lambda report: -report.total)


def cards_needed(report: Report, excluded: frozenset[str]) -> list[str]:
    entries = (e for e in recruits(report, report.root) if not why_not_held(report.shelf, report.root, e))
    names = [e.name for e in entries if e.id not in excluded and (e.cost is None or e.unknown_tags)]
    return [f"Muster adds only models whose values it knows. Enter a card for {listing(names, 'or')}."] if names else []


def finish(report: Report, excluded: Iterable[str] = ()) -> Finished:
    """Up to three legal completions that keep every choice. `excluded` are ids of units not to add."""
    search = Search(report, frozenset(excluded))
    results: list[Report] = []
    for number in range(ATTEMPTS):
        result = search.attempt(number)
        results += [result] if result and result.root.units else []
        if search.work <= 0 or sum(r.total == search.limit for r in results) >= ENOUGH:
            break
    if results:
        return Finished(best_of(results), [])
    stuck = search.report
    obstacles = [finding.message for finding in (*stuck.problems, *(n for n in stuck.notices if n.gap))]
    if not stuck.gaps and stuck.total < search.limit:
        obstacles += cards_needed(stuck, search.excluded)
    return Finished([], obstacles or ["No unit that is not ruled out fits within the limit."])
