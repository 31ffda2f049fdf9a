"""Every refusal and failure as a clear page, or under /api/ as `{"error": ...}`."""

import logging
import sqlite3
import sys
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote

from django.conf import settings
from django.db import DatabaseError, InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.utils.text import Truncator

from builder.common.pages import PlainPage, drawn
from builder.common.rates import TooMany
from factions.rulesets.text import RulesetError
from rosters.engine.roster import RosterError
from rosters.owners.saves import Clash

AWAY = (
    "Muster cannot use its database just now, or the disk is full. All that was saved is safe. Try again in a moment."
)
DAMAGED = "Muster's database is damaged. Tell whoever runs this site, who can load a backup."


@dataclass
class ErrorPage(PlainPage):
    TEMPLATE = "error.jinja"

    message: str


def say_refusal(response: HttpResponse, message: str) -> HttpResponse:
    """The queue reads this header, which also tells Muster's own no from a proxy's."""
    response["Muster-Refusal"] = quote(Truncator(message).chars(300), errors="replace")
    return response


def refuse(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"error": message}, status=status)
    if getattr(request, "htmx", False):
        return say_refusal(HttpResponse(message, status=status, content_type="text/plain; charset=utf-8"), message)
    # Rendered without the request, so that it needs no database.
    return HttpResponse(drawn(None, ErrorPage(title, message)), status=status)


def database_away(request: HttpRequest) -> HttpResponse:
    response = refuse(request, 503, "Back in a moment", AWAY)
    response["Retry-After"] = "5"
    return response


def is_the_databases(error: BaseException | None) -> bool:
    """It is away, full, read-only or damaged; as against a query of ours that is wrong."""
    return isinstance(error, OperationalError | InterfaceError | InternalError) or type(error) is DatabaseError


def arrived_whole(request: HttpRequest, length: int) -> bool:
    """Some servers pass on a request whose line broke half-way."""
    try:
        return len(request.body) == length
    except OSError:
        return False


def too_many(request: HttpRequest, error: TooMany) -> HttpResponse:
    response = refuse(request, 429, "Too much at once", str(error))
    response["Retry-After"] = str(error.wait)
    return response


class Refusals:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length, most = request.META.get("CONTENT_LENGTH", ""), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if str(length).isdecimal() and int(length) > most:
            return refuse(request, 413, "Too large", f"That is too large. The limit is {most:,} bytes.")
        if not length and "chunked" in request.headers.get("Transfer-Encoding", ""):  # Django would see no body.
            return refuse(request, 411, "That did not work", "Send the body with a Content-Length.")
        if str(length).isdecimal() and not arrived_whole(request, int(length)):
            return refuse(request, 400, "That was cut short", "Only a part of that arrived, so nothing was changed.")
        response = self.get_response(request)
        if isinstance(response, HttpResponseNotAllowed) and request.method == "GET":
            told = refuse(request, 405, "That is not a page", "This is the address of a button. Go back to its page.")
            told["Allow"] = response["Allow"]
            return told
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Clash):
            response = refuse(request, 400, "That was changed meanwhile", str(error))
            response["Muster-Clash"] = error.token
            return response
        if isinstance(error, RosterError | RulesetError):
            return refuse(request, 400, "That did not work", str(error))
        if isinstance(error, TooMany):
            return too_many(request, error)
        if type(error.__cause__) is sqlite3.DatabaseError:
            logging.getLogger("django.db").error("The database is damaged: %s. See muster restore --help.", error)
            return refuse(request, 503, "Something broke", DAMAGED)
        if is_the_databases(error):
            logging.getLogger("django.db").error("The database failed: %s", error)
            return database_away(request)
        return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = "It has too many parts, is damaged, or names a host that this site does not serve (see MUSTER_URL)."
    return refuse(request, 400, "That did not work", f"The request cannot be read. {reason}")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "There is nothing at this address. The link may be cut short, or its owner may have deleted it."
    if any(part in request.path for part in ("/edit/", "/desk/", "/players/")):
        message = "This was deleted, or the link is cut short; or this browser needs its secret link to edit it."
    return refuse(request, 404, "Not found", message)


def server_error(request: HttpRequest) -> HttpResponse:
    if is_the_databases(sys.exception()):
        return database_away(request)
    return refuse(request, 500, "Something broke", "That failed on our side. All that was saved is safe.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "Nothing was changed: the page was out of date, or cookies are off. Reload it and try again."
    return refuse(request, 403, "Please try again", message)
