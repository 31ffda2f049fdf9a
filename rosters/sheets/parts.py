"""Cuts a sheet into small parts for typst/parts.typ to draw. A card may break between any two."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from factions.names import counted
from rosters.sheets.layout import (
    AnyPart,
    AsidePart,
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
SPARE_HEALTH = 6
ITEMS_PER_PART = 8


def text(body: str, head: str = "", boxes: int = 0, tick: bool = False) -> Iterator[AnyPart]:
    pieces = [piece for row in body.split("\n") for piece in textwrap.wrap(row, TEXT_PER_PART, break_on_hyphens=False)]
    first, *rest = pieces or [""]
    yield TextPart(kind="text", head=head, body=first, boxes=boxes, tick=tick)
    yield from (TextPart(kind="text", head="", body=piece, boxes=0, tick=False) for piece in rest)


def small_print(body: str) -> Iterator[AnyPart]:
    return (AsidePart(kind="aside", body=piece) for piece in textwrap.wrap(body, TEXT_PER_PART))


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


def nickname_of(unit: Profile) -> str:
    return f" “{unit.nickname}”" if unit.nickname else ""


def name_of(unit: Profile) -> str:
    return unit.title + nickname_of(unit)


def names(label: str, lines: list[Line], stats: bool = True) -> Iterator[AnyPart]:
    for start in range(0, len(lines), ITEMS_PER_PART):
        some = lines[start : start + ITEMS_PER_PART]
        items = [Named(with_stats(line) if stats else title_of(line), line.uses) for line in some]
        more = start + ITEMS_PER_PART < len(lines)
        yield NamesPart(kind="names", head="" if start else label, items=items, more=more)


def box_rows(head: str, each: int, count: int) -> Iterator[AnyPart]:
    """So many boxes for each of so many."""
    rows = [min(BOXES_PER_PART, each - start) for _ in range(count) for start in range(0, each, BOXES_PER_PART)]
    step = max(1, BOXES_PER_PART // max(rows, default=1))
    for start in range(0, len(rows), step):
        yield HealthPart(kind="health", head=head, rows=rows[start : start + step])


def health(unit: Profile, copies: int = 1) -> Iterator[AnyPart]:
    """`copies` are the like squads that share its card."""
    if unit.health == 1:
        return box_rows("", unit.count, copies)
    if unit.has_blanks and not unit.health:
        return box_rows("Health (cross out the spare)", SPARE_HEALTH, unit.count * copies)
    return box_rows("", unit.health, unit.count * copies)


def one_use(unit: Profile, bearers: int) -> Iterator[AnyPart]:
    """Boxes for each bearer, where several share a profile."""
    for line in unit.lines if bearers > 1 else ():
        yield from box_rows(line.name, *((bearers, 1) if line.uses == 1 else (line.uses, bearers)))


def without_boxes(unit: Profile) -> Profile:
    def plain(lines: list[Line]) -> list[Line]:
        return [replace(line, uses=0) for line in lines]

    gear = [Group(group.name, plain(group.lines)) for group in unit.gear]
    return replace(unit, weapons=plain(unit.weapons), forms=plain(unit.forms), gear=gear)


def roster_lines(units: list[Profile], label: str = "") -> Iterator[AnyPart]:
    """Every unit by name, those of a group after the group's."""
    loose = Counter(unit.name + nickname_of(unit) for unit in units if unit.kind != "group" for _ in unit.ids)
    yield from names(label, [Line(name, count=count) for name, count in loose.items()])
    for group in (unit for unit in units if unit.kind == "group"):
        yield from roster_lines(group.units, f"{name_of(group)}:") if group.units else text("", name_of(group))


class PartWriter:
    """With `reminders`, a rule's text stands beside its name, as cards need; a sheet lists the texts at its end."""

    def __init__(self, sheet: Sheet, reminders: bool) -> None:
        self.sheet = sheet
        self.reminders = reminders
        self.said: set[tuple[str, str]] = set()  # The rules that this unit's parts have told.

    def rule(self, line: Line) -> str:
        """Its text, unless this unit's parts have told it."""
        rule = self.sheet.rules.get(line.rule) if self.reminders else None
        return rule.text if rule and (rule.name, rule.text) not in self.said else ""

    def tell(self, line: Line) -> str:
        words = self.rule(line)
        if words:
            self.said.add((self.sheet.rules[line.rule].name, words))
        return words

    def body(self, unit: Profile, copies: int = 1) -> Iterator[AnyPart]:
        """What belongs to one profile alone, even on its squad's card."""
        if unit.stats:
            yield StatsPart(kind="stats", cells=cells(unit.stats))
        elif unit.blank:
            yield StatsPart(kind="stats", cells=blank_cells(self.sheet.stat_columns))
        yield from health(unit, copies)
        yield from one_use(unit, unit.count * copies)
        asides = [f"{figure.label} {figure.value}" for figure in unit.figures]
        asides += [f"† {unit.changes}"] if unit.changes else []
        yield from small_print(" · ".join(asides)) if asides else ()
        if unit.strays:
            yield from text(", ".join(unit.strays), "Not allowed:")

    def forms(self, lines: list[Line]) -> Iterator[AnyPart]:
        for form in lines:
            yield from text(self.tell(form), title_of(form), form.uses)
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
            yield from text(self.tell(line)) if self.rule(line) else ()

    def gear(self, groups: list[Group]) -> Iterator[AnyPart]:
        for group in groups:
            told = [line for line in group.lines if self.rule(line)]
            yield from names(f"{group.name}:", [line for line in group.lines if not self.rule(line)])
            for line in told:
                yield from text(self.tell(line), with_stats(line), line.uses)

    def closing(self, unit: Profile) -> Iterator[AnyPart]:
        for pick in unit.picks:
            yield heading(f"{pick.name}: " + ("choose one" if pick.single else "tick what you take"))
            for option in pick.options:
                inner = [line for line in option.lines if line.name != option.name]
                own = next((line for line in option.lines if line.name == option.name), Line(option.name))
                yield from text(self.tell(own), with_stats(own), own.uses, tick=True)
                yield from self.gear([Group("Knows", inner)])
        yield from text(unit.text) if unit.text else ()
        yield from text(unit.notes, "Notes:") if unit.notes else ()

    def glossary(self, lines: Iterable[Line]) -> Iterator[AnyPart]:
        for line in lines:
            if words := self.tell(line):
                yield from text(words, self.sheet.rules[line.rule].name)

    def blank_weapons(self, unit: Profile) -> Iterator[AnyPart]:
        blank = WeaponPart(kind="weapon", name="", boxes=0, cells=blank_cells(self.sheet.weapon_columns), note="")
        if (unit.blank or unit.has_blanks) and not unit.weapons:
            yield from [blank] * BLANK_WEAPONS

    def members(self, models: list[Profile], copies: int) -> Iterator[AnyPart]:
        """A squad's models, with what all of them carry said once."""
        carried = [{with_stats(line): line for line in model.lines} for model in models]
        common = [line for name, line in carried[0].items() if not line.uses and all(name in own for own in carried)]
        common = common if len(models) > 1 else []
        yield from names("Every model has:", common, stats=False)
        for above, model in zip([None, *models], models, strict=False):
            boxes = model.count * model.health
            boxes = boxes * copies if 1 in (boxes, copies) and boxes * copies <= BOXES_IN_A_HEADING else 0
            as_above = bool(model.stats) and above is not None and above.stats == model.stats
            aside = " · ".join(filter(None, [model.cost, "stats as above" if as_above else ""]))
            yield heading(counted(model.count, name_of(model)), aside, boxes)
            shown = replace(model, health=0 if boxes else model.health, stats=[] if as_above else model.stats)
            yield from self.body(replace(shown, has_blanks=False) if boxes else shown, copies)
            own = without_boxes(model) if model.count * copies > 1 else model
            yield from names("", [line for line in own.weapons + own.forms if line not in common], stats=False)
            yield from names("", [line for group in own.gear for line in group.lines if line not in common])
            yield from self.closing(model)

    def unit(self, unit: Profile, copies: int = 1) -> list[AnyPart]:
        """A model; or a squad, whose models share one table of weapons and one set of reminders."""
        self.said.clear()
        models = unit.units if unit.kind == "squad" else []
        parts = [*self.body(unit, copies), *self.blank_weapons(unit), *(self.members(models, copies) if models else ())]
        unit = without_boxes(unit) if unit.count * copies > 1 else unit
        theirs = [replace(line, count=1, cost=0, uses=0) for model in models for line in model.weapons]
        weapons = list({repr(line): line for line in (*unit.weapons, *theirs)}.values())
        forms = {form.name: replace(form, cost=0, uses=0) for model in models for form in model.forms}
        if len(models) > 1 and weapons:
            parts.append(heading(f"Weapons in {name_of(unit) if copies == 1 else unit.name}"))
        parts += [*self.weapons(weapons), *self.forms([*unit.forms, *forms.values()]), *self.gear(unit.gear)]
        carried = [line for model in models for group in model.gear for line in group.lines]
        pickable = [line for pick in unit.picks for option in pick.options for line in option.lines]
        cited = [*weapons, *forms.values(), *carried, *unit.lines, *pickable]
        parts += self.glossary([*carried, *(keyword for line in cited for keyword in line.keywords)])
        return [*parts, *self.closing(unit)]

    def summary(self, frozen_on: datetime | None) -> list[AnyPart]:
        sheet = self.sheet
        self.said.clear()
        parts = list(text(" · ".join(f"{figure.label} {figure.value}" for figure in sheet.figures + sheet.meters)))
        if frozen_on:
            parts += text(f"Frozen on {frozen_on:%Y-%m-%d at %H:%M} UTC.")
        parts += text(sheet.verdict, "Verdict:")
        for problem in sheet.problems:
            parts += text(problem.message, "Problem:")
        for notice in sheet.notices:
            parts += text(notice.message) if notice.matters else ()
        parts += small_print(" ".join(sheet.unchecked)) if sheet.unchecked else ()
        for card in sheet.typed:
            parts += text(card, "Typed by the player:")
        parts += self.gear(sheet.own)
        return [*parts, *(text(sheet.notes, "Notes:") if sheet.notes else ())]


class Cutter(PartWriter):
    """Release 1's name."""
