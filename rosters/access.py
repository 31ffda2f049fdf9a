"""Who is asking, and what they may open. Pages and the API share these look-ups; a stranger gets 404."""

import hashlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.models import User
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from rosters import collection
from rosters.card_library import keeping
from rosters.models import Battle, Event, Owner, Revision, RosterQuerySet, StoredRoster, StoredRuleset, secret_key

COOKIE = "muster_browser"
COOKIE_DAYS = 400  # The most that browsers allow; each new roster and visit to the list renews it.
RENEW = "muster.renew_cookie"
LIVE = "SELECT * FROM rosters_storedroster WHERE id = %s AND deleted IS NULL"
EDITOR = "SELECT 1 FROM rosters_storedroster_editors WHERE storedroster_id = %s AND owner_id = %s"

Row = TypeVar("Row", bound=Model)


@lru_cache(maxsize=16)
def reading(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    """A model's columns, its attributes, and what turns a stored value into each that needs it."""
    fields = model._meta.concrete_fields
    columns = [field.get_col(model._meta.db_table) for field in fields]
    converters = [
        (at, convert, column)
        for at, column in enumerate(columns)
        for convert in (*connection.ops.get_db_converters(column), *column.get_db_converters(connection))
    ]
    return ", ".join(f'"{field.column}"' for field in fields), [field.attname for field in fields], converters


def rows(model: type[Row], sql: str, *values: object) -> list[Row]:
    """For the look-ups behind every tap, where a QuerySet would take several times as long as the database."""
    columns, names, converters = reading(model)
    with connection.cursor() as cursor:
        cursor.execute(sql.replace("*", columns, 1), values)  # type: ignore[arg-type]
        found = [list(row) for row in cursor.fetchall()]
    for row in found:
        for at, convert, column in converters:
            row[at] = convert(row[at], column, connection)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in found]


def first(model: type[Row], sql: str, *values: object) -> Row | None:
    return next(iter(rows(model, sql, *values)), None)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def browser_owner(request: HttpRequest) -> Owner | None:
    token = request.META.get(RENEW) or request.COOKIES.get(COOKIE)
    return first(Owner, "SELECT * FROM rosters_owner WHERE digest = %s", digest(token)) if token else None


def owner_of(request: HttpRequest) -> Owner | None:
    if request.user.is_authenticated:
        return Owner.objects.get_or_create(user=request.user)[0]
    return browser_owner(request)


def renew_cookie(request: HttpRequest) -> None:
    if token := request.COOKIES.get(COOKIE):
        request.META.setdefault(RENEW, token)
        behind = Owner.objects.filter(digest=digest(token), seen__lt=timezone.localdate())
        if behind.exists():
            behind.update(seen=timezone.localdate())


def ensure_owner(request: HttpRequest) -> Owner:
    if owner := owner_of(request):
        renew_cookie(request)
        return owner
    request.META[RENEW] = secret_key()
    return Owner.objects.create(digest=digest(request.META[RENEW]))


def browser_cookie(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware that hands out the cookie. It is not signed, so rosters outlive a change of secret key."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if token := request.META.get(RENEW):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(COOKIE, token, COOKIE_DAYS * 86400, secure=secure, httponly=True, samesite="Lax")
        return response

    return middleware


def newest(stored: StoredRoster | None) -> Revision:
    sql = "SELECT * FROM rosters_revision WHERE roster_id = %s AND number = %s"
    revision = first(Revision, sql, stored.pk, stored.version) if stored else None
    if stored is None or revision is None:
        raise Http404
    revision.roster = stored
    return revision


def readable(roster_id: str) -> Revision:
    """Anyone with the id may read a roster."""
    return newest(first(StoredRoster, LIVE, roster_id))


def writable(owner: Owner | None, roster_id: str) -> RosterQuerySet:
    return StoredRoster.objects.live().editable_by(owner).filter(pk=roster_id)


def may_edit(owner: Owner | None, stored: StoredRoster) -> bool:
    return owns(owner, stored) or writable(owner, stored.pk).exists()


def editable(owner: Owner | None, roster_id: str) -> Revision:
    return newest(
        first(StoredRoster, f"{LIVE} AND EXISTS ({EDITOR})", roster_id, roster_id, owner.pk) if owner else None
    )


def locked_for(owner: Owner | None, roster_id: str) -> StoredRoster | None:
    """Inside a transaction. SQLite's has locked the whole database already."""
    lock = " FOR UPDATE" if connection.features.has_select_for_update else ""
    return first(StoredRoster, f"{LIVE} AND EXISTS ({EDITOR}){lock}", roster_id, roster_id, owner.pk) if owner else None


def key_fits(thing: StoredRoster | Event | StoredRuleset | Battle, key: str) -> bool:
    return constant_time_compare(thing.key, key.encode(errors="replace"))


def recovers(stored: StoredRoster, key: str) -> bool:
    is_past_saving = StoredRoster.objects.past_saving(timezone.now()).filter(pk=stored.pk)
    return constant_time_compare(stored.recovery_key, key.encode(errors="replace")) and not is_past_saving.exists()


def owns(owner: Owner | None, stored: StoredRoster) -> bool:
    return owner is not None and stored.owner_id == owner.pk


@transaction.atomic
def hand_over(stored: StoredRoster, owner: Owner) -> None:
    stored.editors.add(owner)
    StoredRoster.objects.filter(pk=stored.pk).update(owner=owner)


def replace_recovery_key(stored: StoredRoster) -> None:
    StoredRoster.objects.filter(pk=stored.pk).update(recovery_key=secret_key())


def admit(owner: Owner, stored: StoredRoster) -> None:
    """Lets the holder of the edit link in. A roster made through the API belongs to the first one."""
    stored.editors.add(owner)
    StoredRoster.objects.filter(pk=stored.pk, owner=None).update(owner=owner)


@transaction.atomic
def replace_key(stored: StoredRoster) -> None:
    """Shuts out everyone who came in by the old link."""
    StoredRoster.objects.filter(pk=stored.pk).update(key=secret_key())
    stored.editors.set([stored.owner] if stored.owner else [])


@transaction.atomic
def take_along(request: HttpRequest, user: User) -> None:
    """Moves all that this browser has into an account."""
    browser = browser_owner(request)
    if browser is None:
        return
    account = Owner.objects.get_or_create(user=user)[0]
    account.rosters.add(*browser.rosters.all())
    account.events.add(*browser.events.all())
    browser.owned.update(owner=account)
    browser.own_events.update(owner=account)
    browser.frozen.update(owner=account)
    browser.entries.update(sender=account)
    browser.other_lists.update(sender=account)
    account.battles.add(*browser.battles.all())
    browser.own_battles.update(owner=account)
    browser.battle_sides.update(holder=account)
    account.rulesets.add(*browser.rulesets.all())
    browser.own_rulesets.update(owner=account)
    browser.card_sets.update(owner=account)
    browser.card_changes.update(owner=account)
    keeping.take_along(browser, account)
    collection.take_along(browser, account)
    browser.delete()
