"""The editor and its pickers. A view finds the roster, makes one change and answers; it knows no rule."""

import json
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods, require_safe

from builder.editor import targets
from builder.editor.changes import number, step_for, token_of
from builder.editor.page import editor_context
from builder.editor.picker import picker_context, stays_open
from factions.catalogue import ROSTER
from rosters import access, store
from rosters.engine.actions import Action
from rosters.engine.report import Report, UnitGone
from rosters.engine.roster import RosterError
from rosters.models import Owner, Revision
from rosters.receipts import what_changed
from rosters.saved_cards import saved_cards


def page(revision: Revision, report: Report, owner: Owner | None, **changes: Any) -> dict[str, Any]:
    context = editor_context(report, **changes)
    missing = {report.shelf.model_key(gap.model) for gap in report.gaps} - report.shelf.cards.keys()
    saved = (
        [card.name for card in saved_cards(owner, report) if report.shelf.model_key(card.name) in missing]
        if missing
        else []
    )
    return context | {"revision": revision, "home": revision.roster.get_absolute_url(), "saved": saved}


def enter(request: HttpRequest, roster_id: str) -> HttpResponse:
    """Opens the secret link, and at once takes the key out of the address."""
    stored = access.readable(roster_id).roster
    if not access.key_fits(stored, request.GET["key"]):
        raise Http404
    access.admit(access.ensure_owner(request), stored)
    return redirect("edit", roster_id)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, roster_id: str) -> HttpResponse:
    if request.method == "POST":
        return change(request, roster_id)
    if "key" in request.GET:
        return enter(request, roster_id)
    owner = access.owner_of(request)
    revision = access.editable(owner, roster_id)
    report = store.report_of(revision)
    context = page(revision, report, owner, touched=request.GET.get("open", ""))
    return render(request, "editor/editor.html", context | {"repriced": what_changed(revision.receipt, report)})


def change(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = access.owner_of(request)
    action = Action.parse(request.POST.get("do", ""))
    refusal = ""
    try:
        saved = store.save(access.writable(owner, roster_id), step_for(request, action, owner), token_of(request))
    except RosterError as error:
        revision = access.editable(owner, roster_id)
        report = store.report_of(revision)
        saved, refusal = store.Saved(revision, report, report, False), str(error)
    report, slot_id = saved.report, request.POST.get("picker", "")
    picking = not refusal and slot_id and stays_open(report, action.unit, slot_id)

    if not request.headers.get("HX-Request"):
        if refusal:
            messages.error(request, refusal)
        if picking:
            return redirect("pick", roster_id, action.unit, slot_id)
        place = f"?{urlencode({'open': action.unit})}#u-{action.unit}" if action.unit in report.paths else ""
        return redirect(reverse("edit", args=[roster_id]) + (place if action.unit != ROSTER else ""))

    # Stubs are safe only if the page showed the very revision that this edit started from.
    in_step = number(request.POST.get("seen", "")) == saved.revision.number - saved.is_new
    context = page(saved.revision, report, owner, before=saved.before if in_step else None, touched=action.unit)
    context |= {"refusal": refusal, "said": saved.revision.label if saved.is_new else ""}
    if picking:
        context["picking"] = picker_context(request, report, action.unit, slot_id, saved_cards(owner, report))
    return answer(request, context)


def answer(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    """The editor, for htmx to swap in."""
    response = render(request, "editor/answer.html", context, status=409 if context["refusal"] else 200)
    response["HX-Retarget"] = "#editor"
    response["Muster-Revision"] = context["revision"].number
    response["Muster-Picker"] = "open" if "picking" in context else "closed"
    return response


@require_safe
def pick(request: HttpRequest, roster_id: str, unit_id: str, slot_id: str) -> HttpResponse:
    owner = access.owner_of(request)
    revision = access.editable(owner, roster_id)
    report = store.report_of(revision)
    try:
        picking = picker_context(request, report, unit_id, slot_id, saved_cards(owner, report))
    except UnitGone as gone:
        if request.headers.get("HX-Request"):
            return answer(request, page(revision, report, owner) | {"refusal": gone})
        messages.error(request, str(gone))
        return redirect("edit", roster_id)
    template = "editor/picker.html#picker" if request.headers.get("HX-Request") else "editor/picker.html"
    context = {"picking": picking, "faction": report.faction, "home": revision.roster.get_absolute_url()}
    response = render(request, template, context)
    if "target" in request.GET:
        response.set_cookie(targets.COOKIE, targets.chosen_aim(request), 365 * 86400, samesite="Lax")
    return response


@require_safe
def history(request: HttpRequest, roster_id: str) -> HttpResponse:
    current = access.editable(access.owner_of(request), roster_id)
    report = store.report_of(current)
    kept = current.roster.revisions.defer("document").order_by("-number")
    revisions = [(revision, json.loads(revision.receipt)) for revision in kept]
    context = {"report": report, "faction": report.faction, "current": current, "revisions": revisions}
    return render(request, "editor/history.html", context | {"home": current.roster.get_absolute_url()})
