"""A player's own page, and the private link that opens it in another browser."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST

from builder.common import rates
from builder.common.pages import show
from builder.events.forms import HandInForm, ScoresForm
from builder.events.hand_in import HandedIn, HandIn, hand_in_for, handed_in_by
from builder.events.pages import EventPage, answers_refreshes
from builder.events.showing import ShownRound, shown
from builder.owners.entering import enter
from builder.owners.visitors import ensure_owner, owner_of
from builder.pasting.review import review
from rosters.campaigns.challenges import challenges_of
from rosters.campaigns.guard import unsettled
from rosters.campaigns.warbands import warband_of
from rosters.competition.knockout import winner_of
from rosters.competition.standings import Standing
from rosters.engine.roster import RosterError
from rosters.events import hand_ins, organising, players, results, tables
from rosters.events.changes import changing, check_open, current_round, look_again
from rosters.events.lists import reading_for, rules_of
from rosters.events.ranking import Ranking, game_at
from rosters.models import Event, EventEntry, FrozenCopy, Round, Table, Warband
from rosters.owners import access


class Game(NamedTuple):
    """Every pair of scores has the player's own first."""

    table: Table
    round: ShownRound
    state: str
    opponent: EventEntry | None
    their_list: FrozenCopy | None
    scores: list[int] | None
    outcome: str
    mine: list[int] | None
    theirs: list[int] | None


@dataclass
class PlayerPage(EventPage):
    TEMPLATE = "events/player.jinja"
    tab = "player"

    entry: EventEntry
    handed_in: HandedIn
    warband: Warband | None
    unsettled: list[Table]
    challenged: int
    now: Round | None
    game: Game | None
    earlier: list[Game]
    line: Standing | None
    typed: dict[str, str]
    hand_in: HandIn
    error: str


def outcome_of(entry: EventEntry, table: Table, scores: list[int], ranking: Ranking) -> str:
    if table.round.is_knockout:
        return "Won" if winner_of(game_at(table), ranking.seeds) == entry.pk else "Lost"
    return {"win": "Won", "draw": "Drawn", "loss": "Lost"}[ranking.scheme.outcome(*scores)]


def game_of(entry: EventEntry, table: Table, ranking: Ranking, is_latest: bool) -> Game:
    side = table.players.index(entry)

    def turned(scores: list[int] | None) -> list[int] | None:
        return scores and (scores[::-1] if side else scores)

    scores, opponent = turned(table.scores), table.players[1 - side] if table.second else None
    their_list = hand_ins.list_for(opponent, table.round.number) if opponent and is_latest else None
    return Game(
        table=table,
        round=shown(entry.event, rules_of(entry.event), table.round, []),
        state=results.state_of(table),
        opponent=opponent,
        their_list=their_list.copy if their_list and access.may_see_opponents_list(entry.event, table) else None,
        scores=scores,
        outcome=outcome_of(entry, table, scores, ranking) if scores else "",
        mine=turned(table.claims.get(str(side))),
        theirs=turned(table.claims.get(str(1 - side))),
    )


def player_page(request: HttpRequest, entry: EventEntry, error: str = "") -> HttpResponse:
    event, ranking, now = entry.event, Ranking(entry.event), current_round(entry.event)
    own = [table for table in reversed(ranking.tables) if entry in table.players]
    games = [game_of(entry, table, ranking, is_latest=table is own[0]) for table in own]
    if event.has_challenges:
        now = games[0].table.round if games else None
    warband = warband_of(entry) if event.is_campaign else None
    page = PlayerPage(
        event=event,
        viewer=owner_of(request),
        hand_in=hand_in_for(request, event, entry),
        entry=entry,
        handed_in=handed_in_by(entry),
        warband=warband,
        unsettled=[table for table in unsettled(warband) if not table.is_open] if warband else [],
        challenged=challenges_of(entry).filter(target=entry).count() if warband else 0,
        now=now,
        game=next((game for game in games if game.table.round == now), None),
        earlier=[game for game in games if game.table.round != now],
        line=next((line for one, line in ranking.lines if one == entry and now), None),
        typed=ScoresForm(request.POST).cleaned_data,
        error=error,
    )
    return show(request, page, 400 if error else 200)


def own_entry(request: HttpRequest, event_id: str, number: int) -> EventEntry:
    return access.held(EventEntry.objects.filter(event=event_id), owner_of(request), number)


def own_action(action: Callable[..., HttpResponse | None]) -> Callable[..., HttpResponse]:
    """Makes a view that gives `action` the player's own entry. After a refusal it shows all that was typed."""

    @require_POST
    @wraps(action)
    def view(request: HttpRequest, event_id: str, number: int, **named: Any) -> HttpResponse:
        entry = own_entry(request, event_id, number)
        rates.spend(request, "changes to events")
        try:
            return action(request, entry, **named) or redirect(entry)
        except RosterError as refusal:
            if not entry.row.exists():
                raise
            return player_page(request, entry, str(refusal))

    return view


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refreshes
def page(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    if request.method == "POST":
        return hand_in(request, event_id, number)
    return player_page(request, own_entry(request, event_id, number))


@own_action
def hand_in(request: HttpRequest, entry: EventEntry) -> HttpResponse | None:
    form = HandInForm(request.POST, request.FILES)
    list_round = hand_ins.chosen_round(entry.event, entry, form.cleaned_data["round"])
    reading = reading_for(entry.event, form.content(), list_round, form.answers)
    if form.needs_review(reading):
        return review(request, reading, form.answers, "Hand in the list", round=str(list_round))
    rates.spend(request, "new rosters")
    hand_ins.hand_in(entry, reading.report, list_round, ensure_owner(request), is_trusted=True)
    return None


@own_action
def open_battle(request: HttpRequest, entry: EventEntry, table_id: int) -> HttpResponse:
    return redirect(tables.open_battle(entry, table_id, ensure_owner(request)))


@own_action
def report(request: HttpRequest, entry: EventEntry, table_id: int) -> None:
    table = results.fresh(entry.event, table_id)
    scores = ScoresForm(request.GET or request.POST).scores()
    results.report(entry, table.pk, scores if table.first_id == entry.pk else scores[::-1])


@own_action
def withdraw(request: HttpRequest, entry: EventEntry) -> None:
    with changing(entry.event):
        check_open(entry.event)
        look_again(entry)
        organising.set_status(entry, entry.DROPPED, f"{entry} withdrew.")


@own_action
def come_back(request: HttpRequest, entry: EventEntry) -> None:
    with changing(entry.event):
        check_open(entry.event)
        look_again(entry)
        organising.come_back(entry)


@require_http_methods(["GET", "HEAD", "POST"])
def by_private_link(request: HttpRequest, event_id: str, player_key: str = "") -> HttpResponse:
    """Older links have the key in their path."""
    entry = players.with_key(get_object_or_404(Event, pk=event_id), player_key or request.GET.get("key", ""))
    if entry is None:
        raise Http404
    return enter(request, entry)
