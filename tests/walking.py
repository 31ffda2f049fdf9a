"""Every route of the site, straight from the URL conf, so that a new one cannot escape a test that walks them."""

import re
from itertools import product

from django.urls import URLResolver, get_resolver

PARAMETER = re.compile(r"<\w+:(\w+)>")
STARTER = "star-breach_legion-of-mankind_foot-patrol"


def routes(resolver=None, prefix=""):
    for pattern in (resolver or get_resolver()).url_patterns:
        route = prefix + str(pattern.pattern)
        if route != "admin/":  # tests/builder/admin walks those.
            yield from routes(pattern, route) if isinstance(pattern, URLResolver) else [f"/{route}"]


def addresses(values):
    """Each route with every mix of the values for its parameters. A parameter that has none is an error."""
    for route in routes():
        names = PARAMETER.findall(route)
        known = values | {"roster_id": values["frozen_id"]} if route.startswith("/f/") else values
        known = known | {"roster_id": [STARTER]} if route.startswith("/s/") else known
        for mix in product(*(known[name] for name in names)):
            yield PARAMETER.sub("{}", route).format(*mix)
