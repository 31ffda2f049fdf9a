"""The reference: every game, faction and rule, straight from the fixtures."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from builder.clubs.offers import Offers, offers_for
from builder.common.games import faction_or_404, game_or_404
from builder.common.pages import FactionPage, GamePage, Page, drawn, show
from builder.common.requests import Request
from builder.owners.visitors import owner_of
from factions import campaign, reference
from factions.catalogue import Catalogue, Entry, Faction
from factions.rules_index import rows_of
from rosters.lists.starters import Starter, starters_of
from rosters.rulesets.games import library

MOST_FOUND = 60

Sections = Sequence[tuple[str, list[reference.Described]]]
Reminders = list[reference.Reminder]


@dataclass
class GamesPage(Page):
    TEMPLATE = "reference/games.jinja"

    games: list[Catalogue]


@dataclass
class AboutPage(GamePage):
    TEMPLATE = "reference/game.jinja"


@dataclass
class RulingsPage(GamePage):
    TEMPLATE = "reference/rulings.jinja"


@dataclass
class AidPage(GamePage):
    TEMPLATE = "reference/aid.jinja"


@dataclass
class CorePage(GamePage):
    TEMPLATE = "reference/core.jinja"


@dataclass
class EntriesPage(FactionPage):
    TEMPLATE = "reference/faction.jinja"

    sections: Sections
    offers: Offers
    starters: list[Starter]


@dataclass
class RulesPage(GamePage):
    TEMPLATE = "reference/rules.jinja"

    sections: Sections


@dataclass
class RulePage(FactionPage):
    TEMPLATE = "reference/rule.jinja"

    item: reference.Described


@dataclass
class SearchPage(Page):
    TEMPLATE = "reference/search.jinja"

    query: str
    game: str
    games: list[Catalogue]
    named: Reminders
    results: list[tuple[Catalogue, Entry, list[tuple[reference.Described, list[Faction]]]]]
    mentioning: Reminders
    count: int
    is_cut: bool


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    return show(request, GamesPage(library().games))


@require_safe
def game(request: HttpRequest, game: str, page: type[GamePage] = AboutPage) -> HttpResponse:
    return show(request, page(game_or_404(game)))


@require_safe
def faction(request: HttpRequest, game: str, faction: str) -> HttpResponse:
    catalogue, found = game_or_404(game), faction_or_404(game, faction)
    sections = reference.sections(catalogue, reference.faction_entries(found))
    offers = offers_for(owner_of(request), catalogue, faction)
    return show(request, EntriesPage(catalogue, found, sections, offers, starters_of(catalogue, faction)))


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    catalogue = game_or_404(game)
    shared = (entry for entry in catalogue.entries.values() if not entry.faction and entry.list != campaign.STANDING)
    return show(request, RulesPage(catalogue, reference.sections(catalogue, shared)))


@require_safe
def rules_index(request: HttpRequest, game: str) -> HttpResponse:
    return JsonResponse({"rows": [row._asdict() for row in rows_of(game_or_404(game))]})


@require_safe
def rule(request: Request, game: str, entry_id: str) -> HttpResponse:
    catalogue = game_or_404(game)
    if entry_id not in catalogue.entries:
        raise Http404
    entry = catalogue.entries[entry_id]
    page = RulePage(catalogue, catalogue.factions.get(entry.faction), reference.described(catalogue, entry))
    return HttpResponse(drawn(request, page, "reference/rule_part.jinja")) if request.htmx else show(request, page)


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    query, game = request.GET.get("q", "").strip()[:100], request.GET.get("game", "")
    chosen = library().at(game)
    games = [chosen] if chosen else library().games
    found = reference.by_name(reference.search(games, query)) if query else []
    named, mentioning = reference.search_reminders(games, query) if query else ([], [])
    results = [(c, entries[0], reference.variants(c, entries)) for c, entries in found[:MOST_FOUND]]
    offered = [*library().games, *(one for one in games if one.ruleset)]
    page = SearchPage(
        query=query,
        game=game,
        games=offered,
        named=named[:MOST_FOUND],
        results=results,
        mentioning=mentioning[:MOST_FOUND],
        count=len(found) + len(named) + len(mentioning),
        is_cut=max(len(found), len(named), len(mentioning)) > MOST_FOUND,
    )
    return show(request, page)
