"""The Jinja environment: what every template can call. An undefined name is an error."""

import secrets
from datetime import datetime, timedelta
from typing import Any

import jinja2
from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template import defaultfilters
from django.templatetags.static import static
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.timesince import timesince
from markupsafe import Markup

from builder.common.roster_urls import url
from builder.owners.secret_links import link_box, owner_at_risk
from builder.owners.visitors import is_keeping
from builder.serving.lasting import lasting_url, move_to
from factions.maps import draw_map
from factions.meanings import SIGNS
from factions.names import counted, currency_after, in_currency, plural, search_text
from factions.schema import MapSpec
from rosters.engine import intents
from rosters.engine.smallest import smallest_limit
from rosters.feedback.store import is_reportable
from rosters.models import Revision
from rosters.rulesets.own_games import has_grids
from rosters.sheets.model import NO_VALUE

DJANGOS_FILTERS = ("capfirst", "date", "truncatechars")


def edit_fields(request: HttpRequest, revision: Revision | None) -> list[tuple[str, str]]:
    """One token serves the whole page, as each button adds its own action. The script's queue brings its own."""
    if getattr(request, "htmx", False) and settings.CSRF_COOKIE_NAME in request.COOKIES:
        return []
    if "muster.once" not in request.META:
        request.META["muster.once"] = [("csrfmiddlewaretoken", get_token(request)), ("once", secrets.token_hex(6))]
    return [*request.META["muster.once"], *([("seen", str(revision.number))] if revision else [])]


def query_with(request: HttpRequest, **changes: Any) -> str:
    """None takes a parameter out."""
    query = dict(request.GET.lists()) | changes
    return "?" + urlencode({name: value for name, value in query.items() if value is not None}, doseq=True)


def ago(moment: datetime) -> str:
    return "just now" if timezone.now() - moment < timedelta(minutes=1) else f"{timesince(moment, depth=1)} ago"


def drawn(spec: MapSpec) -> Markup:
    return Markup(draw_map(spec))


def environment(**options: Any) -> jinja2.Environment:
    options["undefined"] = jinja2.StrictUndefined
    found = jinja2.Environment(trim_blocks=True, lstrip_blocks=True, **options)
    found.globals |= {"url": url, "static": static, "plural": plural, "intents": intents, "NO_VALUE": NO_VALUE}
    found.globals |= {"edit_fields": edit_fields, "query_with": query_with, "takes_photos": lambda: settings.PHOTOS}
    found.globals |= {"link_box": link_box, "owner_at_risk": owner_at_risk, "smallest_limit": smallest_limit}
    found.globals |= {"SIGNS": SIGNS, "is_keeping": is_keeping, "is_reportable": is_reportable}
    found.globals |= {"move_to": move_to, "lasting_url": lasting_url, "currency_after": currency_after}
    found.filters |= {name: getattr(defaultfilters, name) for name in DJANGOS_FILTERS}
    found.filters |= {"ago": ago, "in_currency": in_currency, "quote": defaultfilters.urlencode}
    found.filters |= {"search_text": search_text, "has_grids": has_grids, "drawn": drawn}
    found.filters["isolated"] = Markup("<bdi>{}</bdi>").format  # A right-to-left name must not turn its neighbours.
    found.filters["times"] = lambda name, count: counted(count, name)
    found.filters["signed"] = lambda number: f"{number:+d}" if number else "0"
    return found
