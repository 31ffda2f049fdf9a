"""The paste page."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.datastructures import MultiValueDict
from django.views.decorators.http import require_http_methods

from builder.archive.importing import import_download
from builder.common import rates
from builder.common.pages import Page, show
from builder.owners.visitors import ensure_owner, owner_of
from builder.pasting.forms import ListForm
from builder.pasting.review import review
from rosters.archive.reading import is_download
from rosters.engine.roster import RosterError
from rosters.events.lists import look_up
from rosters.formats.addresses import without_addresses
from rosters.formats.decoding import as_text
from rosters.formats.header import Misspelt
from rosters.formats.pasted.reader import Answers, Reading
from rosters.formats.reading import read
from rosters.formats.tables.workbooks import is_workbook
from rosters.imports import store as import_store
from rosters.imports.kind import Batch, Resend
from rosters.lists import store
from rosters.models import Import, StoredRoster
from rosters.rulesets.games import library


@dataclass
class PastePage(Page):
    TEMPLATE = "pasting/paste.jinja"

    text: str = ""
    error: str = ""
    suggestion: str = ""
    corrected: str = ""  # The text with that suggestion in it.


def refused(request: HttpRequest, error: RosterError, sent: bytes | str) -> HttpResponse:
    page = PastePage(sent if isinstance(sent, str) else "", str(error))
    if isinstance(error, Misspelt) and not is_workbook(sent):
        page.suggestion, page.corrected = error.suggestion, error.corrected(as_text(sent))
    return show(request, page, 400)


def to_hold(reading: Reading, answers: Answers, opened: str = "") -> Batch:
    """The review has an address of its own, so that Back from the editor finds it."""
    text = without_addresses("\n".join(row.raw for row in reading.rows))
    settled = [without_addresses(line).strip() for line in answers.settled]
    fields = {"list": [text], "settled": settled, "column": list(answers.columns), "opened": [opened]}
    return Batch("a pasted list", reverse("paste"), resend=Resend(reverse("paste"), fields, {}))


def open_once(request: HttpRequest, held: Import | None, reading: Reading, answers: Answers) -> HttpResponse:
    """After Back, the same list leads to the same roster."""
    resend = import_store.batch_of(held).resend if held else None
    opened = resend.fields["opened"][0] if resend else ""
    is_as_before = resend == to_hold(reading, answers, opened).resend
    if is_as_before and StoredRoster.objects.live().held_by(owner_of(request)).filter(pk=opened).exists():
        return redirect("edit", opened)
    rates.spend(request, "new rosters")
    roster_id = store.create(reading.report, ensure_owner(request), "Imported the list").roster_id
    if held:
        import_store.hold_instead(held, to_hold(reading, answers, roster_id))
    return redirect("edit", roster_id)


def take(request: HttpRequest, held: Import | None) -> HttpResponse:
    form = ListForm(request.POST, request.FILES)
    sent = form.content()
    if isinstance(sent, bytes) and not is_workbook(sent) and is_download(sent):
        return import_download(request, sent)
    try:
        reading = read(library(), sent, look_up=look_up, answers=form.answers)
    except RosterError as error:
        return refused(request, error, sent)
    if not form.needs_review(reading):
        return open_once(request, held, reading, form.answers)
    if held:
        import_store.hold_instead(held, to_hold(reading, form.answers))
    else:
        rates.spend(request, "new rosters")
        held = import_store.hold(ensure_owner(request), to_hold(reading, form.answers))
    still_open = [row.number for row in reading.rows if row.doubts or row.rewordings]
    is_a_tap = form.cleaned_data["reword"] or form.cleaned_data["settle"]
    return redirect(
        reverse("paste-review", args=[held.pk], fragment=f"row-{still_open[0]}" if still_open and is_a_tap else None)
    )


@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest) -> HttpResponse:
    return take(request, None) if request.method == "POST" else show(request, PastePage())


@require_http_methods(["GET", "HEAD", "POST"])
def review_paste(request: HttpRequest, import_id: str) -> HttpResponse:
    held = Import.objects.filter(owner=owner_of(request), pk=import_id, back=reverse("paste")).first()
    if request.method == "POST":  # The form has all of the list, even if it is no longer held.
        return take(request, held)
    if held is None or (resend := import_store.batch_of(held).resend) is None:
        raise Http404
    form = ListForm(MultiValueDict(resend.fields))
    try:
        return review(
            request, read(library(), form.typed, look_up=look_up, answers=form.answers), form.answers, "Open the list"
        )
    except RosterError as error:
        return refused(request, error, form.typed)
