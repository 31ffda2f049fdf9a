"""Files named after what a player typed."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def file_name(title: str, ending: str) -> str:
    return (re.sub(r"[\W_]+", "-", title).strip("-")[:60] or "roster") + ending


def download(content: bytes | str, content_type: str, title: str, ending: str, attach: bool = False) -> HttpResponse:
    response = HttpResponse(content, content_type=content_type)
    response["Content-Disposition"] = str(content_disposition_header(attach, file_name(title, ending)))
    return response
