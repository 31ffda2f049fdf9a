"""Which rosters, frozen copies and card libraries keep which photos."""

import json
import re
from collections.abc import Iterable
from datetime import datetime

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from rosters.engine.bounds import check_count
from rosters.engine.roster import Roster, RosterError
from rosters.models import FrozenCopy, Owner, Photo, StoredRoster
from rosters.photos.images import digest

IN_A_ROSTER = 60
WITH_HISTORY = 120
NAMED = re.compile(r'"photo": ?"([0-9a-f]{24})"')


def ids_in(roster: Roster) -> set[str]:
    return {unit.photo for unit in roster.root.walk() if unit.photo}


def named_in(documents: Iterable[str]) -> set[str]:
    """For many stored rosters at once, without loading each."""
    return {photo for document in documents for photo in NAMED.findall(document)}


def add(jpeg: bytes) -> str:
    """Its date is renewed, so that it is not pruned before a roster has it. One that was removed stays so."""
    return Photo.objects.update_or_create({"created": timezone.now()}, {"jpeg": jpeg}, id=digest(jpeg))[0].id


def take(jpeg: bytes) -> str:
    """For one that a player has just sent."""
    if Photo.objects.filter(pk=digest(jpeg), jpeg=b"").exists():
        raise RosterError("The people who run this site have removed that photo. Choose another one.")
    return add(jpeg)


def remove(photo: Photo) -> None:
    Photo.objects.filter(pk=photo.pk).update(jpeg=b"")


def keep(keeper: StoredRoster | FrozenCopy, roster: Roster, before: Roster | None = None) -> None:
    """Undo can bring back a photo that was taken off, until the roster has had too many. A named version's stay."""
    shown = ids_in(roster)
    if not shown or (before and shown <= ids_in(before)):
        return
    check_count(len(shown), IN_A_ROSTER, "A roster can have at most {most} photos.")
    keeper.photos.add(*Photo.objects.filter(pk__in=shown).only("id"))
    if isinstance(keeper, StoredRoster):
        spared = shown | named_in(keeper.revisions.exclude(name="").values_list("document", flat=True))
        past = keeper.photos.exclude(pk__in=spared).order_by("-created").only("id")
        keeper.photos.remove(*past[WITH_HISTORY - len(shown) :])


def keep_those_in(keeper: StoredRoster | FrozenCopy, documents: Iterable[str]) -> None:
    keeper.photos.add(*Photo.objects.filter(pk__in=named_in(documents)).only("id"))


def keep_for_cards(owner: Owner, ids: Iterable[str]) -> None:
    if wanted := set(ids):
        owner.card_photos.add(*Photo.objects.filter(pk__in=wanted).only("id"))


def on_cards(owner: Owner) -> set[str]:
    """In the library as it is, or in its history, from which a change can be taken back."""
    earlier = owner.card_changes.filter(before__contains='"photos"').values_list("before", flat=True)
    documents = [*owner.cards.filter(document__contains='"photos"').values_list("document", flat=True), *earlier]
    return {photo for document in documents for photo in json.loads(document).get("photos", ())}


def let_go_of_card_photos(sent_before: datetime) -> None:
    """A library holds a photo from its upload on, as its card may wait in a phone's queue."""
    for owner in Owner.objects.filter(card_photos__created__lt=sent_before).distinct():
        unused = owner.card_photos.filter(created__lt=sent_before).exclude(pk__in=on_cards(owner))
        owner.card_photos.remove(*unused.only("id"))


def stored(ids: Iterable[str], most: int = IN_A_ROSTER) -> dict[str, bytes]:
    """Those that this site has and shows."""
    wanted = sorted(set(ids) - {""})[:most] if settings.PHOTOS else []
    return {photo.id: bytes(photo.jpeg) for photo in Photo.objects.filter(pk__in=wanted).exclude(jpeg=b"")}


def unkept() -> QuerySet[Photo]:
    return Photo.objects.filter(rosters=None, copies=None, libraries=None).exclude(jpeg=b"").only("id")
