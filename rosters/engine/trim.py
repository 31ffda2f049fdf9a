"""Cuts a list down to its limit, losing as little worth as it can."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from factions.catalogue import ROSTER
from factions.names import in_currency, plural
from rosters.engine import edits, worth
from rosters.engine.evaluate import reevaluate
from rosters.engine.finish import Finished, Reason, likeness
from rosters.engine.offers import for_sale, pickers
from rosters.engine.report import Report
from rosters.engine.roster import Roster, Selection

WORK = 1_500_000  # Units visited.
UNSEEN = 0.5  # What the odds do not see of a thing is worth this much of the usual, for each point.
# What gear and units weigh.
WAYS = {"Lose the least": (1, 1), "Keep the models": (1, 20), "Keep the gear": (20, 1)}


class Cut(NamedTuple):
    unit: str
    choice: str = ""  # With none, the whole unit goes.

    def made(self, roster: Roster) -> Roster:
        return edits.choose(roster, self.unit, drop=self.choice) if self.choice else edits.remove(roster, self.unit)


def cuts_in(report: Report, kept: Collection[str]) -> Iterator[list[Cut]]:
    """Like cuts come together. A unit that has a name or is kept is spared, with all that it holds."""
    spared = {
        u.id
        for path in report.paths.values()
        if any(u.id in kept or u.selection.nickname for u in path[1:])
        for u in path
    }
    without_room: dict[str, list[str]] = {}
    for problem in (problem for problem in report.problems if problem.rule == "no-room"):
        without_room.setdefault(problem.units[0], []).append(problem.choice)
    alike: dict[object, list[Cut]] = {}
    for *above, unit in reversed(report.paths.values()):
        if above and unit.id not in spared:
            kind = (above[-1].selection.likeness() if len(above) > 1 else None, unit.selection.likeness())
            paid = [item.choice for item in unit.kit.items if item.choice and unit.cost_of(item) > 0]
            for choice in ["", *dict.fromkeys([*without_room.get(unit.id, ()), *paid])]:
                alike.setdefault((kind, choice), []).append(Cut(unit.id, choice))
    return iter(alike.values())


def is_no_worse(after: Report, before: Report) -> bool:
    sizes = Counter({problem.key: problem.size for problem in before.problems})
    return all(problem.size <= sizes[problem.key] for problem in after.problems)


def trouble(report: Report) -> int:
    return sum(problem.size for problem in report.problems)


def without_gear(unit: Selection) -> Selection:
    return replace(unit, choices=(), units=tuple(map(without_gear, unit.units)))


def is_close(report: Report) -> bool:
    """Within a tenth of its limit."""
    return 10 * report.total >= 9 * report.roster.limit


def with_other_options(report: Report) -> Iterator[tuple[Report, str]]:
    """A smaller limit may rule out one of the roster's own choices, which no cut can mend."""
    keys = {problem.key for problem in report.problems}
    for picker in (picker for picker in pickers(report.root) if picker.swaps):
        for entry in reversed(for_sale(report.root, picker)):
            after = reevaluate(report, edits.choose(report.roster, ROSTER, entry.id, picker.swaps))
            if keys - {problem.key for problem in after.problems}:
                yield after, f" It changes to {entry.name}."


def is_over(report: Report) -> bool:
    """Over its limit, or over a cap: many of those shrink with the limit."""
    return report.total > report.roster.limit or any(problem.is_excess for problem in report.problems)


class Trimmer:
    def __init__(self, start: Report, kept: Collection[str], against: Report | None) -> None:
        self.kept, self.valuer, self.work = kept, worth.worth_for(start, against), WORK

    def tried(self, report: Report, cut: Cut) -> Report | None:
        self.work -= 100 + len(report.paths)
        after = reevaluate(report, cut.made(report.roster)) if cut.unit in report.paths and self.work > 0 else None
        return after if after and is_no_worse(after, report) and trouble(after) < trouble(report) else None

    def ranked(self, report: Report, weights: tuple[int, int]) -> list[list[Cut]]:
        """By the worth that is lost for each point of trouble that is mended."""
        found, before = [], self.valuer.of_list(report)
        for cuts in cuts_in(report, self.kept):
            if after := self.tried(report, cuts[0]):
                loss = max(before - self.valuer.of_list(after), UNSEEN * self.valuer.par * (report.total - after.total))
                found.append((loss * weights[not cuts[0].choice] / (trouble(report) - trouble(after)), cuts))
        return [cuts for _, cuts in sorted(found, key=lambda pair: pair[0])]

    def trimmed(self, report: Report, weights: tuple[int, int]) -> Report:
        """It looks again each time that half the trouble is gone, so that the last cuts fit closely."""
        start, made = report, []
        while is_over(report) and (ranked := self.ranked(report, weights)):
            before = report
            for cut in (cut for cuts in ranked for cut in cuts):
                after = self.tried(report, cut)
                if after and (report is before or after.total >= report.roster.limit):
                    made.append((cut, report.total - after.total))
                    report = after
                if 2 * trouble(report) <= trouble(before) or not is_over(report):
                    break
            if report is before:
                break
        return self.refilled(start, self.without_needless(start, made, report))

    def refilled(self, start: Report, report: Report) -> Report:
        """When a whole group has had to go, its units join the others for as long as they fit."""
        while not is_close(report) and (after := next(self.returns(start, report), None)):
            report = after
        return report

    def returns(self, start: Report, report: Report) -> Iterator[Report]:
        gone = [unit for unit in start.root.walk() if unit.id not in report.paths]
        for unit in sorted(gone, key=lambda unit: -unit.cost):
            is_whole = not any(inner.id in report.paths for inner in unit.walk())
            holders = [one for one in report.root.walk() if unit.entry.id in one.entry.holds] if is_whole else []
            for holder, returning in product(holders, dict.fromkeys([unit.selection, without_gear(unit.selection)])):
                if self.work <= 0:
                    return
                self.work -= 100 + len(report.paths)
                after = reevaluate(report, edits.add(report.roster, holder.id, returning))
                if is_no_worse(after, report) and report.total < after.total <= report.roster.limit:
                    yield after

    def without_needless(self, start: Report, made: list[tuple[Cut, int]], report: Report) -> Report:
        """A large last cut may leave room for an earlier one to be taken back. Each comes with what it saved."""
        for one in sorted(made, key=lambda one: -one[1]):
            if one[1] <= report.roster.limit - report.total and self.work > 0:
                rest, roster = [other for other in made if other != one], start.roster
                for cut, _ in rest:
                    roster = cut.made(roster)
                self.work -= (10 + len(rest)) * len(start.paths)
                if is_no_worse(after := reevaluate(report, roster), report):
                    made, report = rest, after
        return report


def ways_from(start: Report, change: str, trimmer: Trimmer, whole: Report) -> Iterator[tuple[Report, Reason]]:
    for way, weights in WAYS.items():
        reached, currency = trimmer.trimmed(start, weights), whole.catalogue.game.currency
        models, points = len(whole.root.models()) - len(reached.root.models()), whole.total - reached.total
        loss = f"It loses {plural(models, 'model')}." if models else "It loses no model."
        why = f"It saves {in_currency(points, currency)}. {loss}"
        yield reached, Reason(way, why + change)


def shortfall(report: Report) -> tuple[bool, bool]:
    return bool(report.problems), not is_close(report)


def trim(report: Report, kept: Collection[str] = (), against: Report | None = None) -> Finished:
    """Up to three ways to come within the limit. They add nothing, and spare the units whose ids are `kept`."""
    trimmer = Trimmer(report, kept, against)
    tried = list(ways_from(report, "", trimmer, report))
    reached = tried[-1][0]
    for start, change in with_other_options(report):
        if all(one.problems for one, _ in tried):
            tried += [way for way in ways_from(start, change, trimmer, report) if not way[0].problems]
    within = [way for way in tried if way[0].total <= report.roster.limit and way[0].root.units]
    best = min((shortfall(one) for one, _ in within), default=None)
    found: dict[object, tuple[Report, Reason]] = {}
    for one, reason in within:
        if shortfall(one) == best:
            found.setdefault(likeness(one), (one, reason))
    proposals = [one for one, _ in found.values()]
    obstacles = list(dict.fromkeys(problem.message for problem in (proposals[0] if found else reached).problems))
    if not found:
        obstacles.append(
            "Nothing more can be removed without breaking a rule, or cutting a unit that is locked or has a nickname."
        )
    return Finished(proposals, obstacles, [], [reason for _, reason in found.values()])
