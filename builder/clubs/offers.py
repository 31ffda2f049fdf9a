"""The house rules and card sets that clubs offer to their members' new rosters."""

from collections.abc import Iterable
from typing import NamedTuple

from factions.catalogue import HOUSE, Catalogue
from rosters.models import CardSet, Club, Owner, StoredRuleset
from rosters.rulesets import versions
from rosters.rulesets.games import library


class Offers(NamedTuple):
    rules: list[tuple[Club, StoredRuleset, str]]  # Each with the address of its newest version.
    cards: list[tuple[Club, CardSet]]


def offers_of(clubs: Iterable[Club]) -> Offers:
    offers = Offers([], [])
    for club in clubs:
        offers.rules.extend((club, one, HOUSE + versions.find(one.pk).pk) for one in club.rulesets.order_by("name"))
        offers.cards.extend((club, one) for one in club.card_sets.order_by("game", "faction"))
    return offers


def offers_for(viewer: Owner | None, catalogue: Catalogue, faction: str) -> Offers:
    """Those that suit a new roster. One that is under house rules already is offered no others."""
    rules, cards = offers_of(Club.objects.held_by(viewer))
    same_game = [] if catalogue.ruleset else [offer for offer in rules if offer[1].game == catalogue.id]
    return Offers(
        rules=[offer for offer in same_game if (ruled := library().at(offer[2])) and faction in ruled.factions],
        cards=[(club, one) for club, one in cards if one.game == catalogue.id and one.faction in ("", faction)],
    )
