"""Which stat cards a sheet makes."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from factions.catalogue import ROSTER
from factions.names import counted
from rosters.sheets.layout import AnyPart, PrintedCard, QrPart
from rosters.sheets.model import Group, Profile, Sheet, SheetLine
from rosters.sheets.parts import PartWriter
from rosters.sheets.small_parts import cost_of, name_of, roster_lines, text


def card(sheet: Sheet, unit: Profile, count: int, within: str, parts: list[AnyPart]) -> PrintedCard:
    subtitle = " · ".join(filter(None, [unit.name if unit.nickname else "", unit.role, within, sheet.ruleset]))
    name = unit.nickname or (unit.name if count > 1 else unit.title)  # Several squads have no one number.
    photo = next((inner.photo for inner in unit.walk() if inner.photo), "")
    title, cost = counted(count, name), cost_of(sheet, unit, count)
    return PrintedCard(id=unit.ids[0], title=title, subtitle=subtitle, cost=cost, photo=photo, parts=parts)


def look(unit: Profile) -> str:
    """Equal for squads that would print alike."""
    return repr([replace(inner, ids=[""] * inner.count, number=0, numbers=[], units=[]) for inner in unit.walk()])


class Planned(NamedTuple):
    """A card before it is cut into parts, which is the slow step."""

    unit: Profile
    copies: int
    within: str
    shown: Profile  # As much of the unit as goes on this card.

    @property
    def id(self) -> str:
        return self.shown.ids[0]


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
            counted_off = range(1, unit.count + 1) if unit.count > 1 else [0]  # An older frozen sheet has no numbers.
            for number, one in zip(unit.numbers or counted_off, unit.ids, strict=True):
                model = replace(unit, ids=[one], number=number)
                yield Planned(model, 1, within, model)
        elif unit.kind == "squad":
            models = Group("Models", [SheetLine(name_of(model), count=model.count) for model in unit.units])
            yield Planned(unit, 1, within, replace(unit, units=[], gear=[models, *unit.gear]))
        elif unit.notes or unit.strays:
            yield Planned(unit, 1, within, replace(unit, units=[]))
        yield from plan_per_model(unit.units, name_of(unit))


def plan(units: list[Profile], within: str, one_each: bool) -> Iterator[Planned]:
    return plan_per_model(units, within) if one_each else plan_per_kind(units, within)


def planned_cards(sheet: Sheet, one_each: bool, only: Collection[str] = ()) -> list[Planned]:
    everything = plan([*sheet.units, *sheet.arrivals], "", one_each)
    return [planned for planned in everything if not only or planned.id in only]


def written(sheet: Sheet, cards: Iterable[Planned]) -> Iterator[PrintedCard]:
    writer = PartWriter(sheet, reminders=True)
    for unit, copies, within, shown in cards:
        yield card(sheet, unit, copies, within, writer.unit(shown, copies if unit.kind == "squad" else 1))


def count_cards(sheet: Sheet, one_each: bool, only: Collection[str] = ()) -> int:
    return (not only or ROSTER in only) + len(planned_cards(sheet, one_each, only))


def each_card(
    sheet: Sheet, summary: list[AnyPart], qr: str, one_each: bool, only: Collection[str] = ()
) -> Iterator[PrintedCard]:
    """The roster's own card, and then its units'."""
    parts: list[AnyPart] = [QrPart(kind="qr", svg=qr)] if qr else []
    parts += text(sheet.player, "Player:") if sheet.player else ()
    parts += [*roster_lines(sheet.units, "Roster:"), *summary]
    subtitle = f"{sheet.game} · {sheet.faction}"
    if not only or ROSTER in only:
        yield PrintedCard(id=ROSTER, title=sheet.title, subtitle=subtitle, cost=sheet.spent, photo="", parts=parts)
    yield from written(sheet, planned_cards(sheet, one_each, only))


def cards_of(sheet: Sheet, summary: list[AnyPart], qr: str, one_each: bool) -> list[PrintedCard]:
    return list(each_card(sheet, summary, qr, one_each))
