"""The real site, with one more route: the floor that the benchmark measures everything against."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from builder.wsgi import application

__all__ = ["application"]


def add_floor() -> None:
    from django.db.models import F
    from django.template import engines

    from builder import urls
    from rosters.models import Usage

    template = engines["jinja2"].from_string("<p>{{ changed }} changed</p>")

    def floor(request: HttpRequest) -> HttpResponse:
        """Passes CSRF, reads no session, runs one UPDATE and renders one line."""
        changed = Usage.objects.filter(key="floor").update(count=F("count") + 1)
        if not changed:  # The first time, or after the chores.
            Usage.objects.create(key="floor", hour=0)
        return HttpResponse(template.render({"changed": changed}))

    urls.urlpatterns.append(path("floor/", floor))


add_floor()
