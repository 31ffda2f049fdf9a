"""Describes a report's units for the sheet, and collects the rules that they use."""

from collections.abc import Iterable
from dataclasses import replace

from factions.catalogue import Entry, Grant
from factions.names import tallied
from factions.ranges import ANY, amount
from rosters.engine.actions import name_of
from rosters.engine.evaluate import is_swamped, reevaluate
from rosters.engine.kit import Item
from rosters.engine.measures import Place
from rosters.engine.offers import for_sale, offer, pickers
from rosters.engine.report import Path, Report, Unit
from rosters.engine.stats import Stat
from rosters.sheets.model import NO_VALUE, Figure, Group, Pick, Profile, Rule, SheetLine

CROWD = 40


def figure(name: str, stat: Stat | None) -> Figure:
    if stat is None or not stat.value:
        return Figure(name, NO_VALUE)
    return Figure(name, stat.value, ", ".join(stat.causes) if stat.value != stat.printed else "")


class Describer:
    def __init__(self, report: Report, with_picks: bool = False) -> None:
        self.report = report
        self.game = report.catalogue.game
        self.with_picks = with_picks
        self.rules: dict[str, Rule] = {}

    def rule(self, entry: Entry) -> str:
        if not entry.text:
            return ""
        if entry.id not in self.rules:
            self.rules[entry.id] = Rule(entry.name, entry.text, self.report.catalogue.cite(entry.page))
        return entry.id

    def keyword(self, grant: Grant) -> SheetLine:
        return SheetLine(grant.name + grant.entry.mark, self.rule(grant.entry))

    def is_weapon(self, entry: Entry) -> bool:
        return not self.game.weapon_stats.keys().isdisjoint(entry.stats)

    def is_form(self, entry: Entry) -> bool:
        return not self.game.stats.keys().isdisjoint(entry.stats)

    def line(self, item: Item, cost: int = 0) -> SheetLine:
        entry = item.entry
        columns: Iterable[str] = item.stats
        if item.stats:
            columns = (
                self.game.weapon_stats if self.is_weapon(entry) else self.game.stats if self.is_form(entry) else columns
            )
        stats = [figure(self.game.heading(name), item.stats.get(name)) for name in columns]
        keywords = [self.keyword(keyword) for keyword in entry.keywords]
        return SheetLine(item.name + entry.mark, self.rule(entry), 1, cost, entry.uses, stats, keywords)

    def lines(self, unit: Unit, items: Iterable[Item]) -> list[tuple[Item, SheetLine]]:
        """One line for each distinct item, with a count."""
        found: dict[tuple[Entry, str], tuple[Item, SheetLine]] = {}
        for item in items:
            if known := found.get((item.entry, item.argument)):
                known[1].count += 1
                known[1].cost += unit.cost_of(item)
                known[1].uses += item.entry.uses
            else:
                found[item.entry, item.argument] = item, self.line(item, unit.cost_of(item))
        return list(found.values())

    def equip(self, profile: Profile, unit: Unit) -> None:
        groups: dict[str, list[SheetLine]] = {}
        slots = {slot: i for i, slot in enumerate(unit.entry.slots)}
        # A required slot holds the main weapon, which comes before the sidearm that the profile grants.
        first = [item for item in unit.kit.items if item.slot and item.slot.required and slots.get(item.slot) == 0]
        for item, line in self.lines(unit, first + [item for item in unit.kit.items if item not in first]):
            if item.is_spread:
                groups.setdefault("Options", []).append(SheetLine(line.name, line.rule, cost=line.cost))
            elif self.is_weapon(item.entry):
                profile.weapons.append(line)
            elif self.is_form(item.entry):
                profile.forms.append(line)
            else:
                groups.setdefault(item.entry.group, []).append(line)
        for entry in dict.fromkeys(g.entry for i in unit.kit.items for g in i.entry.summons if g.entry.text):
            groups.setdefault("Brings in play", []).append(SheetLine(entry.name, self.rule(entry)))
        if unit.entry.shares:
            source, what = unit.entry.shares
            for other in [model for model in self.report.root.models() if source.matches(model.kit.tags)][:1]:
                shared = [self.line(item) for item in other.kit.items if what.matches(item.tags)]
                groups |= {f"Shared from {other.entry.name}": shared} if shared else {}
        profile.gear = [Group(name, lines) for name, lines in groups.items()]

    def summary(self, unit: Unit) -> str:
        names = [i.name for i in unit.kit.items if i.choice or (not i.source and self.is_weapon(i.entry))]
        if unit.entry.kind == "squad":
            names += [item.name for model in unit.units for item in model.kit.items if item.choice]
        return ", ".join(tallied(names))

    def among(self, unit: Unit) -> Report:
        """In a huge roster a pick is tried on its unit alone, or the work would grow with the square of its size."""
        path = self.report.paths[unit.id]
        if len(path) == 1 or len(self.report.root.units) <= CROWD:
            return self.report
        return reevaluate(self.report, replace(self.report.roster, units=(path[1].selection,)))

    def picks(self, unit: Unit) -> list[Pick]:
        """What the unit could still pick before the battle without breaking a rule."""
        picks = []
        had = {item.entry for item in unit.kit.items}
        for picker in pickers(unit):
            if not picker.slots[0].later or picker.is_full or unit.entry.unknown_tags or is_swamped(self.report):
                continue
            options, report = [], self.among(unit)
            for entry in for_sale(unit, picker):
                tried = offer(report, unit, picker, entry)
                if tried.after and not tried.warnings:
                    items = tried.after.at(self.report.paths[unit.id]).kit.items
                    new = [item for item in items if item.entry not in had]
                    new = new or [item for item in items if item.entry is entry][:1]
                    lines = [self.line(item) for item in new if item.entry.text or not item.entry.grants]
                    options.append(Group(entry.name, lines))
            left = picker.room - len(picker.held)
            name = f"{picker.name} (up to {left})" if left > 1 and picker.room < ANY else picker.name
            picks += [Pick(name, left == 1, options)] if options else []
        return picks

    def figures(self, path: Path) -> list[Figure]:
        place = Place(self.report.faction, self.report.roster.limit, path)
        return [
            Figure(value.label, amount(place.value(name)))
            for name, value in self.report.faction.values.items()
            if value.show and value.show.matches(path[-1].kit.tags)
        ]

    def profile(self, path: Path, alike: Iterable[Unit] = ()) -> Profile:
        """The unit alone, without those inside it."""
        unit, game = path[-1], self.game
        entry, kit = unit.entry, unit.kit
        health = Place(self.report.faction, self.report.roster.limit, path).value("health") if unit.known else 0
        has_stats = not game.stats.keys().isdisjoint(kit.stats)
        profile = Profile(
            ids=[other.id for other in alike] or [unit.id],
            kind=entry.kind,
            name=entry.name + entry.mark,
            nickname=unit.selection.nickname,
            role=self.report.catalogue.role(entry, kit.tags),
            cost=amount(unit.price) if unit.known else "?",
            number=self.report.numbers.get(unit.id, 0) if entry.kind != "model" else 0,
            summary=self.summary(unit),
            blank=bool(game.cards) and entry.kind == "model" and not has_stats,
            text=entry.text if entry.kind == "model" else "",  # A squad's text is about building it.
            notes=unit.selection.notes,
            health=min(health, 99) if entry.kind == "model" and isinstance(health, int) else 0,
            stats=[figure(game.heading(name), kit.stats.get(name)) for name in game.stats] if has_stats else [],
            figures=self.figures(path) if unit.known else [],
            picks=self.picks(unit) if self.with_picks else [],
            strays=[name_of(self.report, choice) for choice in unit.strays()],
            photo=unit.selection.photo,
            has_blanks=bool(game.cards) and entry.kind == "model",
        )
        profile.figures += [figure(name, stat) for name, stat in kit.stats.items() if name not in game.stats]
        self.equip(profile, unit)
        return profile

    def in_brief(self, alike: list[Unit]) -> Profile:
        """Just the name, stats and main gear of like models."""
        unit, game = alike[0], self.game
        stats = [figure(game.heading(name), unit.kit.stats.get(name)) for name in game.stats]
        ids, nickname = [model.id for model in alike], unit.selection.nickname
        name = unit.entry.name + unit.entry.mark
        return Profile(ids, unit.entry.kind, name, nickname, summary=self.summary(unit), stats=stats)

    def profiles(self, holder: Path) -> list[Profile]:
        """The units inside a holder. Like models share one profile; each squad keeps its own."""
        found = []
        for alike in holder[-1].alike():
            for same in [alike] if alike[0].entry.kind == "model" else [[unit] for unit in alike]:
                path = (*holder, same[0])
                profile = self.profile(path, same)
                profile.units = self.profiles(path)
                if profile.kind == "model":
                    profile.numbers = [self.report.numbers.get(unit.id, 0) for unit in same]
                found.append(profile)
        return found
