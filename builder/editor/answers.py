"""What the editor's script is sent: the parts of the page to morph in, and headers that say how its request went."""

from urllib.parse import quote

from django.http import HttpRequest, HttpResponse

from builder.common.pages import drawn
from builder.editor.forms import EditForm
from builder.editor.page import EditorPage, editor_page
from builder.editor.picker import PickerPage
from builder.errors import say_refusal
from factions.names import tallied
from rosters.campaigns import trade
from rosters.campaigns.guard import book_of
from rosters.card_library.saved_cards import compared
from rosters.collection import store as collection_store
from rosters.engine.miniatures import lacking
from rosters.engine.report import Report
from rosters.engine.rows import row_of
from rosters.lists import store
from rosters.models import Owner, Revision, Warband


def page(
    revision: Revision, report: Report, owner: Owner | None, before: Report | None = None, touched: str = ""
) -> EditorPage:
    shown, cards = editor_page(revision, report, before, touched), compared(owner, report)
    shown.saved = [one.saved.name for one in cards if one.saved and not one.own]
    shown.differing = [one for one in cards if one.own and one.saved]
    shown.not_in_library = [one.own.name for one in cards if one.own and not one.saved]
    shown.lacking = lacking(report, collection_store.owned_for(owner, report))
    if report.catalogue.game.campaign:
        shown.warband = Warband.objects.filter(roster=revision.roster_id).select_related("entry").first()
    if shown.warband:
        spare = trade.stash(book_of(shown.warband), report).values()
        shown.stash = tallied(one.name for copies in spare for one in copies)
    return shown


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


def edited_page(form: EditForm, saved: store.Saved, owner: Owner | None, touched: str) -> EditorPage:
    # Stubs are safe only if the page shows the very revision that this edit started from.
    before = saved.before if form.on_screen == saved.previous_number else None
    shown = page(saved.revision, saved.report, owner, before, touched)
    path = saved.report.paths.get(touched, ())
    row = row_of(saved.report, path[-1])[0].id if path else touched
    shown.said = saved.revision.label if saved.is_new else ""
    shown.joined = row if row != touched else ""
    shown.arrived = arrival(saved, touched)
    return shown


def answer(
    request: HttpRequest,
    revision: Revision,
    editor: EditorPage | None,
    picker: PickerPage | None = None,
    *,
    refusal: str = "",
    notice: str = "",
) -> HttpResponse:
    response = HttpResponse(status=409 if refusal else 200, headers={"Muster-Revision": str(revision.number)})
    if editor:
        editor.refusal = refusal
        response.write(drawn(request, editor, "editor/answer.jinja"))
    if editor and editor.joined:
        response["Muster-Row"] = editor.joined
    if editor and editor.arrived:
        response["Muster-Arrived"] = editor.arrived
    if picker:
        response.write(drawn(request, picker, "editor/drawer.jinja"))
        response["Muster-Picker"] = picker.element_id
    if notice:
        response["Muster-Notice"] = quote(notice)
    return say_refusal(response, refusal) if refusal else response
