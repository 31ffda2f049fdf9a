"""Headers that every answer gets."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from factions.catalogue import HOUSE

POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
PUBLIC = ("/games/", "/search/", "/help/", "/api/docs/")


def safety_headers(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """A page is private unless it is known to be public: never cached, and never indexed."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = f"{POLICY}; connect-src 'self' {settings.LASTING_URL}".rstrip()
        response.setdefault("Cache-Control", "private, no-store")
        if (request.path != "/" and not request.path.startswith(PUBLIC)) or HOUSE in request.get_full_path():
            response["X-Robots-Tag"] = "noindex"
        if "key" in request.GET or "/player/" in request.path:  # The page's own form still sends its origin.
            response["Referrer-Policy"] = "strict-origin"
        return response

    return middleware


class CompressText(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # Compressing would also weaken the API's ETags, which If-Match compares strictly.
        is_text = response.get("Content-Type", "").startswith(("text/", "image/svg"))
        return super().process_response(request, response) if is_text else response


def any_host_for_health(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """A balancer probes by address, which is no name of the site."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":
            request.META["HTTP_HOST"] = "localhost"
        return get_response(request)

    return middleware
