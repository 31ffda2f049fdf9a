"""The real site, with the two routes that the benchmark measures everything against."""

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

    def one_link(request: HttpRequest) -> HttpResponse:
        """The least that a phone can be shown."""
        return HttpResponse('<!DOCTYPE html><meta name="viewport" content="width=device-width"><a href="#on">On</a>')

    urls.urlpatterns += [path("floor/", floor), path("one-link/", one_link)]


add_floor()
