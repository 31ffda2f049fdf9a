"""Making an event, and its public page."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from builder.common.downloads import qr_code
from builder.events.forms import EventForm, HandInForm
from builder.events.rows import rows_of
from builder.my_rosters.summaries import matching, summary
from builder.pasting.review import review
from rosters import access, events, rates
from rosters.engine.roster import RosterError
from rosters.links import absolute
from rosters.models import Event, StoredRoster

ROSTERS_OFFERED = 200


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    start = {"game": request.GET.get("game"), "ruleset_link": request.GET.get("rules")}
    form = EventForm(request.POST if request.method == "POST" else None, access.owner_of(request), initial=start)
    if form.is_valid() and (rules := form.catalogue):
        rates.spend(request, "new rosters")
        owner, data = access.ensure_owner(request), form.cleaned_data
        with transaction.atomic():
            limit = data["limit"] or rules.game.size
            event = Event.objects.create(
                owner=owner, name=data["name"], game=rules.id, ruleset=rules.ruleset_id, limit=limit
            )
            event.organisers.add(owner)
        return redirect("desk", event.id)
    organiser = access.owner_of(request)
    mine = organiser.events.order_by("-created") if organiser else []
    return render(request, "events/index.html", {"form": form, "events": mine})


@require_http_methods(["GET", "HEAD", "POST"])
def public(request: HttpRequest, event_id: str) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    form, error = HandInForm(request.POST, request.FILES), ""
    if request.method == "POST":
        player = form.cleaned_data["player"].strip()
        try:
            events.check_room(event, 1)
            source = events.Source("A player", form.content())
            if form.needs_review(reading := events.reading_for(event, source.content)):
                return review(request, reading, "Hand it in", player=player)
            rates.spend(request, "new rosters")
            entry = events.hand_in(event, source, player, access.ensure_owner(request))
        except RosterError as refusal:
            error = str(refusal)
        else:
            assert entry.copy
            messages.success(request, f"Handed in to {event.name}. Keep this link: it is what the organiser sees.")
            return redirect(entry.copy)
    owner = access.owner_of(request)
    mine = map(summary, matching(StoredRoster.objects.live().listed_for(owner), "", event.game)[:ROSTERS_OFFERED])
    context = {
        "event": event,
        "game": events.rules_of(event),
        "mine": [one for one in mine if one.report],
        "handed_in": event.entries.filter(sender=owner).select_related("copy") if owner else [],
        "rows": [row for row in rows_of(event) if row.sheet] if event.lists_shown else [],
        "error": error,
        "sent": form.cleaned_data | {"list": form.typed},
    }
    return render(request, "events/public.html", context, status=400 if error else 200)


@require_safe
def qr(request: HttpRequest, event_id: str) -> HttpResponse:
    return qr_code(absolute(request, get_object_or_404(Event, pk=event_id).get_absolute_url()))
