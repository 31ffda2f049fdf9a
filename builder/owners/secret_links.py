"""What any page can show of a player's ways back in."""

from typing import NamedTuple

from django.http import HttpRequest

from builder.common.links import absolute
from builder.owners.visitors import owner_of
from rosters.models import EventEntry, Owner, SharedThing
from rosters.owners.holdings import has_something_to_lose


class LinkBox(NamedTuple):
    kind: str
    link: str
    may_replace: bool
    may_leave: bool


def link_box(request: HttpRequest, thing: SharedThing) -> LinkBox:
    viewer, link = owner_of(request), absolute(request, thing.secret_link())
    may_leave = thing.is_held_by(viewer) and (isinstance(thing, EventEntry) or not thing.is_owned_by(viewer))
    return LinkBox(str(thing._meta.model_name), link, thing.may_replace_key(viewer), may_leave)


def owner_at_risk(request: HttpRequest) -> Owner | None:
    """The visitor, if they have something to lose and no recovery code."""
    owner = owner_of(request)
    return owner if owner and not owner.recovery_digest and has_something_to_lose(owner) else None
