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
from markupsafe import Markup, escape

from builder.common.roster_urls import RosterUrls, pattern
from factions.catalogue import Catalogue, Faction
from factions.names import counted, search_text
from rosters.engine import intents
from rosters.engine.smallest import smallest_limit
from rosters.sheets.model import NO_VALUE, Figure, Line

TABS = {
    "edit": "Edit",
    "share": "View",
    "sheet": "Sheet",
    "cards": "Cards",
    "play": "Play",
    "links": "Share",
    "history": "History",
}
READERS_TABS = ("share", "sheet", "cards", "play")
FROZEN_TABS = ("share", "sheet", "cards")

register = template.Library()
register.filter("search_text", search_text)


@register.simple_tag(takes_context=True)
def once(context: template.RequestContext) -> SafeString:
    """The hidden fields of an editing form. Sending the same form twice makes one edit."""
    request = context.request
    if "muster.once" not in request.META:  # One token serves the whole page, as each button adds its own action.
        field = '<input type="hidden" name="{}" value="{}">'
        values = [("csrfmiddlewaretoken", get_token(request)), ("once", secrets.token_hex(6))]
        # The queue brings its own, and each field less makes a morph quicker.
        request.META["muster.once"] = format_html_join("", field, [] if getattr(request, "htmx", False) else values)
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
    can_edit, here = context.get("can_edit", True), context.request.path
    routes = TABS if can_edit else FROZEN_TABS if urls.frozen else READERS_TABS
    shown = [(urls[route], TABS[route]) for route in routes]
    current = max((url for url, _ in shown if here.startswith(url)), key=len, default="")
    link = Markup('<a href="{}"{}>{}</a>')
    links = (link.format(url, Markup(' aria-current="page"') if url == current else "", name) for url, name in shown)
    return Markup('<nav class="tabs" aria-label="Views of this roster">{}</nav>').format(Markup().join(links))


@register.filter
def boxes(count: int) -> Markup:
    """Tick boxes, for health or uses."""
    return Markup(f'<span class="boxes" role="img" aria-label="{count:d} boxes">{"<i></i>" * count}</span>')


@register.filter
def times(name: str, count: int) -> str:
    return counted(count, name)


@register.filter
def emblem(path: str) -> Markup:
    return Markup('<svg class="emblem" viewBox="0 0 48 48" aria-hidden="true"><path d="{}"/></svg>').format(path)


@register.filter
def photo(photo_id: str, of: str) -> Markup:
    """As a background, so that one which this site lacks leaves no broken picture."""
    if not (photo_id and settings.PHOTOS):
        return Markup()
    tag = Markup('<span class="photo" role="img" aria-label="Photo of {}" style="background-image: url({})"></span>')
    return tag.format(of, pattern("photo", 1).format(photo_id))


@register.filter
def least_limit(faction: Faction, catalogue: Catalogue) -> int:
    return smallest_limit(catalogue, faction)


@register.filter
def signed(number: int) -> str:
    return f"{number:+d}" if number else "0"


@register.filter
def term(line: Line, rule_base: str) -> Markup:
    """A name that opens its rule, if it has one."""
    name = escape(counted(line.count, line.name))
    return Markup(f'<a class="term" href="{escape(rule_base + line.rule)}">{name}</a>' if line.rule else name)


@register.filter
def figure(stat: Figure) -> Markup:
    """A stat's value, marked if something changed it."""
    if stat.cause:
        return Markup(f'<mark title="Changed by {escape(stat.cause)}">{escape(stat.value)}†</mark>')
    return escape(stat.value)


@register.filter
def terms(lines: list[Line], rule_base: str) -> Markup:
    """A run of items, each with its stats, cost and tick boxes."""

    def one(line: Line) -> str:
        parts: list[str] = [term(line, rule_base)]
        if stats := ", ".join(f"{escape(s.label)} {figure(s)}" for s in line.stats if s.value != NO_VALUE):
            parts.append(f'<span class="quiet">({stats})</span>')
        if line.keywords:
            parts.append(f"({terms(line.keywords, rule_base)})")
        if line.cost:
            parts.append(f'<span class="quiet">[{line.cost:d}]</span>')
        if line.uses:
            parts.append(boxes(line.uses))
        return " ".join(parts)

    return Markup(", ".join(map(one, lines)))


@register.filter
def stat_row(stats: list[Figure]) -> Markup:
    cells = "".join(f"<span><small>{escape(stat.label)}</small> <b>{figure(stat)}</b></span> " for stat in stats)
    return Markup(f'<span class="stats">{cells}</span>' if cells else "")


@register.filter
def stat_cells(stats: list[Figure]) -> Markup:
    return Markup("".join(f"<td>{figure(stat)}</td>" for stat in stats))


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
    found.filters |= register.filters | {"date": date}
    found.globals["intents"] = intents
    return found


@register.simple_tag(takes_context=True)
def component(context: template.RequestContext, name: str, *arguments: Any) -> Markup:
    """What a page repeats for each unit or choice is a Jinja macro, as that is drawn several times as fast."""
    file, macro = name.split(".")
    known: dict[Any, Any] = context.flatten() | {"once": lambda: once(context), "takes_photos": settings.PHOTOS}
    drawn: Markup = getattr(components().get_template(f"{file}.jinja").make_module(known), macro)(*arguments)
    return drawn
