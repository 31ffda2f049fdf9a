"""Answers that are files."""

import io

import segno
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from rosters.file_names import file_name


def download(content: bytes | str, content_type: str, title: str, ending: str, attach: bool = False) -> HttpResponse:
    response = HttpResponse(content, content_type=content_type)
    response["Content-Disposition"] = str(content_disposition_header(attach, file_name(title, ending)))
    return response


def pdf_response(pdf: bytes, title: str, ending: str) -> HttpResponse:
    return download(pdf, "application/pdf", title, ending)


def qr_code(url: str) -> HttpResponse:
    image = io.BytesIO()
    segno.make(url, error="m", micro=False).save(image, kind="svg", scale=5, border=4, light="white")
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
