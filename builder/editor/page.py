"""What the editor shows. After an edit, a unit that looks the same is sent as a stub that the browser keeps."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from builder.common.roster_urls import pattern
from factions.catalogue import ROSTER
from rosters.engine.actions import name_of
from rosters.engine.fixes import Fix, Trials, fixes
from rosters.engine.intents import Choose
from rosters.engine.offers import Picker, pickers, shut_pickers
from rosters.engine.report import Finding, Meter, Path, Report, Unit
from rosters.engine.roster import Roster
from rosters.sheets.build import card_in_words
from rosters.sheets.model import Profile
from rosters.sheets.profiles import Describer, amount

PROBLEMS_WITH_FIXES = 12
FINDINGS_SHOWN = 100
LINKS = 8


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


@dataclass
class Panel:
    """One unit in the editor; in a squad, all the models that are alike."""

    id: str
    kept: bool = False
    is_open: bool = False
    profile: Profile | None = None
    hint: str = ""
    noun: str = ""  # What its buttons act on, where one unit's stand beside another's.
    rows: list[SlotRow] = field(default_factory=list)
    shut: dict[str, list[str]] = field(default_factory=dict)
    strays: list[Chip] = field(default_factory=list)
    problems: list[Finding] = field(default_factory=list)
    meters: list[Meter] = field(default_factory=list)
    panels: list["Panel"] = field(default_factory=list)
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


def slot_row(unit: Unit, picker: Picker) -> SlotRow:
    is_needed = picker.slots[0].required and not picker.slots[0].default
    held = [
        Chip(
            item.name, unit.cost_of(item), Choose(unit.id, drop=item.choice) if item.choice and not is_needed else None
        )
        for item in picker.held
    ]
    single = held[0] if held and picker.room == 1 else None
    fullness = f"{len(held)} of {picker.room}" if 1 < picker.room < 100 else ""
    return SlotRow(picker.id, picker.name, fullness, held, not picker.is_full, single)


def slot_rows(unit: Unit) -> list[SlotRow]:
    def offers_nothing(picker: Picker) -> bool:
        return not picker.room or all(slot.default and len(slot.stock) == 1 for slot in picker.slots)

    return [slot_row(unit, picker) for picker in pickers(unit) if not offers_nothing(picker)]


class Panels:
    def __init__(self, report: Report, before: Report | None, touched: str) -> None:
        self.report, self.before = report, before
        self.describer = Describer(report)
        self.problems = by_unit(report.problems)
        self.meters: dict[str, list[Meter]] = defaultdict(list)
        for meter in report.meters:
            self.meters[meter.unit].append(meter)
        path = report.paths.get(touched) or (before.paths.get(touched, ()) if before else ())
        self.opened = {unit.id for unit in path}
        self.changed = self.changed_units(before) if before else set(report.paths)

    def changed_units(self, before: Report) -> set[str]:
        report = self.report
        changed = {
            unit_id
            for unit_id, path in report.paths.items()
            if unit_id not in before.paths or before.unit(unit_id) is not path[-1] or path[-1].entry.shares
        }
        now, then = self.problems, by_unit(before.problems)
        changed |= {unit_id for unit_id in now.keys() | then.keys() if now.get(unit_id) != then.get(unit_id)}
        renumbered = {unit_id for unit_id, _ in report.numbers.items() ^ before.numbers.items()} & report.paths.keys()
        changed |= {unit_id for unit_id in renumbered if report.unit(unit_id).entry.kind != "model"}
        changed |= {meter.unit for meter in set(report.meters) ^ set(before.meters)}
        return {unit.id for unit_id in changed for unit in report.paths.get(unit_id, ())}

    def was_alike(self, squad: Unit, models: list[Unit]) -> bool:
        """Whether these very models shared a panel before."""
        before = self.before.paths.get(squad.id) if self.before else None
        return before is not None and models in before[-1].alike()

    def panel(self, path: Path, alike: list[Unit]) -> Panel:
        unit = path[-1]
        in_squad = len(path) > 1 and path[-2].entry.kind == "squad"
        if unit.id not in self.changed and (not in_squad or self.was_alike(path[-2], alike)):
            return Panel(unit.id, kept=True)
        profile = self.describer.profile(path, alike)
        groups = unit.alike() if unit.entry.kind == "squad" else [[inner] for inner in unit.units]
        return Panel(
            id=unit.id,
            is_open=unit.entry.kind == "group" or unit.id in self.opened,
            profile=profile,
            hint=unit.entry.text if unit.entry.kind != "model" else "",
            noun=unit.entry.name.split()[-1].lower() if unit.entry.kind != "model" else "",
            rows=slot_rows(unit),
            shut=shut_pickers(self.report, unit),
            strays=[Chip(name_of(self.report, c), 0, Choose(unit.id, drop=c)) for c in unit.strays()],
            problems=self.problems.get(unit.id, [])[:LINKS],
            meters=self.meters.get(unit.id, []),
            panels=[self.panel((*path, same[0]), same) for same in groups],
            size=len(unit.units),
            in_squad=in_squad,
            holds=len(unit.entry.holds) > (unit.entry.kind == "squad"),
            troubled=any(inner.id in self.problems for inner in unit.walk()),
        )


class Explained(NamedTuple):
    """A finding with the units to link to, and its fixes."""

    finding: Finding
    page: str
    links: list[tuple[str, str]]
    fixes: list[Fix]


def explained(report: Report, findings: Iterable[Finding], with_fixes: int) -> list[Explained]:
    # In a squad, the first of several like models has the panel for all of them.
    squads = (unit for unit in report.root.walk() if unit.entry.kind == "squad")
    shown_as = {model.id: same[0] for squad in squads for same in squad.alike() for model in same}
    result, trials = [], Trials(report)
    for number, finding in enumerate(islice(findings, FINDINGS_SHOWN)):
        units = [shown_as.get(u) or report.unit(u) for u in finding.units[:LINKS] if u != ROSTER]
        links = list(dict.fromkeys((unit.id, report.called(unit)) for unit in units))
        offered = fixes(report, finding, trials) if number < with_fixes else []
        result.append(Explained(finding, report.catalogue.cite(finding.page), links, offered))
    return result


def fields_of(roster: Roster) -> tuple[object, ...]:
    return roster.name, roster.player, roster.limit, roster.notes, roster.game, roster.faction


def editor_context(report: Report, before: Report | None = None, touched: str = "") -> dict[str, Any]:
    panels = Panels(report, before, touched)
    panels.changed.add(ROSTER)
    return {
        "report": report,
        "roster": report.roster,
        "game": report.catalogue.game,
        "faction": report.faction,
        "root": panels.panel((report.root,), []),
        "total": amount(report.root.price),
        "left": report.roster.limit - report.total,
        "problems": explained(report, report.problems, PROBLEMS_WITH_FIXES),
        "same_fields": before is not None and fields_of(before.roster) == fields_of(report.roster),
        "more_problems": max(0, len(report.problems) - FINDINGS_SHOWN),
        "gaps": [notice for notice in report.notices if notice.gap],
        "notices": explained(report, (notice for notice in report.notices if not notice.gap), 0),
        "typed": [(card.name, card_in_words(report, card)) for card in report.shelf.cards.values()],
        "weapon_columns": list(report.catalogue.game.weapon_stats),
        "rule_base": pattern("rules", 1).format(report.catalogue.id),
    }
