"""The organiser's desk: all the players, and what is done to the whole event."""

from dataclasses import dataclass

from django.core.paginator import Page as Paged
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.common.downloads import qr_svg
from builder.common.forms import NextForm
from builder.common.links import absolute
from builder.common.pages import show
from builder.events.access import desk_action, organised, round_asked_for
from builder.events.batches import BatchForm, review_batch
from builder.events.needs import Need, needs_of
from builder.events.pages import EventPage
from builder.events.rows import Row, by_name, rows_of
from builder.events.tasks import judge_lists
from builder.owners.entering import opened_by_key
from builder.owners.visitors import owner_of
from factions.names import in_order
from rosters.engine.roster import RosterError
from rosters.events import hand_ins, settings
from rosters.events.changes import changing
from rosters.events.lists import limits_of
from rosters.events.ranking import Ranking
from rosters.models import Event, EventEntry, RulesetVersion
from rosters.rulesets import versions

SLIPS_PER_PAGE = 120


@dataclass
class DeskPage(EventPage):
    TEMPLATE = "events/desk.jinja"
    tab = "desk"

    newer: RulesetVersion | None
    needs: list[Need]
    rows: list[Row]
    list_round: int  # Whose lists the rows have.
    limits: dict[int, int]  # Of every round that has lists, or can take them.
    offered: dict[int, int]  # Of those that a batch can be for, the chosen one first.
    lists: int
    legal: int
    checked_in: int
    link: str
    error: str
    pasted: str
    typed_names: str


@dataclass
class LinksPage(EventPage):
    TEMPLATE = "events/links.jinja"
    tab = "desk"

    page: "Paged[EventEntry]"
    codes: list[str]


def desk_page(request: HttpRequest, event: Event, error: str = "") -> HttpResponse:
    list_round, sent = round_asked_for(request, event), BatchForm(request.POST).cleaned_data
    rows, limit_in, offered = rows_of(event, list_round), limits_of(event), hand_ins.rounds_to_hand_in(event)
    page = DeskPage(
        event=event,
        viewer=owner_of(request),
        newer=versions.newer_than(event.ruleset),
        needs=needs_of(event, Ranking(event), rows if list_round == hand_ins.round_in_view(event) else None),
        rows=by_name(rows),
        list_round=list_round,
        limits={
            at: limit_in(at) for at in range(1, (hand_ins.round_in_view(event) if event.is_closed else offered[-1]) + 1)
        },
        offered={at: limit_in(at) for at in sorted(offered, key=lambda at: at != (sent["round"] or list_round))},
        lists=sum(row.sheet is not None for row in rows),
        legal=sum(row.sheet is not None and row.sheet.verdict == "legal" for row in rows),
        checked_in=sum(row.entry.is_checked_in for row in rows),
        link=absolute(request, event.get_absolute_url()),
        error=error,
        pasted=sent["lists"],
        typed_names=sent["names"],
    )
    return show(request, page, 400 if error else 200)


@require_safe
def private_links(request: HttpRequest, event_id: str) -> HttpResponse:
    """A slip for each player, to hand out at the door."""
    event = organised(request, event_id)
    entries = sorted(event.entries.defer("source"), key=lambda entry: in_order(entry.player))
    page = Paginator(entries, SLIPS_PER_PAGE).get_page(request.GET.get("page"))
    codes = [qr_svg(absolute(request, entry.secret_link())) for entry in page]
    return show(request, LinksPage(event, owner_of(request), page, codes))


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
    said = f"The event uses version {newer.number}, and every list was checked again."
    return judge_lists(request, event, event.members_url(), said)


@desk_action
def judge_the_rest(request: HttpRequest, event: Event) -> HttpResponse:
    return judge_lists(request, event, NextForm(request.POST).address(request, otherwise=event.members_url()))
