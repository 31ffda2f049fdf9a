"""Tables as spreadsheets save and paste them."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from factions.names import did_you_mean, key, listing
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.formats import other_files
from rosters.formats.pasted.tables import bare_number
from rosters.formats.reading import as_text

FORMULA = ("=", "+", "-", "@")


def as_cell(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(FORMULA) else text


def write_table(rows: Iterable[Iterable[object]]) -> bytes:
    output = io.StringIO()
    csv.writer(output).writerows([as_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return output.getvalue().encode("utf-8-sig")  # The mark makes Excel read it as UTF-8.


def tidy(cell: str) -> str:
    cell = " ".join(cell.split())
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA) else cell


def whole(cell: str, what: str) -> int | None:
    """None for an empty cell."""
    digits = bare_number(cell)
    if cell and not (digits and len(digits) < 8 and int(digits) <= bounds.POINTS):
        raise RosterError(f"{what} must be a whole number up to {bounds.POINTS:,}, not “{cell[:40]}”.")
    return int(digits) if cell else None


def rows_in(source: bytes | str) -> list[tuple[int, list[str]]]:
    if isinstance(source, bytes):
        if source.startswith(b"PK"):
            raise RosterError("This is a workbook. Save it as CSV, or copy its rows and paste them.")
        other_files.refuse_by_signature(source)
    text = re.sub(r"\Asep=.", "", as_text(source).rstrip("\x1a"))
    first_lines = "".join(text.splitlines()[:10])
    delimiter = "\t" if "\t" in first_lines.strip() else max(",;|", key=first_lines.count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(number, [tidy(cell) for cell in cells]) for number, cells in enumerate(reader, 1)]
    except csv.Error as error:
        raise RosterError(f"Row {reader.line_num} cannot be read: {error}.") from None
    return [(number, cells) for number, cells in rows if any(cell.strip("-: ") for cell in cells)]


def read_table(
    source: bytes | str, columns: Sequence[str], aliases: Mapping[str, str], most: int
) -> list[tuple[int, dict[str, str]]]:
    """Each row with its number. A row of headings, which has Name in it, orders the columns; else `columns` does."""
    rows, known = rows_in(source), {key(word): column for word, column in aliases.items()}
    known |= {key(column): column for column in columns}
    at = next((at for at, (_, cells) in enumerate(rows[:5]) if "Name" in (known.get(key(c)) for c in cells)), None)
    order: Sequence[str] = columns
    if at is not None:
        headings, rows = rows[at][1], rows[at + 1 :]
        for heading in (heading for heading in headings if heading and key(heading) not in known):
            hint = did_you_mean(heading, columns) or f" The columns are {listing(columns)}."
            raise RosterError(f"There is no column “{heading[:40]}”.{hint}")
        order = [known.get(key(heading), "") for heading in headings]
        if twice := [column for column in order if column and order.count(column) > 1]:
            raise RosterError(f"Two columns are headed {twice[0]}.")
        rows = [(number, cells) for number, cells in rows if cells != headings]
    bounds.check_count(len(rows), "rows", most)
    table = []
    for number, cells in rows:
        if any(cell for column, cell in zip([*order, *[""] * len(cells)], cells, strict=False) if not column):
            where = "no heading" if at is not None else f"no column; without headings they are {listing(columns)}"
            raise RosterError(f"Row {number} has a cell with {where}.")
        table.append((number, dict.fromkeys(columns, "") | dict(zip(order, cells, strict=False))))
    return table
