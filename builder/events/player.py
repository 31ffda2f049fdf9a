"""A player's own page, and the private link that opens it in another browser."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from builder.common import rates
from builder.events.access import heading
from builder.events.forms import HandInForm, PlayerForm, score_in
from builder.events.hand_in import hand_in_context
from builder.events.rows import headline
from builder.events.showing import shown
from builder.owners.entering import enter
from builder.owners.visitors import ensure_owner, owner_of
from builder.pasting.review import review
from rosters.engine.roster import RosterError
from rosters.events import organising, players, results, tables
from rosters.events.changes import changing, check_open, current_round
from rosters.events.lists import reading_for, rules_of
from rosters.events.ranking import Ranking
from rosters.models import Event, EventEntry, Table
from rosters.owners import access


def report(entry: EventEntry, sent: dict[str, Any]) -> None:
    table = results.fresh(entry.event, sent["about"])
    own, other = sent["more"].partition("|")[::2] if sent["more"] else (sent["own"], sent["other"])
    scores = [score_in(own), score_in(other)]
    results.report(entry, table.pk, scores if table.first_id == entry.pk else scores[::-1])


def come_or_go(entry: EventEntry, goes: bool) -> None:
    with changing(entry.event):
        check_open(entry.event)
        entry.refresh_from_db()
        if goes:
            organising.set_status(entry, entry.DROPPED, "withdrew")
        elif entry.status == entry.DROPPED and (why := players.why_lists_wait(entry.event, None)):
            organising.set_status(entry, entry.LATE, f"asks to come back, though {why}")
        elif entry.status == entry.DROPPED:
            organising.set_status(entry, entry.PLAYING, "came back")


def act(request: HttpRequest, entry: EventEntry, form: HandInForm) -> HttpResponse:
    sent, event = PlayerForm(request.POST).cleaned_data, entry.event
    rates.spend(request, "changes to events")
    if sent["do"] == "battle":
        return redirect(tables.open_battle(entry, sent["about"], ensure_owner(request)))
    if sent["do"] == "report":
        report(entry, sent)
    elif sent["do"] in ("withdraw", "return"):
        come_or_go(entry, sent["do"] == "withdraw")
    else:
        reading = reading_for(event, form.content(), players.round_for_list(event, entry, form.is_ahead), form.answers)
        if form.needs_review(reading):
            return review(request, reading, form.answers, "Hand it in", ahead=form.cleaned_data["ahead"])
        rates.spend(request, "new rosters")
        players.hand_in_again(entry, reading.report, ensure_owner(request), True, form.is_ahead)
    return redirect(entry)


def game_of(entry: EventEntry, table: Table, ranking: Ranking) -> dict[str, Any]:
    """Every pair of scores has the player's own first."""
    side = table.players.index(entry)

    def turned(scores: list[int] | None) -> list[int] | None:
        return scores and (scores[::-1] if side else scores)

    scores, opponent = turned(table.scores), table.players[1 - side] if table.second else None
    their_list = opponent and players.list_for(opponent, table.round.number)
    return {
        "table": table,
        "round": shown(entry.event, rules_of(entry.event), table.round, []),
        "state": results.state_of(table),
        "opponent": opponent,
        "their_list": their_list if access.may_see_opponents_list(entry.event, table) else None,
        "scores": scores,
        "outcome": {"win": "Won", "draw": "Drawn", "loss": "Lost"}[ranking.scheme.outcome(*scores)] if scores else "",
        "mine": turned(table.claims.get(str(side))),
        "theirs": turned(table.claims.get(str(1 - side))),
    }


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    entry = access.held(EventEntry.objects.filter(event=event_id), owner_of(request), number)
    form, error = HandInForm(request.POST, request.FILES), ""
    if request.method == "POST":
        try:
            return act(request, entry, form)
        except RosterError as refusal:
            error = str(refusal)
    event, ranking, now = entry.event, Ranking(entry.event), current_round(entry.event)
    games = [game_of(entry, table, ranking) for table in ranking.tables if entry in table.players][::-1]
    others = entry.other_lists.select_related("copy").only(
        "entry", "list_round", "waits_because", "copy__title", "copy__created"
    )
    context = {
        "entry": entry,
        "sheet": entry.copy and headline(entry.copy),
        "others": others.order_by("-pk"),
        "now": now,
        "game": next((game for game in games if game["table"].round == now), None),
        "earlier": [game for game in games if game["table"].round != now],
        "line": next((line for one, line in ranking.lines if one == entry and now), None),
        "typed": PlayerForm(request.POST).cleaned_data,
        "error": error,
    }
    context |= heading(request, event) | hand_in_context(request, event, entry, form)
    return render(request, "events/player.html", context, status=400 if error else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def by_private_link(request: HttpRequest, event_id: str, player_key: str = "") -> HttpResponse:
    """Older links have the key in their path."""
    entry = players.with_key(get_object_or_404(Event, pk=event_id), player_key or request.GET.get("key", ""))
    if entry is None:
        raise Http404
    return enter(request, entry)
