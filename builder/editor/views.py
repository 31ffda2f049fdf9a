"""The editor and its pickers. A view finds the roster, makes one change and answers; it knows no rule."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from builder.common.pages import drawn, show
from builder.common.requests import Request
from builder.common.roster_urls import RosterUrls
from builder.editor.answers import answer, edited_page, page
from builder.editor.changes import RuledOut, step_for
from builder.editor.fields import overwritten
from builder.editor.forms import EditForm
from builder.editor.page import EditorPage
from builder.editor.picker import picker_page, stays_open
from builder.odds import targets
from builder.owners.entering import opened_by_key
from builder.owners.visitors import owner_of
from factions.catalogue import ROSTER
from rosters.engine.intents import Intent, SetField, decode, whole_number
from rosters.engine.report import Report, UnitGone
from rosters.engine.roster import RosterError
from rosters.lists import store
from rosters.lists.receipts import what_changed
from rosters.models import Owner, Revision, StoredRoster
from rosters.owners import access
from rosters.rulesets import versions


def if_behind(request: Request, revision: Revision, owner: Owner | None) -> EditorPage | None:
    """The editor, if the page that asks says that it shows another revision."""
    if "shown" not in request.GET or whole_number(request.GET["shown"]) == revision.number:
        return None
    return page(revision, store.report_of(revision), owner)


@require_http_methods(["GET", "HEAD", "POST"])
@opened_by_key(StoredRoster)
def edit(request: Request, roster_id: str) -> HttpResponse:
    if request.method == "POST":
        return change(request, roster_id)
    owner = owner_of(request)
    if request.htmx and "shown" in request.GET:
        revision = access.editable(owner, roster_id)
        return answer(request, revision, if_behind(request, revision, owner))
    try:
        revision = access.editable(owner, roster_id)
    except Http404:
        stored = access.readable(roster_id).roster
        messages.info(
            request, "Only its owner and those with its secret link can edit this roster. Here it is to read."
        )
        return redirect(stored)
    report = store.report_of(revision)
    shown = page(revision, report, owner, touched=request.GET.get("open", ""))
    shown.repriced = what_changed(revision.receipt, report)
    shown.newer = None if shown.warband else versions.newer_than(report.roster.ruleset)
    return show(request, shown)


def what_it_replaced(saved: store.Saved, intent: Intent, form: EditForm) -> str:
    """It goes by the stored revisions, so that a retry is told what a lost answer said."""
    was, sender = form.cleaned_data["was"], form.sender
    if not isinstance(intent, SetField) or was is None or saved.previous_number == sender.seen:
        return ""
    revisions = saved.revision.roster.revisions
    made = saved.revision if saved.is_new else revisions.filter(token=sender.token).exclude(token="").first()
    previous = made and revisions.filter(number=made.number - 1).first()
    if not previous or sender.has_seen(previous):
        return ""
    return overwritten(store.report_of(previous), intent, was)


def change(request: Request, roster_id: str) -> HttpResponse:
    owner, form = owner_of(request), EditForm(request.POST)
    intent = Intent()
    refusal = notice = ""
    try:
        intent = decode(form.cleaned_data["do"])
        saved = store.save_for(owner, roster_id, step_for(intent, form, owner), form.sender.token)
        notice = what_it_replaced(saved, intent, form)
    except RosterError as error:
        if isinstance(error, RuledOut) and not request.htmx:
            messages.warning(request, str(error))
            ticks = {name: form.cleaned_data[name] for name in ("without", "keep")}
            return redirect(reverse("finish", args=[roster_id], query=ticks))
        revision = access.editable(owner, roster_id)
        report = store.report_of(revision)
        saved, refusal = store.Saved(revision, report, report, False), str(error)
    report, slot_id = saved.report, form.cleaned_data["picker"]
    unit_id, scope = form.cleaned_data["opened_for"] or intent.unit, form.cleaned_data["scope"]
    picking = slot_id if not refusal and slot_id and stays_open(report, unit_id, slot_id) else ""

    if not request.htmx:
        if refusal:
            messages.error(request, refusal)
        if notice:
            messages.warning(request, f"Saved: {notice}")
        return redirect(next_page(roster_id, report, unit_id, picking, scope))
    editor = edited_page(form, saved, owner, intent.unit)
    picker = picker_page(request, saved.revision, report, unit_id, picking, owner, scope) if picking else None
    return answer(request, saved.revision, editor, picker, refusal=refusal, notice=notice)


def next_page(roster_id: str, report: Report, unit_id: str, slot_id: str, scope: str) -> str:
    """Where a plain form goes on."""
    if slot_id:
        return reverse("pick", args=[roster_id, unit_id, slot_id], query={"scope": scope} if scope else None)
    if unit_id == ROSTER or unit_id not in report.paths:
        return reverse("edit", args=[roster_id])
    return RosterUrls(roster_id).opened_at(report, unit_id)


@require_safe
def pick(request: Request, roster_id: str, unit_id: str, slot_id: str) -> HttpResponse:
    owner = owner_of(request)
    revision = access.editable(owner, roster_id)
    report = store.report_of(revision)
    try:
        picker = picker_page(request, revision, report, unit_id, slot_id, owner, request.GET.get("scope", ""))
    except UnitGone as gone:
        if request.htmx:
            return answer(request, revision, page(revision, report, owner), refusal=str(gone))
        messages.error(request, str(gone))
        return redirect("edit", roster_id)
    if request.htmx and "pane" in request.GET:
        response = answer(request, revision, None)
        response.write(drawn(request, picker, "editor/pane.jinja"))
        return response
    if request.htmx:
        response = answer(request, revision, if_behind(request, revision, owner), picker)
    else:
        response = show(request, picker)
    if "target" in request.GET:
        response.set_cookie(targets.COOKIE, targets.chosen_aim(request), 365 * 86400, samesite="Lax")
    return response
