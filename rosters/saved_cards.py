"""A player enters a card once; it is offered again in their later rosters of that faction."""

import json

from rosters.engine.report import Report
from rosters.engine.roster import Card
from rosters.formats.roster_json import CardDocument, card_data, card_from
from rosters.models import Owner


def saved_cards(owner: Owner | None, report: Report) -> tuple[Card, ...]:
    if owner is None or not report.catalogue.game.cards:
        return ()
    rows = owner.cards.filter(game=report.roster.game, faction=report.roster.faction).order_by("model")
    return tuple(card_from(CardDocument.model_validate_json(row.document)) for row in rows)


def remember(owner: Owner, report: Report, card: Card) -> None:
    owner.cards.update_or_create(
        game=report.roster.game,
        faction=report.roster.faction,
        model=report.shelf.model_key(card.name),
        defaults={"document": json.dumps(card_data(card))},
    )


def forget(owner: Owner, report: Report, name: str) -> None:
    roster = report.roster
    owner.cards.filter(game=roster.game, faction=roster.faction, model=report.shelf.model_key(name)).delete()
