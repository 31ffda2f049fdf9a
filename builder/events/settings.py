"""Editing, closing and deleting an event."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from builder.common.pages import show
from builder.events.access import organised
from builder.events.forms import WAYS_OF_A_CAMPAIGN, EventForm, SchemeForm
from builder.events.pages import EventPage
from builder.events.tasks import judge_lists
from builder.owners.visitors import owner_of
from rosters.engine.roster import RosterError
from rosters.events import players, settings
from rosters.events.changes import changing, log, open_tables
from rosters.events.ranking import Ranking
from rosters.models import Event, Table
from rosters.owners import access

UNPLAYED_SHOWN = 10


@dataclass
class SettingsPage(EventPage):
    TEMPLATE = "events/settings.jinja"
    tab = "settings"

    facts: EventForm
    scheme: SchemeForm
    is_owner: bool
    unplayed: list[Table]


def settings_page(
    request: HttpRequest, event: Event, facts: EventForm | None = None, scheme: SchemeForm | None = None
) -> HttpResponse:
    viewer, status = owner_of(request), 400 if facts or scheme else 200
    page = SettingsPage(
        event=event,
        viewer=viewer,
        facts=facts or EventForm(None, viewer, event),
        scheme=scheme or SchemeForm(None, event),
        is_owner=event.is_owned_by(viewer),
        unplayed=list(open_tables(event)[:UNPLAYED_SHOWN]),
    )
    return show(request, page, status)


@require_safe
def page(request: HttpRequest, event_id: str) -> HttpResponse:
    return settings_page(request, organised(request, event_id))


@require_POST
def save_facts(request: HttpRequest, event_id: str) -> HttpResponse:
    event = organised(request, event_id)
    form = EventForm(request.POST, owner_of(request), event)
    if not form.is_valid():
        return settings_page(request, event, facts=form)
    try:
        with changing(event):
            judges_again = settings.change(event, form.changed_facts(event))
    except RosterError as error:
        form.refuse(error)
        return settings_page(request, event, facts=form)
    if judges_again:
        back = reverse("event-settings", args=[event.pk])
        return judge_lists(request, event, back, "Saved, and every list was checked again.")
    messages.success(request, "Saved.")
    return redirect("event-settings", event.pk)


@require_POST
def save_scheme(request: HttpRequest, event_id: str) -> HttpResponse:
    event = organised(request, event_id)
    form = SchemeForm(request.POST, event)
    if not form.is_valid():
        return settings_page(request, event, scheme=form)
    try:
        with changing(event):
            if settings.write(event, form.changed_facts(event)):
                log(event, f"Pairing: {WAYS_OF_A_CAMPAIGN[event.pairing]}. {Ranking(event).in_words}")
    except RosterError as error:
        form.refuse(error)
        return settings_page(request, event, scheme=form)
    messages.success(request, "Saved.")
    return redirect("event-settings", event.pk)


@require_POST
def set_closed(request: HttpRequest, event_id: str, is_closed: bool) -> HttpResponse:
    event = organised(request, event_id)
    try:
        with changing(event):
            settings.set_closed(event, is_closed, even_if_unplayed="anyway" in request.POST)
    except RosterError as error:
        messages.error(request, str(error))
    return redirect("event-settings", event.pk)


@require_POST
def delete(request: HttpRequest, event_id: str) -> HttpResponse:
    with changing(event := access.owned(Event.objects.all(), owner_of(request), event_id)):
        players.delete_event(event)
    messages.success(request, f"{event.name} is deleted. Its players keep the lists that they handed in.")
    return redirect("events")
