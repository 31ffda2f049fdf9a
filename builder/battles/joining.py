"""Starting a battle, setting it up, and joining it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from builder.battles.news import WHOLE_LOG, read_marks
from builder.common import rates
from builder.common.downloads import qr_code
from builder.common.forms import LenientForm, Number, Text, Texts
from builder.common.linked import Linked
from builder.common.links import absolute
from builder.common.pages import GamePage, RosterPage, show
from builder.common.roster_urls import LIVE
from builder.my_rosters.summaries import to_choose_from
from builder.owners.entering import enter
from builder.owners.visitors import ensure_owner, owner_of
from factions.catalogue import Catalogue
from factions.names import in_order
from factions.scenarios import players_of
from factions.schema import ScenarioSpec
from rosters.battles import store as battle_store
from rosters.battles.armies import Army
from rosters.battles.rules import Rules, can_roll, rules_for
from rosters.battles.scored import ScoredBattle
from rosters.battles.scoring import scores_the_end
from rosters.battles.store import Seating
from rosters.engine.intents import whole_number
from rosters.engine.roster import RosterError
from rosters.events.hand_ins import lists_of
from rosters.events.lists import look_up
from rosters.formats.reading import OUR_PATH, read
from rosters.models import Battle, BattleSide, EventList, FrozenCopy, Owner, Revision, StoredRoster
from rosters.owners import access
from rosters.owners.saves import Clash
from rosters.rulesets.games import library

BATTLES_SHOWN = 30


class BattleForm(LenientForm):
    name = Text()
    roster = Text()  # The link of one of the player's own, or of an event's list.
    list = Text()
    side = Number()
    scenario = Text()
    players = Number()
    team = Texts()
    seen = Text()  # The scenario and teams that the form showed.
    told = Text()
    keeps = Text()  # The side plays on this phone, which draws its secrets.
    marks = Text()  # Of the game that is under way on the device.


class Played(NamedTuple):
    scored: ScoredBattle
    result: str
    others: list[str]
    totals: list[int]


@dataclass
class StartPage(RosterPage):
    TEMPLATE = "battles/start.jinja"

    battles: list[Played]
    tally: dict[str, int]
    sizes: list[int]
    can_roll: bool
    offered: list[tuple[str, str]]
    sent: dict[str, Any]
    error: str


@dataclass
class SetupPage(GamePage):
    TEMPLATE = "battles/setup.jinja"

    battle: Battle
    rules: Rules
    scenario: ScenarioSpec
    seats: list[tuple[BattleSide, Army | None]]
    scenarios: dict[str, ScenarioSpec]
    can_roll: bool
    offered: list[tuple[str, str]]
    viewer: Owner
    told: str
    seen: str
    chosen: str
    sent: dict[str, Any]
    error: str
    refused_side: int | None


@dataclass
class JoinPage(GamePage):
    TEMPLATE = "battles/join.jinja"

    battle: Battle
    rules: Rules
    taken: list[str]
    open: list[BattleSide]
    offered: list[tuple[str, str]]
    sent: dict[str, Any]
    error: str


def fighting(request: HttpRequest, battle_id: str) -> tuple[Battle, Owner]:
    """The one way in to a battle for those who keep it."""
    viewer = owner_of(request)
    if viewer is None:
        raise Http404
    return access.held(Battle.objects.all(), viewer, battle_id), viewer


def seating(viewer: Owner, catalogue: Catalogue, name: str, sent: dict[str, Any], is_own: bool) -> Seating:
    """Entering an opponent's list is not playing their side, and shows none of their secrets."""
    text, holder = sent["list"].strip(), viewer if is_own or sent["keeps"] else None
    if text and sent["roster"]:
        raise RosterError("You chose a roster and gave a list too. Keep only the one that you mean.")
    if not (text := text or sent["roster"]):
        return Seating(holder, name.strip(), None, is_own)
    reading = read(library(), text, catalogue, look_up)
    if strangers := [unit.entry.name for unit in reading.report.root.walk() if not unit.known]:
        raise RosterError(f"“{strangers[0]}” is not known, so it would score nothing. Correct the list first.")
    link = OUR_PATH.search(text)
    stored = StoredRoster.objects.live().held_by(viewer).filter(pk=link[2]).first() if link else None
    return Seating(holder, name.strip(), reading.report, is_own, stored)


def own_rosters(owner: Owner | None, catalogue: Catalogue) -> list[tuple[str, str]]:
    return [(link, f"{one.title} ({one.spent})") for link, one in to_choose_from(owner, catalogue.id)]


def rivals_at_an_event(linked: Linked, viewer: Owner | None) -> list[tuple[str, str]]:
    own = EventList.objects.counting().filter(copy=linked.row).first() if isinstance(linked.row, FrozenCopy) else None
    if own is None or not access.may_see_lists(viewer, own.entry.event):
        return []
    others = lists_of(own.entry.event).counting().filter(list_round=own.list_round).exclude(pk=own.pk)
    named = sorted(others.values_list("copy", "entry__player"), key=lambda other: in_order(other[1]))
    return [(reverse("frozen:share", args=[copy_id]), player) for copy_id, player in named]


def own_sides(roster: StoredRoster) -> Iterable[BattleSide]:
    """Readers play with a roster too, and their battles are their own."""
    theirs = Q(is_taken=False) | Q(holder=roster.owner_id) | Q(holder__in=roster.members.all())
    return roster.battle_sides.filter(theirs).select_related("battle").order_by("-pk")[:BATTLES_SHOWN]


def record_of(sides: Iterable[BattleSide]) -> list[Played]:
    rows = []
    for side in sides:
        scored = ScoredBattle(side.battle)
        winners = scored.outcome.winners
        result = "Won" if side.number in winners else "Lost" if winners else "Drawn"
        others = [other.name for other in scored.seats if other.team != side.team]
        totals = [total for _, total in sorted(scored.outcome.teams.items(), key=lambda pair: pair[0] != side.team)]
        if scores_the_end(scored.rules) and not scored.is_over:
            totals = []
        rows.append(Played(scored, result if scored.is_over else "In progress", others, totals))
    return rows


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest, roster_id: str, kind: str = LIVE) -> HttpResponse:
    linked, sent, error = Linked.find(request, roster_id, kind), BattleForm(request.POST).cleaned_data, ""
    report, can_edit = linked.report, linked.can_edit(request)
    catalogue, stored = report.catalogue, linked.row.roster if isinstance(linked.row, Revision) else None
    if request.method == "POST":
        rates.spend(request, "new rosters")
        owner = ensure_owner(request)
        try:
            opponent = seating(owner, catalogue, "", sent, False)
            own = Seating(owner, sent["name"].strip(), report, True, stored)
            so_far = read_marks(sent["marks"] or "[]", WHOLE_LOG)
            battle = battle_store.start(catalogue, sent["scenario"], sent["players"], own, opponent, so_far)
            return redirect("battle-setup", battle.pk)
        except RosterError as refusal:
            error = str(refusal)
    viewer = owner_of(request)
    fought_by = own_sides(stored) if stored and can_edit else []
    sizes = {
        count for one in (rules_for(catalogue).scenario, *catalogue.scenarios.values()) for count in players_of(one)
    }
    played = record_of(fought_by)
    page = StartPage(
        battles=played,
        tally={word: sum(one.result == word for one in played) for word in ("Won", "Drawn", "Lost")},
        report=report,
        urls=linked.urls,
        can_edit=can_edit,
        sizes=sorted(sizes),
        can_roll=can_roll(catalogue),
        offered=rivals_at_an_event(linked, viewer),
        sent=sent,
        error=error,
    )
    return show(request, page, 400 if error else 200)


def setup_page(request: HttpRequest, battle: Battle, viewer: Owner, refusal: RosterError | None = None) -> HttpResponse:
    catalogue, sent = battle_store.catalogue_of(battle), BattleForm(request.POST).cleaned_data
    error, told = str(refusal or ""), refusal.token if isinstance(refusal, Clash) else ""
    scored = ScoredBattle(battle)
    page = SetupPage(
        battle=battle,
        catalogue=catalogue,
        rules=scored.rules,
        scenario=scored.rules.scenario,
        seats=list(zip(scored.seats, scored.armies, strict=True)),
        scenarios={name: one for name, one in catalogue.scenarios.items() if len(scored.seats) in players_of(one)},
        can_roll=can_roll(catalogue),
        offered=own_rosters(viewer, catalogue),
        viewer=viewer,
        told=told,
        seen=sent["seen"] if told else battle_store.version_of(scored.rules, scored.seats),
        chosen=sent["scenario"] if told else scored.rules.id,
        refused_side=sent["side"] if "side" in request.POST else None,
        sent=sent,
        error=error,
    )
    return show(request, page, 400 if error else 200)


def setting_up(change: Callable[[Battle, Owner, dict[str, Any]], None]) -> Callable[..., HttpResponse]:
    """Makes a view of one change to a battle. After a refusal it shows all that was typed."""

    @require_POST
    def view(request: HttpRequest, battle_id: str) -> HttpResponse:
        battle, viewer = fighting(request, battle_id)
        if hasattr(battle, "table"):  # An event has set it up.
            return redirect(battle)
        try:
            if not access.may_set_up(viewer, battle):
                raise RosterError("You are helping to keep the score. Only the players can change the battle.")
            change(battle, viewer, BattleForm(request.POST).cleaned_data)
        except RosterError as refusal:
            return setup_page(request, battle, viewer, refusal)
        return redirect("battle-setup", battle_id)

    return view


@require_safe
def setup(request: HttpRequest, battle_id: str) -> HttpResponse:
    battle, viewer = fighting(request, battle_id)
    return redirect(battle) if hasattr(battle, "table") else setup_page(request, battle, viewer)


@require_safe
def setup_news(request: HttpRequest, battle_id: str, number: int) -> HttpResponse:
    """The players' page asks this, so as to show each opponent as they join."""
    battle, _ = fighting(request, battle_id)
    if battle.setup == number:
        return HttpResponse(status=204)
    return HttpResponseClientRedirect(reverse("battle-setup", args=[battle.pk]))


@setting_up
def seat(battle: Battle, viewer: Owner, sent: dict[str, Any]) -> None:
    is_own = battle.sides.filter(number=sent["side"], holder=viewer, is_taken=True).exists()
    catalogue = battle_store.catalogue_of(battle)
    battle_store.seat(battle, sent["side"], seating(viewer, catalogue, sent["name"], sent, is_own))


@setting_up
def choose_scenario(battle: Battle, viewer: Owner, sent: dict[str, Any]) -> None:
    teams = list(map(whole_number, sent["team"]))
    battle_store.change_scenario(battle, sent["scenario"], teams, sent["seen"], sent["told"])


@setting_up
def roll_scenario(battle: Battle, viewer: Owner, sent: dict[str, Any]) -> None:
    teams = list(map(whole_number, sent["team"]))
    battle_store.change_scenario(battle, battle_store.ROLL, teams, sent["seen"], sent["told"])


@require_safe
def qr(request: HttpRequest, battle_id: str) -> HttpResponse:
    battle = fighting(request, battle_id)[0]
    if hasattr(battle, "table"):
        raise Http404
    return qr_code(absolute(request, battle.secret_link()))


@require_POST
def delete(request: HttpRequest, battle_id: str) -> HttpResponse:
    battle_store.delete(access.owned(Battle.objects.all(), owner_of(request), battle_id))
    messages.success(request, "The battle is deleted.")
    return redirect("my-rosters")


def invited_to(request: HttpRequest, battle_id: str) -> Battle:
    battle = get_object_or_404(Battle, pk=battle_id)
    if not battle.key_fits(request.GET.get("key", "")) or hasattr(battle, "table"):
        raise Http404
    return battle


@require_POST
def watch(request: HttpRequest, battle_id: str) -> HttpResponse:
    battle = invited_to(request, battle_id)
    battle.admit(ensure_owner(request))
    return redirect(battle)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, battle_id: str) -> HttpResponse:
    battle, viewer = invited_to(request, battle_id), owner_of(request)
    if viewer and battle.sides.filter(holder=viewer, is_taken=True).exists():
        return enter(request, battle)
    catalogue, sent, error = battle_store.catalogue_of(battle), BattleForm(request.POST).cleaned_data, ""
    if request.method == "POST":
        viewer = ensure_owner(request)
        try:
            battle_store.seat(battle, sent["side"], seating(viewer, catalogue, sent["name"], sent, True))
            return redirect(battle)
        except RosterError as refusal:
            error = str(refusal)
    sides = list(battle.sides.order_by("number").defer("army"))
    page = JoinPage(
        battle=battle,
        catalogue=catalogue,
        rules=Rules.model_validate_json(battle.rules),
        taken=[side.name for side in sides if side.is_taken],
        open=[side for side in sides if not side.is_taken],
        offered=own_rosters(viewer, catalogue),
        sent=sent,
        error=error,
    )
    return show(request, page, 400 if error else 200)
