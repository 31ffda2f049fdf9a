"""Compares a batch with what the player has. It stores nothing."""

import hashlib
from typing import Any, NamedTuple

from pydantic import BaseModel

from rosters.imports.kind import Batch, Comparison, Kind, Offer, State
from rosters.models import Owner


class Item(NamedTuple):
    kind: Kind[Any]
    key: str
    here: BaseModel | None
    result: BaseModel
    comparison: Comparison
    token: str  # Names the offer and what it would replace, so that a tick never covers what the player did not see.


class Row(NamedTuple):
    kind: type[Kind[Any]]
    title: str
    comparison: Comparison
    token: str


def as_text(record: BaseModel | None) -> str:
    return record.model_dump_json() if record else ""


def fingerprint(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode(errors="replace")).hexdigest()[:20]


def kinds_for(owner: Owner, batch: Batch) -> dict[type[Kind[Any]], Kind[Any]]:
    return {offer.kind: offer.kind(owner, f"Imported {batch.title}") for offer in batch.offers}


def item_for(kind: Kind[Any], offer: Offer) -> Item:
    here = kind.here(offer.key)
    result = kind.merged(here, offer.record) if here else offer.record
    comparison = kind.compare(offer.key, here, result) if here else kind.if_new(offer.key, result)
    if offer.is_meant and comparison.state is State.DIFFERS:
        comparison = comparison._replace(is_ticked=True)
    token = fingerprint(kind.NAME, offer.key, as_text(offer.record), as_text(here))
    return Item(kind, offer.key, here, result, comparison, token)


def review(owner: Owner | None, batch: Batch) -> list[Row]:
    kinds = kinds_for(owner or Owner(pk=0), batch)  # A visitor who is nobody yet has nothing.
    items = (item_for(kinds[offer.kind], offer) for offer in batch.offers)
    return [Row(type(item.kind), item.kind.title(item.result), item.comparison, item.token) for item in items]
