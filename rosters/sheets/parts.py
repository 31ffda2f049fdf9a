"""Cuts a sheet into small parts for typst/parts.typ to draw. A card may break between any two."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from factions.names import counted
from rosters.sheets.layout import (
    AnyPart,
    Cell,
    HeadingPart,
    HealthPart,
    Named,
    NamesPart,
    StatsPart,
    TextPart,
    WeaponPart,
)
from rosters.sheets.model import NO_VALUE, Figure, Group, Line, Profile, Sheet

Part = dict[str, Any]  # Release 1's name for AnyPart.

# Small enough that a part of the widest letters still fits on the smallest card.
TEXT_PER_PART = 380
BOXES_PER_PART = 60
BOXES_IN_A_HEADING = 8
BLANK_WEAPONS = 3
ITEMS_PER_PART = 8


def text(body: str, head: str = "", boxes: int = 0, tick: bool = False) -> Iterator[AnyPart]:
    pieces = [piece for row in body.split("\n") for piece in textwrap.wrap(row, TEXT_PER_PART, break_on_hyphens=False)]
    first, *rest = pieces or [""]
    yield TextPart(kind="text", head=head, body=first, boxes=boxes, tick=tick)
    yield from (TextPart(kind="text", head="", body=piece, boxes=0, tick=False) for piece in rest)


def heading(title: str, aside: str = "", boxes: int = 0) -> AnyPart:
    return HeadingPart(kind="heading", title=title, aside=aside, boxes=boxes)


def cells(stats: list[Figure]) -> list[Cell]:
    return [Cell(stat.label, stat.value, bool(stat.cause)) for stat in stats]


def blank_cells(columns: list[str]) -> list[Cell]:
    return [Cell(name, "", False) for name in columns]


def title_of(line: Line) -> str:
    title = counted(line.count, line.name)
    return f"{title} [{line.cost}]" if line.cost else title


def with_stats(line: Line) -> str:
    stats = [f"{s.label} {s.value}†" if s.cause else f"{s.label} {s.value}" for s in line.stats if s.value != NO_VALUE]
    details = ", ".join([*stats, *(keyword.name for keyword in line.keywords)])
    return f"{title_of(line)} ({details})" if details else title_of(line)


def cost_of(sheet: Sheet, unit: Profile, count: int) -> str:
    if not unit.cost:
        return ""
    return f"{unit.cost} {sheet.currency} each" if count > 1 else f"{unit.cost} {sheet.currency}"


def name_of(unit: Profile) -> str:
    return unit.title + (f" “{unit.nickname}”" if unit.nickname else "")


def names(label: str, lines: list[Line], stats: bool = True) -> Iterator[AnyPart]:
    for start in range(0, len(lines), ITEMS_PER_PART):
        some = lines[start : start + ITEMS_PER_PART]
        items = [Named(with_stats(line) if stats else title_of(line), line.uses) for line in some]
        more = start + ITEMS_PER_PART < len(lines)
        yield NamesPart(kind="names", head="" if start else label, items=items, more=more)


def health(unit: Profile) -> Iterator[AnyPart]:
    rows = [unit.health] * unit.count if unit.health > 1 else [unit.count] * unit.health
    rows = [min(BOXES_PER_PART, row - start) for row in rows for start in range(0, row, BOXES_PER_PART)]
    step = max(1, BOXES_PER_PART // max(rows, default=1))
    for start in range(0, len(rows), step):
        yield HealthPart(kind="health", rows=rows[start : start + step])


class PartWriter:
    """With `reminders`, a rule's text stands beside its name, as cards need; a sheet lists the texts at its end."""

    def __init__(self, sheet: Sheet, reminders: bool) -> None:
        self.sheet = sheet
        self.reminders = reminders

    def rule(self, line: Line) -> str:
        rule = self.sheet.rules.get(line.rule) if self.reminders else None
        return rule.text if rule else ""

    def body(self, unit: Profile) -> Iterator[AnyPart]:
        """What belongs to one profile alone, even on its squad's card."""
        if unit.stats:
            yield StatsPart(kind="stats", cells=cells(unit.stats))
        elif unit.blank:
            yield StatsPart(kind="stats", cells=blank_cells(self.sheet.stat_columns))
        yield from health(unit)
        if unit.figures:
            yield from text(" · ".join(f"{figure.label} {figure.value}" for figure in unit.figures))
        if unit.changes:
            yield from text(f"† {unit.changes}")
        if unit.strays:
            yield from text(", ".join(unit.strays), "Not allowed:")

    def forms(self, lines: list[Line]) -> Iterator[AnyPart]:
        for form in lines:
            yield from text(self.rule(form), title_of(form), form.uses)
            yield StatsPart(kind="stats", cells=cells(form.stats))
            yield from names("", form.keywords)

    def weapons(self, lines: list[Line]) -> Iterator[AnyPart]:
        for line in lines:
            keywords = ", ".join(keyword.name for keyword in line.keywords)
            pieces = textwrap.wrap(keywords, TEXT_PER_PART) or [""]
            yield WeaponPart(
                kind="weapon", name=title_of(line), boxes=line.uses, cells=cells(line.stats), note=pieces[0]
            )
            yield from text("\n".join(pieces[1:])) if pieces[1:] else ()
            yield from text(self.rule(line)) if self.rule(line) else ()

    def gear(self, groups: list[Group]) -> Iterator[AnyPart]:
        for group in groups:
            told = [line for line in group.lines if self.rule(line)]
            yield from names(f"{group.name}:", [line for line in group.lines if not self.rule(line)])
            for line in told:
                yield from text(self.rule(line), with_stats(line), line.uses)

    def closing(self, unit: Profile) -> Iterator[AnyPart]:
        for pick in unit.picks:
            yield heading(f"{pick.name}: " + ("choose one" if pick.single else "tick what you take"))
            for option in pick.options:
                inner = [line for line in option.lines if line.name != option.name]
                own = next((line for line in option.lines if line.name == option.name), Line(option.name))
                yield from text(self.rule(own), with_stats(own), own.uses, tick=True)
                yield from self.gear([Group("Knows", inner)])
        yield from text(unit.text) if unit.text else ()
        yield from text(unit.notes, "Notes:") if unit.notes else ()

    def glossary(self, lines: Iterable[Line]) -> Iterator[AnyPart]:
        for line in {line.rule: line for line in lines if self.rule(line)}.values():
            yield from text(self.rule(line), self.sheet.rules[line.rule].name)

    def unit(self, unit: Profile) -> list[AnyPart]:
        """A model; or a squad, whose models share one table of weapons and one set of reminders."""
        models = unit.units if unit.kind == "squad" else []
        parts = list(self.body(unit))
        weapons = list(unit.weapons)
        if unit.blank and self.reminders and not weapons:
            blank = WeaponPart(kind="weapon", name="", boxes=0, cells=blank_cells(self.sheet.weapon_columns), note="")
            parts += [blank] * BLANK_WEAPONS
        for above, model in zip([None, *models], models, strict=False):
            boxes = model.count * model.health if model.count * model.health <= BOXES_IN_A_HEADING else 0
            parts.append(heading(counted(model.count, name_of(model)), model.cost, boxes))
            as_above = bool(model.stats) and above is not None and above.stats == model.stats
            parts += self.body(
                replace(model, health=0 if boxes else model.health, stats=[] if as_above else model.stats)
            )
            parts += text(f"Stats as the {above.name} before.") if above and as_above else ()
            parts += names("", model.weapons + model.forms, stats=False)
            parts += names("", [line for group in model.gear for line in group.lines])
            parts += self.closing(model)
            weapons += (Line(w.name, w.rule, stats=w.stats, keywords=w.keywords) for w in model.weapons)
        parts += self.weapons(list({repr(line): line for line in weapons}.values()))
        forms = {form.name: replace(form, cost=0, uses=0) for model in models for form in model.forms}
        parts += self.forms([*unit.forms, *forms.values()])
        parts += self.gear(unit.gear)
        own = {line.rule for group in unit.gear for line in group.lines}
        carried = [line for model in models for group in model.gear for line in group.lines]
        cited = [
            *weapons,
            *unit.forms,
            *forms.values(),
            *carried,
            *(line for group in unit.gear for line in group.lines),
        ]
        cited += (line for pick in unit.picks for option in pick.options for line in option.lines)
        parts += self.glossary([*(c for c in carried if c.rule not in own), *(k for c in cited for k in c.keywords)])
        return [*parts, *self.closing(unit)]

    def summary(self, frozen_on: datetime | None) -> list[AnyPart]:
        sheet = self.sheet
        parts = list(text(" · ".join(f"{figure.label} {figure.value}" for figure in sheet.figures + sheet.meters)))
        if frozen_on:
            parts += text(f"Frozen on {frozen_on:%Y-%m-%d at %H:%M} UTC.")
        parts += text("", f"Verdict: {sheet.verdict}")
        for problem in sheet.problems:
            parts += text(problem.message, "Problem:")
        for notice in sheet.notices:
            parts += text(notice.message) if notice.matters else ()
        parts += text(" ".join(sheet.unchecked)) if sheet.unchecked else ()
        for card in sheet.typed:
            parts += text(card, "Typed by the player:")
        parts += self.gear(sheet.own)
        return [*parts, *(text(sheet.notes, "Notes:") if sheet.notes else ())]


class Cutter(PartWriter):
    """Release 1's name."""
