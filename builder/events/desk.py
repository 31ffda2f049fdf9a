"""The organiser's desk."""

from pathlib import PurePath

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from builder.events.access import organised
from builder.events.forms import DeskForm
from builder.events.rows import rows_of
from rosters import access, events, long_work, rates
from rosters.engine.roster import RosterError
from rosters.links import absolute
from rosters.models import Event
from rosters.rulesets import versions


def add_lists(request: HttpRequest, event: Event, form: DeskForm) -> None:
    long_work.hand_over(long_work.QUICK if len(request.body) < 2000 else long_work.SLOW, "Checking the lists")
    sources = events.sources_in(event, "Pasted list", form.cleaned_data["lists"])
    for file in form.cleaned_data["files"]:
        sources += events.sources_in(event, PurePath(file.name or "File").stem[:100], file.read())
    events.check_room(event, len(sources))
    rates.spend(request, "new rosters", len(sources))
    entries = events.enter_all(event, sources)
    unread = sum(entry.copy is None for entry in entries)
    messages.info(request, f"Lists added: {len(entries) - unread}." + (f" Not readable: {unread}." if unread else ""))


def act(request: HttpRequest, event: Event, form: DeskForm) -> None:
    verb = form.cleaned_data["do"]
    if verb == "add":
        add_lists(request, event, form)
    elif verb in ("show", "hide"):
        Event.objects.filter(pk=event.pk).update(lists_shown=verb == "show")
    elif verb == "newer" and (newer := versions.newer_than(event.ruleset)):
        long_work.hand_over(long_work.SLOW, "Judging the lists again")
        event.ruleset, event.game = newer.pk, versions.catalogue(newer).id
        event.save(update_fields=["ruleset", "game"])
        events.judge_again(event)
        messages.success(request, f"The event uses version {newer.number}, and every list was judged again.")
    elif verb == "remove":
        events.withdraw(event.entries.filter(pk=form.cleaned_data["entry"]), event.owner)


@require_http_methods(["GET", "HEAD", "POST"])
def desk(request: HttpRequest, event_id: str) -> HttpResponse:
    if "key" in request.GET:
        event = get_object_or_404(Event, pk=event_id)
        if not access.key_fits(event, request.GET["key"]):
            raise Http404
        event.organisers.add(access.ensure_owner(request))
        return redirect("desk", event.id)
    event = organised(request, event_id)
    form, error = DeskForm(request.POST, request.FILES), ""
    if request.method == "POST":
        try:
            act(request, event, form)
            return redirect("desk", event.id)
        except RosterError as refusal:
            error = str(refusal)
    rows = rows_of(event)
    context = {
        "event": event,
        "game": events.rules_of(event),
        "newer": versions.newer_than(event.ruleset),
        "rows": rows,
        "legal": sum(row.sheet is not None and row.sheet.verdict == "legal" for row in rows),
        "url": absolute(request, event.get_absolute_url()),
        "secret_url": absolute(request, f"{reverse('desk', args=[event.id])}?key={event.key}"),
        "error": error,
        "pasted": form.cleaned_data["lists"],
    }
    return render(request, "events/desk.html", context, status=400 if error else 200)
