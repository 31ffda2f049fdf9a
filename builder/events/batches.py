"""Many players at once, which the desk reviews before it enters anyone."""

from django import forms
from django.http import HttpRequest, HttpResponse

from builder.common import rates
from builder.common.forms import LenientForm, Number, Text, Texts
from builder.events.tasks import check_lists
from builder.imports.reviewing import ask_for_columns
from builder.owners.visitors import ensure_owner
from rosters.engine.roster import RosterError
from rosters.events import hand_ins, players
from rosters.events.batches import Brought, Upload, read_uploads
from rosters.events.changes import check_open
from rosters.events.lists import rules_of
from rosters.formats.addresses import without_addresses
from rosters.formats.tables.reader import TableError
from rosters.imports import store as import_store
from rosters.imports.kind import Batch, Resend
from rosters.models import Event


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class BatchForm(LenientForm):
    lists = Text()
    names = Text()
    files = Texts(widget=SeveralFiles)  # type: ignore[assignment]
    file_name = Texts()  # A file cannot be sent again with other columns, so its text is.
    file_text = Texts()
    column = Texts()
    round = Number()  # That the lists are for, in a league.

    def uploads(self, is_of_names: bool) -> list[Upload]:
        sent = self.cleaned_data
        files = [
            *zip(sent["file_name"], sent["file_text"], strict=False),
            *((one.name or "File", one.read()) for one in sent["files"]),
        ]
        typed = sent["names" if is_of_names else "lists"]
        return [
            Upload(name, content, is_of_names) for name, content in [("", typed), *files] if name or content.strip()
        ]


def resend_of(request: HttpRequest, uploads: list[Upload], list_round: int) -> Resend:
    texts = [(one.name, without_addresses(one.content)) for one in uploads if isinstance(one.content, str)]
    is_of_names = any(one.is_of_names for one in uploads)
    fields = {
        "names" if is_of_names else "lists": [text for name, text in texts if not name],
        "file_name": [name for name, _ in texts if name],
        "file_text": [text for name, text in texts if name],
        "round": [str(list_round)],
    }
    return Resend(request.path, fields, {})


def notes_on(brought: Brought) -> list[str]:
    notes = ["Mail addresses were left out. Muster never stores one."] if brought.had_addresses else []
    return notes + [
        f"This was read as chat, and is not part of any list: {one.player or 'Someone'} says “{one.text[:200]}”."
        for one in brought.remarks
    ]


def review_batch(request: HttpRequest, event: Event, form: BatchForm, is_of_names: bool) -> HttpResponse:
    check_open(event)
    catalogue, uploads = rules_of(event), form.uploads(is_of_names)
    if catalogue is None:
        raise RosterError("This event’s game is no longer on this site.")
    list_round = hand_ins.chosen_round(event, None, form.cleaned_data["round"])
    try:
        brought = read_uploads(catalogue, uploads, form.cleaned_data["column"])
    except TableError as error:
        return ask_for_columns(request, error, resend_of(request, uploads, list_round), event.members_url())
    players.check_room(event, len(brought.sources))
    rates.spend(request, "new rosters", len(brought.sources))
    resend = None
    if brought.layout:
        resend = resend_of(request, brought.texts, list_round)._replace(layouts={"column": brought.layout})
    rates.spend(request, "imports")
    batch = Batch(f"players for {event}", event.members_url(), notes=notes_on(brought), resend=resend)
    return check_lists(request, event, import_store.hold(ensure_owner(request), batch), brought.sources, list_round)
