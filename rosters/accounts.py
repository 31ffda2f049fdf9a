"""Account names, and what goes with an account when it is deleted."""

import re
import unicodedata
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from rosters.events.players import delete_event
from rosters.models import Event, FrozenCopy, Photo, StoredRoster
from rosters.photos.keeping import unkept


def named(typed: str) -> QuerySet[User]:
    """The accounts of that name in any case. A database's own `iexact` may know only A to Z."""

    def any_case(letter: str) -> str:
        forms = {letter, letter.lower(), letter.upper(), letter.casefold(), letter.title()}
        return f"({'|'.join(map(re.escape, sorted(forms)))})"

    letters = unicodedata.normalize("NFKC", typed)
    return User.objects.filter(username__regex=f"^{''.join(map(any_case, letters))}$").order_by("pk")


class Losses(NamedTuple):
    """What other people lose with an account."""

    shared_rosters: int
    rosters_with_guests: int
    frozen: int
    events: list[Event]


def losses(user: User) -> Losses:
    rosters = StoredRoster.objects.live().filter(owner__user=user)
    guests = StoredRoster.editors.through.objects.filter(storedroster__in=rosters).exclude(owner__user=user)
    return Losses(
        shared_rosters=rosters.count(),
        rosters_with_guests=guests.values("storedroster").distinct().count(),
        frozen=FrozenCopy.objects.filter(owner__user=user).count(),
        events=list(Event.objects.filter(owner__user=user).order_by("created")),
    )


@transaction.atomic
def delete_account(user: User) -> None:
    """A list that a player handed in to one of its events becomes that player's frozen copy."""
    for event in Event.objects.filter(owner__user=user):
        delete_event(event)
    photos = Photo.objects.filter(Q(rosters__owner__user=user) | Q(copies__owner__user=user))
    shown = list(photos.values_list("pk", flat=True))
    user.delete()
    unkept().filter(pk__in=shown).delete()
