"""From text to cells, and from a cell to what it says."""

import csv
import io
import re
from typing import NamedTuple

from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.formats.tables.writing import unguarded

DELIMITERS = "\t;|,"
WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
NUMBER = re.compile(r"[x×]?\s?([0-9]{1,3}(?:[,.' \u00a0][0-9]{3})+|[0-9]+)(?:[.,]00?)?\s?[^\W\d]{0,12}×?", re.I)
MONTH = "(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
DATE = re.compile(
    rf"[0-9]{{1,2}}[-. /]+{MONTH}(?:[-. /]+[0-9]+)?|{MONTH}[-. /]+[0-9]+|[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}.*"
    r"|[0-9]{1,2}[-./][0-9]{1,2}[-./](?:19|20)[0-9]{2}",
    re.I,
)


class Record(NamedTuple):
    first: int  # The lines that it stands on, from 1. A quoted cell may hold several.
    last: int
    cells: list[str]

    @property
    def is_blank(self) -> bool:
        return not any(cell.strip("-–—: ") for cell in self.cells)


def likely_delimiter(text: str) -> str:
    """For rows with no headings. A writer's comma has a space behind it, and a spreadsheet's has none."""
    plain = re.sub(r'"[^"]*"', "_", text[:20_000])
    if "\t" in plain.strip():
        return "\t"
    return max(DELIMITERS, key=lambda one: (len(re.findall(rf"[{one}](?! )", plain)), one in plain))


def records_in(text: str, delimiter: str) -> list[Record]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    records: list[Record] = []
    try:
        for cells in reader:
            first = records[-1].last + 1 if records else 1
            records.append(Record(first, reader.line_num, [unguarded(cell).strip() for cell in cells]))
    except csv.Error as error:
        raise RosterError(f"Row {reader.line_num} cannot be read: {error}.") from None
    return records


def bare_number(cell: str) -> str:
    """The digits of a number as a spreadsheet may dress one: `3.0`, `1,200`, `x3`, or with its currency."""
    match = NUMBER.fullmatch(cell.translate(WIDE_DIGITS).lstrip("'+"))
    return re.sub(r"\D", "", match[1]) if match and not DATE.fullmatch(cell) else ""


def whole(cell: str, what: str) -> int | None:
    """None for an empty cell."""
    digits = bare_number(cell)
    if cell and not (digits and len(digits) < 8 and int(digits) <= bounds.POINTS):
        raise RosterError(f"{what} must be a whole number up to {bounds.POINTS:,}, not “{cell[:40]}”.")
    return int(digits) if cell else None
