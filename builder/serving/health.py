"""What a balancer or a monitor asks."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from builder.common import rates
from rosters.models import StoredRoster


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """Only a write that changes something shows that the disk has room and the database is not read-only."""
    StoredRoster.objects.exists()
    rates.add({rates.Counter("health checks", rates.this_hour()): 1})
    return HttpResponse("ok\n", content_type="text/plain")
