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


def saved_cards(owner: Owner | None, report: Report) -> tuple[Card, ...]:
    """Those of the models that its faction can field."""
    if owner is None or not report.catalogue.game.cards:
        return ()
    found = card_store.serving(report.catalogue, report.faction, card_store.cards_of(owner, report.roster.game))
    return tuple(kept.card for kept in found.values() if kept.card)


def compared(owner: Owner | None, report: Report) -> list[Compared]:
    """Each model of the roster whose card is not the library's. A card of any faction serves one that it has."""
    game, own = report.catalogue.game, report.shelf.cards
    if not game.cards:
        return []
    models = dict.fromkeys([*(unit.entry.key for unit in report.root.models()), *own])
    cards = card_store.cards_of(owner, report.roster.game, list(models)[: card_store.MOST_CARDS])
    saved = {kept.model: kept for kept in cards} | card_store.serving(report.catalogue, report.faction, cards)
    pairs = ((model, own.get(model), saved[model].card if model in saved else None) for model in models)
    found = (Compared(model, mine, kept, unlike(game, mine, kept)) for model, mine, kept in pairs if mine != kept)
    return [one for one in found if one.unlike or not (one.own and one.saved)]
