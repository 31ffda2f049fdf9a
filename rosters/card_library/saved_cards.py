"""The player's library as one roster sees it."""

from typing import NamedTuple

from rosters.card_library import store as card_store
from rosters.card_library.comparing import Unlike, unlike
from rosters.engine.report import Report
from rosters.engine.roster import Card
from rosters.models import Owner


class Compared(NamedTuple):
    """A roster's card beside the library's. In each of `unlike`, the roster's value is the first."""

    model: str
    own: Card | None
    saved: Card | None
    unlike: list[Unlike]


def as_in_a_roster(kept: card_store.Kept | None) -> Card | None:
    """Anyone with its link reads a roster, so the photos stay behind. A card that has nothing else is none."""
    if kept is None or kept.card is None or (kept.card.photos and kept.card.without_photos() == Card(kept.card.name)):
        return None
    return kept.card.without_photos()


def photos_by_model(viewer: Owner | None, game: str) -> dict[str, tuple[str, ...]]:
    """The viewer's own photos, whoever's list they are looking at."""
    cards = card_store.cards_of(viewer, game)
    return {kept.model: kept.card.photos for kept in cards if kept.card and kept.card.photos}


def saved_cards(owner: Owner | None, report: Report) -> tuple[Card, ...]:
    """Those of the models that its faction can field."""
    if owner is None or not report.catalogue.game.cards:
        return ()
    found = card_store.serving(report.catalogue, report.faction, card_store.cards_of(owner, report.roster.game))
    return tuple(card for kept in found.values() if (card := as_in_a_roster(kept)))


def compared(owner: Owner | None, report: Report) -> list[Compared]:
    """Each model of the roster whose card is not the library's. A card of any faction serves one that it has."""
    game, own = report.catalogue.game, report.shelf.cards
    if not game.cards:
        return []
    models = dict.fromkeys([*(unit.entry.key for unit in report.root.models()), *own])
    cards = card_store.cards_of(owner, report.roster.game, list(models)[: card_store.MOST_CARDS])
    saved = {kept.model: kept for kept in cards} | card_store.serving(report.catalogue, report.faction, cards)
    pairs = ((model, own.get(model), as_in_a_roster(saved.get(model))) for model in models)
    found = (Compared(model, mine, kept, unlike(game, mine, kept)) for model, mine, kept in pairs if mine != kept)
    return [one for one in found if one.unlike or not (one.own and one.saved)]
