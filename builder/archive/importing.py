"""Imports a download, whichever form it came through."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from builder.archive.tasks import read_upload
from builder.common import rates
from builder.common.pages import PlainPage, show
from builder.owners.visitors import ensure_owner, owner_of
from builder.tasks.jobs import start
from rosters.models import Import

RECENT = 20


@dataclass
class ImportPage(PlainPage):
    TEMPLATE = "archive/import.jinja"

    recent: list[Import]
    error: str


def import_page(request: HttpRequest, error: str = "") -> HttpResponse:
    owner = owner_of(request)
    recent = list(owner.imports.exclude(applied=None).order_by("-applied")[:RECENT]) if owner else []
    return show(request, ImportPage("Import a download", recent, error), 400 if error else 200)


def import_download(request: HttpRequest, sent: bytes) -> HttpResponse:
    if not sent:
        return import_page(request, "Choose the zip first.")
    rates.spend(request, "imports")
    ensure_owner(request)
    return start(request, read_upload, "Reading your download", reverse("import-all"), sent)
