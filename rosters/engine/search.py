"""One attempt at finishing a list: seeded and greedy, it only ever adds, and `evaluate` judges each step.

Attempts share a budget of work and never read the clock, so one roster always gets one answer.
"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from factions.catalogue import ROSTER, Entry
from factions.ranges import ANY, low
from rosters.engine import bounds, edits
from rosters.engine.actions import apply
from rosters.engine.fixes import additions
from rosters.engine.intents import Add, Choose
from rosters.engine.measures import Place
from rosters.engine.miniatures import Owned
from rosters.engine.offers import Picker, for_sale, pickers, recruits
from rosters.engine.reasons import why_not_held
from rosters.engine.report import Report, Unit
from rosters.engine.trial import STEP, Trial
from rosters.engine.upgrades import Upgrader
from rosters.engine.worth import alone, has_company, sociable

PLENTY = 3  # Picks from a slot that takes any number.
PROBLEMS_AT_ONCE = 3
DETOURS = 5  # Steps that trade one problem for another.
APPEAL = 10  # Of a unit that has no `appeal` value.
SQUAD_STEPS = (8, 4, 2)  # Models to try adding to a new squad.
SQUADS_IN_VIEW = 3
BATCH_SHARE = 3  # A batch spends at most one part in so many of what is left.
GEAR_SHARES = (12, 20, 6, 25, 0)  # Percent of the free points that an attempt keeps back for gear.
LAST_POINTS = 4
KEENNESS = 3  # The power of a unit's worth for its price, in its chance to be picked.


class Style(NamedTuple):
    name: str
    taste: float  # The power of a unit's price, in its chance to be picked.
    gear_shares: tuple[int, ...]
    thrift: float  # Gear must give so many times what a point gives in the list so far.


ALL_ROUND = Style("All-round", 0, GEAR_SHARES[:3], 0.8)
ELITE = Style("Elite", 4, (28, 18, 36), 0.1)
NUMBERS = Style("Many models", -3.5, (2, 0, 6), 1.5)


class Search(Trial):
    def __init__(
        self, start: Report, excluded: frozenset[str], owned: Owned | None = None, against: Report | None = None
    ) -> None:
        super().__init__(start, owned, against)
        self.excluded = excluded
        self.exhausted: set[tuple[str, str, bool]] = set()  # Pickers that had nothing more to give.
        self.prices: dict[tuple[Entry, Entry], int] = {}
        self.style = ALL_ROUND
        self.bargains: dict[Entry, tuple[float, float]] = {}
        self.upgrader = Upgrader(self)

    def allowed(self, entry: Entry) -> bool:
        return entry.id not in self.excluded and entry.cost is not None and all(map(self.allowed, entry.starts))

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
        return self.report.keeps_every_rule

    def mendings(self) -> Iterator[Report]:
        """The results of additions that each shrink some problem."""
        report = self.report
        steps = [
            (problem, step) for problem in report.problems[:PROBLEMS_AT_ONCE] for step in additions(report, problem)
        ]
        self.random.shuffle(steps)
        for problem, (action, label, _) in steps:
            entry = report.shelf.unit(action.recruit) if isinstance(action, Add) else None
            if entry and entry.id in self.excluded:
                self.hints[f"{entry.name} is ruled out."] = None
            replaces_a_choice = isinstance(action, Choose) and action.drop
            if self.work <= 0 or replaces_a_choice or (entry and not self.allowed(entry)):
                continue
            after = self.tried(apply(report, action).roster)
            if any(left.size >= problem.size for left in after.problems if left.key == problem.key):
                continue
            if after.total > self.limit:
                hint = f"Muster tried a list with “{label}”, but it cost {after.total:,}. The limit is {self.limit:,}."
                self.hints[hint] = None
            elif set(after.gaps) <= set(report.gaps) and self.is_owned(after):
                yield after

    def push(self) -> bool:
        """Adds a unit that is legal only along with others, as under a quota. Says whether it found one."""
        before = self.report
        entries = [
            e
            for e in recruits(before, before.root)
            if self.allowed(e) and self.appeal(e) and has_company(before, e) and 0 < (e.cost or 0) <= self.left
        ]
        for entry in self.random.sample(entries, min(len(entries), DETOURS)):
            self.keep(self.tried(edits.add(before.roster, ROSTER, edits.recruit(entry))))
            if self.is_owned(self.report) and self.mend():
                return True
            self.keep(before)
        return False

    def appeal(self, entry: Entry) -> int:
        """How keen players are on a unit, by the game's own value if it has one."""
        formula = entry.values.get("appeal")
        return low(formula.at(Place(self.report.faction, self.limit, (self.report.root,)))) if formula else APPEAL

    def keenness(self, entry: Entry, fielded: int) -> float:
        """By its worth for its price, the style, and what the list has already."""
        if entry not in self.bargains:
            self.bargains[entry] = 1.0, entry.cost or 1
            if self.valuer.has_odds and entry.kind != "group":
                report = alone(self.report, entry)
                cost, self.work = report.root.units[0].cost or 1, self.work - 2 * STEP
                bargain = self.valuer.of_unit(report, report.root) / cost / self.valuer.par
                self.bargains[entry] = (
                    bargain if entry.cost or entry.starts else 1,
                    cost / len(report.root.models() or [0]),
                )
        bargain, price = self.bargains[entry]
        # With no odds to go by, troops come in numbers and bring their leaders.
        again = 1 / (1 + fielded) if self.valuer.has_odds else 1 + 3 * (0 < fielded < 3)
        taste = (
            (100 * max(1, price) / self.start.catalogue.game.size) ** self.style.taste if entry.kind != "group" else 1
        )
        return float(min(bargain, 4) ** KEENNESS * taste * again * (4 if entry.goes_with else 1))

    def choose_options(self) -> None:
        """Where the player has left one open: any of those that suit the list best, and whose leader can be had."""
        for picker in pickers(self.report.root):
            if picker.room != 1 or any(item.choice for item in picker.held):
                continue
            before, found = self.report, []
            for entry in self.random.sample(sold := for_sale(before.root, picker)[:12], len(sold)):
                after = self.tried(edits.choose(before.roster, ROSTER, entry.id))
                company = [
                    e for e in recruits(after, after.root) if entry.goes_with and entry.goes_with.matches(e.tags)
                ]
                can_be_had = any(self.allowed(e) and (self.owned is None or self.owned.get(e.key)) for e in company)
                if after.total == before.total and set(after.gaps) <= set(before.gaps) and (can_be_had or not company):
                    found.append(((len(after.problems), -self.appeal(entry), not can_be_had), after))
            best = min(found, key=lambda one: one[0])[1] if found else before
            if len(best.problems) <= len(before.problems):
                self.keep(best)

    def accompany(self) -> None:
        """Adds what goes with the things that are in the list already."""
        for lonely in sorted(sociable(self.report), key=lambda entry: entry.id):
            holders = [unit for unit in self.report.root.walk() if unit.entry.kind == "group"]
            fitting = [
                (holder, entry)
                for holder in holders
                for entry in recruits(self.report, holder)
                if lonely.goes_with
                and lonely.goes_with.matches(entry.tags)
                and self.allowed(entry)
                and self.appeal(entry)
                if not why_not_held(self.report.shelf, holder, entry) and has_company(self.report, entry)
            ]
            luck = {entry: self.random.random() * self.keenness(entry, 0) for _, entry in fitting}
            for holder, entry in sorted(fitting, key=lambda pair: -luck[pair[1]])[:8]:
                if has_company(self.report, lonely) or self.take(
                    edits.add(self.report.roster, holder.id, edits.recruit(entry))
                ):
                    break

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
                    if not is_spare and has_company(self.report, entry) and (appeal := self.appeal(entry)):
                        options.append((holder, entry))
                        weights.append(
                            appeal * self.keenness(entry, fielded[entry.id] * (holder.entry.kind != "squad"))
                        )
            self.work -= len(options) // 2
            if not options:
                return
            holder, entry = self.random.choices(options, [max(1e-9, weight) for weight in weights])[0]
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
        for more in SQUAD_STEPS if entry.kind == "squad" and unit.units else ():
            larger = replace(unit, units=unit.units + tuple(unit.units[-1].copy() for _ in range(more)))
            if self.take(edits.add(before.roster, holder.id, larger), reserve):
                unit = larger
        # A huge limit is filled in batches, or the work would run out first.
        size = before.catalogue.game.size
        beyond = self.left - reserve - (size // 4 if self.limit > 2 * size else self.limit)
        copies = min(beyond // (BATCH_SHARE * max(1, self.report.total - before.total)), 50)
        if copies > 0 and self.size + copies * (1 + len(unit.units)) < bounds.UNITS - 50:
            self.upgrader.upgrade(self.style.thrift, 0, unit.id)
            unit = self.report.unit(unit.id).selection
            copies = min(copies, (self.left - reserve) // max(1, self.report.total - before.total))
            batch = tuple(unit.copy() for _ in range(copies))
            self.take(edits.rewritten(self.report.roster, unit.id, lambda first: (first, *batch)), reserve)
        return True

    def wants_more(self, unit: Unit, picker: Picker) -> bool:
        if picker.room >= ANY:
            return len(picker.held) < PLENTY
        # Only the plain starting weapon of a model that this search added may be traded up.
        is_ours = (
            picker.swaps and picker.slots[0].required and unit.id not in self.start.paths and not self.valuer.has_odds
        )
        return not picker.is_full or bool(is_ours and not picker.held[0].entry.cost)

    def affordable(self, unit: Unit, picker: Picker, paid: bool) -> dict[Entry, int]:
        """With its price: what costs something and fits what is left, or else what is a free pick."""
        useful = (entry for entry in self.useful(unit, picker) if has_company(self.report, entry))
        prices = {entry: self.price(unit, picker, entry) for entry in useful}
        if picker.is_full:  # A trade must be for something better than plain.
            prices = {entry: price for entry, price in prices.items() if entry.cost}
        if paid:
            return {entry: price for entry, price in prices.items() if 0 < price <= self.left}
        is_free_pick = picker.slots[0].free or picker.slots[0].later
        return {entry: price for entry, price in prices.items() if is_free_pick and not price}

    def best_first(self, unit: Unit, picker: Picker, prices: dict[Entry, int], paid: bool) -> list[Entry]:
        prefer, lists = picker.slots[0].prefer, {item.entry.list for item in unit.kit.items}

        def rank(entry: Entry) -> tuple[bool, int]:
            leaves_points = prices[entry] != self.left
            is_more_of_the_same = not picker.is_full and entry.list in lists and leaves_points
            return is_more_of_the_same, leaves_points if paid else -min(entry.cost or 0, 2)

        entries = list(prices)
        self.random.shuffle(entries)
        return sorted((entry for entry in entries if prefer is None or prefer.matches(entry.tags)), key=rank)

    def fill(self, unit: Unit, picker: Picker, paid: bool) -> bool:
        """Gives a picker one more thing, if one of its best few keeps the list legal."""
        self.work -= 2
        best = self.best_first(unit, picker, self.affordable(unit, picker, paid), paid)[: 3 if paid else 6]
        return any(self.take(edits.choose(self.report.roster, unit.id, entry.id, picker.swaps)) for entry in best)

    def add_gear(self, paid: bool) -> bool:
        """One round over the units' pickers. Says whether it gave anything."""
        places = [(u.id, p.id) for u in self.report.root.walk() if u.id != ROSTER for p in pickers(u) if p.room]
        places = [place for place in places if (*place, paid) not in self.exhausted]
        self.random.shuffle(places)
        before = self.report
        for unit_id, picker_id in places:
            if self.work <= 0 or (paid and not self.left):
                break
            unit = next(unit for unit in self.report.root.walk() if unit.id == unit_id)
            picker = next(picker for picker in pickers(unit) if picker.id == picker_id)
            if self.wants_more(unit, picker) and not self.fill(unit, picker, paid):
                self.exhausted.add((unit_id, picker_id, paid))
        return self.report is not before

    def top_up(self) -> bool:
        """Spends some of the last few points on one more thing, or on a dearer one for one that the search chose."""
        for unit in list(self.report.root.walk())[1:]:
            for picker in pickers(unit):
                if picker.is_full and (not picker.swaps or unit.id in self.start.paths):
                    continue
                paid = picker.held[0].cost if picker.swaps else 0
                more = {entry: self.price(unit, picker, entry) - paid for entry in self.useful(unit, picker)}
                fitting = [one for one in more if 0 < more[one] <= self.left and has_company(self.report, one)]
                for entry in sorted(fitting, key=lambda one: -more[one])[:8]:
                    if self.take(edits.choose(self.report.roster, unit.id, entry.id, picker.swaps)):
                        return True
        return False

    def attempt(self, number: int, style: Style = ALL_ROUND) -> Report | None:
        self.random, self.style = random.Random(f"{style.name} {number}"), style
        self.exhausted.clear()
        self.keep(self.start)
        for_the_rest = self.work // 3  # Filling the points comes before the best gear.
        self.choose_options()
        if not self.mend():
            return None
        self.accompany()
        share = style.gear_shares[number % len(style.gear_shares)]
        self.add_models(self.left * share // 100)
        while self.upgrader.upgrade(style.thrift, for_the_rest):
            pass
        self.work = max(self.work, 2 * for_the_rest * (number == 0))
        self.add_models(0)
        while self.work > 0 and self.size < bounds.UNITS - 50 and self.push():
            self.add_models(0)
        while self.upgrader.upgrade(0, for_the_rest // 2):
            pass
        while self.add_gear(paid=False) or self.add_gear(paid=True):
            pass
        while 0 < self.left <= LAST_POINTS and self.top_up():
            pass
        return self.report
