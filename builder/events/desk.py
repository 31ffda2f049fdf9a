"""The organiser's desk: all the players, and what is done to the whole event."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from builder.common.links import absolute
from builder.common.pages import show
from builder.events.access import desk_action, organised
from builder.events.batches import BatchForm, review_batch
from builder.events.pages import EventPage
from builder.events.rows import Row, headline, rows_of, unjudged
from builder.events.tasks import judge_lists
from builder.owners.entering import opened_by_key
from rosters.engine.roster import RosterError
from rosters.events import organising, settings
from rosters.events.changes import changing
from rosters.models import Event, EventEntry, OtherList, RulesetVersion
from rosters.rulesets import versions
from rosters.sheets.model import Sheet

WAITING_SHOWN = 30


@dataclass
class DeskPage(EventPage):
    TEMPLATE = "events/desk.jinja"
    tab = "desk"

    newer: RulesetVersion | None
    rows: list[Row]
    twins: list[tuple[Row, Row]]
    unjudged: int
    waiting: list[tuple[OtherList, Sheet]]
    late: list[EventEntry]
    lists: int
    legal: int
    checked_in: int
    link: str
    error: str
    pasted: str
    typed_names: str


def desk_page(request: HttpRequest, event: Event, error: str = "") -> HttpResponse:
    rows, sent = rows_of(event), BatchForm(request.POST).cleaned_data
    by_id, entries = {row.entry.pk: row for row in rows}, [row.entry for row in rows]
    waiting = OtherList.objects.filter(entry__event=event).exclude(waits_because="").select_related("copy", "entry")
    page = DeskPage(
        event=event,
        is_organiser=True,
        newer=versions.newer_than(event.ruleset),
        rows=rows,
        twins=[(by_id[pk], by_id[twin.pk]) for pk, twin in organising.twins_in(entries).items()],
        unjudged=len(unjudged(event, rows)),
        waiting=[(one, headline(one.copy)) for one in waiting.order_by("pk")[:WAITING_SHOWN]],
        late=[entry for entry in entries if entry.status == entry.LATE],
        lists=sum(bool(row.sheet or row.entry.error) for row in rows),
        legal=sum(row.sheet is not None and row.sheet.verdict == "legal" for row in rows),
        checked_in=sum(entry.is_checked_in for entry in entries),
        link=absolute(request, event.get_absolute_url()),
        error=error,
        pasted=sent["lists"],
        typed_names=sent["names"],
    )
    return show(request, page, 400 if error else 200)


def add_batch(request: HttpRequest, event: Event, is_of_names: bool) -> HttpResponse:
    try:
        return review_batch(request, event, BatchForm(request.POST, request.FILES), is_of_names)
    except RosterError as error:
        return desk_page(request, event, str(error))


@require_http_methods(["GET", "HEAD", "POST"])
@opened_by_key(Event)
def desk(request: HttpRequest, event_id: str) -> HttpResponse:
    event = organised(request, event_id)
    return add_batch(request, event, is_of_names=False) if request.method == "POST" else desk_page(request, event)


@require_POST
def add_names(request: HttpRequest, event_id: str) -> HttpResponse:
    return add_batch(request, organised(request, event_id), is_of_names=True)


@desk_action
def set_lists_shown(request: HttpRequest, event: Event, are_shown: bool) -> None:
    with changing(event):
        settings.set_lists_shown(event, are_shown)


@desk_action
def take_newer_rules(request: HttpRequest, event: Event) -> HttpResponse | None:
    with changing(event):
        newer = settings.take_newer_rules(event)
    if newer is None:
        return None
    said = f"The event uses version {newer.number}, and every list was judged again."
    return judge_lists(request, event, event.members_url(), said)


@desk_action
def judge_the_rest(request: HttpRequest, event: Event) -> HttpResponse:
    return judge_lists(request, event, event.members_url())
