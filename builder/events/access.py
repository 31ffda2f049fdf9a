"""The ways in to an event's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from builder.common.forms import NextForm
from builder.owners.visitors import owner_of
from rosters.engine.intents import whole_number
from rosters.engine.roster import RosterError
from rosters.events.hand_ins import round_in_view
from rosters.events.rounds import MOST_ROUNDS
from rosters.models import Event
from rosters.owners import access


def organised(request: HttpRequest, event_id: str) -> Event:
    return access.held(Event.objects.all(), owner_of(request), event_id)


def desk_action(action: Callable[..., HttpResponse | None]) -> Callable[..., HttpResponse]:
    """Makes a view that gives `action` the organiser's event. It leads back, to a page that shows any refusal."""

    @require_POST
    @wraps(action)
    def view(request: HttpRequest, event_id: str, **named: Any) -> HttpResponse:
        event = organised(request, event_id)
        back = NextForm(request.POST).address(request, otherwise=event.members_url())
        try:
            return action(request, event, **named) or redirect(back)
        except RosterError as error:
            messages.error(request, str(error))
            return redirect(back)

    return view


def round_asked_for(request: HttpRequest, event: Event) -> int:
    """Whose lists a page or a file of the desk shows."""
    asked = min(whole_number(request.GET.get("round", "")), MOST_ROUNDS) if event.is_league else 1
    return asked or round_in_view(event)
