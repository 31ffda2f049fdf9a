"""Writes a unit or a summary as parts for typst/parts.typ to draw. A card may break between any two."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime

from factions.names import counted
from rosters.sheets.layout import (
    AnyPart,
    StatsPart,
    WeaponPart,
)
from rosters.sheets.model import Group, Profile, Sheet, SheetLine
from rosters.sheets.small_parts import (
    TEXT_PER_PART,
    blank_cells,
    cells,
    heading,
    health,
    name_of,
    names,
    one_use,
    small_print,
    text,
    title_of,
    with_stats,
    without_boxes,
)

BOXES_IN_A_HEADING = 8
BLANK_WEAPONS = 3


class PartWriter:
    """With `reminders`, a rule's text stands beside its name, as cards need; a sheet lists the texts at its end."""

    def __init__(self, sheet: Sheet, reminders: bool) -> None:
        self.sheet = sheet
        self.reminders = reminders
        self.said: set[tuple[str, str]] = set()  # The rules that this unit's parts have told.

    def rule(self, line: SheetLine) -> str:
        """Its text, unless this unit's parts have told it."""
        rule = self.sheet.rules.get(line.rule) if self.reminders else None
        return rule.text if rule and (rule.name, rule.text) not in self.said else ""

    def tell(self, line: SheetLine) -> str:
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

    def forms(self, lines: list[SheetLine]) -> Iterator[AnyPart]:
        for form in lines:
            yield from text(self.tell(form), title_of(form), form.uses)
            yield StatsPart(kind="stats", cells=cells(form.stats))
            yield from names("", form.keywords)

    def weapons(self, lines: list[SheetLine]) -> Iterator[AnyPart]:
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
                own = next((line for line in option.lines if line.name == option.name), SheetLine(option.name))
                yield from text(self.tell(own), with_stats(own), own.uses, tick=True)
                yield from self.gear([Group("Knows", inner)])
        yield from text(unit.text) if unit.text else ()
        yield from text(unit.notes, "Notes:") if unit.notes else ()

    def glossary(self, lines: Iterable[SheetLine]) -> Iterator[AnyPart]:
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
        first_with: dict[str, Profile] = {}
        for model in models:
            boxes = model.count * model.health
            boxes = boxes * copies if 1 in (boxes, copies) and boxes * copies <= BOXES_IN_A_HEADING else 0
            like = first_with.setdefault(repr(model.stats), model)
            has_own_stats = like is model or not model.stats
            yield heading(counted(model.count, name_of(model)), model.cost, boxes)
            # It names the model, which may be on the card or in the column before.
            yield from () if has_own_stats else small_print(f"Same stats as: {name_of(like)}")
            shown = replace(model, health=0 if boxes else model.health, stats=model.stats if has_own_stats else [])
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
        parts += text(f"{sheet.verdict} under “{sheet.ruleset}”" if sheet.ruleset else sheet.verdict, "Verdict:")
        for problem in sheet.problems:
            parts += text(problem.message, "Problem:")
        for notice in sheet.notices:
            parts += text(notice.message) if notice.matters else ()
        parts += small_print(" ".join(sheet.unchecked)) if sheet.unchecked else ()
        for card in sheet.typed:
            parts += text(card, "Typed by the player:")
        parts += self.gear(sheet.own)
        parts += self.glossary(keyword for group in sheet.own for line in group.lines for keyword in line.keywords)
        return [*parts, *(text(sheet.notes, "Notes:") if sheet.notes else ())]
