"""Rows as spreadsheets save them."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile

OFFICE = "urn:oasis:names:tc:opendocument:xmlns"
ODS = "application/vnd.oasis.opendocument.spreadsheet"


def as_csv(rows, delimiter=",", encoding="utf-8"):
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter).writerows(rows)
    return output.getvalue().encode(encoding)


def as_xlsx(rows, *more_sheets, far_cell=None):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"default_date_format": "dd-mmm"}) as book:
        for cells in (rows, *more_sheets):
            sheet = book.add_worksheet()
            for number, row in enumerate(cells):
                sheet.write_row(number, 0, row)
        if far_cell:
            sheet.write(far_cell, "x")
    return output.getvalue()


def ods_cell(cell):
    kind = f'"float" office:value="{cell}"' if isinstance(cell, int) else '"string"'
    return f"<table:table-cell office:value-type={kind}><text:p>{escape(str(cell))}</text:p></table:table-cell>"


def as_ods(rows, repeats=1):
    """With the empty rows and cells that LibreOffice closes a sheet with."""
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    start = f'<table:table-row table:number-rows-repeated="{repeats}">'
    body = "".join(f"{start}{''.join(map(ods_cell, row))}{rest}</table:table-row>" for row in rows)
    body += f'<table:table-row table:number-rows-repeated="1048000">{rest}</table:table-row>'
    spaces = " ".join(f'xmlns:{name}="{OFFICE}:{name}:1.0"' for name in ("office", "table", "text"))
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr("mimetype", ODS)
        archive.writestr("META-INF/manifest.xml", f'<manifest:manifest xmlns:manifest="{OFFICE}:manifest:1.0"/>')
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet1">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return output.getvalue()


SAVED_AS = {
    "commas.csv": as_csv,
    "semicolons.csv": lambda rows: as_csv(rows, ";", "cp1252"),
    "unicode.txt": lambda rows: as_csv(rows, "\t", "utf-16"),
    "titled.csv": lambda rows: as_csv([["Our club, 2026"], [], *rows], encoding="utf-8-sig"),
    "book.xlsx": as_xlsx,
    "book.ods": as_ods,
}


def upload(name, rows):
    return SimpleUploadedFile(name, SAVED_AS[name](rows))
