"""Each kind of part, made from a profile's text and figures, and cut to a size that fits a card."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from factions.names import counted, in_currency
from rosters.sheets.layout import (
    AnyPart,
    AsidePart,
    Cell,
    HeadingPart,
    HealthPart,
    Named,
    NamesPart,
    TextPart,
)
from rosters.sheets.model import NO_VALUE, Figure, Group, Profile, Sheet, SheetLine

# Small enough that a part of the widest letters still fits on the smallest card.
TEXT_PER_PART = 380
BOXES_PER_PART = 60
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


def title_of(line: SheetLine) -> str:
    title = counted(line.count, line.name)
    return f"{title} [{line.cost}]" if line.cost else title


def with_stats(line: SheetLine) -> str:
    stats = [f"{s.label} {s.value}†" if s.cause else f"{s.label} {s.value}" for s in line.stats if s.value != NO_VALUE]
    details = ", ".join([*stats, *(keyword.name for keyword in line.keywords)])
    return f"{title_of(line)} ({details})" if details else title_of(line)


def cost_of(sheet: Sheet, unit: Profile, count: int) -> str:
    if not unit.cost:
        return ""
    cost = in_currency(unit.cost, sheet.currency)
    return f"{cost} each" if count > 1 else cost


def nickname_of(unit: Profile) -> str:
    return f" “{unit.nickname}”" if unit.nickname else ""


def name_of(unit: Profile) -> str:
    return unit.title + nickname_of(unit)


def names(label: str, lines: list[SheetLine], stats: bool = True) -> Iterator[AnyPart]:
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
    def plain(lines: list[SheetLine]) -> list[SheetLine]:
        return [replace(line, uses=0) for line in lines]

    gear = [Group(group.name, plain(group.lines)) for group in unit.gear]
    return replace(unit, weapons=plain(unit.weapons), forms=plain(unit.forms), gear=gear)


def roster_lines(units: list[Profile], label: str = "") -> Iterator[AnyPart]:
    """Every unit by name, those of a group after the group's."""
    loose = Counter(unit.name + nickname_of(unit) for unit in units if unit.kind != "group" for _ in unit.ids)
    yield from names(label, [SheetLine(name, count=count) for name, count in loose.items()])
    for group in (unit for unit in units if unit.kind == "group"):
        yield from roster_lines(group.units, f"{name_of(group)}:") if group.units else text("", name_of(group))
