"""Opening a secret link. The link itself changes nothing, as chats open links to preview them; its page posts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from builder.common.pages import PlainPage, show
from builder.owners.visitors import ensure_owner, owner_of
from rosters.models import SharedThing, StoredRoster
from rosters.owners import recovery

View = Callable[..., HttpResponse]


@dataclass
class EnterPage(PlainPage):
    TEMPLATE = "owners/enter.jinja"

    about: str
    button: str
    posts_itself: bool


def enter(request: HttpRequest, thing: SharedThing) -> HttpResponse:
    """For a visitor whose key fits."""
    if request.method == "POST":
        thing.admit(ensure_owner(request))
    elif not thing.is_held_by(owner_of(request)):
        about = f"This secret link adds the {thing.NOUN} to the things that you keep on this device."
        return show(request, EnterPage(thing.caption, about, "Open the link", posts_itself=True))
    return redirect(thing.members_url())


def recover(request: HttpRequest, stored: StoredRoster) -> HttpResponse:
    """By the recovery link that rosters had before there were recovery codes."""
    if request.method != "POST":
        about = "This makes you its owner. Whoever owns it now stays a guest until you replace the edit link."
        return show(request, EnterPage(f"Recover {stored.caption}", about, "Make it mine again", posts_itself=False))
    recovery.take_roster(stored, ensure_owner(request))
    messages.success(request, "This roster is yours again.")
    return redirect(stored.members_url())


def opened_by_key(kind: type[SharedThing]) -> Callable[[View], View]:
    """For the view at a thing's `members_url`, which is also its secret link."""

    def decorate(view: View) -> View:
        @wraps(view)
        def with_key(request: HttpRequest, **ids: Any) -> HttpResponse:
            if "key" not in request.GET:
                return view(request, **ids)
            (thing_id,), key = ids.values(), request.GET["key"]
            thing = get_object_or_404(kind, pk=thing_id)
            if isinstance(thing, StoredRoster) and thing.recovery_key_fits(key):
                return recover(request, thing)
            if not thing.key_fits(key) or (isinstance(thing, StoredRoster) and thing.deleted):
                raise Http404
            return enter(request, thing)

        return with_key

    return decorate
