"""The table: for one roster on one device, or for a battle that several phones keep. And a battle's report."""

from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from builder.battles.joining import fighting
from builder.battles.news import news, read_marks
from builder.battles.table import Seat, Table, table_for
from builder.common.links import absolute
from builder.common.pages import GamePage, Look, Page, RosterPage, show
from builder.common.roster_urls import RosterUrls
from builder.owners.visitors import owner_of
from factions.catalogue import Catalogue
from factions.schema import SecretCardSpec
from rosters.battles import log
from rosters.battles import store as battle_store
from rosters.battles.armies import Army, army_of
from rosters.battles.rules import rules_for
from rosters.battles.scored import ScoredBattle
from rosters.battles.scoring import Score, scores_the_end, verdict
from rosters.battles.standing import Side
from rosters.card_library.saved_cards import compared
from rosters.clubs.games import clubs_for
from rosters.engine.intents import whole_number
from rosters.events import results
from rosters.lists import store
from rosters.models import Battle, BattleSide, Club, Owner, Revision
from rosters.models import Table as EventTable
from rosters.owners import access
from rosters.rulesets.games import library

RESUMED_FOR = timedelta(days=7)


@dataclass
class PlayPage(RosterPage, Table):
    TEMPLATE = "battles/play.jinja"

    unused_cards: list[str]  # In the player's library, and not in this list.
    battle: None = None


@dataclass
class BattlePage(GamePage, Table):
    TEMPLATE = "battles/battle.jinja"

    battle: Battle
    at_event: EventTable | None
    roster: RosterUrls | None  # The viewer's own.

    @property
    def settled_at(self) -> list[str]:
        """In a campaign, the viewer's screen after the battle."""
        table = self.at_event
        if table is None or not table.round.event.is_campaign:
            return []
        own = (entry for entry, seat in zip(table.players, self.seats, strict=True) if seat.is_mine)
        return [reverse("after-battle", args=[entry.event_id, entry.pk, table.pk]) for entry in own]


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
    at_event: bool
    up_to: int  # The number of the last mark that it counts.
    clubs: list[Club]

    @property
    def is_projected(self) -> bool:
        return scores_the_end(self.scored.rules) and not self.scored.outcome.has_ended

    @property
    def look(self) -> Look:
        return self.catalogue.game if self.catalogue else None


def under_way(revision: Revision, viewer: Owner | None) -> Battle | None:
    """The viewer's latest battle with this list, if it is recent and has no result yet."""
    recent = BattleSide.objects.filter(roster=revision.roster_id, holder=viewer, is_taken=True, battle__imported=None)
    side = recent.filter(battle__created__gt=timezone.now() - RESUMED_FOR).order_by("-pk").first() if viewer else None
    return side.battle if side and not ScoredBattle(side.battle).is_over else None


@require_safe
def play(request: HttpRequest, roster_id: str) -> HttpResponse:
    """The table before it has opponents. It stores nothing, so anyone with the link can use it."""
    revision = access.readable(roster_id)
    if "alone" not in request.GET and (battle := under_way(revision, owner_of(request))):
        return redirect(battle)
    report, urls = store.report_of(revision), RosterUrls(revision.roster_id)
    rules = rules_for(report.catalogue)
    seats = [Seat("You", 0, army_of(report, rules.scenario), True), Seat("Opponent", 1, None, False)]
    shown = table_for(report.catalogue, rules, seats, owner_of(request), home=urls["share"])
    can_edit = revision.roster.is_held_by(owner_of(request))
    unused = [one.saved.name for one in compared(owner_of(request), report) if can_edit and one.saved and not one.own]
    return show(request, PlayPage(**vars(shown), report=report, urls=urls, can_edit=can_edit, unused_cards=unused))


@require_safe
def table(request: HttpRequest, battle_id: str) -> HttpResponse:
    battle, viewer = get_object_or_404(Battle, pk=battle_id), owner_of(request)
    if viewer is None or not battle.is_held_by(viewer):
        return redirect("battle-report", battle_id)
    scored = ScoredBattle(battle)
    seats = [
        Seat(
            name=side.name,
            team=side.team,
            army=army,
            is_mine=access.may_see_secrets(viewer, side),
            has_secrets=bool(side.secrets),
            keeps_notes=access.may_see_hidden(viewer, battle, side),
        )
        for side, army in zip(scored.seats, scored.armies_for(viewer), strict=True)
    ]
    own = next((side.roster_id for side in scored.seats if side.roster_id and side.holder_id == viewer.pk), None)
    roster = RosterUrls(own) if own else None
    more = {"home": battle.get_absolute_url(), "news": news(battle, viewer, 0), "roster": roster and roster["share"]}
    catalogue, at_event = battle_store.catalogue_of(battle), getattr(battle, "table", None)
    shown = table_for(catalogue, scored.rules, seats, viewer, **more)
    return show(
        request, BattlePage(**vars(shown), catalogue=catalogue, battle=battle, at_event=at_event, roster=roster)
    )


@require_http_methods(["GET", "HEAD", "POST"])
def marks(request: HttpRequest, battle_id: str) -> HttpResponse:
    """A phone asks every few seconds, and is answered at once, so that it holds no thread while it waits."""
    since = whole_number(request.GET.get("since", ""))
    if request.method == "GET" and (setup := log.setup_if_no_news(battle_id, owner_of(request), since)):
        return JsonResponse({"setup": setup, "upTo": since, "marks": []})
    battle, viewer = fighting(request, battle_id)
    if request.method == "POST":
        sent = read_marks(request.body)
        log.add_marks(battle, sent, viewer)
        results.follow(battle, sent)
    return JsonResponse(news(battle, viewer, since))


@require_safe
def report(request: HttpRequest, battle_id: str) -> HttpResponse:
    scored, viewer = ScoredBattle(get_object_or_404(Battle, pk=battle_id)), owner_of(request)
    up_to = log.last_number(scored.battle)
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
        at_event=hasattr(scored.battle, "table"),
        up_to=up_to,
        clubs=clubs_for(scored.battle, viewer),
    )
    return show(request, page)
