"""Which stat cards a sheet makes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rosters.sheets.model import Line, Profile, Sheet
from rosters.sheets.parts import Cutter, Part, heading, name_of, names, text

Card = dict[str, Any]


def card(sheet: Sheet, unit: Profile, count: int, within: str, parts: list[Part]) -> Card:
    cost = f"{unit.cost} {sheet.currency}" + " each" * (count > 1) if unit.cost else ""
    subtitle = " · ".join(filter(None, [unit.name if unit.nickname else "", unit.role, within]))
    title = f"{count}x " * (count > 1) + (unit.nickname or (unit.name if count > 1 else unit.title))
    return {"title": title, "subtitle": subtitle, "cost": cost, "parts": parts}


def look(unit: Profile) -> str:
    """Equal for squads that would print alike."""
    return repr([replace(inner, ids=[""] * inner.count, number=0, units=[]) for inner in unit.walk()])


def unit_cards(sheet: Sheet, units: list[Profile], within: str, one_each: bool) -> Iterator[Card]:
    cutter = Cutter(sheet, reminders=True)
    copies = Counter(look(unit) for unit in units if unit.kind == "squad")
    for unit in units:
        if unit.kind == "group" or (unit.kind == "squad" and one_each):
            if unit.notes or unit.strays:
                yield card(sheet, unit, 1, within, cutter.unit(replace(unit, units=[])))
            yield from unit_cards(sheet, unit.units, name_of(unit), one_each)
        elif one_each:
            yield from [card(sheet, unit, 1, within, cutter.unit(replace(unit, ids=unit.ids[:1])))] * unit.count
        elif count := copies.pop(look(unit), 0) if unit.kind == "squad" else unit.count:
            yield card(sheet, unit, count, within, cutter.unit(unit))
        if unit.kind == "model":  # A roster file can put units anywhere, and none is left out.
            yield from unit_cards(sheet, unit.units, name_of(unit), one_each)


def cards_of(sheet: Sheet, summary: list[Part], qr: str, one_each: bool) -> list[Card]:
    """The roster's own card, and then its units'."""
    parts: list[Part] = [{"kind": "qr", "svg": qr}] if qr else []
    parts += [*text(sheet.player, "Player:")] if sheet.player else []
    parts += [*summary, heading("Roster")]
    parts += names("", [Line(name_of(u), count=u.count) for u in sheet.units])
    front = {"title": sheet.title, "subtitle": f"{sheet.game} · {sheet.faction}", "cost": sheet.spent, "parts": parts}
    return [front, *unit_cards(sheet, sheet.units, "", one_each)]
