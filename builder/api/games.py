"""The games, factions and units on offer; read-only."""

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, Field, RootModel
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from builder.api.base import Error
from builder.common.games import faction_or_404, game_or_404
from factions.catalogue import Catalogue, Entry, Faction, Slot
from factions.ranges import ANY
from rosters.formats.roster_json import RosterDocument
from rosters.rulesets.games import library


class FactionSummary(BaseModel):
    id: str
    name: str
    summary: str
    colour: str


class GameInfo(BaseModel):
    id: str
    name: str
    summary: str
    credit: str
    currency: str
    standard_limit: int
    factions: list[FactionSummary]


class ChoiceInfo(BaseModel):
    id: str
    name: str
    cost: int


class SlotInfo(BaseModel):
    name: str
    max: int | None = Field(description="Null if there is no bound.")
    required: bool
    choices: list[ChoiceInfo] = Field(description="What it stocks. A check says whether a given model may take one.")


class UnitInfo(BaseModel):
    id: str
    name: str
    kind: str
    role: str
    cost: int | None = Field(
        description="Before gear and inner units; see its holder's `prices` too. Null until a card gives it."
    )
    stats: dict[str, str]
    text: str
    always_has: list[str]
    holds: list[str]
    prices: dict[str, int] = Field({}, description="The units that it holds at a cost other than their own, by id.")
    slots: list[SlotInfo]


class FactionInfo(FactionSummary):
    rules: dict[str, str]
    options: list[SlotInfo]
    prices: dict[str, int] = Field({}, description="As a unit's, for the roster itself.")
    units: list[UnitInfo]


class GameList(RootModel[list[GameInfo]]):
    pass


class FactionList(RootModel[list[FactionSummary]]):
    pass


class UnitList(RootModel[list[UnitInfo]]):
    pass


def summary(faction: Faction) -> FactionSummary:
    return FactionSummary(id=faction.id, name=faction.name, summary=faction.summary, colour=faction.colour)


def game_info(catalogue: Catalogue) -> GameInfo:
    game = catalogue.game
    return GameInfo(
        id=catalogue.id,
        standard_limit=game.size,
        factions=[summary(faction) for faction in catalogue.factions.values()],
        name=catalogue.title,
        **game.model_dump(include={"summary", "credit", "currency"}),
    )


def slot_info(slot: Slot) -> SlotInfo:
    choices = [ChoiceInfo(id=s.entry.id, name=s.entry.name, cost=s.price) for s, *_ in slot.stock.values()]
    return SlotInfo(name=slot.name, max=None if slot.max >= ANY else slot.max, required=slot.required, choices=choices)


def prices_in(holder: Entry) -> dict[str, int]:
    costs = {hold.entry: hold.entry.cost_in(hold) for hold in holder.holds.values()}
    return {entry.id: cost for entry, cost in costs.items() if cost is not None and cost != entry.cost}


def unit_info(entry: Entry) -> UnitInfo:
    return UnitInfo(
        id=entry.id,
        name=entry.name,
        kind=entry.kind,
        role=entry.role,
        cost=entry.cost,
        stats=dict(entry.stats),
        text=entry.text,
        always_has=[grant.name for grant in entry.grants],
        holds=list(entry.holds),
        prices=prices_in(entry),
        slots=[slot_info(slot) for slot in entry.slots],
    )


class Games(APIView):
    @extend_schema(operation_id="list_games", responses=GameList)
    def get(self, request: Request) -> Response:
        """Every game, with its factions."""
        return Response([game_info(catalogue).model_dump() for catalogue in library().games])


class OneGame(APIView):
    @extend_schema(operation_id="read_game", responses={200: GameInfo, 404: Error})
    def get(self, request: Request, game: str) -> Response:
        """One game."""
        return Response(game_info(game_or_404(game)).model_dump())


class Factions(APIView):
    @extend_schema(operation_id="list_factions", responses={200: FactionList, 404: Error})
    def get(self, request: Request, game: str) -> Response:
        """A game's factions."""
        return Response([summary(faction).model_dump() for faction in game_or_404(game).factions.values()])


class OneFaction(APIView):
    @extend_schema(operation_id="read_faction", responses={200: FactionInfo, 404: Error})
    def get(self, request: Request, game: str, faction: str) -> Response:
        """A faction's rules, roster options and units."""
        found = faction_or_404(game, faction)
        info = FactionInfo(
            **summary(found).model_dump(),
            rules={grant.name: grant.entry.text for grant in found.roster.grants},
            options=[slot_info(slot) for slot in found.roster.slots],
            prices=prices_in(found.roster),
            units=[unit_info(entry) for entry in found.fielded],
        )
        return Response(info.model_dump())


class Units(APIView):
    @extend_schema(operation_id="list_units", responses={200: UnitList, 404: Error})
    def get(self, request: Request, game: str, faction: str) -> Response:
        """Every unit that a faction can field, at any depth."""
        return Response([unit_info(entry).model_dump() for entry in faction_or_404(game, faction).fielded])


class RosterSchema(APIView):
    @extend_schema(operation_id="roster_schema", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """The JSON Schema of a roster file."""
        dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
        return Response(dialect | RosterDocument.model_json_schema())
