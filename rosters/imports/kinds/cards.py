"""The cards of a library, with their history."""

from collections.abc import Iterable
from functools import cached_property

from factions.catalogue import Catalogue
from factions.names import A_SLIP, likeness
from rosters.card_library import store as card_store
from rosters.card_library.comparing import PHOTOS, unlike, values_on
from rosters.card_library.store import Kept
from rosters.engine import bounds
from rosters.engine.cards import overlaid
from rosters.engine.roster import Card
from rosters.formats.roster_json import CardDocument, card_data, card_from
from rosters.imports.kind import SAME, Age, Comparison, Kind, Offer, State, age_of
from rosters.imports.records import CardChangeRecord, CardRecord
from rosters.models import CardChange, Owner, SavedCard, public_id
from rosters.rulesets.games import library


def key_of(game: str, faction: str, model: str) -> str:
    return f"{game}/{faction}/{model}"


def place_of(key: str) -> dict[str, str]:
    return dict(zip(("game", "faction", "model"), key.split("/", 2), strict=True))


def document_of(card: Card) -> CardDocument:
    return CardDocument.model_validate(card_data(card))


def record_of(row: SavedCard) -> CardRecord:
    def read(text: str) -> CardDocument | None:
        return CardDocument.model_validate_json(text) if text else None

    rows = CardChange.objects.filter(owner=row.owner_id, game=row.game, faction=row.faction, model=row.model)
    changes = [
        CardChangeRecord(label=one.label, created=one.created, before=read(one.before), after=read(one.after))
        for one in rows.order_by("pk")
    ]
    return CardRecord(card=CardDocument.model_validate_json(row.document), changes=changes)


def states_of(record: CardRecord) -> list[frozenset[tuple[str, str]]]:
    cards = [card for change in record.changes for card in (change.before, change.after) if card]
    return [frozenset(values_on(None, card_from(card)).items()) for card in (*cards, record.card)]


def offers_of(owner: Owner | None, catalogue: Catalogue, cards: Iterable[tuple[str, Card]]) -> list[Offer]:
    """For cards that come with their faction, each under the place that it would have in the library."""
    filer, found = card_store.Filer(owner, catalogue), dict[str, Card]()
    for faction, card in cards:
        place = filer.place(faction, card.name)
        key = key_of(catalogue.id, place.faction, place.model)
        found[key] = overlaid(found[key], card) if key in found else card
    return [Offer(Cards, key, CardRecord(card=document_of(card))) for key, card in found.items()]


class Cards(Kind[CardRecord]):
    NAME, ONE, MANY = "card", "card", "cards"
    record = CardRecord

    @cached_property
    def step(self) -> str:
        """The library's history shows one import as one step."""
        return public_id()

    def here(self, key: str) -> CardRecord | None:
        row = self.owner.cards.filter(**place_of(key)).first()
        return record_of(row) if row else None

    def title(self, record: CardRecord) -> str:
        return record.card.name

    def details(self, key: str, here: CardRecord | None, offered: CardRecord) -> list[str]:
        catalogue = library().get(place_of(key)["game"])
        own = card_from(here.card) if here else None
        values = unlike(catalogue.game if catalogue else None, card_from(offered.card), own)
        return [
            f"{one.label}: {one.first or 'empty'}" + (f" (yours: {one.second})" if one.second else "") for one in values
        ]

    def if_new(self, key: str, offered: CardRecord) -> Comparison:
        """A slip in a name would make a new model, so a name that is nearly a listed one's is not ticked."""
        values = [line for line in self.details(key, None, offered) if not line.startswith(f"{PHOTOS}:")]
        details, catalogue = [" · ".join(values)], library().get(place_of(key)["game"])
        name = offered.card.name
        if (
            catalogue
            and not card_store.plain_shelf(catalogue, place_of(key)["faction"]).listed(name)
            and (near := catalogue.units.nearest(name))
        ):
            hint = f"The book lists no {name}, so this would be a new model. Did you mean {near.name}?"
            return Comparison(
                State.NEW, [hint, *details], is_ticked=bool(offered.changes) or likeness(catalogue.units, name) < A_SLIP
            )
        return Comparison(State.NEW, details, is_ticked=True, photos=card_from(offered.card).photos)

    def merged(self, here: CardRecord, offered: CardRecord) -> CardRecord:
        """A value that the offer lacks stays, unless the offer is a later state of this very card."""
        if age_of(states_of(offered), states_of(here)) is Age.NEWER:
            return offered
        card = overlaid(card_from(here.card), card_from(offered.card))
        return offered.model_copy(update={"card": document_of(card)})

    def compare(self, key: str, here: CardRecord, offered: CardRecord) -> Comparison:
        values = unlike(None, card_from(offered.card), card_from(here.card))
        if not values:
            return SAME
        is_newer = age_of(states_of(offered), states_of(here)) is Age.NEWER
        only_adds = not any(one.second for one in values)
        return Comparison(State.DIFFERS, self.details(key, here, offered), is_newer or only_adds)

    def write(self, key: str, card: Card | None) -> None:
        place = place_of(key)
        card_store.write(
            self.owner, place["game"], [Kept(place["faction"], place["model"], card)], self.label, self.step
        )

    def put(self, key: str, record: CardRecord) -> None:
        if not self.owner.card_changes.filter(**place_of(key)).exists():
            for change in record.changes:
                before, after = (card_from(one) if one else None for one in (change.before, change.after))
                for card in filter(None, (before, after)):
                    bounds.check_card(card)
                if before or after:
                    texts = {"before": card_store.document_of(before), "after": card_store.document_of(after)}
                    facts = {"label": change.label, "created": change.created, "step": public_id()}
                    self.owner.card_changes.create(**place_of(key), **texts, **facts)
        self.write(key, card_from(record.card))

    def remove(self, key: str) -> None:
        self.write(key, None)
