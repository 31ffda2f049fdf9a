"""What the buttons of the rounds' page do."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from builder.events.access import organised
from builder.events.forms import CutForm, RoundForm, ScoresForm, SeatsForm
from builder.events.running import rounds_address, rounds_page, save_results
from builder.events.tasks import judge_lists
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.events import organising, results, rounds
from rosters.events.changes import changing, current_round
from rosters.events.lists import limits_of
from rosters.events.settings import DUE, check_date
from rosters.models import Event, EventEntry, Round
from rosters.owners.saves import Clash


def all_limits(event: Event) -> list[int]:
    return list(map(limits_of(event), range(1, rounds.MOST_ROUNDS + 1)))


def round_action(action: Callable[..., None]) -> Callable[..., HttpResponse]:
    """Makes a view that runs `action` under the event's lock. Typed scores come along with any button."""

    @require_POST
    @wraps(action)
    def view(request: HttpRequest, event_id: str, number: int, **named: Any) -> HttpResponse:
        event = organised(request, event_id)
        unsaved, refused = save_results(request, event, request.POST), {}
        limits = all_limits(event)
        try:
            with changing(event):
                action(request, event, number, **named)
        except Clash as clash:
            refused[number] = form = RoundForm(request.POST, rounds.planned(event, number))
            form.refuse(clash)
        except RosterError as error:
            messages.error(request, str(error))
        if unsaved or refused:  # If lists are left to judge, the desk says so.
            return rounds_page(request, event, unsaved, refused)
        if limits != all_limits(event):
            return judge_lists(request, event, rounds_address(request, event))
        return redirect(rounds_address(request, event))

    return view


def save_plan(request: HttpRequest, event: Event, number: int) -> None:
    bounds.check_count(number, rounds.MOST_ROUNDS, "An event can have at most {most} rounds.")
    one = rounds.planned(event, max(1, number))
    form = RoundForm(request.POST, one)
    if not form.is_valid():
        raise RosterError(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
    changed = form.changes(form.initial)
    check_date(changed.get("due"), DUE["due"])
    rounds.plan(one, changed if one.pk else form.cleaned_data, [str(form[name].label).lower() for name in changed])


def chosen_player(request: HttpRequest, event: Event, field: str) -> EventEntry:
    entry = event.entries.filter(pk=SeatsForm(request.POST).cleaned_data[field]).first()
    if entry is None:
        raise RosterError("Choose the players first.")
    return entry


plan = round_action(save_plan)


@round_action
def pair(request: HttpRequest, event: Event, number: int) -> None:
    now = current_round(event)
    if number == (now.number + 1 if now else 1):  # A second tap names a round that is paired.
        save_plan(request, event, number)
        rounds.pair_next(event, only_checked_in="checked_in" in request.POST)


@round_action
def set_cut(request: HttpRequest, event: Event, number: int) -> None:
    rounds.set_cut(event, CutForm(request.POST).cleaned_data["players"])


@round_action
def unplan(request: HttpRequest, event: Event, number: int) -> None:
    rounds.unplan(event, number)


@round_action
def take_back(request: HttpRequest, event: Event, number: int) -> None:
    rounds.take_back(rounds.in_hand(event, number))


@round_action
def set_clock(request: HttpRequest, event: Event, number: int, change: Callable[[Round], None]) -> None:
    change(rounds.in_hand(event, number))


@round_action
def swap(request: HttpRequest, event: Event, number: int) -> None:
    one = rounds.in_hand(event, number)
    rounds.swap(one, chosen_player(request, event, "first"), chosen_player(request, event, "second"))


@round_action
def seat(request: HttpRequest, event: Event, number: int) -> None:
    one, entry = rounds.in_hand(event, number), chosen_player(request, event, "first")
    organising.set_status(entry, entry.PLAYING, f"{entry} was admitted.")
    rounds.seat(one, entry)


@round_action
def unseat(request: HttpRequest, event: Event, number: int) -> None:
    rounds.unseat(rounds.in_hand(event, number), chosen_player(request, event, "first"))


@round_action
def take_scores(request: HttpRequest, event: Event, number: int, table_id: int) -> None:
    results.correct(event, table_id, ScoresForm(request.GET).scores())
