"""Makes a squad as large as its line says."""

from dataclasses import replace

from factions.catalogue import Entry
from rosters.engine import bounds
from rosters.engine.cards import Shelf
from rosters.engine.report import Unit
from rosters.formats.pasted.draft import UnitLine
from rosters.formats.pasted.nesting import implied, size_range, squad_for

FEW = 5  # So many squads of one kind are not unusual.


def size_from_count(shelf: Shelf, line: UnitLine, unit: Unit) -> None:
    """`Squad x10` is ten models in one squad, if a squad can be that large."""
    entry, (least, most) = unit.entry, size_range(shelf, unit.entry)
    filler = entry.holds[entry.starts[-1].id]
    each = filler.cost or filler.entry.cost or 0
    as_models = unit.cost + (line.count - len(entry.starts)) * each
    is_models, is_sure = least <= line.count <= most, True
    if line.cost == each:
        is_models, line.cost = True, None
    elif line.cost in (as_models, unit.cost * line.count):
        is_models = line.cost == as_models
    else:
        is_sure = line.count > FEW or not is_models
    reading = (
        f"this was read as one unit of {line.count} models." if is_models else f"this was read as {line.count} units."
    )
    if is_sure:
        line.row.notice(reading)
    else:
        line.row.doubt(reading, line.row.reworded(f"{line.count} units", f"{line.count}x {entry.name}"))
    if is_models:
        line.size, line.count = line.count, 1


def settle_squad_counts(priced: list[tuple[UnitLine, Unit]]) -> None:
    """With five models under it, `Squad x5` is one squad, unless the list counts its other squads that way."""
    counted = [
        (line, line.count == len(unit.units), unit.cost)
        for line, unit in priced
        if unit.entry.kind == "squad" and line.is_counted_after and line.count > 1
    ]
    for line, _, price in (one for one in counted if one[1]):
        is_one = line.cost == price or (line.cost != price * line.count and all(one[1] for one in counted))
        if line.cost is None:
            say = line.row.doubt if line.count <= FEW and len(counted) == 1 else line.row.notice
            say(
                f"this was read as one unit of {line.count} models."
                if is_one
                else f"this was read as {line.count} units."
            )
        line.count = 1 if is_one else line.count


def sized_model(shelf: Shelf, line: UnitLine, entry: Entry) -> list[UnitLine]:
    """`Gunner (3 models)`, or `2 units of 10 Gunners`."""
    squad = squad_for(shelf, entry)
    if line.counts_squads and squad and entry in squad.starts[-1:]:
        return sized_squad(replace(line, name=squad.name), squad)
    if not line.size:
        line.is_counted &= not (line.counts_squads and line.is_plural)
        return [line]
    if line.counts_squads or not line.is_counted or line.count == 1:
        bounds.check_size(line.count * line.size)
        return [replace(line, count=line.count * line.size, is_counted=True)]
    if line.size != line.count:
        line.row.doubt(f"this was read as {line.count} models, though it also says {line.size}.")
    return [line]


def sized_squad(line: UnitLine, entry: Entry) -> list[UnitLine]:
    """The line, and lines for the models that its size implies."""
    filler, size = entry.starts[-1], line.size or (len(entry.starts) + line.more if line.more else 0)
    leaders = [model for model in entry.starts if model is not filler][: max(0, size - 1)]
    models = [*((model, 1) for model in leaders), (filler, size - len(leaders))]
    return [line, *(implied(line, model, count, line.indent + 1) for model, count in models if count)]


def sized(shelf: Shelf, line: UnitLine, unit: Unit, has_lines_under: bool) -> list[UnitLine]:
    entry = unit.entry
    if entry.kind == "model":
        return sized_model(shelf, line, entry)
    if entry.kind == "squad" and entry.starts and not has_lines_under:
        if not line.size and line.is_counted_after and line.count > 1:
            size_from_count(shelf, line, unit)
        return sized_squad(line, entry)
    return [line]
