"""Opening a secret link."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from rosters import access
from rosters.models import StoredRoster

RECOVERY_COOKIE = "muster_recovery"


def enter(request: HttpRequest, roster_id: str) -> HttpResponse:
    """Opens a secret link, and at once takes the key out of the address."""
    key = request.GET["key"]
    stored = get_object_or_404(StoredRoster, pk=roster_id)
    if access.recovers(stored, key):
        # A chat app opens a link to preview it, so ownership moves only on a tap.
        page = reverse("recover", args=[roster_id])
        response = redirect(page)
        response.set_cookie(
            RECOVERY_COOKIE, key, 3600, path=page, httponly=True, samesite="Lax", secure=request.is_secure()
        )
        return response
    if stored.deleted or not access.key_fits(stored, key):
        raise Http404
    access.admit(access.ensure_owner(request), stored)
    return redirect("edit", roster_id)
