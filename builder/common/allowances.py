"""What one visitor may store, and how long they may keep the site at work.

Both are measured around a whole request or job. So no route escapes them, and a zip counts as what it unpacks to.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic, thread_time
from typing import Any, NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from builder.common import rates
from builder.errors import too_many
from builder.owners.visitors import owner_of
from rosters.models import Job, Usage

OWNERS_KILOBYTES, ADDRESSES_KILOBYTES = 200_000, 500_000  # A day.
CHANGES, SECONDS = 120_000, 1800  # An hour, from one address.
SLOW = 0.25  # Seconds of work. A quicker request is not worth the write that would count it.
ALWAYS_SERVED = ("/admin/", "/healthz", "/account/", "/recover/")
NOT_KEPT = (f'"{Job._meta.db_table}"', f'"{Usage._meta.db_table}"')


class Allowance(NamedTuple):
    key: str
    last_hour: int
    unit: str
    most: int
    refusal: str

    def too_much(self) -> rates.TooMany:
        return rates.TooMany(self.refusal, self.last_hour)


def of_storage(who: str, most: int, refusal: str) -> Allowance:
    last_hour = rates.this_hour() // 24 * 24 + 23
    key = salted_hmac("kilobytes", f"{last_hour} {who}", algorithm="sha256").hexdigest()
    return Allowance(key, last_hour, "kilobytes", most, refusal.format(most // 1000))


def of_the_hour(request: HttpRequest, unit: str, most: int) -> Allowance:
    hour = rates.this_hour()
    return Allowance(rates.key_for(request, unit, hour), hour, unit, most, f"That is over {most:,} {unit} in an hour.")


def of_work(request: HttpRequest) -> Allowance:
    return of_the_hour(request, "seconds of work", SECONDS)


def of_changes(request: HttpRequest) -> list[Allowance]:
    """Whoever has stored too much can still read, and delete."""
    if request.method not in ("POST", "PUT", "PATCH") or request.path.endswith("/delete/"):
        return []
    full = "Your network has stored {:,} MB today, which is the most for one day."
    found = [of_the_hour(request, "changes", CHANGES), of_storage(rates.address(request), ADDRESSES_KILOBYTES, full)]
    if not request.path.startswith("/api/") and (owner := owner_of(request)):  # The API knows keys, and no owners.
        full = "You have stored {:,} MB today, which is the most for one day."
        found.append(of_storage(f"owner {owner.pk}", OWNERS_KILOBYTES, full))
    return found


def used_up(allowances: list[Allowance]) -> list[Allowance]:
    used = dict(Usage.objects.filter(key__in=[one.key for one in allowances]).values_list("key", "count"))
    return [one for one in allowances if used.get(one.key, 0) >= one.most]


def size_of(value: Any) -> int:
    """Of a query's parameter. A driver wraps bytes and JSON in an object of its own."""
    value = getattr(value, "obj", value)
    return len(value if isinstance(value, bytes) else str(value).encode(errors="replace"))


class Meter:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock, self.started, self.written = clock, clock(), 0

    def __call__(self, execute: Any, sql: str, params: Any, many: bool, context: Any) -> Any:
        if sql.startswith(("INSERT", "UPDATE")) and not any(table in sql for table in NOT_KEPT):
            self.written += sum(map(size_of, params or ()))
        return execute(sql, params, many, context)

    def charge(self, allowances: list[Allowance]) -> None:
        seconds = self.clock() - self.started
        used = {"kilobytes": -(-self.written // 1000), "changes": 1}
        used["seconds of work"] = max(1, round(seconds)) if seconds >= SLOW else 0
        amounts = {rates.Counter(one.key, one.last_hour): used[one.unit] for one in allowances if used[one.unit]}
        if amounts:
            with suppress(DatabaseError):  # What was saved must still be acknowledged.
                rates.add(amounts)
                # The process notes it, so that no request needs a query to be let in.
                cache.set_many({one.key: True for one in used_up(allowances)}, 86400)


def for_a_job(request: HttpRequest) -> list[Allowance]:
    """With no task workers a job runs in its request, and is counted with that."""
    if not (settings.RATE_LIMITS and settings.HAS_TASK_WORKERS):
        return []
    return [of_work(request), *(one for one in of_changes(request) if one.unit == "kilobytes")]


@contextmanager
def spending(allowances: list[Allowance]) -> Iterator[None]:
    """For a job, which has its process to itself."""
    for one in used_up(allowances):
        raise one.too_much()
    meter = Meter(monotonic)
    try:
        with connection.execute_wrapper(meter):
            yield
    finally:
        meter.charge(allowances)


class Allowances:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not settings.RATE_LIMITS:
            return self.get_response(request)
        meter = Meter(thread_time)
        with connection.execute_wrapper(meter):
            response = self.get_response(request)
        if response.status_code not in (429, 503):
            meter.charge([of_work(request), *(of_changes(request) if meter.written else ())])
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if settings.RATE_LIMITS and not request.path.startswith(ALWAYS_SERVED):
            for one in (of_work(request), *of_changes(request)):
                if cache.get(one.key):
                    return too_many(request, one.too_much())
        return None
