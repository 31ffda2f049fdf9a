"""Finish my list: seeded, greedy attempts that only ever add, each step judged by `evaluate`.

The search is bounded by work and never by the clock, so one roster always gets one answer.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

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
from rosters.engine.roster import Roster, Selection

WORK = 110_000  # An evaluation costs STEP, and more for each unit that it visits and each limit that it judges.
STEP = 25
ATTEMPTS = 40
ENOUGH = 6  # Attempts that reach the limit exactly.
PROPOSALS = 3
PLENTY = 3  # Picks from a slot that takes any number.
DETOURS = 5  # Steps that trade one problem for another.
APPEAL = 10
SQUAD_STEPS = (8, 4, 2)
SQUADS_IN_VIEW = 3
BATCH_SHARE = 3
GEAR_SHARES = (12, 20, 6, 25, 0)  # Percent of the free points that an attempt keeps back for gear.


@dataclass(frozen=True)
class Finished:
    proposals: list[Report]  # Best first.
    obstacles: list[str]  # Why there are none, or why they fall short.
    cards: list[str]  # The models whose cards would help.


class Search:
    def __init__(self, start: Report, excluded: frozenset[str]) -> None:
        self.start = self.report = start
        self.excluded = excluded
        self.limit = start.roster.limit
        self.work = WORK
        self.random = random.Random(0)
        self.size = self.checks = 0
        self.exhausted: set[tuple[str, str, bool]] = set()  # Pickers that had nothing more to give.
        self.hints: dict[str, None] = {}  # Why an addition that a rule calls for was not made.
        self.prices: dict[tuple[Entry, Entry], int] = {}

    @property
    def left(self) -> int:
        return self.limit - self.report.total

    def allowed(self, entry: Entry) -> bool:
        return entry.id not in self.excluded and entry.cost is not None and all(map(self.allowed, entry.starts))

    def tried(self, roster: Roster) -> Report:
        after = reevaluate(self.report, roster)
        self.work -= STEP + self.size // 10 + self.checks * (1 + len(roster.units) // 100) + len(after.problems)
        return after

    def keep(self, after: Report) -> None:
        self.report = after
        checks = [len(unit.checks) for unit in after.root.walk()]
        self.size, self.checks = len(checks), sum(checks)

    def take(self, roster: Roster, reserve: int = 0) -> bool:
        """Keeps an edit if the list stays legal and leaves the reserve unspent."""
        after = self.tried(roster)
        fits = after.verdict == "legal" and after.total <= max(self.limit - reserve, self.report.total)
        if fits:
            self.keep(after)
        return fits

    def mend(self) -> bool:
        """Adds what the rules demand, such as a leader or a required weapon. One step may call for another."""
        detours = DETOURS
        while self.report.problems and self.work > 0:
            trouble = sum(problem.size for problem in self.report.problems)
            detour = None
            for after in self.mendings():
                if sum(problem.size for problem in after.problems) < trouble:
                    break
                detour = detour or after
            else:
                if not (detour and detours):
                    return False
                after, detours = detour, detours - 1
            self.keep(after)
        return self.report.verdict == "legal"

    def mendings(self) -> Iterator[Report]:
        """The results of additions that each shrink some problem."""
        report = self.report
        steps = [(problem, step) for problem in report.problems[:PROPOSALS] for step in additions(report, problem)]
        self.random.shuffle(steps)
        for problem, (action, label, _) in steps:
            entry = report.shelf.unit(action.other) if action.verb == "add" else None
            if entry and entry.id in self.excluded:
                self.hints[f"{entry.name} is ruled out."] = None
            if self.work <= 0 or (entry and not self.allowed(entry)) or (action.verb == "choose" and action.other):
                continue
            after = self.tried(apply(report, action).roster)
            if all(p.size < problem.size for p in after.problems if p.key == problem.key):
                if after.total > self.limit:
                    self.hints[
                        f"“{label}” would help, but makes {after.total:,} against a limit of {self.limit:,}."
                    ] = None
                elif set(after.gaps) <= set(report.gaps):
                    yield after

    def push(self) -> bool:
        """Adds a unit that is legal only along with others, as under a quota. Says whether it found one."""
        before = self.report
        entries = [
            e
            for e in recruits(before, before.root)
            if self.allowed(e) and self.appeal(e) and 0 < (e.cost or 0) <= self.left
        ]
        for entry in self.random.sample(entries, min(len(entries), DETOURS)):
            self.keep(self.tried(edits.add(before.roster, ROSTER, edits.recruit(entry))))
            if self.mend():
                return True
            self.keep(before)
        return False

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
            # Looking at the last few squads is enough, as the earlier ones have had their turn.
            squads = [unit for unit in units if unit.entry.kind == "squad"]
            for holder in [unit for unit in units if unit.entry.kind == "group"] + squads[-SQUADS_IN_VIEW:]:
                for entry in recruits(self.report, holder):
                    price = self.prices.get((holder.entry, entry), 0)
                    if (holder.id, entry.id) in refused or price > self.left - reserve or not self.allowed(entry):
                        continue
                    is_spare = entry.kind == "model" and not entry.cost and fielded[entry.id]
                    if not is_spare and (appeal := self.appeal(entry)):
                        options.append((holder, entry))
                        # A squad fills up readily; elsewhere, what the list lacks is likelier.
                        weights.append(appeal * 60 // (1 if holder.entry.kind == "squad" else 1 + fielded[entry.id]))
            self.work -= len(options) // 4
            if not options:
                return
            holder, entry = self.random.choices(options, [max(1, weight) for weight in weights])[0]
            if why_not_held(self.report.shelf, holder, entry) or not self.enlist(holder, entry, reserve):
                refused.add((holder.id, entry.id))
            elif entry.id not in fielded:  # A new kind of unit may open the way for others.
                refused.clear()

    def enlist(self, holder: Unit, entry: Entry, reserve: int) -> bool:
        """Adds a unit. A squad comes as large as the rules and the points allow, which spares many steps."""
        before, unit = self.report, edits.recruit(entry)
        if not self.take(edits.add(before.roster, holder.id, unit), reserve):
            return False
        self.prices[holder.entry, entry] = self.report.total - before.total
        for more in SQUAD_STEPS if entry.kind == "squad" else ():
            larger = replace(unit, units=unit.units + tuple(unit.units[-1].copy() for _ in range(more)))
            if self.take(edits.add(before.roster, holder.id, larger), reserve):
                unit = larger
        # A huge limit is filled in batches, or the work would run out first.
        beyond = self.left - reserve - 2 * before.catalogue.game.size
        copies = min(beyond // (BATCH_SHARE * max(1, self.report.total - before.total)), 50)
        if copies > 0 and self.size + copies * (1 + len(unit.units)) < bounds.UNITS - 50:
            batch = tuple(unit.copy() for _ in range(copies))
            self.take(edits.rewritten(self.report.roster, unit.id, lambda first: (first, *batch)), reserve)
        return True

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
        places = [place for place in places if (*place, paid) not in self.exhausted]
        self.random.shuffle(places)
        before = self.report
        for unit_id, picker_id in places:
            if self.work <= 0 or (paid and not self.left):
                break
            unit = next(unit for unit in self.report.root.walk() if unit.id == unit_id)
            picker = next(picker for picker in pickers(unit) if picker.id == picker_id)
            # Only the plain starting weapon of a model that this search added may be traded up.
            upgrade = picker.swaps and picker.slots[0].required and unit_id not in self.start.paths
            if picker.is_full and not (upgrade and not picker.held[0].entry.cost):
                continue
            if picker.room >= ANY and len(picker.held) >= PLENTY:
                continue
            self.work -= 2
            prices = {entry: self.price(unit, picker, entry) for entry in self.useful(unit, picker)}
            free = picker.slots[0].free or picker.slots[0].later
            wanted = [e for e, price in prices.items() if (0 < price <= self.left if paid else free and not price)]
            wanted = [entry for entry in wanted if entry.cost] if picker.is_full else wanted
            self.random.shuffle(wanted)
            wanted.sort(key=lambda entry: prices[entry] != self.left if paid else -min(entry.cost or 0, 2))
            # A main slot gets what it prefers, and any other something unlike what the model has.
            prefer, lists = picker.slots[0].prefer, {item.entry.list for item in unit.kit.items}
            wanted = [entry for entry in wanted if prefer is None or prefer.matches(entry.tags)]
            wanted.sort(key=lambda entry: not picker.is_full and entry.list in lists and prices[entry] != self.left)
            for entry in wanted[: 3 if paid else 6]:
                if self.take(edits.choose(self.report.roster, unit_id, entry.id, picker.swaps)):
                    break
            else:
                self.exhausted.add((unit_id, picker_id, paid))
        return self.report is not before

    def attempt(self, number: int) -> Report | None:
        self.random = random.Random(number)
        self.exhausted.clear()
        self.keep(self.start)
        if not self.mend():
            return None
        self.add_models(self.left * GEAR_SHARES[number % len(GEAR_SHARES)] // 100)
        while self.add_gear(paid=False):
            pass
        while self.add_gear(paid=True):
            pass
        self.add_models(0)
        while self.work > 0 and self.size < bounds.UNITS - 50 and self.push():
            self.add_models(0)
        while self.add_gear(paid=False) or self.add_gear(paid=True):
            pass
        return self.report


def make_up(report: Report) -> frozenset[tuple[str, int]]:
    return frozenset(Counter(unit.entry.id for unit in report.root.walk()).items())


def best_of(results: list[Report]) -> list[Report]:
    """The nearest to the limit and most varied; different models matter more than different gear."""
    results = sorted(results, key=lambda r: (-r.total, -len(make_up(r)), -len(r.root.models())))
    near = [r for r in results if (results[0].total - r.total) * 10 <= r.roster.limit]
    by_models: dict[object, Report] = {}
    by_gear: dict[object, Report] = {}
    for report in near:
        by_models.setdefault(make_up(report), report)
        by_gear.setdefault(frozenset(Counter(unit.likeness() for unit in report.roster.units).items()), report)
    chosen = list(dict.fromkeys([*by_models.values(), *by_gear.values()]))[:PROPOSALS]
    return sorted(chosen, key=lambda report: -report.total)


def tidied(unit: Unit, start: Report) -> Selection:
    """Puts the added units in the order of the faction's list, after the player's own."""
    order = {entry_id: place for place, entry_id in enumerate(unit.entry.holds)}

    def place(inner: Unit) -> tuple[int, list[str]]:
        return (
            (-1, []) if inner.id in start.paths else (order.get(inner.entry.id, ANY), sorted(inner.selection.choices))
        )

    return replace(unit.selection, units=tuple(tidied(inner, start) for inner in sorted(unit.units, key=place)))


def cards_needed(report: Report, excluded: frozenset[str]) -> list[str]:
    """The models whose cards would let the search go further."""
    if report.gaps or report.total >= report.roster.limit:
        return list(dict.fromkeys(gap.model for gap in report.gaps))
    entries = (e for e in recruits(report, report.root) if not why_not_held(report.shelf, report.root, e))
    return [e.name for e in entries if e.id not in excluded and (e.cost is None or e.unknown_tags)]


def finish(report: Report, excluded: Iterable[str] = ()) -> Finished:
    """Up to three legal completions that keep every choice. `excluded` are ids of units not to add."""
    search = Search(report, frozenset(excluded))
    results: list[Report] = []
    for number in range(ATTEMPTS):
        result = search.attempt(number)
        results += [result] if result and result.root.units else []
        if search.work <= 0 or sum(r.total == search.limit for r in results) >= ENOUGH:
            break
    best = [reevaluate(one, one.roster.with_root(tidied(one.root, report))) for one in best_of(results)]
    reached = best[0] if best else search.report
    cards = cards_needed(reached, search.excluded)
    obstacles = [problem.message for problem in reached.problems]
    if not best:
        obstacles += list(search.hints)[:PROPOSALS]
    elif search.work <= 0 and number == 0 and reached.total < search.limit * 99 // 100:
        obstacles.append("The list is too large to finish in one go. Accept a proposal, and ask again.")
    if cards:
        obstacles.append(f"Muster uses only models whose values it knows. Enter a card for {listing(cards, 'or')}.")
    if not best and not obstacles:
        obstacles.append("No unit that is not ruled out fits within the limit.")
    return Finished(best, obstacles, cards)
