"""The smallest edits that mend a problem. Each is tried out, so a button never promises what it does not do."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from factions.catalogue import ROSTER, Entry
from factions.selectors import Selector
from rosters.engine.actions import Action, apply, name_of
from rosters.engine.evaluate import reevaluate
from rosters.engine.offers import for_sale, pickers, recruits
from rosters.engine.report import Finding, Report, Unit
from rosters.engine.roster import RosterError

TRIES = 30
MOST = 3


class Candidate(NamedTuple):
    action: Action
    label: str
    saves: int = 0


class Fix(NamedTuple):
    action: Action
    label: str
    change: int


def whose(unit: Unit) -> str:
    return "" if unit.id == ROSTER else f"{unit.label}’s "


def removals(report: Report, problem: Finding) -> Iterator[Candidate]:
    subjects = {unit.id: unit for unit_id in problem.units for unit in report.unit(unit_id).walk()}
    seen = set()
    for unit in reversed(subjects.values()):
        if (likeness := (unit.kit, unit.selection.nickname, unit.cost)) in seen:
            continue
        seen.add(likeness)
        for item in unit.kit.items:
            if item.choice and not (item.slot and item.slot.required and not item.slot.default):
                drop = Action("choose", unit.id, "", item.choice)
                yield Candidate(drop, f"Remove {whose(unit)}{item.name}", unit.cost_of(item))
        for picker in pickers(unit):
            if picker.swaps and picker.slots[0].required and picker.held[0].cost:
                held = picker.held[0]
                for entry in sorted(for_sale(unit, picker), key=lambda e: e.cost or 0)[:1]:
                    swap = Action("choose", unit.id, entry.id, held.choice)
                    yield Candidate(swap, f"Swap {whose(unit)}{held.name} for {entry.name}", held.cost)
        if unit.id != ROSTER:
            yield Candidate(Action("remove", unit.id), f"Remove {unit.label}", unit.cost)


def wanted(report: Report, problem: Finding) -> list[Selector]:
    """What the broken limit counts, on either side."""
    limits = [limit for limit in report.faction.limits if limit.id == problem.rule]
    formulas = [f for limit in limits for f in (limit.measure, limit.min, limit.max) if f]
    selectors = [m.selector for f in formulas for m in f.measures if m.selector]
    for unit in map(report.unit, problem.units):
        selectors += [check.link.selector for check in unit.checks if check.link and check.limit in limits]
    return selectors


def additions(report: Report, problem: Finding) -> Iterator[Candidate]:
    """What could be added around a problem, the likeliest and cheapest first."""
    selectors = wanted(report, problem)

    def is_wanted(entry: Entry) -> bool:
        tags = entry.tags | {f"+{tag}" for grant in entry.grants for tag in grant.entry.tags}
        return any(selector.matches(tags) for selector in selectors)

    found: list[tuple[Entry, Candidate]] = []
    around = {unit.id: unit for unit_id in (problem.units or (ROSTER,))[:3] for unit in report.paths[unit_id]}
    for unit in reversed(around.values()):
        for picker in pickers(unit):
            needed = picker.slots[0].required and not picker.held
            for entry in for_sale(unit, picker):
                if needed or is_wanted(entry) or (unit.id == ROSTER and problem.rule != "required-slot"):
                    label = f"Choose {entry.name}" if unit.id == ROSTER else f"Give {unit.label} {entry.name}"
                    found.append((entry, Candidate(Action("choose", unit.id, entry.id, picker.swaps), label)))
        for entry in recruits(report, unit):
            if is_wanted(entry):
                found.append((entry, Candidate(Action("add", unit.id, "", entry.id), f"Add {entry.name}")))
    return (candidate for entry, candidate in sorted(found, key=lambda pair: pair[0].cost or 0))


def candidates(report: Report, problem: Finding) -> Iterator[Candidate]:
    unit_id = problem.units[0] if problem.units else ROSTER
    if problem.suggestion:
        verb = "choose" if problem.choice else "become"
        yield Candidate(Action(verb, unit_id, problem.suggestion.id, problem.choice), f"Use {problem.suggestion.name}")
    if problem.choice:
        yield Candidate(Action("choose", unit_id, "", problem.choice), f"Remove {name_of(report, problem.choice)}")
    if problem.choice and problem.rule in ("unknown-name", "not-offered", "repeated-choice"):
        return
    added = list(additions(report, problem)) if problem.rule != "unknown-name" else []
    yield from added[: TRIES // 2]
    if problem.rule != "required-slot":
        # What saves just enough comes first; then what comes nearest to it.
        yield from sorted(
            removals(report, problem), key=lambda c: (c.saves < problem.size, abs(c.saves - problem.size))
        )


def fixes(report: Report, problem: Finding) -> list[Fix]:
    """Edits that end the problem and bring no other; failing those, edits that shrink it."""
    whole: dict[Action, Fix] = {}
    partial: dict[Action, Fix] = {}
    for action, label, _ in islice(candidates(report, problem), TRIES):
        try:
            after = reevaluate(report, apply(report, action).roster)
        except RosterError:
            continue
        left = next((p.size for p in after.problems if p.key == problem.key), 0)
        is_correction = problem.suggestion is not None and action.entry == problem.suggestion.id
        if left < problem.size and (is_correction or not after.worse_than(report)):
            (partial if left else whole).setdefault(action, Fix(action, label, after.total - report.total))
        if len(whole) == MOST:
            break
    if whole:
        return sorted(whole.values(), key=lambda fix: (not fix.label.startswith("Use "), abs(fix.change)))
    return list(partial.values())[:MOST]
