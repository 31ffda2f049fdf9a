"""The ways in to an event's pages, and what each of them shows at its top."""

from typing import Any

from django.http import HttpRequest

from builder.owners.visitors import owner_of
from rosters.events.lists import rules_of
from rosters.models import Event
from rosters.owners import access


def organised(request: HttpRequest, event_id: str) -> Event:
    return access.held(Event.objects.all(), owner_of(request), event_id)


def heading(request: HttpRequest, event: Event) -> dict[str, Any]:
    here = {"here": request.resolver_match and request.resolver_match.url_name, "path": request.path}
    return {"event": event, "catalogue": rules_of(event), "is_organiser": event.is_held_by(owner_of(request))} | here
