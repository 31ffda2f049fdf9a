"""Scenarios, and scoring a position."""

from operator import attrgetter
from typing import Annotated, Literal

from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, ConfigDict, Field, RootModel
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from factions.catalogue import Catalogue
from factions.library import library
from factions.names import did_you_mean, key
from factions.scenarios import players_of
from factions.views import game_or_404
from rosters import long_work
from rosters.api.base import Error, body_of
from rosters.api.lists import REFUSALS
from rosters.battles.armies import Army, Piece, army_of
from rosters.battles.rules import Rules, rules_for
from rosters.battles.scoring import score, verdict
from rosters.battles.standing import Side, Standing
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.events.lists import look_up
from rosters.formats.house_rules import judged_by
from rosters.formats.reading import read

Count = Annotated[int, Field(ge=0, le=bounds.UNITS)]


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


class SideSent(BaseModel):
    model_config = ConfigDict(extra="forbid")
    text: str = Field(alias="list", description="A text list.")
    lost: dict[str, Count] = Field({}, description="The models that each unit lost, by its nickname, id or name.")
    area: dict[str, Literal["own", "enemy"]] = Field({}, description="Whose deployment area a unit ends in.")
    spent: dict[str, list[str]] = Field({}, description="The One-Shot! weapons and payloads that a unit used.")
    claims: dict[str, Count] = Field({}, description="How often each objective was met, by its id.")
    team: int | None = None


class Position(BaseModel):
    model_config = ConfigDict(extra="forbid")
    scenario: str | None = None
    sides: Annotated[list[SideSent], Field(min_length=2, max_length=6)]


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


def pieces_called(army: Army, name: str) -> list[Piece]:
    for field in ("id", "profile.nickname", "profile.title", "profile.name", "entry"):
        if name and (found := [piece for piece in army.pieces if key(attrgetter(field)(piece)) == key(name)]):
            return found
    hint = did_you_mean(name[:80], (piece.profile.nickname or piece.profile.name for piece in army.pieces))
    raise RosterError(f"its list has no unit “{name[:80]}”.{hint}")


def units_of(army: Army, sent: SideSent) -> list[Standing]:
    units = {p.id: Standing(p.name, p.worth, p.size, bounty=p.bounty, recycles=p.recycles) for p in army.pieces}
    for name, lost in sent.lost.items():
        for unit in (units[piece.id] for piece in pieces_called(army, name)):  # Like units lose theirs in turn.
            share = lost if unit.recycles else min(lost, unit.size - unit.lost)
            unit.lost, lost = unit.lost + share, lost - share
        if lost:
            raise RosterError(f"“{name[:80]}” has fewer than {sent.lost[name]} models to lose.")
    for name, area in sent.area.items():
        for piece in pieces_called(army, name):
            units[piece.id].area = area
    for name, used in sent.spent.items():
        piece = pieces_called(army, name)[0]
        left = piece.every_use
        for item in used:
            if (use := next((use for use in left if key(use.name) == key(item)), None)) is None:
                raise RosterError(f"“{name[:80]}” has no more “{item[:80]}” to spend.")
            left.remove(use)
            units[piece.id].worth -= use.cost
    return list(units.values())


def side_from(rules: Rules, army: Army, sent: SideSent, at: int) -> Side:
    known = {one.id: one for one in objectives_of(rules)}
    for name, count in sent.claims.items():
        if name not in known:
            raise RosterError(f"{rules.scenario.name} has no objective “{name[:80]}”.{did_you_mean(name[:80], known)}")
        if count > known[name].most:
            raise RosterError(f"“{name}” can be met at most {known[name].most} times.")
    secrets = [known[name].name for name, count in sent.claims.items() if count and known[name].secret]
    if rules.scenario.secrets and len(secrets) > rules.scenario.secrets.draw:
        raise RosterError(f"it draws only {rules.scenario.secrets.draw} of the secret objectives.")
    claims = {name: count for name, count in sent.claims.items() if not known[name].secret}
    team = -1 - at if sent.team is None else abs(sent.team)
    return Side(f"Side {at + 1}", team, units_of(army, sent), army.level, army.extra_turn, claims, secrets)


def sides_of(position: Position) -> tuple[Rules, list[Side]]:
    catalogue: Catalogue | None = None
    sides = []
    for at, sent in enumerate(position.sides):
        try:
            report = read(library(), sent.text, catalogue, look_up).report
            catalogue = catalogue or report.catalogue
            rules = rules_for(catalogue, position.scenario or "")
            sides.append(side_from(rules, army_of(judged_by(report, catalogue), rules.scenario), sent, at))
        except RosterError as error:
            raise RosterError(f"Side {at + 1}: {error}") from None
    if len(sides) not in players_of(rules.scenario):
        raise RosterError(f"{rules.scenario.name} is not for {len(sides)} players.")
    return rules, sides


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
        long_work.weigh(4 * len(request.body))
        position = body_of(request, Position, "position")
        outcome = score(*sides_of(position))
        sides = [
            {"mission": s.mission, "score": s.total, "lines": [line._asdict() for line in s.lines]}
            for s in outcome.scores
        ]
        facts = {"turns": outcome.turns, "winners": outcome.winners, "margin": outcome.margin}
        return Response(facts | {"sides": sides, "result": verdict(outcome)})
