"""The list of versions, and one version's page."""

import json
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_safe

from builder.common.forms import LenientForm, Text
from builder.common.pages import RosterPage, show
from builder.common.roster_urls import RosterUrls
from builder.editor.senders import run_of
from builder.owners.visitors import owner_of
from rosters.engine.intents import Restore, whole_number
from rosters.lists import store
from rosters.lists.differences import differences
from rosters.models import Revision
from rosters.owners import access
from rosters.sheets.build import build_sheet
from rosters.sheets.model import Sheet

Row = tuple[Revision, dict[str, Any], Restore]  # With its receipt.


class NameForm(LenientForm):
    name = Text()


@dataclass
class HistoryPage(RosterPage):
    TEMPLATE = "history/history.jinja"

    current: Revision
    revisions: list[Row]
    named: list[Row]


@dataclass
class VersionPage(RosterPage):
    TEMPLATE = "history/version.jinja"

    revision: Revision
    is_current: bool
    is_same: bool
    differences: tuple[list[str], list[str]]
    restore: Restore
    sheet: Sheet
    weapon_columns: list[str]
    rule_base: str = "#rule-"


def stretch_of(revision: Revision) -> str | int:
    """A stretch of typing is shown as its last save."""
    return revision.number if revision.name else run_of(revision.token) or revision.number


@require_safe
def history(request: HttpRequest, roster_id: str) -> HttpResponse:
    current = access.editable(owner_of(request), roster_id)
    report = store.report_of(current)
    kept = current.roster.revisions.defer("document").order_by("-number")
    last_saves = (next(run) for _, run in groupby(kept, stretch_of))
    revisions = [(one, json.loads(one.receipt), Restore(revision=one.number)) for one in last_saves]
    page = HistoryPage(
        report=report,
        urls=RosterUrls(roster_id),
        current=current,
        revisions=revisions,
        named=[row for row in revisions if row[0].name],
    )
    return show(request, page)


@require_http_methods(["GET", "HEAD", "POST"])
def version(request: HttpRequest, roster_id: str, number: str) -> HttpResponse:
    current = access.editable(owner_of(request), roster_id)
    revision = get_object_or_404(current.roster.revisions, number=whole_number(number))
    if request.method == "POST":
        name = NameForm(request.POST).cleaned_data["name"].strip()
        store.name_revision(revision, name)
        messages.success(request, f"Version {number} is now “{name}”." if name else f"Version {number} has no name.")
        return redirect("history", roster_id)
    report, then = store.report_of(current), store.report_of(revision)
    sheet = build_sheet(then, with_picks=False)
    page = VersionPage(
        report=report,
        urls=RosterUrls(roster_id),
        revision=revision,
        is_current=revision.number == current.number,
        is_same=then.roster == report.roster,
        differences=differences(then, report),
        restore=Restore(revision=revision.number),
        sheet=sheet,
        weapon_columns=sheet.weapon_columns,
    )
    return show(request, page)
