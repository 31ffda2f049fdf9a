"""The cells of an .xlsx or .ods file."""

import io
import re
from collections.abc import Iterator
from datetime import date
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.formats.zips import is_zip, unzip

UNPACKED_BYTES = 10_000_000
MOST_CELLS = 200_000
SIGN = re.compile(rb"xl/workbook\.xml|mimetypeapplication/vnd\.oasis\.opendocument\.spreadsheet")
DAMAGED = "This workbook cannot be opened: it is damaged or locked. Copy its rows and paste them."

Cells = list[list[str]]


def is_workbook(source: bytes | str) -> bool:
    return isinstance(source, bytes) and is_zip(source) and SIGN.search(source) is not None


def local(name: str) -> str:
    return re.split("[}:]", name)[-1]


def attribute(element: Element, name: str) -> str:
    return next((value for full, value in element.items() if local(full) == name), "")


def place_of(element: Element, before: tuple[int, int]) -> tuple[int, int]:
    """The row and column at which a row or a cell ends. An .xlsx states them, and an .ods counts repeats."""
    row, column = before
    letters, digits = re.findall("^([A-Z]*)(.*)", attribute(element, "r").upper())[0]
    if local(element.tag) in ("row", "table-row"):
        return int(digits or row + max(1, int(attribute(element, "number-rows-repeated") or 1))), 0
    stated = sum((ord(letter) - 64) * 26**at for at, letter in enumerate(letters[::-1][:9]))
    return int(digits or row), stated or column + max(1, int(attribute(element, "number-columns-repeated") or 1))


def reach(part: bytes) -> Iterator[int]:
    """How many cells each sheet spans, up to its last filled row and column."""
    place, rows, columns = (0, 0), 0, 0
    for event, element in ElementTree.iterparse(io.BytesIO(part), ("start", "end"), forbid_dtd=True):
        tag = local(element.tag)
        is_cell = tag in ("c", "table-cell", "covered-table-cell")
        if event == "start" and (is_cell or tag in ("row", "table-row")):
            place = place_of(element, place)
        elif event == "end" and is_cell and (len(element) or attribute(element, "value-type")):
            rows, columns = max(rows, place[0]), max(columns, place[1])
        elif event == "end" and tag in ("table", "sheetData"):
            yield rows * columns
            place, rows, columns = (0, 0), 0, 0
    yield rows * columns


def check_size(data: bytes) -> None:
    """The library lays a sheet out in full, so one far cell in a small file would take all of the memory."""
    files = unzip(data, 1000, UNPACKED_BYTES)
    parts = (part for _, part in files if re.search(rb"<(\w+:)?(sheetData|table)\b", part))
    size = sum(cells for part in parts for cells in reach(part))
    bounds.check_count(size, MOST_CELLS, "A workbook can have at most {most} cells.")
    if any(file.filename.lower().endswith("workbook.bin") for file, _ in files):
        raise RosterError(DAMAGED)


def text_of(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    return value.isoformat() if isinstance(value, date) else str(value)


def sheets_in(data: bytes) -> dict[str, Cells]:
    """Those that show and hold something, by name."""
    bounds.check_count(len(data), bounds.LIST_BYTES, "A workbook can have at most {most} bytes.")
    try:
        check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        values = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except RosterError:
        raise
    except (CalamineError, ParseError, DefusedXmlException, ValueError, LookupError, OSError):
        raise RosterError(DAMAGED) from None
    length = sum(len(value) for rows in values.values() for row in rows for value in row if isinstance(value, str))
    bounds.check_count(length, bounds.LIST_BYTES, "A workbook can have at most {most} characters.")
    return {name: [list(map(text_of, row)) for row in rows] for name, rows in values.items() if rows}
