"""Which stat cards a sheet makes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from factions.names import counted
from rosters.sheets.layout import AnyPart, PrintedCard, QrPart
from rosters.sheets.model import Line, Profile, Sheet
from rosters.sheets.parts import PartWriter, cost_of, heading, name_of, names, text

Card = dict[str, Any]  # Release 1's name for PrintedCard.


def card(sheet: Sheet, unit: Profile, count: int, within: str, parts: list[AnyPart]) -> PrintedCard:
    subtitle = " · ".join(filter(None, [unit.name if unit.nickname else "", unit.role, within]))
    name = unit.nickname or (unit.name if count > 1 else unit.title)  # Several squads have no one number.
    return PrintedCard(title=counted(count, name), subtitle=subtitle, cost=cost_of(sheet, unit, count), parts=parts)


def look(unit: Profile) -> str:
    """Equal for squads that would print alike."""
    return repr([replace(inner, ids=[""] * inner.count, number=0, units=[]) for inner in unit.walk()])


class Planned(NamedTuple):
    """A card before it is cut into parts, which is the slow step."""

    unit: Profile
    copies: int
    within: str
    shown: Profile  # As much of the unit as goes on this card.


def plan_per_kind(units: list[Profile], within: str) -> Iterator[Planned]:
    """Like models share a card, and so do like squads."""
    copies = Counter(look(unit) for unit in units if unit.kind == "squad")
    for unit in units:
        if unit.kind == "squad":
            if count := copies.pop(look(unit), 0):
                yield Planned(unit, count, within, unit)
            continue
        if unit.kind == "model":
            yield Planned(unit, unit.count, within, unit)
        elif unit.notes or unit.strays:
            yield Planned(unit, 1, within, replace(unit, units=[]))
        yield from plan_per_kind(unit.units, name_of(unit))  # A roster file can put units even inside a model.


def plan_per_model(units: list[Profile], within: str) -> Iterator[Planned]:
    for unit in units:
        if unit.kind == "model":
            yield from (Planned(unit, 1, within, replace(unit, ids=[one])) for one in unit.ids)
        elif unit.notes or unit.strays:
            yield Planned(unit, 1, within, replace(unit, units=[]))
        yield from plan_per_model(unit.units, name_of(unit))


def plan(units: list[Profile], within: str, one_each: bool) -> Iterator[Planned]:
    return plan_per_model(units, within) if one_each else plan_per_kind(units, within)


def unit_cards(sheet: Sheet, units: list[Profile], within: str, one_each: bool) -> Iterator[PrintedCard]:
    writer = PartWriter(sheet, reminders=True)
    for planned in plan(units, within, one_each):
        yield card(sheet, planned.unit, planned.copies, planned.within, writer.unit(planned.shown))


def count_cards(sheet: Sheet, one_each: bool) -> int:
    return 1 + sum(1 for _ in plan(sheet.units, "", one_each))


def each_card(sheet: Sheet, summary: list[AnyPart], qr: str, one_each: bool) -> Iterator[PrintedCard]:
    """The roster's own card, and then its units'."""
    parts: list[AnyPart] = [QrPart(kind="qr", svg=qr)] if qr else []
    parts += [*text(sheet.player, "Player:")] if sheet.player else []
    parts += [*summary, heading("Roster")]
    parts += names("", [Line(name_of(u), count=u.count) for u in sheet.units])
    yield PrintedCard(title=sheet.title, subtitle=f"{sheet.game} · {sheet.faction}", cost=sheet.spent, parts=parts)
    yield from unit_cards(sheet, sheet.units, "", one_each)


def cards_of(sheet: Sheet, summary: list[AnyPart], qr: str, one_each: bool) -> list[PrintedCard]:
    return list(each_card(sheet, summary, qr, one_each))
