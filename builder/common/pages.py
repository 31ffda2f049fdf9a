"""A page is a dataclass and a Jinja template, which is drawn inside the site's frame."""

from dataclasses import dataclass
from typing import Any, ClassVar

import jinja2
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import date
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import mark_safe

from factions.names import plural


@dataclass
class Page:
    TEMPLATE: ClassVar[str]

    title: str


def environment(**options: Any) -> jinja2.Environment:
    options["undefined"] = jinja2.StrictUndefined
    found = jinja2.Environment(trim_blocks=True, **options)
    found.globals |= {"url": lambda name, *args: reverse(name, args=args), "static": static, "plural": plural}
    found.filters["date"] = date
    return found


def drawn(request: HttpRequest, template: str, **context: Any) -> str:
    return mark_safe(render_to_string(template, context, request, using="jinja2"))


def show(request: HttpRequest, page: Page, status: int = 200) -> HttpResponse:
    context = {"page": page, "content": drawn(request, page.TEMPLATE, page=page)}
    return render(request, "page.html", context, status=status)
