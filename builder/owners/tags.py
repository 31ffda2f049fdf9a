"""What any page can show of a player's ways back in."""

from dataclasses import dataclass

from django import template

from builder.common.links import absolute
from builder.common.pages import drawn
from builder.owners.visitors import owner_of
from rosters.models import EventEntry, SharedThing
from rosters.owners.holdings import has_something_to_lose

register = template.Library()


@dataclass
class LinkBox:
    thing: SharedThing
    kind: str
    label: str
    link: str
    may_replace: bool
    may_leave: bool


@register.simple_tag(takes_context=True)
def secret_link(context: template.RequestContext, thing: SharedThing, label: str) -> str:
    request, viewer = context.request, owner_of(context.request)
    may_leave = thing.is_held_by(viewer) and (isinstance(thing, EventEntry) or not thing.is_owned_by(viewer))
    link = absolute(request, thing.secret_link())
    box = LinkBox(thing, str(thing._meta.model_name), label, link, thing.may_replace_key(viewer), may_leave)
    return drawn(request, "owners/secret_link.jinja", box=box)


@register.simple_tag(takes_context=True)
def recovery_offer(context: template.RequestContext) -> str:
    owner = owner_of(context.request)
    if owner is None or owner.recovery_digest or not has_something_to_lose(owner):
        return ""
    return drawn(context.request, "owners/offer.jinja", has_account=owner.user_id is not None)
