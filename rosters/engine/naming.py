"""Names that tell like units apart by what a player can see of them."""

from collections import Counter
from functools import reduce
from operator import and_

from factions.names import tallied
from rosters.engine.actions import name_of
from rosters.engine.report import Report, Unit


def in_common(holder: Unit) -> dict[str, Counter[str]]:
    """For each name whose models differ, the choices that all of them have."""
    if holder.in_common is None:
        kinds: dict[str, set[tuple[str, ...]]] = {}
        for model in holder.units:
            kinds.setdefault(model.label, set()).add(tuple(sorted(model.selection.choices)))
        holder.in_common = {name: reduce(and_, map(Counter, all_)) for name, all_ in kinds.items() if len(all_) > 1}
    return holder.in_common


def what_differs(report: Report, model: Unit, holder: Unit) -> str:
    """The choices that set a model apart from those of its name beside it."""
    common = in_common(holder).get(model.label)
    if common is None:
        return ""
    names = tallied(name_of(report, choice) for choice in (Counter(model.selection.choices) - common).elements())
    return f" with {', '.join(names)}" if names else " with no extras"


def told_apart(report: Report, unit: Unit) -> str:
    """Such as "Gunner with Javelin in Rifle Squad 2". Models that are just alike get one name."""
    path = report.paths[unit.id]
    if unit.entry.kind != "model" or len(path) < 2:
        return report.called(unit)
    holder = path[-2]
    name = unit.label + what_differs(report, unit, holder)
    return f"{name} in {report.called(holder)}" if holder.entry.kind == "squad" or holder.id in report.numbers else name
