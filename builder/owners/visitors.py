"""Who is asking: an account, or else a browser that is known by its cookie."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from rosters.models import Owner, secret_key
from rosters.owners import recovery
from rosters.owners.pruning import COOKIE_DAYS

COOKIE = "muster_browser"  # It is not signed, so rosters outlive a change of secret key.
SIGNED_IN = "muster_signed_in"  # For static/storage.js, which puts a player's pages away when they are no longer.
TOKEN = re.compile(r"[\w-]{32}", re.ASCII)


class Visitor:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        # A cookie that this database does not know is kept: it may be the only way to the rosters in another.
        sent = request.COOKIES.get(COOKIE, "")
        self.is_new = not TOKEN.fullmatch(sent)
        self.token = secret_key() if self.is_new else sent
        self.needs_cookie = False
        self.was_asked = False  # A request that never asks who is there is spared the queries.

    @cached_property
    def browser(self) -> Owner | None:
        return None if self.is_new else recovery.browser_with(self.token)

    @cached_property
    def without_account(self) -> Owner | None:
        return self.browser and (self.browser.acts_as or self.browser)

    @cached_property
    def owner(self) -> Owner | None:
        user, self.was_asked = self.request.user, True
        return Owner.objects.get_or_create(user=user)[0] if user.is_authenticated else self.without_account

    @property
    def is_signed_in(self) -> bool:
        """To an account, or by a recovery code."""
        return self.owner is not None and self.owner != self.browser

    @property
    def left_behind(self) -> Owner | None:
        """Who this browser was before it was signed in."""
        if self.request.user.is_authenticated:
            return self.without_account
        return self.browser if self.is_signed_in else None

    def ensure_browser(self) -> Owner:
        browser = self.browser or recovery.register_browser(self.token)
        self.is_new, self.needs_cookie = False, True
        self.look_again()
        return browser

    def look_again(self) -> None:
        """After signing in or out."""
        for name in ("browser", "without_account", "owner"):
            vars(self).pop(name, None)
        self.was_asked = True

    def renew(self) -> None:
        """Once a day, so that neither a cookie nor a session that is in use ever expires."""
        today, session = timezone.localdate(), self.request.session
        if self.browser and self.browser.seen < today:
            recovery.note_visit(self.browser)
            self.needs_cookie = True
        if self.request.user.is_authenticated and session.get("seen") != str(today):
            session["seen"] = str(today)
            session.modified = False  # Until it is known that the database takes writes.
            session.save()
            session.modified = True


def visitor(request: HttpRequest) -> Visitor:
    found: Visitor = request.META.get("muster.visitor") or request.META.setdefault("muster.visitor", Visitor(request))
    return found


def owner_of(request: HttpRequest) -> Owner | None:
    return visitor(request).owner


def is_keeping(request: HttpRequest) -> bool:
    """Whether the service worker is fetching this page to keep, with no player looking."""
    return "Muster-Keeping" in request.headers


def ensure_owner(request: HttpRequest) -> Owner:
    return owner_of(request) or visitor(request).ensure_browser()


def cookies(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response, who = get_response(request), visitor(request)
        if is_keeping(request):  # Its answer may come late, and would replace a newer cookie.
            return response

        def set_cookie(name: str, value: str, httponly: bool) -> None:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(name, value, COOKIE_DAYS * 86400, secure=secure, httponly=httponly, samesite="Lax")

        if who.was_asked and response.status_code < 500:
            with suppress(DatabaseError):  # A page can be read while the disk is full.
                who.renew()
            now = str(who.owner.pk) if who.owner and who.is_signed_in else ""
            if now != request.COOKIES.get(SIGNED_IN, "") or (now and who.needs_cookie):
                set_cookie(SIGNED_IN, now, httponly=False)
        # It comes with the first form, or else two tabs that both save would each get a cookie, and one would lose.
        shows_a_form = request.method == "GET" and request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
        if who.needs_cookie or (who.is_new and shows_a_form):
            set_cookie(COOKIE, who.token, httponly=True)
        return response

    return middleware
