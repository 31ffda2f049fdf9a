"""The previews and the PDFs."""

import base64
from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from builder.common.downloads import pdf_response
from builder.common.linked import Linked
from builder.printing.settings import COOKIE, options_of
from rosters import long_work, rates
from rosters.links import absolute
from rosters.sheets.fonts import unprintable
from rosters.sheets.options import CHOICES, printable
from rosters.sheets.pdf import Printed, card_images, cards_pdf, sheets_pdf

LARGE = 30_000  # Bytes of a roster; a 6,000-point army has some 8,000.


def printed(request: HttpRequest, linked: Linked) -> Printed:
    return Printed(linked.sheet(), absolute(request, linked.urls["share"]), linked.frozen_on)


def to_typeset(request: HttpRequest, roster_id: str, frozen: bool, title: str) -> tuple[Linked, Printed]:
    linked = Linked.find(roster_id, frozen)
    long_work.hand_over(long_work.SLOW if len(linked.row.document) > LARGE else long_work.QUICK, title)
    rates.spend(request, "PDFs")
    return linked, printed(request, linked)


def preview(
    request: HttpRequest, linked: Linked, page: Printed, template: str, fields: list[str], **more: Any
) -> HttpResponse:
    options = options_of(request)
    chosen = asdict(options)
    sheet = printable(page.sheet, options)
    context = {
        "sheet": sheet,
        "linked": linked,
        "urls": linked.urls,
        "options": options,
        "query": urlencode({name: chosen[name] for name in fields}),
        "settings": [(name, CHOICES[name].items(), chosen[name]) for name in fields],
        "unprintable": unprintable(sheet),
        "weapon_columns": sheet.weapon_columns,
        "rule_base": "#rule-",
    }
    response = render(request, template, context | more)
    if request.GET:
        response.set_cookie(COOKIE, urlencode(chosen), 365 * 86400, samesite="Lax")
    return response


@require_safe
def sheet(request: HttpRequest, roster_id: str, frozen: bool = False) -> HttpResponse:
    linked = Linked.find(roster_id, frozen)
    return preview(request, linked, printed(request, linked), "printing/sheet.html", ["paper", "rules", "costs"])


@require_safe
def cards(request: HttpRequest, roster_id: str, frozen: bool = False) -> HttpResponse:
    linked, page = to_typeset(request, roster_id, frozen, "Drawing your cards")
    images, more = card_images(page, options_of(request))
    pictures = [base64.b64encode(image).decode() for image in images]
    fields = ["size", "paper", "each", "ink", "rules", "costs"]
    return preview(request, linked, page, "printing/cards.html", fields, pictures=pictures, more=more)


@require_safe
def sheet_as_pdf(request: HttpRequest, roster_id: str, frozen: bool = False) -> HttpResponse:
    _, page = to_typeset(request, roster_id, frozen, "Making your sheet")
    return pdf_response(sheets_pdf([page], options_of(request)), page.sheet.title, "-sheet.pdf")


@require_safe
def cards_as_pdf(request: HttpRequest, roster_id: str, frozen: bool = False) -> HttpResponse:
    _, page = to_typeset(request, roster_id, frozen, "Making your cards")
    return pdf_response(cards_pdf(page, options_of(request)), page.sheet.title, "-cards.pdf")
