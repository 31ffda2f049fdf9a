"""Imports a download, whichever form it came through."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rosters import access, long_work, rates
from rosters.archive.unpacking import files_in, unpack
from rosters.engine.roster import RosterError

FAILURES_SHOWN = 20


def import_download(request: HttpRequest, sent: bytes) -> HttpResponse:
    long_work.hand_over(long_work.SLOW, "Importing your download")
    try:
        if not sent:
            raise RosterError("Choose the zip first.")
        files = files_in(sent)
    except RosterError as error:
        return render(request, "archive/import.html", {"error": error}, status=400)
    rates.spend(request, "imports")
    outcome = unpack(access.ensure_owner(request), files)
    context = {
        "outcome": outcome,
        "added": list(outcome.added.items()),
        "failures": outcome.failures[:FAILURES_SHOWN],
        "more": max(0, len(outcome.failures) - FAILURES_SHOWN),
    }
    return render(request, "archive/import.html", context)
