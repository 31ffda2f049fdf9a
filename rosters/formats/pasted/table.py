"""Rewrites the rows of a spreadsheet as lines of a list."""

import re
from collections.abc import Sequence

from factions.catalogue import Catalogue
from factions.names import words
from rosters.formats.pasted import english
from rosters.formats.pasted.rows import Row, undress, without_markup
from rosters.formats.syntax import quote
from rosters.formats.tables.cells import Record, bare_number, likely_delimiter, records_in
from rosters.formats.tables.reader import IGNORED, Column, Layout, Table, find_headings, read_table

UNIT, COUNT, SIZE, NICKNAME, GEAR, COST = "Unit", "Count", "Size of unit", "Nickname", "Gear", "Cost"
FIGURES = english.TOTAL | english.LIMIT
# A space after a comma is how people write, not how a spreadsheet saves.
SAVED_ROW = re.compile(r'(?:^|[^\d\s])[,;]\S|\d[,;][^\d\s]|[,;]{2}$|"[,;]$|\S\t|^".*"[,;\t]')


def list_columns(games: Sequence[Catalogue]) -> list[Column]:
    specs, units = [game.game for game in games], [unit for game in games for unit in game.units.things]
    holders = {*(word for game in specs for word in game.words.squads), *(game.unit_word for game in specs)}
    holders |= {words(unit.name)[-1] for unit in units if unit.kind == "group" and words(unit.name)}
    kinds = ("model", "soldier", "profile", "fighter", *sorted(holders))
    names = (*kinds, *(f"{kind} {word}" for kind in kinds for word in ("name", "type")))
    slots = sorted({slot.name for unit in units for slot in unit.slots})
    prices = sorted({*english.COST, "total", "each", *(word for game in specs for word in game.currency_words)})
    return [
        Column(COUNT, ("qty", "quantity", "number", "amount", "copies", "num", "how many"), is_loose=True),
        Column(UNIT, names, is_key=True, repeats=True),
        Column(
            GEAR, (*sorted(english.GEAR_LABELS), *slots, "choices", "primary", "secondary"), is_loose=True, repeats=True
        ),
        Column(COST, tuple(prices), is_loose=True, repeats=True),
        Column(NICKNAME, ("name", "callsign"), is_key=True),
        Column(SIZE, ("size", "strength", "number of models", "#", "no"), is_loose=True),
    ]


def line_of(table: Table, row: Row, record: Record, above: list[str]) -> str:
    """`above` is what the rows above had in their outer columns of units, which a row repeats or leaves out."""
    named = table.cells_of(record, UNIT if UNIT in table.taken else NICKNAME)
    sizes = [*filter(None, map(bare_number, named)), *map(bare_number, table.cells_of(record, SIZE))]
    *holders, unit = [" ".join(cell.split()) for cell in named if not bare_number(cell) and cell.strip("-–— ")] or [""]
    count, gear = table.cell_of(record, COUNT), [cell for cell in table.cells_of(record, GEAR) if cell.strip("-–— ")]
    labels = [set(words(cell)) for cell in record.cells]
    is_figure = any(
        one & FIGURES and one <= FIGURES | english.LIST_WORDS | {"points", "grand", "cost"} for one in labels
    )
    if not unit or is_figure:
        return " ".join(sorted(filter(None, record.cells), key=lambda cell: bool(bare_number(cell))))
    costs = list(map(bare_number, table.cells_of(record, COST)))
    if bare_number(count) == "0" or (
        COUNT in table.taken and not count and len(costs) > 1 and costs[-1] == "0" != costs[0]
    ):
        row.became = "None taken"
        return ""
    if count and not bare_number(count):
        row.doubt(f"“{count[:40]}” is no count, so this was read as one.")
    unused = [cell for cell in table.cells_of(record, IGNORED) if cell.isdecimal() and cell not in ("0", "1")]
    if unused and not {COUNT, SIZE} & set(table.taken):
        row.doubt(f"no column is taken for the count, so this was read as one, and {unused[0][:12]} was left out.")
    text = f"{bare_number(count)}x {unit}" if bare_number(count) else unit
    is_index = (
        table.heading and SIZE in table.taken and words(table.heading.cells[table.taken.index(SIZE)]) in ([], ["no"])
    )
    text = f"{sizes[0]} {text}" if is_index and sizes and not count else text
    text += "".join(f" ({size} models)" for size in sizes[:1] if size and not is_index)
    text += (
        f" {quote(table.cell_of(record, NICKNAME))}" if UNIT in table.taken and table.cell_of(record, NICKNAME) else ""
    )
    text += "".join(f" = {cost}" for cost in costs[-1:] if cost)
    opened = [name for at, name in enumerate(holders) if holders[: at + 1] != above[: at + 1]]
    above[:] = holders or above
    return ", ".join([*opened, text]) + (": " + re.sub(r"\s*[\r\n]+\s*", ", ", ", ".join(gear)) if gear else "")


def is_saved(line: str) -> bool:
    """Whether a line is a row of cells. The own form's colon, outside any cell, says that it is not."""
    plain = re.sub(r'"[^"]*"', '""', line.rstrip(",;\t "))
    if re.search(r":\s*\S", plain) and not re.search(r":[,;]", plain):
        return line.rstrip().endswith((",", ";")) and "," not in plain and ";" not in plain
    return bool(SAVED_ROW.search(line.strip())) and line.count('"') % 2 == 0


def read_rows(rows: list[Row], columns: list[Column], chosen: Sequence[str]) -> Layout | None:
    """Under headings, each cell is what its column says. Elsewhere the cells of a row speak for themselves."""
    text, table, done = "\n".join(row.raw for row in rows), None, set[Row]()
    if find_headings(text, columns, least=2)[0]:
        table, above = read_table(text, columns, chosen), list[str]()
        assert table.heading
        heading = rows[table.heading.first - 1]
        heading.text, heading.became = "", "Column headings"
        done.add(heading)
        if table.layout.ignored:
            heading.notice(" ".join(table.layout.ignored[:10]))
        for record in table.records:
            row, *more = rows[record.first - 1 : record.last]
            is_whole = len(record.cells) >= len(table.taken) or (len(record.cells) > 1 and is_saved(row.raw))
            if is_whole and not row.struck:
                undress(row, line_of(table, row, record, above))
                row.is_comment, row.other_cells = False, " | ".join(table.cells_of(record, IGNORED))
                for later in more:
                    later.text, later.became = "", f"Part of line {row.number}"
                done.update([row, *more])
    for row in rows:
        line = row.text if row.bullet else without_markup(row.raw)
        is_cells = is_saved(line) or (table and re.fullmatch('"[^"]*"', line))
        if is_cells and row not in done and not (row.is_comment or row.struck or row.speaker):
            cells = [cell for cell in records_in(line, likely_delimiter(line))[0].cells if cell]
            undress(row, line[: len(line) - len(line.lstrip())] + " | ".join(cells))
    return table.layout if table else None
