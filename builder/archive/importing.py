"""Imports a download, whichever form it came through."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from builder.common.pages import Page, show
from builder.imports.reviewing import review_upload
from builder.owners.visitors import owner_of
from rosters import long_work
from rosters.archive.reading import read_download
from rosters.engine.roster import RosterError
from rosters.models import Import

RECENT = 20


@dataclass
class ImportPage(Page):
    TEMPLATE = "archive/import.jinja"

    recent: list[Import]
    error: str


def import_page(request: HttpRequest, error: str = "") -> HttpResponse:
    owner = owner_of(request)
    recent = list(owner.imports.exclude(applied=None).order_by("-applied")[:RECENT]) if owner else []
    return show(request, ImportPage("Import a download", recent, error), 400 if error else 200)


def import_download(request: HttpRequest, sent: bytes) -> HttpResponse:
    long_work.hand_over(long_work.SLOW, "Reading your download")
    try:
        if not sent:
            raise RosterError("Choose the zip first.")
        batch = read_download(sent, reverse("my-rosters"))
    except RosterError as error:
        return import_page(request, str(error))
    return review_upload(request, batch)
