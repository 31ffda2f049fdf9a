"""The one reader for tables. It finds columns by their headings, in any order, unless the player has chosen them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from factions.names import did_you_mean, listing, loose_key, words
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.formats import other_files
from rosters.formats.decoding import as_text
from rosters.formats.tables.cells import DATE, DELIMITERS, Record, bare_number, likely_delimiter, records_in
from rosters.formats.tables.workbooks import is_workbook, sheets_in
from rosters.formats.tables.writing import write_pasted

IGNORED = ""
LINES_ABOVE = 300  # Titles, notes and a list's cards may stand above the headings.
LONGEST_HEADINGS = 2000
MOST_COLUMNS = 100


class Column(NamedTuple):
    """Something that a column can be taken for. One with no name lists headings that would be mistaken for another."""

    name: str
    headings: tuple[str, ...] = ()  # Beside its name.
    is_key: bool = False  # A row of headings has at least one such column.
    is_loose: bool = False  # A heading need only hold one of its headings, as a form's question does.
    is_value: bool = False  # It never holds a date.
    repeats: bool = False


class Taken(NamedTuple):
    """What the player is shown of one column, to change it."""

    heading: str
    sample: str
    column: str
    is_known: bool  # A form's time stamp is ignored without a word.


class Layout(NamedTuple):
    taken: list[Taken]
    offered: list[str]

    @property
    def ignored(self) -> list[str]:
        """A sentence for each column that holds something and is not used."""
        unused = (one.heading for one in self.taken if one.sample and one.column == IGNORED and not one.is_known)
        free = [name for name in self.offered if name not in {one.column for one in self.taken}]
        return [f"The column “{heading}” is not used.{did_you_mean(heading, free)}" for heading in unused]


class TableError(RosterError):
    """A refusal that another choice of columns may mend."""

    def __init__(self, message: str, layout: Layout) -> None:
        super().__init__(message)
        self.layout = layout


def by_heading(columns: tuple[Column, ...]) -> dict[str, Column]:
    """Each under its very letters, and under what a singular and a plural share. Of two, the first wins."""
    named = [(name, column) for column in reversed(columns) for name in (column.name, *column.headings) if name]
    return {loose_key(name): column for name, column in named} | {name.casefold(): column for name, column in named}


def exact_column(heading: str, columns: Sequence[Column]) -> Column | None:
    known = by_heading(tuple(columns))
    return known.get(heading.casefold()) or known.get(loose_key(heading[:100]))


def column_for(heading: str, columns: Sequence[Column]) -> Column | None:
    """An exact heading, or else the longest that it holds."""
    said, known = words(heading[:200]), by_heading(tuple(columns))
    parts = (" ".join(said[at : at + length]) for length in (3, 2, 1) for at in range(len(said) - length + 1))
    inside = (column for part in parts if (column := known.get(loose_key(part))) and column.is_loose)
    return exact_column(heading, columns) or next(inside, None)


def headings_known(cells: list[str], columns: Sequence[Column]) -> int:
    """0 unless this is a row of headings. Loose matches alone are too weak, as a row of names can hold them too."""
    if len(cells) > MOST_COLUMNS or any(map(bare_number, cells)) or not any(exact_column(c, columns) for c in cells):
        return 0
    found = [column for cell in cells if (column := column_for(cell, columns))]
    return len(found) if any(column.is_key for column in found) else 0


def heading_row(line: str, columns: Sequence[Column]) -> tuple[int, str]:
    """How many headings a line has, by the delimiter that finds the most."""
    if len(line) > LONGEST_HEADINGS or not line.strip():
        return 0, ""
    delimiters = [one for one in DELIMITERS if one in line] or [""]
    counts = [(headings_known(records_in(line, one or "\t")[0].cells, columns), one) for one in delimiters]
    return max(counts, key=lambda pair: pair[0])


def lines_of(text: str) -> list[str]:
    return re.split(r"\r\n|[\r\n]", text)


def find_headings(text: str, columns: Sequence[Column], least: int = 1) -> tuple[int, str]:
    """The number of the line of headings, or 0, and its delimiter."""
    rows = [(*heading_row(line, columns), number) for number, line in enumerate(lines_of(text)[:LINES_ABOVE], 1)]
    known, delimiter, number = max(rows, key=lambda row: min(row[0], 2))
    return (number, delimiter) if known >= least else (0, "")


def table_text(source: bytes | str, columns: Sequence[Column]) -> str:
    """A file as the text that pasting it would give. Of a workbook it is the one sheet that has the headings."""
    if isinstance(source, bytes) and is_workbook(source):
        sheets = {name: write_pasted(cells) for name, cells in sheets_in(source).items()}
        wanted = [name for name, text in sheets.items() if find_headings(text, columns)[0]] or list(sheets)
        if len(wanted) > 1:
            names = listing(f"“{name}”" for name in wanted[:5])
            raise RosterError(
                f"This workbook has rows on the sheets {names}. Copy the rows that you mean, and paste them."
            )
        return sheets[wanted[0]] if wanted else ""
    if isinstance(source, bytes):
        other_files.refuse_by_signature(source)
        other_files.refuse_a_zip(source)
    return re.sub(r"\Asep=.", "", as_text(source).rstrip("\x1a"))


@dataclass
class Table:
    columns: Sequence[Column]
    heading: Record | None
    records: list[Record]  # Those under the headings that hold something.
    taken: list[str]  # The name of the column that each one is taken for.

    @property
    def layout(self) -> Layout:
        headings = self.heading.cells if self.heading else []
        shown = []
        for at, column in enumerate(self.taken):
            sample = next((cell for record in self.records for cell in record.cells[at : at + 1] if cell), "")
            heading = "".join(headings[at : at + 1])[:80] or f"Column {at + 1}"
            known = column_for(heading, self.columns)
            shown.append(Taken(heading, " ".join(sample.split())[:40], column, bool(known and known.name == IGNORED)))
        return Layout(shown, [column.name for column in self.columns if column.name])

    def cells_of(self, record: Record, name: str) -> list[str]:
        return [cell for column, cell in zip(self.taken, record.cells, strict=False) if column == name and cell]

    def cell_of(self, record: Record, name: str) -> str:
        return " ".join(" ".join(self.cells_of(record, name)).split())

    def refusal(self, message: str) -> TableError:
        return TableError(message, self.layout)

    def rows(self, most: int) -> Iterator[tuple[int, dict[str, str]]]:
        """Each with its number, and a cell for every column."""
        bounds.check_count(len(self.records), most, "A table can have at most {most} rows.")
        if self.records and not any(column.is_key and column.name in self.taken for column in self.columns):
            raise self.refusal(f"No column is taken for {next(one.name for one in self.columns if one.is_key)}.")
        for column in self.columns:
            if column.name and not column.repeats and self.taken.count(column.name) > 1:
                raise self.refusal(f"Two columns are taken for {column.name}.")
        for record in self.records:
            row = {column.name: self.cell_of(record, column.name) for column in self.columns if column.name}
            for name in (
                column.name for column in self.columns if column.is_value and DATE.fullmatch(row[column.name])
            ):
                raise self.refusal(
                    f"Row {record.first}: a spreadsheet has turned {name} into the date “{row[name]}”. "
                    "Format that column as text, and type the value again."
                )
            yield record.first, row


def table_of(
    heading: Record | None, records: list[Record], columns: Sequence[Column], chosen: Sequence[str] = ()
) -> Table:
    """With no headings, the columns are taken in their order. `chosen` is the player's choice for each."""
    records = [one for one in records if not one.is_blank and not (heading and one.cells == heading.cells)]
    width = max((at for one in (heading, *records) if one for at, cell in enumerate(one.cells, 1) if cell), default=0)
    bounds.check_count(width, MOST_COLUMNS, "A table can have at most {most} columns.")
    names = [column.name for column in columns if column.name]
    if len(chosen) == width:
        taken = [name if name in names else IGNORED for name in chosen]
    elif heading:
        taken = [column.name if (column := column_for(cell, columns)) else IGNORED for cell in heading.cells]
    else:
        taken = names
    return Table(columns, heading, records, [*taken, *[IGNORED] * width][:width])


def read_table(text: str, columns: Sequence[Column], chosen: Sequence[str] = ()) -> Table:
    number, delimiter = find_headings(text, columns)
    # What stands above the headings is a title, in which a quote need not close.
    rest = "\n" * (number - 1) + "\n".join(lines_of(text)[number - 1 :]) if number else text
    records = records_in(rest, delimiter or ("\t" if number else likely_delimiter(text)))
    return table_of(records[number - 1] if number else None, records[number:], columns, chosen)
