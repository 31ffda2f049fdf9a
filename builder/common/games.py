"""The game and the faction that an address names."""

from django.http import Http404

from factions.catalogue import Catalogue, Faction
from rosters.rulesets.games import library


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
