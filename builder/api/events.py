"""Running an event."""

from typing import Annotated, Any, Literal

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, ConfigDict, Field, RootModel
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from builder.api.base import Error, bearer, body_of
from builder.api.lists import KEY, REFUSALS
from builder.common import rates
from builder.common.links import absolute
from factions.names import did_you_mean, key
from rosters.battles.marks import Figure
from rosters.campaigns import sets, warbands
from rosters.engine.roster import RosterError
from rosters.events import hand_ins, organising, players, results, rounds, settings
from rosters.events.changes import changing, check_open, current_round, log, open_tables, tables_of
from rosters.events.lists import judged
from rosters.events.ranking import Ranking
from rosters.formats.answer import Answer, answer
from rosters.models import Event, EventEntry, Round, Table
from rosters.rulesets.games import library

FAILURES = {404: Error, 409: Error, **REFUSALS}


class Sent(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewEvent(Sent):
    name: str
    game: str
    limit: Figure | None = None
    kind: Literal["tournament", "league", "campaign"] = "tournament"


class EventMade(BaseModel):
    id: str
    key: str = Field(description="Send it as `Authorization: Bearer <key>` to write to the event.")
    url: str
    desk_url: str


class NewPlayer(Sent):
    name: str
    text: str = Field(alias="list", description="A text list, or a share link.")
    club: str = ""
    replace: bool = Field(False, description="This is the player who has that name already.")
    round: Figure = Field(
        0, description="In a league, the round that the list is for. Without it, the next to be played."
    )


class PlayerInfo(Answer):
    name: str
    key: str = Field(description="It can report this player's own table.")
    url: str = Field(description="The player's private page.")


class Result(Sent):
    scores: Annotated[list[Figure], Field(min_length=2, max_length=2)]


class NewAdjustment(Sent):
    player: str
    points: Figure = Field(description="Below zero for a penalty.")
    why: str


class Cut(Sent):
    players: Figure = Field(description="0 takes away a cut that has not begun.")


class CutInfo(BaseModel):
    players: int
    seeds: list[str] = Field(description="The best first, as the standings are now.")


class TableInfo(BaseModel):
    table: int
    players: list[str]
    scores: list[int] | None
    state: str = Field(description="`missing`, `playing`, `reported`, `disputed` or `done`.")


class RoundInfo(BaseModel):
    number: int
    scenario: str
    tables: list[TableInfo]
    bye: str | None
    byes: list[str] = Field(description="More than one, if the organiser has changed the round.")
    knockout: bool


class RoundList(RootModel[list[RoundInfo]]): ...


class Placing(BaseModel):
    rank: int
    player: str
    points: int
    wins: int
    draws: int
    losses: int
    byes: int
    schedule: int | float
    difference: int
    dropped: bool
    adjustment: int = Field(description="The bonuses and penalties that are in its points.")


class Placings(RootModel[list[Placing]]): ...


def unlocked(request: Request, event_id: str) -> Event:
    event = get_object_or_404(Event, pk=event_id)
    if not event.key_fits(bearer(request)):
        raise Http404
    return event


def named(event: Event, name: str) -> EventEntry | None:
    return next((one for one in players.namesakes(event, name) if key(one.player) == key(name)), None)


def placings(event: Event) -> list[dict[str, Any]]:
    rows = []
    for entry, line in Ranking(event).lines:
        facts = {"player": entry.player, "dropped": entry.status != entry.PLAYING, "schedule": line.shown_schedule}
        rows.append(Placing.model_validate(vars(line) | facts).model_dump())
    return rows


def table_info(table: Table) -> dict[str, Any]:
    names = [entry.player for entry in table.players]
    return {"table": table.number, "players": names, "scores": table.scores, "state": results.state_of(table)}


def round_info(one: Round, tables: list[Table]) -> dict[str, Any]:
    byes = [table.first.player for table in tables if not table.second]
    return {
        "number": one.number,
        "scenario": one.scenario,
        "tables": [table_info(t) for t in tables if t.second],
        "bye": next(iter(byes), None),
        "byes": byes,
        "knockout": one.is_knockout,
    }


class Events(APIView):
    @extend_schema(
        operation_id="create_event", request={"application/json": NewEvent}, responses={201: EventMade, **REFUSALS}
    )
    def post(self, request: Request) -> Response:
        """Makes an event. It belongs to the first player who enters by `desk_url`."""
        sent = body_of(request, NewEvent, "event")
        if (catalogue := library().get(sent.game) or library().find(sent.game[:80])) is None:
            raise RosterError(f"There is no game “{sent.game[:80]}”.{did_you_mean(sent.game[:80], library())}")
        limit = catalogue.game.size if sent.limit is None else sent.limit
        rates.spend(request, "new rosters")
        facts = {"name": sent.name.strip(), "game": catalogue.id, "limit": limit, "is_league": sent.kind == "league"}
        event = settings.create(None, facts | {"campaign": sets.USUAL if sent.kind == "campaign" else ""})
        url, desk = (absolute(request, path) for path in (event.get_absolute_url(), event.secret_link()))
        return Response({"id": event.pk, "key": event.key, "url": url, "desk_url": desk}, 201)


class Players(APIView):
    @extend_schema(
        operation_id="add_player",
        auth=KEY,
        request={"application/json": NewPlayer},
        responses={200: PlayerInfo, 201: PlayerInfo, **FAILURES},
    )
    def post(self, request: Request, event_id: str) -> Response:
        """Adds a player. A name that is taken gets 409, unless the list is the same or `replace` is set."""
        event, sent = unlocked(request, event_id), body_of(request, NewPlayer, "player")
        name = players.clean_name(sent.name)
        list_round = hand_ins.chosen_round(event, named(event, name), sent.round)
        report = judged(event, sent.text, list_round)
        rates.spend(request, "new rosters")
        with changing(event):
            check_open(event)
            known, report = named(event, name), hand_ins.at_todays_limit(event, report, list_round)
            entry = known or players.add_player(event, name, club=sent.club.strip())
            listed = hand_ins.list_for(entry, list_round)
            if warband := warbands.warband_of(entry):
                if not warbands.is_like(warband, report):
                    return Response({"error": f"{entry} has a warband already. It is changed in its editor."}, 409)
            elif listed is None or sent.replace:
                hand_ins.set_list(entry, report, list_round)
                log(event, hand_ins.with_round(event, list_round, f"The organiser set the list of {entry}."))
            elif not hand_ins.is_same_list(listed, report):
                return Response({"error": f"{entry} has a list already. Set `replace`, or use another name."}, 409)
        facts = {"name": entry.player, "key": entry.key, "url": absolute(request, entry.secret_link())}
        return Response(answer(report).model_dump() | facts, 200 if known else 201)


class Rounds(APIView):
    @extend_schema(operation_id="list_rounds", responses={200: RoundList, 404: Error})
    def get(self, request: Request, event_id: str) -> Response:
        """The rounds that are paired, the first one first."""
        return Response([round_info(*one) for one in Ranking(get_object_or_404(Event, pk=event_id)).rounds[::-1]])

    @extend_schema(
        operation_id="pair_round", auth=KEY, request=None, responses={200: RoundInfo, 201: RoundInfo, **FAILURES}
    )
    def post(self, request: Request, event_id: str) -> Response:
        """Pairs the next round. Until that has a result, asking again gives it again, with 200."""
        event = unlocked(request, event_id)
        rates.spend(request, "changes to events")
        try:
            with changing(event):
                now = current_round(event)
                is_untouched = now and not any(table.scores for table in now.tables.all())
                again = now if is_untouched and open_tables(event).exists() else None
                one = again or rounds.pair_next(event)
                return Response(round_info(one, list(tables_of(event).filter(round=one))), 200 if again else 201)
        except rounds.NotYet as error:
            return Response({"error": str(error)}, 409)


class OneTable(APIView):
    @extend_schema(
        operation_id="set_result",
        auth=KEY,
        request={"application/json": Result},
        responses={200: TableInfo, **FAILURES},
    )
    def put(self, request: Request, event_id: str, number: int, table: int) -> Response:
        """The event's key sets the result. A player's reports it, and it counts once both players agree."""
        event = get_object_or_404(Event, pk=event_id)
        found = next((t for t in tables_of(event).filter(round__number=number) if t.second and t.number == table), None)
        player = players.with_key(event, bearer(request))
        if found is None or not (event.key_fits(bearer(request)) or player in found.players):
            raise Http404
        scores = body_of(request, Result, "result").scores
        rates.spend(request, "changes to events")
        saved = results.report(player, found.pk, scores) if player else results.correct(event, found.pk, scores)
        return Response(table_info(saved))


class Standings(APIView):
    @extend_schema(operation_id="standings", responses={200: Placings, 404: Error})
    def get(self, request: Request, event_id: str) -> Response:
        """Best first. Anyone with the id may read them."""
        return Response(placings(get_object_or_404(Event, pk=event_id)))


class Adjustments(APIView):
    @extend_schema(
        operation_id="adjust_points",
        auth=KEY,
        request={"application/json": NewAdjustment},
        responses={201: NewAdjustment, **FAILURES},
    )
    def post(self, request: Request, event_id: str) -> Response:
        """Gives a player a bonus or a penalty. The standings show its reason."""
        event, sent = unlocked(request, event_id), body_of(request, NewAdjustment, "bonus or penalty")
        rates.spend(request, "changes to events")
        with changing(event):
            if (entry := named(event, name := players.clean_name(sent.player))) is None:
                raise RosterError(f"This event has no player “{name}”.")
            organising.adjust(entry, sent.points, sent.why)
        return Response(sent.model_dump() | {"player": entry.player}, 201)


class Knockout(APIView):
    @extend_schema(
        operation_id="cut", auth=KEY, request={"application/json": Cut}, responses={201: CutInfo, **FAILURES}
    )
    def post(self, request: Request, event_id: str) -> Response:
        """Makes the rounds that follow a knockout of so many players, seeded by the standings."""
        event, sent = unlocked(request, event_id), body_of(request, Cut, "cut")
        rates.spend(request, "changes to events")
        try:
            with changing(event):
                rounds.set_cut(event, sent.players)
        except rounds.NotYet as error:
            return Response({"error": str(error)}, 409)
        ranking = Ranking(event)
        seeds = [ranking.entries[pk].player for pk in ranking.seeds or ranking.would_be_seeds]
        return Response({"players": event.cut, "seeds": seeds}, 201)
