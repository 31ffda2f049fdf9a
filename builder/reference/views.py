"""The reference: every game, faction and rule, straight from the fixtures."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from factions import reference
from factions.catalogue import Catalogue, Faction
from factions.library import library

MOST_FOUND = 60


def from_script(request: HttpRequest) -> bool:
    """These views are also called without the site's middleware, which sets `request.htmx`."""
    return bool(HtmxDetails(request))


def game_or_404(game: str) -> Catalogue:
    catalogue = library().at(game)
    if catalogue is None:
        raise Http404
    return catalogue


def faction_or_404(game: str, faction: str) -> Faction:
    factions = game_or_404(game).factions
    if faction not in factions:
        raise Http404
    return factions[faction]


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    return render(request, "reference/games.html", {"games": library().games})


@require_safe
def game(request: HttpRequest, game: str, template: str = "reference/game.html") -> HttpResponse:
    return render(request, template, {"catalogue": game_or_404(game)})


@require_safe
def faction(request: HttpRequest, game: str, faction: str) -> HttpResponse:
    catalogue, found = game_or_404(game), faction_or_404(game, faction)
    sections = reference.sections(catalogue, reference.faction_entries(found))
    return render(request, "reference/faction.html", {"catalogue": catalogue, "faction": found, "sections": sections})


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    catalogue = game_or_404(game)
    shared = (entry for entry in catalogue.entries.values() if not entry.faction)
    return render(
        request, "reference/rules.html", {"catalogue": catalogue, "sections": reference.sections(catalogue, shared)}
    )


@require_safe
def rule(request: HttpRequest, game: str, entry_id: str) -> HttpResponse:
    catalogue = game_or_404(game)
    if entry_id not in catalogue.entries:
        raise Http404
    entry = catalogue.entries[entry_id]
    context = {
        "catalogue": catalogue,
        "faction": catalogue.factions.get(entry.faction),
        "item": reference.described(catalogue, entry),
    }
    return render(request, "reference/rule.html#rule" if from_script(request) else "reference/rule.html", context)


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    query, game = request.GET.get("q", "").strip()[:100], request.GET.get("game", "")
    chosen = library().at(game)
    games = [chosen] if chosen else library().games
    found = reference.by_name(reference.search(games, query)) if query else []
    named, mentioning = reference.search_reminders(games, query) if query else ([], [])
    results = [(c, entries[0], reference.variants(c, entries)) for c, entries in found[:MOST_FOUND]]
    offered = [*library().games, *(one for one in games if one.ruleset)]
    context = {
        "query": query,
        "game": game,
        "games": offered,
        "named": named[:MOST_FOUND],
        "results": results,
        "mentioning": mentioning[:MOST_FOUND],
        "count": len(found) + len(named) + len(mentioning),
        "is_cut": max(len(found), len(named), len(mentioning)) > MOST_FOUND,
    }
    return render(request, "reference/search.html", context)
