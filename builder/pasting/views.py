"""The paste page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from builder.archive.importing import import_download
from builder.common.starting import start_editing
from builder.pasting.forms import ListForm
from builder.pasting.review import review
from factions.library import library
from rosters.archive.reading import is_download
from rosters.engine.roster import RosterError
from rosters.events.lists import look_up
from rosters.formats.header import Misspelt
from rosters.formats.reading import as_text, read


@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "pasting/paste.html")
    form = ListForm(request.POST, request.FILES)
    sent = form.content()
    if isinstance(sent, bytes) and is_download(sent):
        return import_download(request, sent)
    try:
        reading = read(library(), sent, look_up=look_up)
    except RosterError as error:
        corrected = error.corrected(as_text(sent)) if isinstance(error, Misspelt) else ""
        context = {"error": error, "text": sent if isinstance(sent, str) else "", "corrected": corrected}
        return render(request, "pasting/paste.html", context, status=400)
    if form.needs_review(reading):
        return review(request, reading, "Open it")
    return start_editing(request, reading.report, "Imported the list")
