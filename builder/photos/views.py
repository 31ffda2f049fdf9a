"""The page that takes a photo, and the photos themselves."""

from dataclasses import dataclass, replace

from django import forms
from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.common import rates
from builder.common.forms import LenientForm, Number, Sent, Text
from builder.common.pages import RosterPage, show
from builder.common.requests import Request
from builder.common.roster_urls import RosterUrls
from builder.editor.senders import Sender
from builder.owners.visitors import owner_of
from factions.names import counted
from rosters.engine import rows
from rosters.engine.actions import Edit
from rosters.engine.report import Report, Unit
from rosters.engine.roster import Roster, RosterError
from rosters.lists import store
from rosters.models import Photo, Revision
from rosters.owners import access
from rosters.photos import store as photo_store
from rosters.photos.images import of_a_miniature


class PhotoForm(LenientForm):
    file = Sent(widget=forms.FileInput)
    scope = Text()
    seen = Number()


@dataclass
class PhotoPage(RosterPage):
    TEMPLATE = "photos/take.jinja"

    unit: Unit
    alike: int
    seen: int


def with_photo(report: Report, seen: Roster | None, unit_id: str, photo: str, for_all: bool) -> Edit:
    unit = report.unit(unit_id)
    rows.holder_of(report, unit)
    row = rows.row_as_seen(report, seen, unit_id) if for_all else [unit]
    who = counted(len(row), unit.label)
    label = f"Gave {who} a photo" if photo else f"Took the photo off {who}"
    return Edit(rows.changed(report, row, lambda model: replace(model, photo=photo)), label)


def save(request: Request, revision: Revision, unit_id: str, photo: str) -> HttpResponse:
    roster_id, sent = revision.roster_id, PhotoForm(request.POST).cleaned_data
    seen = Sender("", "", sent["seen"]).saw(revision)
    step = store.editing(lambda report: with_photo(report, seen, unit_id, photo, sent["scope"] != "one"))
    report = store.save_for(owner_of(request), roster_id, step).report
    editor = RosterUrls(roster_id).opened_at(report, unit_id)
    return HttpResponse(headers={"HX-Redirect": editor}) if request.htmx else redirect(editor)


@require_http_methods(["GET", "HEAD", "POST"])
def take(request: Request, roster_id: str, unit_id: str) -> HttpResponse:
    revision = access.editable(owner_of(request), roster_id)
    if not settings.PHOTOS:
        raise Http404
    if request.method == "POST":
        file = PhotoForm(request.POST, request.FILES).cleaned_data["file"]
        if not file:
            raise RosterError("Choose a photo first.")
        rates.spend(request, "photos")
        return save(request, revision, unit_id, photo_store.take(of_a_miniature(file.read())))
    report = store.report_of(revision)
    unit = report.unit(unit_id)
    alike = len(rows.row_of(report, unit))
    return show(request, PhotoPage(report, RosterUrls(roster_id), unit, alike, revision.number))


@require_POST
def remove(request: Request, roster_id: str, unit_id: str) -> HttpResponse:
    return save(request, access.editable(owner_of(request), roster_id), unit_id, "")


@require_safe
def photo(request: Request, photo_id: str) -> HttpResponse:
    """Its id cannot be guessed, and only those who can read its roster or its card learn it."""
    if not settings.PHOTOS:
        raise Http404
    shown = Photo.objects.exclude(jpeg=b"")
    # A browser asks each time, so that a photo that was removed is gone for those who saw it too.
    headers = {"Cache-Control": "private, no-cache", "ETag": f'"{photo_id}"'}
    if request.headers.get("If-None-Match") == headers["ETag"] and shown.filter(pk=photo_id).exists():
        return HttpResponse(status=304, headers=headers)
    return HttpResponse(bytes(get_object_or_404(shown, pk=photo_id).jpeg), "image/jpeg", headers=headers)
