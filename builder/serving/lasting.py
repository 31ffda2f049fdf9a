"""At a club the laptop's address changes, and a browser keeps its cookie for one address only.

So a phone that keeps nothing yet moves to the laptop's name, if it can reach the site by that.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_safe

from builder.common.links import is_at_the_network_address
from builder.owners.visitors import owner_of


def site_mark() -> str:
    """Another machine may have the same name."""
    return salted_hmac("which site", "", algorithm="sha256").hexdigest()[:16]


def lasting_url(request: HttpRequest) -> str:
    return str(settings.LASTING_URL) if settings.LASTING_URL and is_at_the_network_address(request) else ""


def move_to(request: HttpRequest) -> dict[str, str]:
    """For static/lasting.js."""
    if request.method == "GET" and lasting_url(request) and owner_of(request) is None:
        return {"data-url": settings.LASTING_URL, "data-mark": site_mark()}
    return {}


@require_safe
def which_site(request: HttpRequest) -> HttpResponse:
    return HttpResponse(site_mark(), content_type="text/plain", headers={"Access-Control-Allow-Origin": "*"})
