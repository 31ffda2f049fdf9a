"""The list of pages that templates/offline.js keeps, and the page for all others."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256

from django.conf import settings
from django.db.models import Max
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from builder.common.pages import Page, show
from builder.common.roster_urls import RosterUrls, url
from builder.help.topics import WALKS
from builder.my_rosters.summaries import newest_first, rules_of
from builder.owners.visitors import owner_of
from factions.catalogue import Catalogue
from rosters.formats import roster_json
from rosters.models import Battle, BattleSide, Owner, StoredRoster

ROSTERS_KEPT, BATTLES_KEPT = 50, 5
VIEWS = ("edit", "share", "sheet", "cards", "play")


@dataclass
class NoSignalPage(Page):
    TEMPLATE = "offline.jinja"


def rules_pages(catalogue: Catalogue, faction: str) -> Iterator[str]:
    for route in ("game", "rules", "core-rules", "aid", "rulings", "scenarios"):
        yield url(route, catalogue.address)
    yield url("rules-index", catalogue.address)
    if (settings.ASSETS / "docs" / f"{catalogue.id}.md").exists():
        yield url("help-topic", catalogue.id)
    yield from (url("scenario", catalogue.address, scenario) for scenario in catalogue.scenarios)
    if faction in catalogue.factions:
        yield url("faction", catalogue.address, faction)


def pages_of(owner: Owner | None) -> dict[str, str]:
    """Each address with a stamp, which differs once its page does. The most needed come first."""
    mine = StoredRoster.objects.live().held_by(owner)
    cards = owner.card_changes.aggregate(last=Max("pk"))["last"] if owner else None  # Their photos are on some pages.
    newest = Battle.objects.held_by(owner).order_by("-created").values_list("pk", "setup")[:BATTLES_KEPT]
    battles = {url("battle", pk): str(setup) for pk, setup in newest}
    sides = BattleSide.objects.filter(battle__in=[pk for pk, _ in newest]).order_by("pk")
    at_play = dict(sides.values_list("roster", "battle"))  # A roster's Play leads to its battle.
    rosters: dict[str, str] = {}
    rules: dict[str, str] = {}
    for revision in newest_first(mine)[:ROSTERS_KEPT]:
        urls, roster = RosterUrls(revision.roster_id), roster_json.load(revision.document)
        if catalogue := rules_of(roster):
            stamp = f"{revision.number} {cards if catalogue.game.cards else ''}"
            rosters |= {urls[view]: stamp for view in VIEWS}
            rosters[urls["play"]] += at_play.get(revision.roster_id, "")
            rules |= dict.fromkeys(rules_pages(catalogue, roster.faction), "")
    listing = repr([*mine.order_by("pk").values_list("pk", "version", "folder"), battles])
    lists = dict.fromkeys([url("my-rosters"), url("home")], sha256(listing.encode()).hexdigest()[:10])
    fixed = [url("games"), url("help"), *(url("help-topic", topic) for topic in WALKS)]
    return {url("offline"): ""} | battles | lists | rosters | rules | dict.fromkeys(fixed, "")


@require_safe
def pages_to_keep(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"site": settings.SITE_VERSION, "pages": pages_of(owner_of(request))})


@require_safe
def no_signal(request: HttpRequest) -> HttpResponse:
    return show(request, NoSignalPage())
