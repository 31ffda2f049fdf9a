"""A campaign's warbands."""

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, Field, RootModel
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from builder.api.base import Error, bearer
from builder.api.lists import KEY
from factions.campaign import ADVANCES, INJURIES
from rosters.campaigns import earned
from rosters.campaigns.accounts import Account, accounts_of, warbands_of
from rosters.models import Event
from rosters.owners import access


class ModelInfo(BaseModel):
    name: str
    xp: int = Field(description="What it has not spent.")
    advances: list[str]
    injuries: list[str]


class WarbandInfo(BaseModel):
    player: str
    faction: str
    rating: int = Field(description="What its roster costs, with its advances.")
    treasury: int = Field(description="Below zero for a debt.")
    models: list[ModelInfo] = Field(description="Each squad, and each model that is in none.")


class WarbandList(RootModel[list[WarbandInfo]]): ...


def warband_info(account: Account) -> WarbandInfo:
    report, models = account.report, []
    for unit in earned.earners(report):
        advances, injuries = ([i.name for i in unit.kit.items if i.entry.list == kind] for kind in (ADVANCES, INJURIES))
        name = unit.selection.nickname or report.called(unit)
        models.append(ModelInfo(name=name, xp=account.book.xp[unit.id], advances=advances, injuries=injuries))
    player, faction = account.warband.entry.player, report.faction.name
    return WarbandInfo(player=player, faction=faction, rating=report.total, treasury=account.treasury, models=models)


class Warbands(APIView):
    @extend_schema(operation_id="list_warbands", auth=KEY, responses={200: WarbandList, 404: Error})
    def get(self, request: Request, event_id: str) -> Response:
        """In the order of entry. It needs the key while the lists are hidden."""
        event = get_object_or_404(Event, pk=event_id)
        if not (access.may_see_lists(None, event) or event.key_fits(bearer(request))):
            raise Http404
        return Response([warband_info(one).model_dump() for one in accounts_of(event, list(warbands_of(event)))])
