"""The download, and the form that imports one."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from builder.archive.importing import import_download, import_page
from builder.archive.tasks import pack_download
from builder.common.pages import PlainPage, show
from builder.tasks.jobs import start
from rosters.engine.intents import whole_number

MOST_PARTS = 1000


@dataclass
class PartsPage(PlainPage):
    TEMPLATE = "archive/parts.jinja"

    count: int


@require_safe
def download_all(request: HttpRequest) -> HttpResponse:
    part = whole_number(request.GET.get("part", ""))
    return start(request, pack_download, "Packing your download", reverse("my-rosters"), part=part)


@require_safe
def parts(request: HttpRequest, number: int) -> HttpResponse:
    return show(request, PartsPage("Download everything", min(number, MOST_PARTS)))


@require_http_methods(["GET", "HEAD", "POST"])
def import_all(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return import_page(request)
    upload = request.FILES.get("file")
    return import_download(request, upload.read() if upload else b"")
