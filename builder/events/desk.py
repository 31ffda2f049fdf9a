"""The organiser's desk: the players, and one of them."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from builder.common import rates
from builder.common.downloads import qr_svg
from builder.common.links import absolute
from builder.events.access import heading, organised
from builder.events.batches import BatchForm, review_batch
from builder.events.forms import DeskForm, HandInForm, NameForm
from builder.events.hand_in import hand_in_context
from builder.events.rows import headline, rows_of, unjudged
from builder.owners.entering import opened_by_key
from builder.pasting.review import review
from rosters.engine.intents import whole_number
from rosters.engine.roster import RosterError
from rosters.events import organising, players, settings
from rosters.events.changes import changing, check_open, log
from rosters.events.lists import reading_for
from rosters.models import Event, EventEntry, OtherList
from rosters.rulesets import versions


def change_player(event: Event, sent: dict[str, Any]) -> None:
    """A second tap finds its work done, and does nothing."""
    entry, verb = event.entries.filter(pk=sent["about"]).first(), sent["do"]
    if entry is None:
        return
    if verb == "remove":
        organising.remove(entry)
    elif verb in ("check-in", "check-out"):
        event.entries.filter(pk=entry.pk).update(is_checked_in=verb == "check-in")
    elif verb in ("accept", "decline"):
        players.decide(entry, whole_number(sent["more"]), verb == "accept")
    elif verb == "drop":
        organising.set_status(entry, entry.DROPPED, "was dropped")
    elif verb == "admit":
        organising.set_status(entry, entry.PLAYING, "was let in")
    elif verb == "apart":
        organising.tell_apart(entry)
    elif verb == "merge":
        organising.merge(entry, event.entries.filter(pk=whole_number(sent["more"]) or sent["into"]).first() or entry)


def mind_the_battle(request: HttpRequest, entry: EventEntry | None) -> None:
    if entry and (table := players.battle_on_other_list(entry)):
        messages.warning(
            request, f"The battle at table {table.number} has begun, and keeps the earlier list of {entry}."
        )


def act(request: HttpRequest, event: Event, sent: dict[str, Any]) -> None:
    verb = sent["do"]
    if verb in ("show", "hide"):
        with changing(event):
            event.lists_were_shown |= event.lists_shown or verb == "show"
            event.lists_shown = verb == "show"
            event.save()
            log(event, "The lists were shown." if event.lists_shown else "The lists were hidden.")
    elif verb == "newer" and (newer := versions.newer_than(event.ruleset)):
        with changing(event):
            settings.write(event, {"ruleset": newer.pk, "game": versions.catalogue(newer).id})
            log(event, f"The ruleset is now version {newer.number}.")
        players.judge_again(event, list(event.entries.values_list("pk", flat=True)))
        messages.success(request, f"The event uses version {newer.number}, and every list was judged again.")
    elif verb == "judge":
        players.judge_again(event, unjudged(event, rows_of(event)))
    else:
        with changing(event):
            change_player(event, sent)
        if verb == "accept":
            mind_the_battle(request, event.entries.filter(pk=sent["about"]).first())


@require_http_methods(["GET", "HEAD", "POST"])
@opened_by_key(Event)
def desk(request: HttpRequest, event_id: str) -> HttpResponse:
    event, sent, error = organised(request, event_id), DeskForm(request.POST, request.FILES).cleaned_data, ""
    if request.method == "POST":
        try:
            if sent["do"] in ("", "add", "names"):
                return review_batch(request, event, BatchForm(request.POST, request.FILES))
            act(request, event, sent)
            is_of_a_row = sent["do"].startswith("check-")
            return redirect(
                reverse("desk", args=[event.id], fragment=f"player-{sent['about']}" if is_of_a_row else None)
            )
        except RosterError as refusal:
            error = str(refusal)
    rows = rows_of(event)
    by_id, entries = {row.entry.pk: row for row in rows}, [row.entry for row in rows]
    waiting = OtherList.objects.filter(entry__event=event).exclude(waits_because="").select_related("copy", "entry")
    context = heading(request, event) | {
        "newer": versions.newer_than(event.ruleset),
        "rows": rows,
        "twins": [(by_id[pk], by_id[twin.pk]) for pk, twin in organising.twins_in(entries).items()],
        "unjudged": len(unjudged(event, rows)),
        "waiting": [(one, headline(one.copy)) for one in waiting.order_by("pk")[:30]],
        "late": [entry for entry in entries if entry.status == entry.LATE],
        "lists": sum(bool(row.sheet or row.entry.error) for row in rows),
        "legal": sum(row.sheet is not None and row.sheet.verdict == "legal" for row in rows),
        "checked_in": sum(entry.is_checked_in for entry in entries),
        "url": absolute(request, event.get_absolute_url()),
        "error": error,
        "pasted": sent["lists"],
        "names": sent["names"],
    }
    return render(request, "events/desk.html", context, status=400 if error else 200)


def set_list(request: HttpRequest, entry: EventEntry, form: HandInForm) -> HttpResponse | None:
    check_open(entry.event)
    list_round = players.round_for_list(entry.event, entry, form.is_ahead)
    reading = reading_for(entry.event, form.content(), list_round, form.answers)
    if form.needs_review(reading):
        return review(request, reading, form.answers, "Use this list", ahead=form.cleaned_data["ahead"])
    rates.spend(request, "new rosters")
    with changing(entry.event):
        players.set_list(get_object_or_404(entry.event.entries, pk=entry.pk), reading.report, list_round)
        log(entry.event, f"The organiser set the list of {entry}.")
    mind_the_battle(request, entry)
    return None


def player_page(request: HttpRequest, entry: EventEntry, naming: NameForm, error: str = "") -> HttpResponse:
    event, form = entry.event, HandInForm(request.POST, request.FILES)
    others = entry.other_lists.select_related("copy").defer("copy__sheet", "copy__document", "copy__text")
    context = {
        "entry": entry,
        "sheet": entry.copy and headline(entry.copy),
        "others": others.order_by("-pk"),
        "rest": event.entries.exclude(pk=entry.pk).order_by("player").values_list("pk", "player"),
        "qr": qr_svg(absolute(request, entry.secret_link())),
        "naming": naming,
        "error": error,
    }
    context |= heading(request, event) | hand_in_context(request, event, entry, form) | {"why_wait": ""}
    return render(request, "events/desk_player.html", context, status=400 if error or naming.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def player(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    event, sent, error = organised(request, event_id), DeskForm(request.POST).cleaned_data, ""
    entry = get_object_or_404(event.entries, pk=number)
    if request.method == "POST":
        try:
            if not sent["do"]:
                return set_list(request, entry, HandInForm(request.POST, request.FILES)) or redirect(request.path)
            with changing(event):
                change_player(event, sent | {"about": number})
            return redirect("desk", event.id)
        except RosterError as refusal:
            error = str(refusal)
    return player_page(request, entry, NameForm(initial=vars(entry)), error)


@require_POST
def rename(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    event = organised(request, event_id)
    entry, form = get_object_or_404(event.entries, pk=number), NameForm(request.POST)
    if form.is_valid():
        try:
            with changing(event):
                entry = get_object_or_404(event.entries, pk=number)
                wanted = vars(entry) | form.changes(vars(entry))
                organising.rename(entry, wanted["player"], wanted["club"])
            return redirect("desk", event.id)
        except RosterError as error:
            form.refuse(error)
    return player_page(request, entry, form)


@require_POST
def use_earlier_list(request: HttpRequest, event_id: str, number: int, list_id: int) -> HttpResponse:
    with changing(event := organised(request, event_id)):
        check_open(event)
        players.use_again(entry := get_object_or_404(event.entries, pk=number), list_id)
    mind_the_battle(request, entry)
    return redirect("desk-player", event.id, number)
