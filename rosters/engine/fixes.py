"""The smallest edits that mend a problem. Each is tried out, so a button never promises what it does not do."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from factions.catalogue import ROSTER, Entry
from factions.names import counted
from factions.selectors import Selector
from rosters.engine.actions import apply, name_of
from rosters.engine.edits import plainest_gear
from rosters.engine.evaluate import reevaluate
from rosters.engine.intents import Add, Become, Choose, Intent, Remove, Resize
from rosters.engine.kit import carried
from rosters.engine.naming import told_apart
from rosters.engine.offers import for_sale, pickers, recruits
from rosters.engine.report import Finding, Report, Unit
from rosters.engine.roster import RosterError
from rosters.engine.rows import row_of

TRIES = 30
MOST = 3
WORK = 30_000
CORRECTION = "Use "
MOST_ADDED = 20  # Models that one fix adds to a squad.


class Candidate(NamedTuple):
    action: Intent
    label: str
    saves: int = 0


class Fix(NamedTuple):
    action: Intent
    label: str
    change: int
    but: str  # The problem that it brings, or what it leaves of this one.


def removing(unit: Unit, name: str) -> str:
    return f"Remove {name}" if unit.id == ROSTER else f"Remove {name} from {unit.label}"


def swapping(unit: Unit, old: str, new: str) -> str:
    return f"Swap {old} for {new}" if unit.id == ROSTER else f"Swap {old} for {new} on {unit.label}"


def about(report: Report, unit: Unit, words: str) -> str:
    """`words` speak of the unit by its label. Where that fits several that differ, this says which is meant."""
    name = unit.label if unit.id == ROSTER else told_apart(report, unit)
    if name == unit.label or unit.entry.kind != "model":
        return name.join(words.rsplit(unit.label, 1))
    return f"{words} ({name.removeprefix(unit.label).strip()})"


def correction_of(problem: Finding) -> Intent | None:
    """Takes the nearest name for an unknown one."""
    unit_id = problem.units[0] if problem.units else ROSTER
    if problem.suggestion is None:
        return None
    meant = problem.suggestion.id
    return Choose(unit_id, meant, problem.choice) if problem.choice else Become(unit_id, meant)


def removals(report: Report, problem: Finding) -> Iterator[Candidate]:
    subjects = {unit.id: unit for unit_id in problem.units for unit in report.unit(unit_id).walk()}
    seen = set()
    for unit in reversed(subjects.values()):
        if (likeness := (unit.kit, unit.selection.nickname, unit.cost)) in seen:
            continue
        seen.add(likeness)
        for item in unit.kit.items:
            if item.choice and not (item.slot and item.slot.required and not item.slot.default):
                drop = Choose(unit.id, drop=item.choice)
                yield Candidate(drop, about(report, unit, removing(unit, item.name)), unit.cost_of(item))
        for picker in pickers(unit):
            if picker.swaps and picker.slots[0].required and (picker.held[0].cost or picker.swaps == problem.choice):
                held = picker.held[0]
                for entry in plainest_gear(unit.entry, picker.slots[0], unit.kit.tags):
                    swap = Choose(unit.id, entry.id, held.choice)
                    label = about(report, unit, swapping(unit, held.name, entry.name))
                    yield Candidate(swap, label, held.cost)
        if unit.id != ROSTER:
            yield Candidate(Remove(unit.id), f"Remove {told_apart(report, unit)}", unit.cost)


def resizings(report: Report, problem: Finding) -> Iterator[Candidate]:
    """Several models at once: a squad to its size, or a row down by as many as the problem is off."""
    if problem.size < 2 or not problem.units or problem.choice:
        return
    units = [report.unit(unit_id) for unit_id in problem.units]
    if len(units) == 1 and units[0].entry.kind == "squad":
        now, name = len(units[0].units), report.called(units[0])
        if now > problem.size:
            yield Candidate(Resize(units[0].id, now - problem.size), f"Cut {name} to {now - problem.size}")
        if problem.size <= MOST_ADDED:
            yield Candidate(Resize(units[0].id, now + problem.size), f"Add {problem.size} models to {name}")
        return
    inside = report.root.units if units == [report.root] else units
    newest_first = {row_of(report, unit)[0]: None for unit in reversed(inside) if unit.entry.kind == "model"}
    rows = [row for unit in newest_first if len(row := row_of(report, unit)) > 1]
    enough = [row for row in rows if problem.size <= len(row) * max(1, row[0].cost)]
    for row in enough[:MOST]:
        unit = row[0]
        by_points = -(-problem.size // unit.cost) if unit.cost else problem.size
        for count in sorted({by_points, problem.size}):
            if 1 < count <= len(row):
                label = f"Remove {counted(count, told_apart(report, unit))}"
                yield Candidate(Resize(unit.id, len(row) - count), label, count * unit.cost)


def wanted(report: Report, problem: Finding) -> list[Selector]:
    """What the broken rule counts or asks for, directly or through the game's values."""
    values = report.faction.values
    limits = [limit for limit in report.faction.limits if limit.id == problem.rule]
    formulas = [f for limit in limits for f in (limit.when, limit.min, limit.max) if f]
    # More of what is capped is no help, but the cap may hang on a roster option.
    formulas += [limit.measure for limit in limits if limit.min or limit.scope == ROSTER or limit.measure.values]
    for formula in formulas:
        formulas += [values[name].formula for name in formula.values if name in values]
    selectors = [m.selector for f in formulas for m in f.measures if m.selector]
    for unit in map(report.unit, problem.units):
        selectors += [check.link.selector for check in unit.checks if check.link and check.limit in limits]
        selectors += [unit.entry.only] if unit.entry.only and not limits else []
    return selectors


def additions(report: Report, problem: Finding) -> Iterator[Candidate]:
    """What could be added around a problem, the likeliest and cheapest first."""
    selectors = wanted(report, problem)

    def is_wanted(entry: Entry) -> bool:
        inner = [grant.entry for grant in entry.grants] if entry.is_unit else [entry]
        tags = entry.tags.union(*(carried(other.tags) for other in inner))
        return any(selector.matches(t) for selector in selectors for t in (tags, *(g.entry.tags for g in entry.grants)))

    found: list[tuple[Entry, Candidate]] = []
    around = {unit.id: unit for unit_id in (problem.units or (ROSTER,))[:3] for unit in report.paths[unit_id]}
    for unit in reversed(around.values()):
        for picker in pickers(unit):
            entries = for_sale(unit, picker)
            needed = picker.slots[0].required and not picker.held
            # If a rule reads one of the roster's options, any of its rivals may be the way out.
            needed = needed or (unit.id == ROSTER and any(map(is_wanted, entries)))
            for entry in entries:
                if needed or is_wanted(entry):
                    label = f"Choose {entry.name}" if unit.id == ROSTER else f"Give {entry.name} to {unit.label}"
                    found.append(
                        (entry, Candidate(Choose(unit.id, entry.id, picker.swaps), about(report, unit, label)))
                    )
        for entry in recruits(report, unit):
            if is_wanted(entry):
                found.append((entry, Candidate(Add(unit.id, entry.id), f"Add {entry.name}")))
    return (candidate for entry, candidate in sorted(found, key=lambda pair: pair[0].cost or 0))


def candidates(report: Report, problem: Finding) -> Iterator[Candidate]:
    unit_id = problem.units[0] if problem.units else ROSTER
    if problem.suggestion and (correction := correction_of(problem)):
        yield Candidate(correction, CORRECTION + problem.suggestion.name)
    if problem.choice:
        unit = report.unit(unit_id)
        label = about(report, unit, removing(unit, name_of(report, problem.choice)))
        yield Candidate(Choose(unit_id, drop=problem.choice), label)
    if problem.choice and problem.rule in ("unknown-name", "not-offered", "repeated-choice"):
        return
    yield from resizings(report, problem)
    added = list(additions(report, problem)) if problem.rule != "unknown-name" else []
    yield from added[: TRIES // 2]
    if problem.rule != "required-slot":
        # What saves just enough comes first; then what comes nearest to it.
        yield from sorted(
            removals(report, problem), key=lambda c: (c.saves < problem.size, abs(c.saves - problem.size))
        )


class Trials:
    """The edits tried for one report. Problems share them, and all together they take a bounded amount of work."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.tried: dict[Intent, Report | None] = {}
        self.work = len(report.root.units) + 5 * len(report.problems) + 10 * len(report.shelf.cards)
        self.most = WORK // max(1, self.work)

    def after(self, action: Intent) -> Report | None:
        if action not in self.tried and len(self.tried) < self.most:
            try:
                self.tried[action] = reevaluate(self.report, apply(self.report, action).roster)
            except RosterError:
                self.tried[action] = None
        return self.tried.get(action)


def fixes(report: Report, problem: Finding, trials: Trials | None = None) -> list[Fix]:
    """Edits that end the problem and bring no other. Failing those, what shrinks it; and last, what trades it."""
    return best_of(report, problem, islice(candidates(report, problem), TRIES), trials or Trials(report))


def best_of(report: Report, problem: Finding, tries: Iterable[Candidate], trials: Trials) -> list[Fix]:
    correction = correction_of(problem)
    whole: dict[Intent, Fix] = {}
    partial: dict[Intent, Fix] = {}
    trades: dict[Intent, Fix] = {}
    for action, label, _ in tries:
        if whole and isinstance(action, Remove | Resize) and problem.choice:
            continue  # Dropping a choice has done it, so the unit can stay.
        after = trials.after(action)
        if after is None:
            continue
        remains = [one for one in after.problems if one.key == problem.key]
        left = remains[0].size if remains else 0
        # What a corrected name brings to light was wrong all along.
        worse = [] if action == correction else after.worse_than(report)
        if left < problem.size and not (left and worse):
            fix = Fix(action, label, after.total - report.total, next((one.message for one in (*worse, *remains)), ""))
            (trades if worse else partial if left else whole).setdefault(action, fix)
        if len(whole) == MOST:
            break
    if whole:
        return sorted(whole.values(), key=lambda fix: (fix.action != correction, abs(fix.change)))
    return list((partial or trades).values())[:MOST]
