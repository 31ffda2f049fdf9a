"""One player at the desk, and what the organiser does to them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from builder.common import rates
from builder.common.downloads import qr_svg
from builder.common.links import absolute
from builder.common.pages import show
from builder.events.access import desk_action, organised
from builder.events.forms import HandInForm, MergeForm, NameForm
from builder.events.hand_in import HandIn, hand_in_for
from builder.events.pages import EventPage
from builder.events.rows import headline
from builder.pasting.review import review
from rosters.engine.roster import RosterError
from rosters.events import organising, players
from rosters.events.changes import changing, check_open, log
from rosters.events.lists import reading_for
from rosters.models import Event, EventEntry, OtherList
from rosters.sheets.model import Sheet


@dataclass
class DeskPlayerPage(EventPage):
    TEMPLATE = "events/desk_player.jinja"
    tab = "desk"

    entry: EventEntry
    sheet: Sheet | None
    others: Iterable[OtherList]
    rest: Iterable[tuple[int, str]]
    qr: str
    naming: NameForm
    hand_in: HandIn
    error: str


def player_page(request: HttpRequest, entry: EventEntry, naming: NameForm, error: str = "") -> HttpResponse:
    others = entry.other_lists.select_related("copy").defer("copy__sheet", "copy__document", "copy__text")
    page = DeskPlayerPage(
        event=entry.event,
        is_organiser=True,
        entry=entry,
        sheet=headline(entry.copy) if entry.copy else None,
        others=others.order_by("-pk"),
        rest=entry.event.entries.exclude(pk=entry.pk).order_by("player").values_list("pk", "player"),
        qr=qr_svg(absolute(request, entry.secret_link())),
        naming=naming,
        hand_in=hand_in_for(request, entry.event, entry)._replace(why_wait=""),
        error=error,
    )
    return show(request, page, 400 if error or naming.errors else 200)


def mind_the_battle(request: HttpRequest, entry: EventEntry) -> None:
    if table := players.battle_on_other_list(entry):
        messages.warning(
            request, f"The battle at table {table.number} has begun, and keeps the earlier list of {entry}."
        )


def set_list(request: HttpRequest, entry: EventEntry, form: HandInForm) -> HttpResponse:
    check_open(entry.event)
    list_round = players.round_for_list(entry.event, entry, form.is_ahead)
    reading = reading_for(entry.event, form.content(), list_round, form.answers)
    if form.needs_review(reading):
        return review(request, reading, form.answers, "Use this list", ahead=form.cleaned_data["ahead"])
    rates.spend(request, "new rosters")
    with changing(entry.event):
        players.set_list(get_object_or_404(entry.event.entries, pk=entry.pk), reading.report, list_round)
        log(entry.event, f"The organiser set the list of {entry}.")
    mind_the_battle(request, entry)
    return redirect(request.path)


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    entry, error = get_object_or_404(organised(request, event_id).entries, pk=number), ""
    if request.method == "POST":
        try:
            return set_list(request, entry, HandInForm(request.POST, request.FILES))
        except RosterError as refusal:
            error = str(refusal)
    return player_page(request, entry, NameForm(initial=vars(entry)), error)


@require_POST
def rename(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    event = organised(request, event_id)
    entry, form = get_object_or_404(event.entries, pk=number), NameForm(request.POST)
    if form.is_valid():
        try:
            with changing(event):
                entry = get_object_or_404(event.entries, pk=number)
                wanted = vars(entry) | form.changes(vars(entry))
                organising.rename(entry, wanted["player"], wanted["club"])
            return redirect("desk", event.id)
        except RosterError as error:
            form.refuse(error)
    return player_page(request, entry, form)


def player_action(action: Callable[..., HttpResponse | None]) -> Callable[..., HttpResponse]:
    """Gives `action` the player, under the event's lock. A second tap may find them gone, and then does nothing."""

    @desk_action
    @wraps(action)
    def view(request: HttpRequest, event: Event, number: int, **named: Any) -> HttpResponse | None:
        with changing(event):
            entry = event.entries.filter(pk=number).first()
            return action(request, entry, **named) if entry else None

    return view


@player_action
def remove(request: HttpRequest, entry: EventEntry) -> None:
    organising.remove(entry)


@player_action
def set_checked_in(request: HttpRequest, entry: EventEntry, is_here: bool) -> HttpResponse:
    organising.set_checked_in(entry, is_here)
    return redirect(reverse("desk", args=[entry.event_id], fragment=f"player-{entry.pk}"))


@player_action
def drop(request: HttpRequest, entry: EventEntry) -> None:
    organising.set_status(entry, entry.DROPPED, "was dropped")


@player_action
def admit(request: HttpRequest, entry: EventEntry) -> None:
    organising.set_status(entry, entry.PLAYING, "was let in")


@player_action
def tell_apart(request: HttpRequest, entry: EventEntry) -> None:
    organising.tell_apart(entry)


@player_action
def merge(request: HttpRequest, entry: EventEntry) -> None:
    into = entry.event.entries.filter(pk=MergeForm(request.POST).cleaned_data["into"]).first()
    organising.merge(entry, into or entry)


@player_action
def accept_list(request: HttpRequest, entry: EventEntry, list_id: int) -> None:
    players.decide(entry, list_id, accepts=True)
    mind_the_battle(request, entry)


@player_action
def decline_list(request: HttpRequest, entry: EventEntry, list_id: int) -> None:
    players.decide(entry, list_id, accepts=False)


@player_action
def use_earlier_list(request: HttpRequest, entry: EventEntry, list_id: int) -> HttpResponse:
    check_open(entry.event)
    players.use_again(entry, list_id)
    mind_the_battle(request, entry)
    return redirect("desk-player", entry.event_id, entry.pk)
