"""A roster's links, and recovering, deleting and bringing it back."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from builder.common.roster_urls import RosterUrls
from builder.my_rosters.forms import PlaceForm
from builder.ownership.keys import RECOVERY_COOKIE
from rosters import access, store
from rosters.links import absolute
from rosters.models import FrozenCopy, StoredRoster


@require_http_methods(["GET", "HEAD", "POST"])
def recover(request: HttpRequest, roster_id: str) -> HttpResponse:
    stored = get_object_or_404(StoredRoster, pk=roster_id)
    if not access.recovers(stored, request.COOKIES.get(RECOVERY_COOKIE, "")):
        raise Http404
    if request.method != "POST":
        report = store.report_of(stored.revisions.get(number=stored.version))
        return render(
            request, "ownership/recover.html", {"report": report, "faction": report.faction, "stored": stored}
        )
    access.hand_over(stored, access.ensure_owner(request))
    store.undelete(stored)
    messages.success(request, "This roster is yours again.")
    response = redirect("edit", roster_id)
    response.delete_cookie(RECOVERY_COOKIE, request.path)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def links(request: HttpRequest, roster_id: str) -> HttpResponse:
    """The one page that shows the keys."""
    owner = access.owner_of(request)
    revision = access.editable(owner, roster_id)
    stored = revision.roster
    is_owner = access.owns(owner, stored)
    if request.method == "POST":
        if not is_owner:
            raise Http404
        if request.POST.get("do") == "recovery":
            access.replace_recovery_key(stored)
            messages.success(request, "The old recovery link no longer works. Keep the new one.")
        else:
            access.replace_key(stored)
            messages.success(request, "The old edit link no longer works, and those who used it are shut out.")
        return redirect("links", roster_id)
    report = store.report_of(revision)
    context = {
        "report": report,
        "faction": report.faction,
        "urls": RosterUrls(stored.id),
        "url": absolute(request, stored.get_absolute_url()),
        "edit_url": absolute(request, stored.edit_link()),
        "recovery_url": absolute(request, stored.recovery_link()) if is_owner else "",
        "is_owner": is_owner,
    }
    return render(request, "ownership/links.html", context)


@require_POST
def delete(request: HttpRequest, roster_id: str) -> HttpResponse:
    """A guest can only leave."""
    owner = access.owner_of(request)
    stored = get_object_or_404(access.writable(owner, roster_id))
    place = PlaceForm(request.POST).as_query()
    if access.owns(owner, stored):
        store.delete(stored)
        place["deleted"] = stored.pk
    elif owner:
        stored.editors.remove(owner)
        messages.success(request, "You have left that roster. Its owner keeps it, and its edit link lets you back in.")
    return redirect(reverse("my-rosters", query=place))


@require_POST
def undelete(request: HttpRequest, roster_id: str) -> HttpResponse:
    in_the_bin = StoredRoster.objects.owned_by(access.owner_of(request)).in_the_bin(timezone.now())
    store.undelete(get_object_or_404(in_the_bin, pk=roster_id))
    messages.success(request, "The roster is back, and its links work again.")
    return redirect("my-rosters")


@require_POST
def delete_frozen(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = access.owner_of(request)
    get_object_or_404(owner.frozen.all() if owner else FrozenCopy.objects.none(), pk=roster_id).delete()
    messages.success(request, "The frozen copy is deleted, and its link no longer works.")
    return redirect("my-rosters")
