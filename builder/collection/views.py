"""The collection's pages, and a roster's shopping list."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.collection.forms import CountsForm, FillForm
from builder.common import rates
from builder.common.games import faction_or_404, game_or_404
from builder.common.pages import FactionPage, Page, RosterPage, show
from builder.common.requests import Request
from builder.common.roster_urls import RosterUrls
from builder.imports.reviewing import ask_for_columns, review_upload
from builder.my_rosters.summaries import Summary, matching, summary
from builder.owners.visitors import ensure_owner, owner_of
from factions.catalogue import Catalogue, Entry, Faction
from rosters.card_library import store as card_store
from rosters.collection import store as collection_store
from rosters.engine.cards import shelf_for
from rosters.engine.miniatures import Need, miniatures_of, needs
from rosters.engine.report import Report
from rosters.engine.roster import TYPED, Roster, RosterError
from rosters.formats.owned_list import COLUMNS, read_owned, table_in
from rosters.formats.tables.reader import TableError, table_text
from rosters.imports.kind import Batch, Resend
from rosters.imports.kinds.miniatures import offers_of
from rosters.lists import store
from rosters.models import OwnedModel, Owner, StoredRoster, StoredRuleset
from rosters.owners import access
from rosters.owners.saves import Clash
from rosters.rulesets import versions
from rosters.rulesets.games import library

ROSTERS_OFFERED = 30


@dataclass
class CollectionPage(Page):
    TEMPLATE = "collection/index.jinja"

    games: list[Catalogue]
    mine: list[tuple[Catalogue, Faction, int, int]]  # With how many are owned and painted.


@dataclass
class OwnedPage(FactionPage):
    TEMPLATE = "collection/faction.jinja"

    kinds: list[tuple[Entry, dict[str, list[Any]]]]  # Each figure as it was typed, and as it was shown.
    mine: list[Summary]
    typed: str
    is_of_a_list: bool
    error: str
    told: str


@dataclass
class ShoppingPage(RosterPage):
    TEMPLATE = "collection/shopping.jinja"

    is_entered: bool
    to_buy: list[Need]
    to_paint: list[tuple[Entry, int]]


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    owner = owner_of(request)
    sums = owner.miniatures.values_list("game", "faction").annotate(Sum("owned"), Sum("painted")) if owner else []
    totals = {(game, faction): (owned, painted) for game, faction, owned, painted in sums}
    own_games = StoredRuleset.objects.held_by(owner).filter(game__in={game for game, _ in totals} - set(library()))[:3]
    games = [*library().games, *(versions.catalogue(versions.find(one.pk)) for one in own_games)]
    mine = [(c, f, *totals[c.id, f.id]) for c in games for f in c.factions.values() if (c.id, f.id) in totals]
    return show(request, CollectionPage(games, mine))


def kinds_of(owner: Owner | None, catalogue: Catalogue, faction: Faction) -> list[Entry]:
    """The faction's, those that the player's cards add, and any other that was entered for it."""
    kept = (
        card_store.serving(catalogue, faction, card_store.cards_of(owner, catalogue.id)) if catalogue.game.cards else {}
    )
    cards = tuple(one.card for one in kept.values() if one.card)
    added = shelf_for(catalogue, Roster(catalogue.id, faction.id, 1, cards=cards)).added.things
    rows = collection_store.rows_for(owner, catalogue, faction.id).items()
    others = (Entry(TYPED + row.name, row.name, model, "model") for model, row in rows if row.faction == faction.id)
    found: dict[str, Entry] = {}
    for entry in (*miniatures_of(faction), *added, *others):
        found.setdefault(entry.key, entry)
    return list(found.values())


def own_all_of(request: HttpRequest, report: Report) -> None:
    collection_store.own_all_of(ensure_owner(request), report)
    messages.success(request, f"Your collection has every model of {report.title}.")


def faction_page(request: HttpRequest, game: str, faction: str, error: RosterError | None = None) -> HttpResponse:
    """After a refusal it shows what was sent."""
    catalogue, found, owner = game_or_404(game), faction_or_404(game, faction), owner_of(request)
    rows, kinds = collection_store.rows_for(owner, catalogue, faction), []
    for entry in kinds_of(owner, catalogue, found):
        stored = vars(rows.get(entry.key, OwnedModel()))
        names = {what: f"{what}-{entry.key}" for what in ("owned", "painted")}
        sent = {w: [request.POST.get(n, stored[w]) for n in (name, f"was-{name}")] for w, name in names.items()}
        kinds.append((entry, sent))
    rosters = matching(StoredRoster.objects.live().held_by(owner), "", catalogue.id, faction)[:ROSTERS_OFFERED]
    page = OwnedPage(
        catalogue=catalogue,
        faction=found,
        kinds=kinds,
        mine=[one for one in map(summary, rosters) if one.report],
        typed=FillForm(request.POST).cleaned_data["list"],
        is_of_a_list="list" in request.POST or bool(request.FILES),
        error=str(error or ""),
        told=error.token if isinstance(error, Clash) else "",
    )
    return show(request, page, 400 if error else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def of_faction(request: Request, game: str, faction: str) -> HttpResponse:
    if request.method != "POST":
        return faction_page(request, game, faction)
    catalogue, found = game_or_404(game), faction_or_404(game, faction)
    rates.spend(request, "saves of cards or models")
    form = CountsForm(request.POST, kinds_of(owner_of(request), catalogue, found))
    try:
        collection_store.write(ensure_owner(request), catalogue, faction, form.counts)
    except RosterError as error:
        if request.htmx:
            raise
        return faction_page(request, game, faction, error)
    if request.htmx:
        return HttpResponse(status=204)
    messages.success(request, "Saved.")
    return redirect("owned", game, faction)


@require_POST
def from_list(request: HttpRequest, game: str, faction: str) -> HttpResponse:
    catalogue, found, owner = game_or_404(game), faction_or_404(game, faction), owner_of(request)
    sent, back = FillForm(request.POST, request.FILES).cleaned_data, reverse("owned", args=[game, faction])
    resend = Resend(request.path, {}, {})
    try:
        text = table_text(sent["file"].read() if sent["file"] else sent["list"], COLUMNS)
        if table := table_in(text, sent["column"]):
            resend = Resend(request.path, {"list": [text]}, {"column": table.layout})
        counts = read_owned(library(), catalogue, found, text, kinds_of(owner, catalogue, found), sent["column"])
        offers = offers_of(owner, catalogue, faction, counts)
    except TableError as error:
        return ask_for_columns(request, error, resend, back)
    except RosterError as error:
        return faction_page(request, game, faction, error)
    return review_upload(request, Batch("models from a list", back, offers, resend=resend))


@require_POST
def from_roster(request: HttpRequest, game: str, faction: str) -> HttpResponse:
    roster_id = FillForm(request.POST).cleaned_data["roster"][:16].replace("\0", "")
    own_all_of(request, store.report_of(access.editable(owner_of(request), roster_id)))
    return redirect("owned", game, faction)


@require_http_methods(["GET", "HEAD", "POST"])
def shopping(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = owner_of(request)
    report = store.report_of(access.editable(owner, roster_id))
    if request.method == "POST":
        own_all_of(request, report)
        return redirect("shopping", roster_id)
    rows = collection_store.rows_for(owner, report.catalogue, report.roster.faction)
    needed = needs(report, {model: row.owned for model, row in rows.items()})
    painted = {model: row.painted for model, row in rows.items()}
    page = ShoppingPage(
        report=report,
        urls=RosterUrls(roster_id),
        is_entered=bool(rows),
        to_buy=[need for need in needed if need.short],
        to_paint=[(n.entry, left) for n in needed if (left := n.used - painted.get(n.entry.key, 0)) > 0],
    )
    return show(request, page)
