"""The help pages."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from builder.common.pages import Page, show
from builder.help.manual import INDEX, Manual, manual_page


@dataclass
class HelpPage(Page):
    TEMPLATE = "help/page.jinja"

    manual: Manual
    is_index: bool


@require_safe
def page(request: HttpRequest, topic: str = INDEX) -> HttpResponse:
    if (manual := manual_page(topic)) is None:
        raise Http404
    return show(request, HelpPage(manual, topic == INDEX))
