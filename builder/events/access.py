"""The one way in to an event's desk."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from rosters import access
from rosters.models import Event


def organised(request: HttpRequest, event_id: str) -> Event:
    owner = access.owner_of(request)
    return get_object_or_404(owner.events.all() if owner else Event.objects.none(), pk=event_id)
