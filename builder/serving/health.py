"""What a balancer or a monitor asks."""

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM rosters_storedroster LIMIT 1")
        if connection.vendor == "postgresql":  # A read-only server refuses this, and any other changes nothing.
            cursor.execute("DELETE FROM rosters_usage WHERE false")
    return HttpResponse("ok\n", content_type="text/plain")
