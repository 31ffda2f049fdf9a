"""A request as this site's middleware leaves it."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class Request(HttpRequest):
    htmx: HtmxDetails  # True if our script sent it, and wants parts and headers and not a page.
