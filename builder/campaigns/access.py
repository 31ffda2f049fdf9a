"""The ways in to a campaign's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from builder.common import rates
from builder.owners.visitors import owner_of
from rosters.campaigns.warbands import warband_of
from rosters.engine.roster import RosterError
from rosters.events.changes import changing, look_again
from rosters.models import Event, EventEntry, Warband
from rosters.owners import access


def campaign_or_404(event_id: str) -> Event:
    return get_object_or_404(Event, pk=event_id, is_campaign=True)


def entry_to_see(request: HttpRequest, event_id: str, number: int) -> EventEntry:
    entry, viewer = get_object_or_404(campaign_or_404(event_id).entries, pk=number), owner_of(request)
    if not (access.may_see_lists(viewer, entry.event) or entry.is_held_by(viewer)):
        raise Http404
    return entry


def entry_to_run(request: HttpRequest, event_id: str, number: int) -> EventEntry:
    entry = get_object_or_404(campaign_or_404(event_id).entries, pk=number)
    if not access.may_run_warband(owner_of(request), entry):
        raise Http404
    return entry


def warband_or_404(entry: EventEntry) -> Warband:
    if (warband := warband_of(entry)) is None:
        raise Http404
    return warband


def player_action(action: Callable[..., HttpResponse | None]) -> Callable[..., HttpResponse]:
    """Gives `action` the entry, under the event's lock, for its player or the organiser. Its page shows any refusal."""

    @require_POST
    @wraps(action)
    def view(request: HttpRequest, event_id: str, number: int, **named: Any) -> HttpResponse:
        entry = entry_to_run(request, event_id, number)
        rates.spend(request, "changes to events")
        try:
            with changing(entry.event):
                look_again(entry)
                return action(request, entry, **named) or redirect("warband", event_id, number)
        except RosterError as error:
            messages.error(request, str(error))
            return redirect("warband", event_id, number)

    return view
