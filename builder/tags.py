"""Template tags that every template has."""

import re
import secrets
from functools import cache
from typing import Any, cast

import jinja2
from django import template
from django.conf import settings
from django.core.paginator import Page
from django.middleware.csrf import get_token
from django.template.defaultfilters import date
from django.utils.html import format_html_join
from django.utils.http import urlencode
from django.utils.safestring import SafeString
from markupsafe import Markup

from builder import filters
from builder.common.roster_urls import RosterUrls, pattern
from rosters.engine import intents
from rosters.models import Revision

TABS = {
    "edit": "Edit",
    "share": "View",
    "sheet": "Sheet",
    "cards": "Cards",
    "play": "Play",
    "links": "Share",
    "history": "History",
}
CURRENT = ' aria-current="page"'
READERS_TABS = ("share", "sheet", "cards", "play")
FROZEN_TABS = ("share", "sheet", "cards")

register = template.Library()


@register.simple_tag(takes_context=True)
def once(context: template.RequestContext) -> SafeString:
    """The hidden fields of an editing form. Sending the same form twice makes one edit."""
    request = context.request
    if getattr(request, "htmx", False) and settings.CSRF_COOKIE_NAME in request.COOKIES:
        return SafeString("")  # The queue brings its own, and each field less makes a morph quicker.
    if "muster.once" not in request.META:  # One token serves the whole page, as each button adds its own action.
        values = [("csrfmiddlewaretoken", get_token(request)), ("once", secrets.token_hex(6))]
        if isinstance(revision := context.get("revision"), Revision):
            values.append(("seen", str(revision.number)))
        request.META["muster.once"] = format_html_join("", '<input type="hidden" name="{}" value="{}">', values)
    return cast(SafeString, request.META["muster.once"])


@register.inclusion_tag("parts.html#pager", takes_context=True)
def pager(context: template.RequestContext, page: "Page[Any]", name: str) -> dict[str, Any]:
    """Links to a list's other pages. `name` is the query parameter that holds its page number."""

    def link(number: int) -> str:
        return "?" + urlencode(context.request.GET.dict() | {name: number})

    newer, older = page.has_previous() and link(page.number - 1), page.has_next() and link(page.number + 1)
    return {"page": page, "newer": newer, "older": older}


@register.simple_tag(takes_context=True)
def tabs(context: template.RequestContext, urls: RosterUrls) -> Markup:
    """A page that only editors reach says nothing of `can_edit`."""
    can_edit, here = context.get("can_edit", True), context.request.path.replace("/battles/", "/play/")
    routes = TABS if can_edit else FROZEN_TABS if urls.frozen else READERS_TABS
    shown = [(urls[route], TABS[route]) for route in routes]
    current = max((url for url, _ in shown if here.startswith(url)), key=len, default="")
    # The addresses and names are our own.
    links = "".join(f'<a href="{url}"{CURRENT if url == current else ""}>{name}</a>' for url, name in shown)
    return Markup(f'<nav class="tabs" aria-label="Views of this roster">{links}</nav>')


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, route: str, thing_id: str, label: str) -> Markup:
    url = pattern(route, 1).format(thing_id)
    current = Markup(CURRENT if url == context.request.path else "")
    return Markup('<a href="{}"{}>{}</a>').format(url, current, label)


@register.simple_tag
def page_url(name: str) -> str:
    """`url` for the links that every page has, reversed once."""
    return pattern(name, 0)


class Unindented(jinja2.FileSystemLoader):
    def get_source(self, environment: jinja2.Environment, template: str) -> Any:
        source, *rest = super().get_source(environment, template)
        return re.sub(r"(?m)^ +", "", source), *rest


@cache
def components() -> jinja2.Environment:
    found = jinja2.Environment(
        loader=Unindented(settings.ASSETS / "templates" / "components"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        auto_reload=settings.DEBUG,
    )
    found.filters |= filters.register.filters | {"date": date}
    found.globals |= {"intents": intents, "weapon_heads": filters.weapon_heads}
    return found


@register.simple_tag(takes_context=True)
def component(context: template.RequestContext, name: str, *arguments: Any) -> Markup:
    """What a page repeats for each unit or choice is a Jinja macro, as that is drawn several times as fast."""
    file, macro = name.split(".")
    # Calls from one place in a template share a module, which is slow to make.
    made = context.request.META.setdefault("muster.components", {})
    place = file, *map(id, context.dicts)
    if place not in made:
        known: dict[Any, Any] = context.flatten() | {"once": lambda: once(context), "takes_photos": settings.PHOTOS}
        made[place] = components().get_template(f"{file}.jinja").make_module(known), list(context.dicts)
    drawn: Markup = getattr(made[place][0], macro)(*arguments)
    return drawn
