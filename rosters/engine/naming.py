"""Names that tell like units apart by what a player can see of them."""

from collections import Counter

from factions.names import tallied
from rosters.engine.actions import name_of
from rosters.engine.report import Report, Unit


def what_differs(report: Report, model: Unit, holder: Unit) -> str:
    """The choices that set a model apart from those of its name beside it."""
    rivals = {other.selection.choices for other in holder.units if other.label == model.label}
    if len({tuple(sorted(choices)) for choices in rivals}) < 2:
        return ""
    own = common = Counter(model.selection.choices)
    for choices in rivals:
        common = common & Counter(choices)
    names = tallied(name_of(report, choice) for choice in (own - common).elements())
    return f" with {', '.join(names)}" if names else " with no extras"


def told_apart(report: Report, unit: Unit) -> str:
    """Such as "Gunner with Javelin in Rifle Squad 2". Models that are just alike get one name."""
    path = report.paths[unit.id]
    if unit.entry.kind != "model" or len(path) < 2:
        return report.called(unit)
    holder = path[-2]
    name = unit.label + what_differs(report, unit, holder)
    return f"{name} in {report.called(holder)}" if holder.entry.kind == "squad" or holder.id in report.numbers else name
