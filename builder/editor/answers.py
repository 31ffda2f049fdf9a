"""What the editor's script is sent: the parts of the page to morph in, and headers that say how its request went."""

from typing import Any
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from builder.common.roster_urls import RosterUrls
from builder.editor.forms import EditForm
from builder.editor.page import editor_context
from builder.editor.picker import UNITS
from builder.errors import say_refusal
from factions.catalogue import ROSTER
from rosters.card_library.saved_cards import compared
from rosters.collection import store as collection_store
from rosters.engine.miniatures import lacking
from rosters.engine.report import Report
from rosters.engine.rows import row_of
from rosters.lists import store
from rosters.models import Owner, Revision


def page(revision: Revision, report: Report, owner: Owner | None, **changes: Any) -> dict[str, Any]:
    context = editor_context(report, **changes)
    cards, urls = compared(owner, report), RosterUrls(revision.roster_id)
    return context | {
        "revision": revision,
        "urls": urls,
        "add_url": urls.pick(ROSTER, UNITS),
        "saved": [one.saved.name for one in cards if one.saved and not one.own],
        "differing": [one for one in cards if one.own and one.saved],
        "not_in_library": [one.own.name for one in cards if one.own and not one.saved],
        "lacking": lacking(report, collection_store.owned_for(owner, report)),
    }


def arrival(saved: store.Saved, touched: str) -> str:
    """The row that an edit added to the touched unit, or moved to another holder."""
    now, then = saved.report.paths, saved.before.paths
    path, was = now.get(touched), then.get(touched)
    if not (path and was):
        return ""
    if path[-2:-1] and path[-2].id != was[-2].id:
        return row_of(saved.report, path[-1])[0].id
    added = [unit for unit in path[-1].units[-1:] if unit.id not in then and path[-1].entry.kind == "group"]
    return row_of(saved.report, added[0])[0].id if added else ""


def edited_page(form: EditForm, saved: store.Saved, owner: Owner | None, touched: str) -> dict[str, Any]:
    # Stubs are safe only if the page shows the very revision that this edit started from.
    before = saved.before if form.on_screen == saved.revision.number - saved.is_new else None
    context = page(saved.revision, saved.report, owner, before=before, touched=touched)
    path = saved.report.paths.get(touched, ())
    row = row_of(saved.report, path[-1])[0].id if path else touched
    context["arrived"] = arrival(saved, touched)
    return context | {"said": saved.revision.label if saved.is_new else "", "joined": row if row != touched else ""}


def answer(
    request: HttpRequest, revision: Revision, context: dict[str, Any], refusal: str = "", notice: str = ""
) -> HttpResponse:
    """`context` has the editor, a picker, both or neither."""
    context = {"urls": RosterUrls(revision.roster_id), "refusal": refusal} | context
    response = render(request, "editor/answer.html", context, status=409 if refusal else 200)
    response["Muster-Revision"] = revision.number
    picking: Any = context.get("picking")
    if picking:
        response["Muster-Picker"] = f"picker-{picking['unit_id']}-{picking['slot_id']}"
    if context.get("joined"):  # The model became like others, and is now in their row.
        response["Muster-Row"] = str(context["joined"])
    if context.get("arrived"):
        response["Muster-Arrived"] = str(context["arrived"])
    if notice:
        response["Muster-Notice"] = quote(notice)
    return say_refusal(response, refusal) if refusal else response
