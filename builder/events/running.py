"""The organiser's rounds: pairing, results, the clock, what to print, and the log."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from builder.events.access import heading, organised
from builder.events.forms import RoundForm, RoundsForm, score_in
from builder.events.showing import shown
from factions.names import listing
from rosters import long_work
from rosters.engine import bounds
from rosters.engine.intents import whole_number
from rosters.engine.roster import RosterError
from rosters.events import organising, players, results, rounds
from rosters.events.changes import changing, current_round, log
from rosters.events.lists import limit_in
from rosters.events.pairing import WAYS
from rosters.events.ranking import Ranking
from rosters.models import Event, EventEntry, Round

CHANGES_PER_PAGE = 200


def save_results(request: HttpRequest, event: Event, sent: QueryDict) -> None:
    """Only what the organiser changed in the form, so that a result which came in meanwhile stays."""
    errors = []
    for name in (name for name in sent if name.startswith("was-")):
        table_id, typed = whole_number(name[4:]), [text.strip() for text in sent.getlist(f"scores-{name[4:]}")]
        if len(typed) == 2 and " ".join(typed).strip() != sent[name]:
            try:
                results.correct(event, table_id, list(map(score_in, typed)) if any(typed) else None)
            except RosterError as error:
                errors.append(f"{sent.get(f'table-{name[4:]}', '')[:30]} {error}")
    for error_words in errors[:10]:
        messages.error(request, error_words)


def plan(event: Event, number: int, sent: QueryDict) -> bool:
    """Gives whether its limit is another."""
    bounds.check_count(number, "rounds", rounds.MOST_ROUNDS)
    one = rounds.planned(event, max(1, number))
    form, limit = RoundForm(sent, one), limit_in(event, one.number)
    if not form.is_valid():
        raise RosterError(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
    for name, value in form.cleaned_data.items():
        setattr(one, name, value)
    if form.has_changed():
        log(event, f"{one}: its {listing(str(form[name].label).lower() for name in form.changed_data)} changed.")
    one.save()
    return limit != limit_in(event, one.number)


def reseat(event: Event, one: Round, sent: dict[str, Any]) -> None:
    first, second = (event.entries.filter(pk=sent[name]).first() for name in ("first", "second"))
    if first is None or (sent["do"] == "swap" and second is None):
        raise RosterError("Choose the players first.")
    if sent["do"] == "swap" and second:
        rounds.swap(one, first, second)
    elif sent["do"] == "seat":
        organising.set_status(first, first.PLAYING, "was let in")
        rounds.seat(one, first)
    else:
        rounds.unseat(one, first)


def act(request: HttpRequest, event: Event, sent: dict[str, Any]) -> None:
    verb, number, has_new_limit = sent["do"], sent["about"], False
    if verb in ("results", "take"):
        save_results(request, event, request.POST)
        if verb == "take":
            results.correct(event, number, [score_in(text) for text in sent["more"].partition("|")[::2]])
        return
    long_work.weigh((2000 if event.is_league else 200) * event.entries.count() if verb in ("pair", "plan") else 0)
    with changing(event):
        now = current_round(event)
        if verb == "plan":
            has_new_limit = plan(event, number, request.POST)
        elif verb == "pair" and number == (now.number + 1 if now else 1):  # A second tap names a round that is paired.
            has_new_limit = plan(event, number, request.POST)
            rounds.pair_next(event, bool(sent["checked_in"]))
        elif verb == "unplan":
            event.rounds.filter(number=number, is_paired=False).delete()
        elif verb == "back":
            rounds.take_back(rounds.in_hand(event, number))
        elif verb in ("start", "pause", "reset"):
            rounds.set_clock(rounds.in_hand(event, number), verb)
        elif verb in ("swap", "seat", "unseat"):
            reseat(event, rounds.in_hand(event, number), sent)
    if has_new_limit:
        players.judge_again(event, event.entries.filter(list_round=number))


def to_come(event: Event, after: int) -> list[RoundForm]:
    """Those that are planned, and one more."""
    last = max([after, *event.rounds.values_list("number", flat=True)])
    numbers = range(after + 1, min(last + 1, rounds.MOST_ROUNDS) + 1)
    return [RoundForm(None, rounds.planned(event, number)) for number in numbers]


@require_http_methods(["GET", "HEAD", "POST"])
def rounds_page(request: HttpRequest, event_id: str) -> HttpResponse:
    event = organised(request, event_id)
    if request.method == "POST":
        try:
            act(request, event, RoundsForm(request.POST).cleaned_data)
        except RosterError as error:
            messages.error(request, str(error))
        return redirect(request.get_full_path())
    ranking, context = Ranking(event), heading(request, event)
    paired = [shown(event, context["catalogue"], *one) for one in ranking.rounds]
    now, entries = next(iter(paired), None), list(event.entries.order_by("player").defer("card_values", "source"))
    seated = {entry.pk for table, _ in (now.tables if now else ()) for entry in table.players}
    playing = [entry for entry in entries if entry.status == EventEntry.PLAYING]
    context |= {
        "rounds": paired,
        "now": now,
        "opened": next((one for one in paired if str(one.round.number) == request.GET.get("round")), now),
        "now_form": now and RoundForm(None, now.round),
        "to_come": to_come(event, now.round.number if now else 0),
        "advice": rounds.advice_for(event, max(2, len(ranking.entries))),
        "way": WAYS[event.pairing],
        "playing": playing,
        "checked_in": sum(entry.is_checked_in for entry in playing),
        "listless": [entry.player for entry in playing if not entry.copy_id],
        "twins": len(organising.twins_in(entries)),
        "seated": [entry for entry in entries if entry.pk in seated],
        "unseated": [entry for entry in entries if now and entry.pk not in seated],
    }
    return render(request, "events/rounds.html", context)


@require_safe
def printed(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    event = organised(request, event_id)
    context, found = heading(request, event), [one for one in Ranking(event).rounds if one[0].number == number]
    if not found:
        raise Http404
    context |= {"one": shown(event, context["catalogue"], *found[0]), "is_slips": "slips" in request.GET}
    return render(request, "events/printed.html", context)


@require_safe
def changes(request: HttpRequest, event_id: str) -> HttpResponse:
    event = organised(request, event_id)
    page = Paginator(event.changes.order_by("-pk"), CHANGES_PER_PAGE).get_page(request.GET.get("page"))
    links = {
        "newer": page.has_previous() and f"?page={page.number - 1}",
        "older": page.has_next() and f"?page={page.number + 1}",
    }
    return render(request, "events/log.html", heading(request, event) | links | {"page": page})
