"""One player at the desk, and what the organiser does to them."""

import secrets
from collections.abc import Callable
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
from builder.events.forms import AdjustmentForm, HandInForm, MergeForm, NameForm
from builder.events.hand_in import HandedIn, HandIn, hand_in_for, handed_in_by
from builder.events.pages import EventPage
from builder.owners.visitors import owner_of
from builder.pasting.review import review
from factions.names import in_order
from rosters.engine.roster import RosterError
from rosters.events import hand_ins, organising, players
from rosters.events.changes import changing, check_open, log, look_again, tables_with
from rosters.events.lists import reading_for
from rosters.models import Event, EventEntry, EventList


@dataclass
class DeskPlayerPage(EventPage):
    TEMPLATE = "events/desk_player.jinja"
    tab = "desk"

    entry: EventEntry
    handed_in: HandedIn
    rest: list[tuple[int, str]]
    is_paired: bool
    qr: str
    naming: NameForm
    hand_in: HandIn
    adjusting: dict[str, str]
    error: str


def player_page(request: HttpRequest, entry: EventEntry, naming: NameForm | None, error: str = "") -> HttpResponse:
    rest = entry.event.entries.exclude(pk=entry.pk).values_list("pk", "player")
    page = DeskPlayerPage(
        event=entry.event,
        viewer=owner_of(request),
        entry=entry,
        handed_in=handed_in_by(entry),
        rest=sorted(rest, key=lambda other: in_order(other[1])),
        is_paired=tables_with(entry).exists(),
        qr=qr_svg(absolute(request, entry.secret_link())),
        naming=naming or NameForm(initial=vars(entry)),
        hand_in=hand_in_for(request, entry.event, entry)._replace(why_wait=""),
        adjusting=AdjustmentForm(request.POST).cleaned_data | {"once": secrets.token_hex(8)},
        error=error,
    )
    return show(request, page, 400 if error or naming else 200)


def mind_the_battle(request: HttpRequest, entry: EventEntry, listed: EventList | None) -> None:
    if listed and (table := hand_ins.battle_on_other_list(entry, listed.list_round)):
        messages.warning(
            request, f"The battle at table {table.number} has begun, and keeps the earlier list of {entry}."
        )


def set_list(request: HttpRequest, entry: EventEntry, form: HandInForm) -> HttpResponse:
    check_open(event := entry.event)
    list_round = hand_ins.chosen_round(event, entry, form.cleaned_data["round"])
    reading = reading_for(event, form.content(), list_round, form.answers)
    if form.needs_review(reading):
        return review(request, reading, form.answers, "Use this list", round=str(list_round))
    rates.spend(request, "new rosters")
    with changing(event):
        look_again(entry)
        hand_ins.set_list(entry, hand_ins.at_todays_limit(event, reading.report, list_round), list_round)
        log(event, hand_ins.with_round(event, list_round, f"The organiser set the list of {entry}."))
    mind_the_battle(request, entry, hand_ins.list_for(entry, list_round))
    return redirect(request.path)


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    entry, error = get_object_or_404(organised(request, event_id).entries, pk=number), ""
    if request.method == "POST":
        try:
            return set_list(request, entry, HandInForm(request.POST, request.FILES))
        except RosterError as refusal:
            error = str(refusal)
    return player_page(request, entry, None, error)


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


@require_POST
def adjust(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    entry, form = get_object_or_404(organised(request, event_id).entries, pk=number), AdjustmentForm(request.POST)
    try:
        with changing(entry.event):
            look_again(entry)
            organising.adjust(entry, form.amount(), form.cleaned_data["why"], form.cleaned_data["once"][:32])
    except RosterError as refusal:
        return player_page(request, entry, None, str(refusal))
    return redirect("desk-player", event_id, number)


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
    organising.set_status(entry, entry.DROPPED, f"{entry} was dropped.")


@player_action
def admit(request: HttpRequest, entry: EventEntry) -> None:
    organising.set_status(entry, entry.PLAYING, f"{entry} was admitted.")


@player_action
def tell_apart(request: HttpRequest, entry: EventEntry) -> None:
    organising.tell_apart(entry)


@player_action
def merge(request: HttpRequest, entry: EventEntry) -> None:
    into = entry.event.entries.filter(pk=MergeForm(request.POST).cleaned_data["into"]).first()
    organising.merge(entry, into or entry)


@player_action
def decide_list(request: HttpRequest, entry: EventEntry, list_id: int, accepts: bool) -> None:
    decided = hand_ins.decide(entry, list_id, accepts=accepts)
    mind_the_battle(request, entry, decided if accepts else None)


@player_action
def decide_claim(request: HttpRequest, entry: EventEntry, claim_id: int, accepts: bool) -> None:
    players.decide_claim(entry, claim_id, accepts=accepts)


@player_action
def use_earlier_list(request: HttpRequest, entry: EventEntry, list_id: int) -> HttpResponse:
    check_open(entry.event)
    mind_the_battle(request, entry, hand_ins.use_again(entry, list_id))
    return redirect("desk-player", entry.event_id, entry.pk)


@player_action
def take_back_adjustment(request: HttpRequest, entry: EventEntry, adjustment_id: int) -> HttpResponse:
    organising.take_back_adjustment(entry, adjustment_id)
    return redirect("desk-player", entry.event_id, entry.pk)
