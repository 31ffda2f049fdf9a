"""How often one address may do costly things. Counts are in the database, so all processes share them."""

import ipaddress
from time import time as now
from typing import NamedTuple

from django.conf import settings
from django.db.models import Case, F, When
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from factions.names import plural
from rosters.models import Owner, Usage
from rosters.models.write_lock import write_lock
from rosters.owners import recovery

# Per hour. Sixty phones at a club share one address, and all of them may be busy in the hour before a game.
RATES = {"sign-ins": 600, "new rosters": 6000, "PDFs": 6000, "finished lists": 6000, "imports": 600}
RATES["wrong recovery codes"] = 20
RATES["photos"] = 1200
RATES["reports"] = 60
RATES["saves of a ruleset"] = 3000
RATES["changes to events"] = 30_000
RATES["changes to clubs"] = 30_000
RATES["saves of cards or models"] = 30_000


class TooMany(Exception):
    def __init__(self, reason: str, last_hour: int) -> None:
        self.wait = (last_hour + 1) * 3600 - int(now())
        minutes = self.wait // 60 + 1
        pause = plural(minutes, "minute") if minutes <= 90 else plural(minutes // 60 + 1, "hour")
        super().__init__(f"{reason} Try again in {pause}.")


class Counter(NamedTuple):
    key: str
    last_hour: int  # After which it is forgotten.


def this_hour() -> int:
    return int(now()) // 3600


def address(request: HttpRequest) -> str:
    # Only the last address was written by our own proxy; a visitor can make up the rest.
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.BEHIND_PROXY else ""
    written: str = forwarded.rpartition(",")[2].strip() or request.META.get("REMOTE_ADDR", "")
    try:
        six = ipaddress.IPv6Address(written)
    except ValueError:
        return written
    return str(six.ipv4_mapped or ipaddress.IPv6Network((int(six), 64), strict=False))  # One home has a whole /64.


@write_lock()
def add(amounts: dict[Counter, int]) -> None:
    """In one write, as every edit pays for it. Of two requests that both begin a counter, one goes uncounted."""
    more = Case(*(When(key=counter.key, then=amount) for counter, amount in amounts.items()))
    counters = Usage.objects.filter(key__in=[counter.key for counter in amounts])
    if counters.update(count=F("count") + more) < len(amounts):
        begun = (Usage(key=key, hour=hour, count=amount) for (key, hour), amount in amounts.items())
        Usage.objects.bulk_create(begun, ignore_conflicts=True)


def key_for(request: HttpRequest, what: str, hour: int) -> str:
    return salted_hmac(what, f"{hour} {address(request)}", algorithm="sha256").hexdigest()


def spend(request: HttpRequest, what: str, amount: int = 1) -> None:
    """Counts a use before the work is done, and refuses one that is over the rate."""
    if not settings.RATE_LIMITS:
        return
    hour = this_hour()
    key = key_for(request, what, hour)
    if Usage.objects.get_or_create(key=key, defaults={"hour": hour})[1]:
        Usage.objects.filter(hour__lt=hour).delete()
    if not Usage.objects.filter(key=key, count__lte=RATES[what] - amount).update(count=F("count") + amount):
        raise TooMany(f"That is over {RATES[what]:,} {what} in an hour.", hour)


def owner_with_code(request: HttpRequest, code: str) -> Owner | None:
    """A guess is counted before it is looked at, and a right one is given back."""
    spend(request, "wrong recovery codes")
    owner = recovery.owner_with(code)
    if owner:
        key = key_for(request, "wrong recovery codes", this_hour())
        Usage.objects.filter(key=key, count__gt=0).update(count=F("count") - 1)
    return owner
