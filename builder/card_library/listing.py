"""What the library's pages share."""

from collections.abc import Iterable
from typing import NamedTuple

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from builder.common.games import game_or_404
from factions.catalogue import Catalogue, Faction
from factions.names import search_text
from rosters.card_library.comparing import values_on
from rosters.card_library.store import Kept, plain_shelf
from rosters.sheets.model import NO_VALUE, Figure


class Listed(NamedTuple):
    kept: Kept
    faction: Faction | None
    stats: list[Figure]
    rest: dict[str, str]
    words: str
    price: int | None  # The card's, or else the one that the game lists.


def game_with_cards(address: str) -> Catalogue:
    catalogue = game_or_404(address)
    if not catalogue.game.cards:
        raise Http404
    return catalogue


def named_faction(catalogue: Catalogue, faction: str) -> str:
    return faction if faction in catalogue.factions else ""


def to_library(catalogue: Catalogue, step: str) -> HttpResponse:
    """The page offers to take the step back."""
    return redirect(reverse("card-library", args=[catalogue.address], query={"step": step} if step else None))


def listed(catalogue: Catalogue, cards: Iterable[Kept]) -> list[Listed]:
    found = []
    for kept in sorted(cards, key=lambda kept: kept[:2]):
        assert kept.card
        values, faction = values_on(catalogue.game, kept.card.without_photos()), catalogue.factions.get(kept.faction)
        words = search_text(" ".join([kept.card.name, faction.name if faction else "", *values, *values.values()]))
        stats = [Figure(name, values.pop(name, NO_VALUE)) for name in catalogue.game.stats] if kept.card.stats else []
        values.pop("Points", "")
        entry = plain_shelf(catalogue, kept.faction).listed(kept.card.name)
        price = entry.cost if entry and kept.card.points is None else kept.card.points
        found.append(Listed(kept, faction, stats, values, words, price))
    return found
