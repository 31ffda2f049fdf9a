"""The organiser's rounds: pairing, results, the clock, what to print, and the log."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from builder.events.access import heading, organised
from builder.events.forms import RoundForm, RoundsForm, score_in
from builder.events.rows import rows_of
from builder.events.showing import shown
from factions.names import listing
from rosters.competition.pairing import WAYS
from rosters.engine import bounds
from rosters.engine.intents import whole_number
from rosters.engine.roster import RosterError
from rosters.events import organising, players, results, rounds
from rosters.events.changes import changing, current_round, log
from rosters.events.lists import limit_in
from rosters.events.ranking import Ranking
from rosters.events.settings import check_date
from rosters.models import Event, EventEntry, OtherList, Round
from rosters.owners.saves import Clash, changed_fields

CHANGES_PER_PAGE = 200
ERRORS_SHOWN = 10


def save_result(event: Event, table_id: int, seen: str, typed: list[str]) -> None:
    scores = list(map(score_in, typed)) if any(typed) else None
    with changing(event):
        table = results.fresh(event, table_id)
        now, sent = ({"The result": " to ".join(map(str, one or ()))} for one in (table.scores, scores))
        # The page that shows a clash carries the stored result, so it needs no token.
        if changed_fields({"The result": " to ".join(seen.split())}, now, sent):
            results.correct(event, table_id, scores)


def save_results(request: HttpRequest, event: Event, sent: QueryDict) -> dict[int, list[str]]:
    """Only what the organiser changed in the form. Gives what was typed and not saved, by the table's id."""
    unsaved = {}
    for table_id in (whole_number(name[4:]) for name in sent if name.startswith("was-")):
        seen, typed = sent.get(f"was-{table_id}", ""), [text.strip() for text in sent.getlist(f"scores-{table_id}")]
        try:
            if len(typed) == 2 and " ".join(typed).strip() != seen:
                save_result(event, table_id, seen, typed)
        except RosterError as error:
            unsaved[table_id] = typed
            if len(unsaved) <= ERRORS_SHOWN:
                messages.error(request, f"{sent.get(f'table-{table_id}', '')[:30]} {error}")
    return unsaved


def plan(event: Event, number: int, sent: QueryDict) -> bool:
    """Gives whether its limit is another."""
    bounds.check_count(number, "rounds", rounds.MOST_ROUNDS)
    one = rounds.planned(event, max(1, number))
    form, limit = RoundForm(sent, one), limit_in(event, one.number)
    if not form.is_valid():
        raise RosterError(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
    changed = form.changes(form.initial)
    check_date(changed.get("due"), "The last day to play")
    for name, value in (changed if one.pk else form.cleaned_data).items():
        setattr(one, name, value)
    if changed:
        log(event, f"{one}: its {listing(str(form[name].label).lower() for name in changed)} changed.")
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
    if verb == "take":
        results.correct(event, number, [score_in(text) for text in sent["more"].partition("|")[::2]])
        return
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
        players.judge_again(event, list(event.entries.filter(list_round=number).values_list("pk", flat=True)))


def to_come(event: Event, after: int) -> list[RoundForm]:
    """Those that are planned, and one more."""
    last = max([after, *event.rounds.values_list("number", flat=True)])
    numbers = range(after + 1, min(last + 1, rounds.MOST_ROUNDS) + 1)
    return [RoundForm(None, rounds.planned(event, number)) for number in numbers]


@require_http_methods(["GET", "HEAD", "POST"])
def rounds_page(request: HttpRequest, event_id: str) -> HttpResponse:
    event = organised(request, event_id)
    unsaved: dict[int, list[str]] = {}
    refused: dict[int, RoundForm] = {}  # By the round's number.
    if request.method == "POST":
        sent = RoundsForm(request.POST).cleaned_data
        unsaved = save_results(request, event, request.POST)  # Typed scores come along with any button.
        try:
            act(request, event, sent)
        except Clash as clash:
            refused[sent["about"]] = form = RoundForm(request.POST, rounds.planned(event, max(1, sent["about"])))
            form.refuse(clash)
        except RosterError as error:
            messages.error(request, str(error))
        if not (unsaved or refused):
            return redirect(request.get_full_path())
    ranking, context = Ranking(event), heading(request, event)
    paired = [shown(event, context["catalogue"], *one) for one in ranking.rounds]
    now, entries = next(iter(paired), None), list(event.entries.order_by("player").defer("card_values", "source"))
    seated = {entry.pk for table, _ in (now.tables if now else ()) for entry in table.players}
    playing = [entry for entry in entries if entry.status == EventEntry.PLAYING]
    opened = next((one for one in paired if str(one.round.number) == request.GET.get("round")), now)
    may_pair = not (event.is_closed or "Muster-Live" in request.headers or (now and not event.is_league))
    context |= {
        "rounds": paired,
        "now": now,
        "opened": opened,
        "results": [(table, state, unsaved.get(table.pk, table.scores)) for table, state in opened.tables]
        if opened
        else [],
        "has_unsaved": bool(unsaved),
        "bye": ranking.scheme.bye,
        "not_legal": [row.entry.player for row in rows_of(event) if row.is_playing_illegal] if may_pair else [],
        "waiting": OtherList.objects.filter(entry__event=event).exclude(waits_because="").count(),
        "now_form": now and refused.get(now.round.number, RoundForm(None, now.round)),
        "to_come": [refused.get(one.round.number, one) for one in to_come(event, now.round.number if now else 0)],
        "advice": rounds.advice_for(event, max(2, len(ranking.entries))),
        "way": WAYS[event.pairing],
        "playing": playing,
        "absent": [entry.player for entry in playing if not entry.is_checked_in],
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
    return render(request, "events/log.html", heading(request, event) | {"page": page})
