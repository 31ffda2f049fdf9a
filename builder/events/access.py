"""The ways in to an event's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from builder.owners.visitors import owner_of
from rosters.engine.roster import RosterError
from rosters.models import Event
from rosters.owners import access


def organised(request: HttpRequest, event_id: str) -> Event:
    return access.held(Event.objects.all(), owner_of(request), event_id)


def desk_action(action: Callable[..., HttpResponse | None]) -> Callable[..., HttpResponse]:
    """Makes a view that gives `action` the organiser's event. It leads back to the desk, which shows any refusal."""

    @require_POST
    @wraps(action)
    def view(request: HttpRequest, event_id: str, **named: Any) -> HttpResponse:
        event = organised(request, event_id)
        try:
            return action(request, event, **named) or redirect("desk", event.pk)
        except RosterError as error:
            messages.error(request, str(error))
            return redirect("desk", event.pk)

    return view
