"""The ways in to an event's pages, and what each of them shows at its top."""

from typing import Any

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from rosters import access
from rosters.events.lists import rules_of
from rosters.events.players import with_key
from rosters.models import Event, EventEntry


def organised(request: HttpRequest, event_id: str) -> Event:
    owner = access.owner_of(request)
    return get_object_or_404(owner.events.all() if owner else Event.objects.none(), pk=event_id)


def by_private_link(event_id: str, player_key: str) -> EventEntry:
    entry = with_key(get_object_or_404(Event, pk=event_id), player_key)
    if entry is None:
        raise Http404
    return entry


def heading(request: HttpRequest, event: Event) -> dict[str, Any]:
    viewer = access.owner_of(request)
    is_organiser = bool(viewer and viewer.events.filter(pk=event.pk).exists())
    here = {"here": request.resolver_match and request.resolver_match.url_name, "path": request.path}
    return {"event": event, "catalogue": rules_of(event), "is_organiser": is_organiser} | here
