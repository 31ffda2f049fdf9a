"""The rows of the editor. After an edit, a row that looks the same is sent as a stub that the browser keeps."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from factions import ranges
from factions.names import key
from factions.ranges import amount
from rosters.engine.actions import name_of
from rosters.engine.intents import Choose, ChooseForAll, Place
from rosters.engine.offers import Picker, pickers, shut_pickers
from rosters.engine.report import Finding, Meter, Path, Report, Unit
from rosters.engine.rows import Row, by_role, rows_in
from rosters.sheets.model import Profile
from rosters.sheets.profiles import Describer

FLAGS = 8
MOVES = 8


class Chip(NamedTuple):
    name: str
    cost: int
    drop: Choose | None  # None if the slot needs one.


class SlotRow(NamedTuple):
    id: str
    name: str
    fullness: str
    held: list[Chip]
    has_room: bool
    single: Chip | None  # What a slot for one choice holds.


class Role(NamedTuple):
    id: str
    name: str
    subtotal: str
    panels: list["Panel"]


@dataclass
class Panel:
    id: str
    kept: bool = False
    is_open: bool = False
    profile: Profile | None = None
    entry_id: str = ""  # If the book has it.
    total: str = ""  # Of all its models.
    hint: str = ""
    noun: str = ""  # What its buttons act on, where one unit's stand beside another's.
    slots: list[SlotRow] = field(default_factory=list)
    shut: dict[str, list[str]] = field(default_factory=dict)
    strays: list[Chip] = field(default_factory=list)
    problems: list[Finding] = field(default_factory=list)
    meters: list[Meter] = field(default_factory=list)
    roles: list[Role] = field(default_factory=list)
    moves: list[tuple[str, Place]] = field(default_factory=list)  # To the other groups that take it.
    size: int = 0
    in_squad: bool = False
    holds: bool = False
    troubled: bool = False


def by_unit(findings: tuple[Finding, ...]) -> dict[str, list[Finding]]:
    found = defaultdict(list)
    for finding in findings:
        # A rule about the whole roster is told once, not on every unit that it counts.
        if len(finding.units) == 1 or finding.choice:
            for unit in finding.units:
                found[unit].append(finding)
    return found


def is_for_all(path: Path, row: Row) -> bool:
    """Whether a change goes to the whole row unless the player says otherwise. In a squad it is usually for one."""
    return len(row) > 1 and path[-2].entry.kind != "squad"


def slot_row(unit: Unit, picker: Picker, choose: type[Choose]) -> SlotRow:
    is_needed = picker.slots[0].required and not picker.slots[0].default
    drops = [choose(unit.id, drop=item.choice) if item.choice and not is_needed else None for item in picker.held]
    held = [
        Chip(item.name + item.entry.mark, unit.cost_of(item), drop)
        for item, drop in zip(picker.held, drops, strict=True)
    ]
    single = held[0] if held and picker.room == 1 else None
    fullness = f"{len(held)} of {picker.room}" if 1 < picker.room < 100 else ""
    return SlotRow(picker.id, picker.name, fullness, held, not picker.is_full, single)


def slot_rows(unit: Unit, choose: type[Choose]) -> list[SlotRow]:
    def offers_nothing(picker: Picker) -> bool:
        return not picker.room or all(len(slot.stock) <= bool(slot.default) for slot in picker.slots)

    return [slot_row(unit, picker, choose) for picker in pickers(unit) if not offers_nothing(picker)]


def groups_of(report: Report) -> list[tuple[Unit, str]]:
    return [(unit, report.called(unit)) for unit in report.root.units if unit.entry.kind == "group"]


def changed_units(report: Report, before: Report) -> set[str]:
    if report.catalogue is not before.catalogue:
        return set(report.paths)
    if [(unit.id, name) for unit, name in groups_of(report)] != [(unit.id, name) for unit, name in groups_of(before)]:
        return set(report.paths)  # Each row has buttons that name them.
    changed = {
        unit_id
        for unit_id, path in report.paths.items()
        if unit_id not in before.paths or before.unit(unit_id) is not path[-1] or path[-1].entry.shares
    }
    now, then = by_unit(report.problems), by_unit(before.problems)
    changed |= {unit_id for unit_id in now.keys() | then.keys() if now.get(unit_id) != then.get(unit_id)}
    renumbered = {unit_id for unit_id, _ in report.numbers.items() ^ before.numbers.items()} & report.paths.keys()
    changed |= {unit_id for unit_id in renumbered if report.unit(unit_id).entry.kind != "model"}
    changed |= {meter.unit for meter in set(report.meters) ^ set(before.meters)}
    return {unit.id for unit_id in changed for unit in report.paths.get(unit_id, ())}


class Panels:
    def __init__(self, report: Report, before: Report | None, touched: str) -> None:
        self.report, self.before = report, before
        self.describer = Describer(report)
        self.problems = by_unit(report.problems)
        self.groups = groups_of(report)
        self.meters: dict[str, list[Meter]] = defaultdict(list)
        for meter in report.meters:
            self.meters[meter.unit].append(meter)
        path = report.paths.get(touched) or (before.paths.get(touched, ()) if before else ())
        self.opened = {unit.id for unit in path}
        self.changed = changed_units(report, before) if before else set(report.paths)

    def roles(self, path: Path, is_fresh: bool) -> list[Role]:
        """`is_fresh` says that the page has none of these rows to keep."""
        holder, was = path[-1], self.before.paths.get(path[-1].id) if self.before and not is_fresh else None
        sizes = {row[0].id: len(row) for row in rows_in(was[-1])} if was else {}
        roles = []
        for name, rows in by_role(holder).items():
            panels = [
                Panel(row[0].id, kept=True)
                if row[0].id not in self.changed and sizes.get(row[0].id) == len(row)
                else self.panel((*path, row[0]), row, is_fresh=row[0].id not in sizes)
                for row in rows
            ]
            subtotal = amount(ranges.total(unit.price for row in rows for unit in row))
            roles.append(Role(f"{holder.id}-{key(name)}", name, subtotal, panels))
        return roles

    def moves(self, path: Path) -> list[tuple[str, Place]]:
        unit = path[-1]
        homes = [(group, name) for group, name in self.groups if unit.entry.id in group.entry.holds]
        return [(name, Place(unit.id, group.id)) for group, name in homes if group not in path][:MOVES]

    def panel(self, path: Path, row: Row, is_fresh: bool = False) -> Panel:
        unit, kind = path[-1], path[-1].entry.kind
        choose = ChooseForAll if is_for_all(path, row) else Choose
        profile = self.describer.profile(path, row)
        profile.units = [self.describer.in_brief(same) for same in rows_in(unit)] if kind == "squad" else []
        return Panel(
            id=unit.id,
            is_open=kind == "group" or any(model.id in self.opened for model in row),
            profile=profile,
            entry_id=unit.entry.id if self.report.catalogue.is_from_the_book(unit.entry) else "",
            total=amount(ranges.multiply(unit.price, len(row))) if unit.known else "?",
            hint=unit.entry.text if kind != "model" else "",
            noun=unit.entry.name.strip().rpartition(" ")[2].lower() if kind != "model" else "",
            slots=slot_rows(unit, choose),
            shut=shut_pickers(self.report, unit),
            strays=[Chip(name_of(self.report, choice), 0, choose(unit.id, drop=choice)) for choice in unit.strays()],
            problems=self.problems.get(unit.id, [])[:FLAGS],
            meters=self.meters.get(unit.id, []),
            roles=self.roles(path, is_fresh) if unit.units else [],
            moves=self.moves(path),
            size=len(unit.units),
            in_squad=len(path) > 1 and path[-2].entry.kind == "squad",
            holds=len(unit.entry.holds) > (kind == "squad"),
            troubled=any(inner.id in self.problems for inner in unit.walk()),
        )
