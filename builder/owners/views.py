"""Secret links, and deleting a roster or bringing it back."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from builder.common.forms import NextForm
from builder.common.links import absolute
from builder.common.pages import RosterPage, show
from builder.common.roster_urls import RosterUrls
from builder.my_rosters.forms import PlaceForm
from builder.owners.visitors import owner_of
from rosters.lists import store
from rosters.models import Club, Event, FrozenCopy, SharedThing, StoredRoster
from rosters.owners import access, holdings, recovery


@dataclass
class LinksPage(RosterPage):
    TEMPLATE = "owners/links.jinja"

    link: str
    stored: StoredRoster
    has_recovery_link: bool


def shared_thing(kind: str, thing_id: str) -> SharedThing:
    model = holdings.kinds().get(kind)
    if model is None or not issubclass(model, SharedThing):
        raise Http404
    try:
        return get_object_or_404(model, pk=thing_id)
    except ValueError:  # Its ids are numbers.
        raise Http404 from None


@require_POST
def replace_link(request: HttpRequest, kind: str, thing_id: str) -> HttpResponse:
    thing, viewer = shared_thing(kind, thing_id), owner_of(request)
    if viewer is None or not thing.may_replace_key(viewer):
        raise Http404
    thing.replace_key(viewer)
    others = "The members stay." if isinstance(thing, Club) else "Those who used it are shut out."
    messages.success(request, f"This is the new link, and the old one no longer works. {others}")
    if isinstance(thing, Event):
        messages.warning(
            request, "Players keep their private links. If one is in the wrong hands, replace it on their page."
        )
    return redirect(NextForm(request.POST).address(request, otherwise=thing.members_url()))


@require_POST
def leave(request: HttpRequest, kind: str, thing_id: str) -> HttpResponse:
    thing, viewer = shared_thing(kind, thing_id), owner_of(request)
    if viewer is None or not thing.is_held_by(viewer):
        raise Http404
    thing.leave(viewer)
    if not thing.is_held_by(viewer):
        messages.success(request, f"That {thing.NOUN} is no longer among your things. Its link lets you back in.")
    return redirect(reverse("my-rosters", query=PlaceForm(request.POST).as_query()))


@require_safe
def links(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = owner_of(request)
    revision = access.editable(owner, roster_id)
    stored, report = revision.roster, store.report_of(revision)
    page = LinksPage(
        report=report,
        urls=RosterUrls(stored.id),
        link=absolute(request, stored.get_absolute_url()),
        stored=stored,
        has_recovery_link=stored.is_owned_by(owner) and bool(stored.recovery_key),
    )
    return show(request, page)


@require_POST
def void_recovery_link(request: HttpRequest, roster_id: str) -> HttpResponse:
    recovery.void_recovery_link(access.owned(StoredRoster.objects.live(), owner_of(request), roster_id))
    messages.success(request, "This roster’s recovery link no longer works.")
    return redirect("links", roster_id)


@require_POST
def delete(request: HttpRequest, roster_id: str) -> HttpResponse:
    store.delete(access.owned(StoredRoster.objects.live(), owner_of(request), roster_id))
    return redirect(reverse("my-rosters", query=PlaceForm(request.POST).as_query() | {"deleted": roster_id}))


@require_POST
def undelete(request: HttpRequest, roster_id: str) -> HttpResponse:
    in_the_bin = StoredRoster.objects.owned_by(owner_of(request)).in_the_bin(timezone.now())
    store.undelete(get_object_or_404(in_the_bin, pk=roster_id))
    messages.success(request, "The roster is back, and its links work again.")
    return redirect("my-rosters")


@require_POST
def delete_frozen(request: HttpRequest, roster_id: str) -> HttpResponse:
    store.delete_frozen(access.owned(FrozenCopy.objects.all(), owner_of(request), roster_id))
    messages.success(request, "The frozen copy is deleted, and its link no longer works.")
    return redirect("my-rosters")
