"""Scenarios, and scoring a position."""

from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, Field, RootModel
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from builder.api.base import Error, body_of
from builder.api.lists import REFUSALS
from builder.common.games import game_or_404
from factions.catalogue import Catalogue
from factions.scenarios import players_of
from rosters.battles.armies import army_of
from rosters.battles.marks import END, PLACED, State
from rosters.battles.positions import Position, mark_claims, mark_units
from rosters.battles.rules import Rules, rules_for
from rosters.battles.scoring import Outcome, score, verdict
from rosters.battles.standing import side_of
from rosters.engine.roster import RosterError
from rosters.events.lists import look_up
from rosters.formats.house_rules import judged_by
from rosters.formats.reading import read
from rosters.rulesets.games import library


class ObjectiveInfo(BaseModel):
    id: str
    name: str
    points: int
    most: int = 1
    secret: bool = False


class ScenarioInfo(BaseModel):
    id: str
    name: str
    players: int
    also_for: list[int]
    objectives: list[ObjectiveInfo]


class ScenarioList(RootModel[list[ScenarioInfo]]): ...


class LineInfo(BaseModel):
    label: str
    points: int


class SideScore(BaseModel):
    mission: str | None
    score: int
    lines: list[LineInfo]


class Scored(BaseModel):
    turns: int
    sides: list[SideScore]
    winners: list[int] = Field(description="Places in `sides`, from 0. A draw has none.")
    margin: int
    result: str


def objectives_of(rules: Rules) -> list[ObjectiveInfo]:
    secrets, objectives = rules.scenario.secrets, rules.scenario.objectives
    found = [
        ObjectiveInfo(id=name, name=one.name, points=one.points, most=one.most) for name, one in objectives.items()
    ]
    cards = (
        ObjectiveInfo(id=name, name=one.name, points=secrets.points, secret=True)
        for name, one in rules.cards.items()
        if secrets
    )
    return [*found, *cards]


def outcome_of(position: Position) -> Outcome:
    catalogue: Catalogue | None = None
    state, sides = State(values={END: True, PLACED: True}), []
    for at, sent in enumerate(position.sides):
        try:
            report = read(library(), sent.text, catalogue, look_up).report
            catalogue = catalogue or report.catalogue
            rules = rules_for(catalogue, position.scenario or "")
            army = army_of(judged_by(report, catalogue), rules.scenario)
            secrets = mark_claims(state, at, rules, sent.claims)
            mark_units(state, at, army, sent)
        except RosterError as error:
            raise RosterError(f"Side {at + 1}: {error}") from None
        team = -1 - at if sent.team is None else abs(sent.team)
        sides.append(side_of(rules, state, at, f"Side {at + 1}", team, army, secrets))
    if len(sides) not in players_of(rules.scenario):
        raise RosterError(f"{rules.scenario.name} is not for {len(sides)} players.")
    return score(rules, sides, state)


class Scenarios(APIView):
    @extend_schema(operation_id="list_scenarios", responses={200: ScenarioList, 404: Error})
    def get(self, request: Request, game: str) -> Response:
        """A game's scenarios, without the plain one that `score` uses when none is named."""
        catalogue = game_or_404(game)
        found = (rules_for(catalogue, name) for name in catalogue.scenarios if name != catalogue.game.play.scenario)
        facts = {"name", "players", "also_for"}
        infos = (
            ScenarioInfo(id=r.id, objectives=objectives_of(r), **r.scenario.model_dump(include=facts)) for r in found
        )
        return Response([info.model_dump() for info in infos])


class ScorePosition(APIView):
    @extend_schema(operation_id="score", request={"application/json": Position}, responses={200: Scored, **REFUSALS})
    def post(self, request: Request) -> Response:
        """Scores the end of a battle, with its working, and stores nothing."""
        position = body_of(request, Position, "position")
        outcome = outcome_of(position)
        if outcome.unsettled:
            raise RosterError(f"These claims cannot all be true. {' '.join(outcome.unsettled)}")
        sides = [
            {"mission": s.mission, "score": s.total, "lines": [line._asdict() for line in s.lines]}
            for s in outcome.scores
        ]
        facts = {"turns": outcome.turns, "winners": outcome.winners, "margin": outcome.margin}
        return Response(facts | {"sides": sides, "result": verdict(outcome)})
