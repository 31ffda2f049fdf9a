"""The table: for one roster on one device, or for a battle that several phones keep. And a battle's report."""

from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_safe
from pydantic import Field, TypeAdapter, ValidationError

from builder.battles.joining import fighting
from builder.battles.table import Seat, Table, table_for
from builder.common.links import absolute
from builder.common.pages import GamePage, Look, Page, RosterPage, show
from builder.common.roster_urls import RosterUrls
from builder.owners.visitors import owner_of
from factions.catalogue import Catalogue
from factions.schema import SecretCardSpec
from rosters.battles import store as battle_store
from rosters.battles.armies import Army, army_of
from rosters.battles.marks import Mark
from rosters.battles.rules import rules_for
from rosters.battles.scoring import Score, verdict
from rosters.battles.standing import Side
from rosters.battles.store import ScoredBattle
from rosters.engine.intents import whole_number
from rosters.events import results
from rosters.formats.roster_json import refusal
from rosters.lists import store
from rosters.models import Battle, Owner
from rosters.models import Table as EventTable
from rosters.owners import access
from rosters.rulesets.games import library

MARKS: TypeAdapter[list[Mark]] = TypeAdapter(Annotated[list[Mark], Field(max_length=500)])


@dataclass
class PlayPage(RosterPage, Table):
    TEMPLATE = "battles/play.jinja"

    battle: None = None


@dataclass
class BattlePage(GamePage, Table):
    TEMPLATE = "battles/battle.jinja"

    battle: Battle
    at_event: EventTable | None


class SideReport(NamedTuple):
    side: Side
    army: Army | None
    score: Score
    team_total: int | None
    has_won: bool
    secrets: list[tuple[SecretCardSpec, bool]]  # Each with whether it was met.


@dataclass
class ReportPage(Page):
    TEMPLATE = "battles/report.jinja"

    scored: ScoredBattle
    catalogue: Catalogue | None
    sides: list[SideReport]
    verdict: str
    link: str
    is_player: bool
    shows_armies: bool

    @property
    def look(self) -> Look:
        return self.catalogue.game if self.catalogue else None


@require_safe
def play(request: HttpRequest, roster_id: str) -> HttpResponse:
    """It stores nothing, so anyone with the link can use it."""
    revision = access.readable(roster_id)
    report, urls = store.report_of(revision), RosterUrls(revision.roster_id)
    rules = rules_for(report.catalogue)
    seats = [Seat("You", 0, army_of(report, rules.scenario), True), Seat("Opponent", 1, None, False)]
    shown = table_for(report.catalogue, rules, seats, home=urls["share"])
    can_edit = revision.roster.is_held_by(owner_of(request))
    return show(request, PlayPage(**vars(shown), report=report, urls=urls, can_edit=can_edit))


def news(battle: Battle, viewer: Owner, since: int) -> dict[str, Any]:
    rows = list(battle.marks.filter(number__gt=since).order_by("number").values_list("number", "document"))
    found: dict[str, Any] = {"setup": battle.setup, "upTo": rows[-1][0] if rows else since}
    found["marks"] = [Mark.model_validate_json(document).model_dump() for _, document in rows]
    if rows or not since:
        found["secrets"] = {
            place: card.model_dump() for place, card in ScoredBattle(battle).secrets_for(viewer).items()
        }
    return found


@require_safe
def table(request: HttpRequest, battle_id: str) -> HttpResponse:
    battle, viewer = get_object_or_404(Battle, pk=battle_id), owner_of(request)
    if viewer is None or not battle.is_held_by(viewer):
        return redirect("battle-report", battle_id)
    scored = ScoredBattle(battle)
    seats = [
        Seat(side.name, side.team, army, access.may_see_secrets(viewer, side), bool(side.secrets))
        for side, army in zip(scored.seats, scored.armies_for(viewer), strict=True)
    ]
    more = {"home": battle.get_absolute_url(), "news": news(battle, viewer, 0)}
    catalogue, at_event = battle_store.catalogue_of(battle), getattr(battle, "table", None)
    shown = table_for(catalogue, scored.rules, seats, **more)
    return show(request, BattlePage(**vars(shown), catalogue=catalogue, battle=battle, at_event=at_event))


@require_http_methods(["GET", "HEAD", "POST"])
def marks(request: HttpRequest, battle_id: str) -> HttpResponse:
    """A phone asks every few seconds, and is answered at once, so that it holds no thread while it waits."""
    battle, viewer = fighting(request, battle_id)
    if request.method == "POST":
        try:
            sent = MARKS.validate_json(request.body)
        except ValidationError as error:
            raise refusal(error, "list of marks") from None
        battle_store.add_marks(battle, sent, viewer)
        results.follow(battle)
    return JsonResponse(news(battle, viewer, whole_number(request.GET.get("since", ""))))


@require_safe
def report(request: HttpRequest, battle_id: str) -> HttpResponse:
    scored, viewer = ScoredBattle(get_object_or_404(Battle, pk=battle_id)), owner_of(request)
    shown, outcome = scored.secrets_for(None), scored.outcome
    sides = [
        SideReport(
            side=side,
            army=army,
            score=score,
            team_total=outcome.teams[side.team] if len(outcome.teams) < len(scored.sides) else None,
            has_won=scored.is_over and at in outcome.winners,
            secrets=[(card, card.name in side.secrets) for place, card in shown.items() if place.startswith(f"{at} ")],
        )
        for at, (side, army, score) in enumerate(zip(scored.sides, scored.armies, outcome.scores, strict=True))
    ]
    page = ReportPage(
        scored=scored,
        catalogue=library().at(scored.battle.address),
        sides=sides,
        verdict=verdict(outcome),
        link=absolute(request, request.path),
        is_player=scored.battle.is_held_by(viewer),
        shows_armies=access.may_see_armies(viewer, scored.battle),
    )
    return show(request, page)
