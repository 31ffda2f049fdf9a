"""A row is a unit as the editor lists it: like models of one holder together, and anything else alone."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rosters.engine import bounds, edits
from rosters.engine.report import Report, Unit, UnitGone
from rosters.engine.roster import Roster, RosterError, Selection

Row = list[Unit]


def rows_by_id(holder: Unit) -> dict[str, Row]:
    if not holder.rows:
        found: dict[object, Row] = {}
        for unit in holder.units:
            is_model = unit.entry.kind == "model" and not unit.units
            found.setdefault(unit.selection.likeness() if is_model else unit.id, []).append(unit)
        holder.rows = {unit.id: row for row in found.values() for unit in row}
    return holder.rows


def rows_in(holder: Unit) -> list[Row]:
    return [row for unit_id, row in rows_by_id(holder).items() if row[0].id == unit_id]


def by_role(holder: Unit) -> dict[str, list[Row]]:
    """The rows under the name of their list, in the order of the faction's lists. A squad's are in one run."""
    if holder.entry.kind != "group":
        return {"": rows_in(holder)} if holder.units else {}
    roles: dict[str, list[Row]] = {hold.entry.group: [] for hold in holder.entry.holds.values()}
    for row in rows_in(holder):
        roles.setdefault(row[0].entry.group or "Not known", []).append(row)
    return {role: rows for role, rows in roles.items() if rows}


def holder_of(report: Report, unit: Unit) -> Unit:
    if unit is report.root:
        raise RosterError("That can only be done to a unit.")
    return report.paths[unit.id][-2]


def row_of(report: Report, unit: Unit) -> Row:
    return [unit] if unit is report.root else rows_by_id(holder_of(report, unit))[unit.id]


def alike_in(roster: Roster, unit_id: str) -> list[Selection]:
    for holder in roster.root.walk():
        if unit := next((unit for unit in holder.units if unit.id == unit_id), None):
            return [other for other in holder.units if other.likeness() == unit.likeness()]
    return []


def row_as_seen(report: Report, seen: Roster | None, unit_id: str) -> Row:
    """What is left of the row that the player saw, with any model that has been named since at its front."""
    shown = alike_in(seen, unit_id) if seen else []
    if len(shown) < 2 or any(one.units or is_no_model(report, one) for one in shown):
        unit = report.unit(unit_id)
        return [unit] if shown else row_of(report, unit)
    left = [report.unit(one.id) for one in shown if one.id in report.paths]
    if not left:
        raise UnitGone
    left.sort(key=lambda unit: (not is_set_apart(unit, shown[0]), unit.selection.likeness() == shown[0].likeness()))
    holder = holder_of(report, left[-1])
    return [unit for unit in left if holder_of(report, unit) is holder]


def is_no_model(report: Report, selection: Selection) -> bool:
    entry = report.shelf.unit(selection.entry)
    return entry is not None and entry.kind != "model"


def is_set_apart(unit: Unit, was: Selection) -> bool:
    now = unit.selection
    return (now.nickname, now.notes, now.photo) != (was.nickname, was.notes, was.photo)


def holding(roster: Roster, holder_id: str, units: Iterable[Selection]) -> Roster:
    return edits.rewritten(roster, holder_id, lambda holder: (replace(holder, units=tuple(units)),))


def changed(report: Report, row: Row, change: Callable[[Selection], Selection]) -> Roster:
    if len(row) == 1:
        return edits.rewritten(report.roster, row[0].id, lambda unit: (change(unit),))
    holder, members = holder_of(report, row[0]), set(row)
    return holding(
        report.roster, holder.id, (change(u.selection) if u in members else u.selection for u in holder.units)
    )


def without(report: Report, units: Row) -> Roster:
    holder, gone = holder_of(report, units[0]), set(units)
    if holder.entry.kind == "squad" and len(gone) == len(holder.units):
        raise RosterError(f"{holder.label} must keep one model. Remove the whole unit instead.")
    return holding(report.roster, holder.id, (unit.selection for unit in holder.units if unit not in gone))


def with_more(report: Report, holder: Unit, like: Selection, count: int) -> Roster:
    bounds.check_size(count)
    return holding(report.roster, holder.id, (*holder.selection.units, *(like.copy() for _ in range(count))))


def placed(report: Report, row: Row, holder: Unit, before: Unit | None) -> Roster:
    """Moves a row to stand before a unit of a holder, or at its end."""
    moving = set(row)
    if before in moving or moving & set(report.paths[holder.id]):
        return report.roster
    units = [unit.selection for unit in holder.units if unit not in moving]
    at = units.index(before.selection) if before else len(units)

    def with_row(now: Selection) -> tuple[Selection, ...]:
        return (replace(now, units=(*now.units[:at], *(unit.selection for unit in row), *now.units[at:])),)

    source = holder_of(report, row[0])
    left = holding(report.roster, holder.id, units) if source is holder else without(report, row)
    return edits.rewritten(left, holder.id, with_row)


def beside(report: Report, row: Row, target: Unit, after: bool) -> Roster:
    """Moves a row to stand just before or after another."""
    holder, first = holder_of(report, target), row_of(report, target)[0]
    later = (unit for unit in holder.units[holder.units.index(first) + 1 :] if unit not in row)
    return report.roster if first in row else placed(report, row, holder, next(later, None) if after else first)


def nudged(report: Report, row: Row, down: bool) -> Roster:
    """Moves a row past its neighbour in its role."""
    now = row_of(report, row[-1])
    rows = next(rows for rows in by_role(holder_of(report, row[0])).values() if now in rows)
    others = [other for other in rows if other is now or other[0] not in row]
    rows, at = others, others.index(now) + (1 if down else -1)
    return beside(report, row, rows[at][0], down) if 0 <= at < len(rows) else report.roster
