"""The way from a new, pasted or copied list to its editor."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from builder.common import rates
from builder.owners.visitors import ensure_owner
from rosters.engine.report import Report
from rosters.lists import store


def start_editing(request: HttpRequest, report: Report, label: str) -> HttpResponse:
    rates.spend(request, "new rosters")
    return redirect("edit", store.create(report, ensure_owner(request), label).roster_id)
