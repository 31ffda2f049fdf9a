"""A report's problems as a player meets them: those with one fix are one message, and every message has its fixes."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from factions.catalogue import ROSTER
from factions.names import counted
from rosters.engine.actions import apply
from rosters.engine.evaluate import reevaluate
from rosters.engine.fixes import TRIES, Candidate, Fix, Trials, best_of, candidates
from rosters.engine.intents import MOST_STEPS, Become, Choose, ChooseForAll, Intent, Remove, Resize, Several
from rosters.engine.report import Finding, Report
from rosters.engine.roster import RosterError
from rosters.engine.rows import Row, rows_in

PROBLEMS = 100
FEWEST_TRIES = 4  # New trials for each problem, however many there are.
TRIALS_FOR_ALL = 90
MOST_WORK = 5  # Times what one problem may take, in a roster that is small enough for one to have all its tries.


class Advice(NamedTuple):
    problems: list[Finding]
    fixes: list[Fix]
    cuts: tuple[str, ...] = ()  # Each step of the last fix, if that has several.


class Trouble(NamedTuple):
    """One problem, with its copies on the other models of a row."""

    problems: list[Finding]
    row: Row


def troubles(report: Report) -> list[Trouble]:
    if not report.problems:
        return []
    rows = {model.id: row for unit in report.root.walk() if unit.units for row in rows_in(unit) for model in row}
    found: dict[object, Trouble] = {}
    for problem in report.problems:
        row = rows.get(problem.units[0], []) if len(problem.units) == 1 else []
        key = (problem.message, row[0].id) if len(row) > 1 else problem.key
        found.setdefault(key, Trouble([], row)).problems.append(problem)
    return list(found.values())


def for_all(candidate: Candidate, trouble: Trouble) -> Candidate:
    """What mends the first model, done to its whole row."""
    action, row = candidate.action, trouble.row
    if len(trouble.problems) == 1 or action.unit != row[0].id:
        return candidate
    match action:
        case Choose():
            return Candidate(
                ChooseForAll(action.unit, action.take, action.drop), f"{candidate.label}, on all {len(row)} models"
            )
        case Remove():
            return Candidate(Resize(action.unit, 0), f"Remove {counted(len(row), row[0].label)}")
        case Become():
            steps = tuple(Become(model.id, action.into) for model in row[:MOST_STEPS])
            return Candidate(Several(steps=steps), f"{candidate.label} for all {len(steps)}")
    return candidate


def takes_away(action: Intent) -> bool:
    is_drop = isinstance(action, Choose) and bool(action.drop) and action.unit != ROSTER
    return is_drop or isinstance(action, Remove | Resize)


def distance(report: Report, problem: Finding, action: Intent) -> int:
    """How little a cut has to do with a problem: first the gear that its rule counts, and then the units."""
    limits = (limit for limit in report.faction.limits if limit.id == problem.rule)
    words = {word for limit in limits for m in limit.measure.measures if m.selector for word in m.selector.words}
    if isinstance(action, Choose):
        gear = report.shelf.gear(action.drop)
        return 0 if action.drop == problem.choice or (gear and words & gear.tags) else 2
    return 1 if action.unit in problem.units[:1] or words & report.unit(action.unit).kit.tags else 2


class Adviser:
    """Shares a bounded number of trials fairly among the problems."""

    def __init__(self, report: Report, count: int) -> None:
        self.report, self.trials = report, Trials(report)
        self.ceiling = self.trials.most * (MOST_WORK if self.trials.most >= TRIES else 1)
        self.share = max(FEWEST_TRIES, TRIALS_FOR_ALL // max(1, count))

    def tries(self, trouble: Trouble) -> Iterator[Candidate]:
        return (for_all(candidate, trouble) for candidate in candidates(self.report, trouble.problems[0]))

    def best(self, trouble: Trouble, tries: Iterator[Candidate]) -> list[Fix]:
        self.trials.most = min(self.ceiling, len(self.trials.tried) + self.share)
        return best_of(self.report, trouble.problems[0], islice(tries, TRIES), self.trials)

    def cuts(self, trouble: Trouble) -> list[Fix]:
        cuts = [one for one in self.tries(trouble) if takes_away(one.action)]
        cuts.sort(key=lambda one: distance(self.report, trouble.problems[0], one.action))
        return self.best(trouble, iter(cuts))

    def fixes(self, trouble: Trouble) -> list[Fix]:
        if len(self.trials.tried) >= self.ceiling:
            return []
        return self.best(trouble, self.tries(trouble)) or self.cuts(trouble)


def cut_all(report: Report, adviser: Adviser, group: list[Trouble]) -> tuple[Fix, tuple[str, ...]] | None:
    """One button that takes away what several problems are about, where the fix that they share is to change more."""
    now = report
    steps: list[Intent] = []
    labels = []
    for trouble in group:
        for _ in range(FEWEST_TRIES):
            left = next((problem for problem in now.problems if problem.key == trouble.problems[0].key), None)
            if left is None or len(steps) == MOST_STEPS or adviser.ceiling < FEWEST_TRIES * len(steps):
                break
            cuts = Adviser(now, TRIALS_FOR_ALL).cuts(trouble._replace(problems=[left, *trouble.problems[1:]]))
            if not cuts:
                break
            try:
                now = reevaluate(now, apply(now, cuts[0].action).roster)
            except RosterError:
                break
            steps.append(cuts[0].action)
            labels.append(cuts[0].label)
    if not steps:
        return None
    worse = now.worse_than(report)
    label = f"Or make {len(steps)} cuts" if len(steps) > 1 else labels[0]
    fix = Fix(Several(steps=tuple(steps)), label, now.total - report.total, worse[0].message if worse else "")
    return fix, tuple(labels) if len(steps) > 1 else ()


def advise(report: Report) -> list[Advice]:
    """For the first hundred different problems."""
    found = troubles(report)[:PROBLEMS]
    adviser = Adviser(report, len(found))
    waiting = {at: adviser.fixes(trouble) for at, trouble in enumerate(found)}
    advice: dict[int, Advice] = {}
    shared = Counter(fix.action for fixes in waiting.values() for fix in fixes)
    for action, _ in shared.most_common():
        members = [at for at, fixes in waiting.items() if any(fix.action == action for fix in fixes)]
        if len(members) < 2:
            continue
        group, each = [found[at] for at in members], [waiting.pop(at) for at in members]
        fixes = [fix for fix in each[0] if all(any(fix.action == o.action for o in other) for other in each)]
        cut = None if any(takes_away(fix.action) for fix in fixes) else cut_all(report, adviser, group)
        problems = [problem for trouble in group for problem in trouble.problems]
        advice[members[0]] = Advice(problems, [*fixes, cut[0]], cut[1]) if cut else Advice(problems, fixes)
    advice |= {at: Advice(found[at].problems, fixes) for at, fixes in waiting.items()}
    return [advice[at] for at in sorted(advice)]
