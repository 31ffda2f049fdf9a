"""Anything that a link names."""

import re

from django.db.models import CharField, Model, QuerySet

from rosters.models import Battle, CardSet, Event, EventEntry, FrozenCopy, KeptThing, Owner, Photo, StoredRoster
from rosters.owners import accounts
from rosters.owners.holdings import kinds
from rosters.photos.store import named_in, on_cards

AN_ID = re.compile(r"\b(?:[a-z0-9]{16}|[0-9a-f]{24})\b")
A_PLAYER = re.compile(r"/(?:players|warbands)/(\d{1,9})\b")


def found_by(link: str) -> Model | None:
    """It takes a whole link or only its id, or an account's name."""
    link = link.strip()[:2000].replace("\0", "")
    ids = AN_ID.findall(link.partition("?")[0])
    if player := A_PLAYER.search(link):
        return EventEntry.objects.filter(event__in=ids, pk=player[1]).first()
    if photo := Photo.objects.exclude(jpeg=b"").filter(pk__in=ids).first():
        return photo
    for kind in kinds().values():
        if isinstance(kind._meta.pk, CharField) and (thing := kind._default_manager.filter(pk__in=ids).first()):
            return thing
    return Owner.objects.filter(user__in=accounts.named(link[:150])).first()


def photos_of(thing: KeptThing) -> QuerySet[Photo]:
    """Those that its pages can show."""
    photos = Photo.objects.exclude(jpeg=b"").only("id").distinct()
    match thing:
        case StoredRoster():
            return photos.filter(rosters=thing)
        case FrozenCopy():
            return photos.filter(copies=thing)
        case EventEntry():
            return photos.filter(copies__eventlist__entry=thing) | photos.filter(rosters__warband__entry=thing)
        case Event():
            return photos.filter(copies__eventlist__entry__event=thing)
        case Battle():
            return photos.filter(pk__in=named_in(thing.sides.values_list("document", flat=True)))
        case CardSet() if thing.owner and thing.with_photos:
            return photos.filter(pk__in=on_cards(thing.owner))
    return photos.none()
