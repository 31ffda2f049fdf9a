"""Our own tables, as CSV and as a workbook."""

import csv
import io
import re
from collections.abc import Iterable

import xlsxwriter

Rows = Iterable[Iterable[object]]

# A spreadsheet of another locale splits a row at other signs, so a formula could start behind any of them.
FORMULA = re.compile(r"""(^|[,;|\t\r\n])(?=[ "']{0,50}[=+@-]|[ "']{51})""")
GUARD = re.compile(FORMULA.pattern.replace(")(?=", ")'(?=", 1))


def guarded(text: str) -> str:
    return FORMULA.sub(r"\1'", text)


def unguarded(text: str) -> str:
    return GUARD.sub(r"\1", text)


def write_csv(rows: Rows) -> bytes:
    output = io.StringIO()
    csv.writer(output).writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return output.getvalue().encode("utf-8-sig")  # The mark makes Excel read it as UTF-8.


def write_workbook(rows: Rows) -> bytes:
    """The first row is the headings."""
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        sheet, as_text = book.add_worksheet(), book.add_format({"num_format": "@"})
        sheet.freeze_panes(1, 0)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if isinstance(cell, int):
                    sheet.write_number(row, column, cell)
                else:
                    sheet.write_string(row, column, str(cell), as_text)
        sheet.autofit()
    return output.getvalue()


def write_pasted(rows: Rows) -> str:
    """As a spreadsheet puts cells on the clipboard."""
    output = io.StringIO()
    csv.writer(output, delimiter="\t", lineterminator="\n").writerows(rows)
    return output.getvalue()
