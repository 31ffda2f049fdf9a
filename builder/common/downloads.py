"""Answers that are files."""

import io

import segno
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from rosters.archive.file_names import file_name
from rosters.formats.tables.writing import Rows, write_csv, write_workbook

WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def download(content: bytes | str, content_type: str, title: str, ending: str, attach: bool = False) -> HttpResponse:
    response = HttpResponse(content, content_type=content_type)
    response["Content-Disposition"] = str(content_disposition_header(attach, file_name(title, ending)))
    return response


def table_response(rows: Rows, title: str, part: str, form: str) -> HttpResponse:
    """`form` is `csv` or `xlsx`. A workbook opens as columns in every locale."""
    if form == "csv":
        return download(write_csv(rows), "text/csv; charset=utf-8", title, f"{part}.csv", attach=True)
    return download(write_workbook(rows), WORKBOOK, title, f"{part}.xlsx", attach=True)


def pdf_response(pdf: bytes, title: str, ending: str) -> HttpResponse:
    return download(pdf, "application/pdf", title, ending)


def qr_svg(url: str) -> str:
    """As an image's source, for a code that no address may give again."""
    return segno.make(url, error="m", micro=False).svg_data_uri(scale=5, border=4, light="white")


def qr_code(url: str) -> HttpResponse:
    image = io.BytesIO()
    segno.make(url, error="m", micro=False).save(image, kind="svg", scale=5, border=4, light="white")
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
