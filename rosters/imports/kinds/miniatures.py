"""The rows of a collection."""

from collections.abc import Iterable

from factions.catalogue import Catalogue
from factions.names import key as name_key
from rosters.collection import store as collection_store
from rosters.engine import bounds
from rosters.formats.owned_list import Count
from rosters.imports.kind import SAME, Comparison, Kind, Offer, State
from rosters.imports.kinds.cards import key_of, place_of
from rosters.imports.records import OwnedRecord
from rosters.models import OwnedModel, Owner


def record_of(row: OwnedModel) -> OwnedRecord:
    return OwnedRecord.model_validate(row, from_attributes=True)


def offer_of(record: OwnedRecord, is_meant: bool = False) -> Offer:
    key = key_of(record.game, record.faction, record.model or name_key(record.name))
    return Offer(Miniatures, key, record, is_meant)


def offers_of(owner: Owner | None, catalogue: Catalogue, faction: str, counts: Iterable[Count]) -> list[Offer]:
    """For a list that the player typed. A figure that it does not give stays."""
    rows, offers = collection_store.rows_for(owner, catalogue, faction), []
    for count in counts:
        bounds.check_count(
            count.owned, collection_store.MOST_OWNED, "A collection can have at most {most} of {name}.", name=count.name
        )
        row = collection_store.row_for(rows, catalogue, faction, count.key)
        row.name, row.owned = count.name, count.owned
        row.painted = min(count.owned, row.painted if count.painted is None else count.painted)
        offers.append(offer_of(record_of(row), is_meant=True))
    return offers


def in_words(record: OwnedRecord) -> str:
    return f"{record.owned} owned, {record.painted} painted"


class Miniatures(Kind[OwnedRecord]):
    NAME, ONE, MANY = "miniature", "model in your collection", "models in your collection"
    record = OwnedRecord

    def here(self, key: str) -> OwnedRecord | None:
        row = self.owner.miniatures.filter(**place_of(key)).first()
        return record_of(row) if row else None

    def title(self, record: OwnedRecord) -> str:
        return record.name

    def if_new(self, key: str, offered: OwnedRecord) -> Comparison:
        return Comparison(State.NEW, [in_words(offered)], is_ticked=True) if offered.owned else SAME

    def compare(self, key: str, here: OwnedRecord, offered: OwnedRecord) -> Comparison:
        if in_words(here) == in_words(offered):
            return SAME
        return Comparison(State.DIFFERS, [f"{in_words(offered)} (yours: {in_words(here)})"])

    def put(self, key: str, record: OwnedRecord) -> None:
        place = place_of(key)
        count = Count(place["model"], record.name, record.owned, record.painted)
        collection_store.put(self.owner, place["game"], place["faction"], count)

    def remove(self, key: str) -> None:
        self.owner.miniatures.filter(**place_of(key)).delete()
