"""Editing, closing and deleting an event."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.events.access import heading, organised
from builder.events.forms import ButtonForm, EventForm, SchemeForm
from factions.names import listing
from rosters import access, long_work
from rosters.competition.pairing import WAYS
from rosters.events import players
from rosters.events.changes import changing, log
from rosters.events.ranking import Ranking
from rosters.models import Event, Owner, secret_key

WORDS = {"starts": "start", "is_league": "kind", "game": "rules", "ruleset": "rules"}


def save_facts(request: HttpRequest, event: Event, form: EventForm) -> None:
    changed = {name: value for name, value in form.facts().items() if getattr(event, name) != value}
    judges_again = changed.keys() & {"limit", "game", "ruleset"} and event.entries.exclude(copy=None).exists()
    if judges_again:
        long_work.hand_over(long_work.SLOW, "Judging the lists again")
    if changed:
        Event.objects.filter(pk=event.pk).update(**changed)
        limit = f" The limit is {changed['limit']}." if "limit" in changed else ""
        log(event, f"The event’s {listing(dict.fromkeys(WORDS.get(name, name) for name in changed))} changed.{limit}")
    if judges_again:
        players.judge_again(event, event.entries.all())
    messages.success(request, "Saved, and every list was judged again." if judges_again else "Saved.")


def save_scheme(request: HttpRequest, event: Event, form: SchemeForm) -> None:
    with changing(event):
        event.pairing, event.scheme = form.cleaned_data["pairing"], form.scheme().model_dump()
        event.save()
        log(event, f"Pairing: {WAYS[event.pairing]}. {Ranking(event).in_words}")
    messages.success(request, "Saved.")


def press(request: HttpRequest, event: Event, verb: str, viewer: Owner) -> HttpResponse:
    with changing(event):
        if verb == "delete" and event.owner_id == viewer.pk:
            players.delete_event(event)
            messages.success(request, f"{event.name} is deleted. Its players keep the lists that they handed in.")
            return redirect("events")
        if verb in ("close", "open"):
            event.is_closed = verb == "close"
            log(event, "The event was closed." if event.is_closed else "The event was opened again.")
        elif verb == "key" and event.owner_id == viewer.pk:
            event.key = secret_key()
            event.organisers.set([viewer])
            log(event, "The secret link was replaced.")
            messages.success(request, "The old secret link no longer works, and those who used it are shut out.")
        event.save()
    return redirect("event-settings", event.pk)


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest, event_id: str) -> HttpResponse:
    event, verb, viewer = (
        organised(request, event_id),
        ButtonForm(request.POST).cleaned_data["do"],
        access.ensure_owner(request),
    )
    facts = EventForm(request.POST if verb == "facts" else None, viewer, event)
    scheme = SchemeForm(request.POST if verb == "scheme" else None, event)
    if facts.is_valid():
        save_facts(request, event, facts)
    elif scheme.is_valid():
        save_scheme(request, event, scheme)
    elif request.method == "POST" and verb not in ("facts", "scheme"):
        return press(request, event, verb, viewer)
    else:
        context = heading(request, event) | {"facts": facts, "scheme": scheme, "is_owner": event.owner_id == viewer.pk}
        return render(request, "events/settings.html", context, status=400 if facts.errors or scheme.errors else 200)
    return redirect("event-settings", event.pk)
