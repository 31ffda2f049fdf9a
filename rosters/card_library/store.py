"""The one door for writing a library, and which of its cards serve a faction."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import transaction

from factions.catalogue import Catalogue, Faction
from rosters.engine import bounds
from rosters.engine.cards import Shelf, overlaid, shelf_for
from rosters.engine.roster import Card, Roster, RosterError
from rosters.formats.roster_json import CardDocument, card_data, card_from
from rosters.models import CardChange, CardSet, Owner, public_id
from rosters.photos import store as photo_store

MOST_CARDS = 1000  # Of one game.
CHANGES_KEPT = 5000


class Kept(NamedTuple):
    faction: str  # Empty for a model that any faction may field.
    model: str
    card: Card | None  # None takes it out.


@lru_cache(maxsize=2048)
def card_in(document: str) -> Card:
    return card_from(CardDocument.model_validate_json(document))


def document_of(card: Card | None) -> str:
    return json.dumps(card_data(card)) if card else ""


def cards_of(owner: Owner | None, game: str, models: Iterable[str] | None = None) -> list[Kept]:
    if owner is None:
        return []
    rows = owner.cards.filter(game=game).order_by("model", "faction")
    rows = rows if models is None else rows.filter(model__in=list(models))
    return [
        Kept(faction, model, card_in(text)) for faction, model, text in rows.values_list("faction", "model", "document")
    ]


def plain_shelf(catalogue: Catalogue, faction: str) -> Shelf:
    known = faction if faction in catalogue.factions else next(iter(catalogue.factions))
    return shelf_for(catalogue, Roster(catalogue.id, known, 1))


def serves(catalogue: Catalogue, faction: Faction, kept: Kept) -> bool:
    """Whether the faction can field the card's model."""
    spec = catalogue.game.cards
    if kept.faction in ("", faction.id) or faction.fielded_names.exact(kept.model):
        return True
    if not (spec and spec.open_to and kept.card):
        return False
    shelf = plain_shelf(catalogue, faction.id)
    abilities = (shelf.ability(text, spec.abilities).entry.id for text in kept.card.abilities or ())
    return not shelf.listed(kept.card.name) and any(faction.id in spec.open_to.get(one, ()) for one in abilities)


def serving(catalogue: Catalogue, faction: Faction, cards: Iterable[Kept]) -> dict[str, Kept]:
    """By model. Of two for one model, the faction's own wins."""
    fitting = (kept for kept in cards if serves(catalogue, faction, kept))
    return {kept.model: kept for kept in sorted(fitting, key=lambda kept: kept.faction == faction.id)}


class Filer:
    """Finds where in a library a card belongs."""

    def __init__(self, owner: Owner | None, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.by_model: dict[str, list[Kept]] = {}
        for kept in cards_of(owner, catalogue.id):
            self.by_model.setdefault(kept.model, []).append(kept)

    def place(self, faction: str, name: str) -> Kept:
        """With the card that is there, if any. A listed model is filed under its own faction."""
        shelf = plain_shelf(self.catalogue, faction)
        model, listed = shelf.model_key(name), shelf.listed(name)
        faction = listed.faction if listed and listed.faction else faction
        rivals = self.by_model.get(model, [])
        if faction in self.catalogue.factions:
            rivals = list(serving(self.catalogue, self.catalogue.factions[faction], rivals).values())
        return next(iter(rivals), Kept(faction, model, None))

    def taken_in(self, cards: Iterable[tuple[str, Card]]) -> list[Kept]:
        """Each laid over what is there, so that no value is lost to one that a card lacks."""
        found: dict[tuple[str, str], Kept] = {}
        for faction, card in cards:
            there = self.place(faction, card.name)
            there = found.get(there[:2], there)
            found[there[:2]] = there._replace(card=overlaid(there.card, card) if there.card else card)
        return list(found.values())


@contextmanager
def changing(owner: Owner) -> Iterator[None]:
    """Whatever builds on a card reads it in here, so that two saves at once take turns."""
    with transaction.atomic():
        Owner.objects.select_for_update(no_key=True).filter(pk=owner.pk).first()
        yield


def write(owner: Owner, game: str, cards: list[Kept], label: str, step: str = "") -> str:
    """Gives the step's id, or nothing if no card changed."""
    with changing(owner):
        return write_locked(owner, game, cards, label, step or public_id())


def write_locked(owner: Owner, game: str, cards: list[Kept], label: str, step: str) -> str:
    of_game = owner.cards.filter(game=game)
    there = {(row.faction, row.model): row.document for row in of_game.filter(model__in=[one.model for one in cards])}
    count, changes = of_game.count(), []
    for faction, model, card in cards:
        if card:
            bounds.check_card(card)
        before, after = there.get((faction, model), ""), document_of(card)
        if (card_in(before) if before else None) == card:
            continue
        where: dict[str, Any] = {"owner": owner, "game": game, "faction": faction, "model": model}
        if card:
            owner.cards.update_or_create(**where, defaults={"document": after})
        else:
            owner.cards.filter(**where).delete()
        there[faction, model] = after
        changes.append(CardChange(**where, before=before, after=after, step=step, label=label[:300]))
    if (now := of_game.count()) > count:
        bounds.check_count(now, MOST_CARDS, "A library can have at most {most} cards of one game.")
    CardChange.objects.bulk_create(changes)
    photo_store.keep_for_cards(owner, (photo for kept in cards if kept.card for photo in kept.card.photos))
    for oldest in owner.card_changes.order_by("-pk")[CHANGES_KEPT : CHANGES_KEPT + 1]:
        owner.card_changes.filter(pk__lte=oldest.pk).delete()
    return step if changes else ""


def take_back(owner: Owner, game: str, step: str) -> str:
    """Puts its cards as they were before it. That is a step too."""
    changes = list(owner.card_changes.filter(game=game, step=step).order_by("-pk")) if step.isalnum() else []
    if not changes:
        raise RosterError("That change is no longer kept.")
    earlier = [Kept(one.faction, one.model, card_in(one.before) if one.before else None) for one in changes]
    return write(owner, game, earlier, f"Took back: {changes[0].label}")


def share(owner: Owner, game: str, faction: str, *, with_photos: bool) -> None:
    """Sharing again keeps the link."""
    if not CardSet.objects.owned_by(owner).filter(game=game, faction=faction).update(with_photos=with_photos):
        CardSet.objects.create(owner=owner, game=game, faction=faction, with_photos=with_photos)


def stop_sharing(owner: Owner, game: str, faction: str) -> None:
    CardSet.objects.owned_by(owner).filter(game=game, faction=faction).delete()
