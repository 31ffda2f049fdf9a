"""The previews and the PDFs."""

import base64
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from builder.common import rates
from builder.common.downloads import download, pdf_response
from builder.common.linked import Linked
from builder.common.links import absolute
from builder.printing.settings import COOKIE, options_of
from factions.catalogue import ROSTER
from factions.names import counted
from rosters import long_work
from rosters.photos import store as photo_store
from rosters.sheets.cards import Planned, planned_cards
from rosters.sheets.fonts import unprintable
from rosters.sheets.model import Sheet
from rosters.sheets.options import SETTINGS, Options, printable
from rosters.sheets.pdf import MOST_CARDS, Printed, card_images, cards_pdf, sheet_data, sheets_pdf
from rosters.sheets.pictures import tabletop_deck
from rosters.sheets.small_parts import name_of

LARGE = 30_000  # Bytes of a roster; a 6,000-point army has some 8,000.


def printed(request: HttpRequest, linked: Linked) -> Printed:
    sheet = linked.sheet()
    photos = photo_store.stored(inner.photo for unit in sheet.units for inner in unit.walk())
    return Printed(sheet, absolute(request, linked.urls["share"]), linked.frozen_on, photos)


def label_of(card: Planned) -> str:
    details = ", ".join(filter(None, [card.unit.summary, card.within]))
    return counted(card.copies, name_of(card.unit)) + (f": {details}" if details else "")


def cards_to_choose(sheet: Sheet, options: Options) -> list[tuple[str, str, bool]]:
    planned = planned_cards(sheet, options.each == "model")[:MOST_CARDS]
    names = [(ROSTER, "The roster’s own card"), *((one.id, label_of(one)) for one in planned)]
    return [(card, name, card in options.only) for card, name in names]


def to_typeset(request: HttpRequest, roster_id: str, frozen: bool, title: str) -> tuple[Linked, Printed]:
    linked = Linked.find(request, roster_id, frozen)
    long_work.hand_over(long_work.SLOW if len(linked.row.document) > LARGE else long_work.QUICK, title)
    rates.spend(request, "PDFs")
    return linked, printed(request, linked)


def preview(
    request: HttpRequest, linked: Linked, page: Printed, template: str, fields: list[str], **more: Any
) -> HttpResponse:
    options = options_of(request)
    chosen = {name: getattr(options, name) for name in SETTINGS}
    sheet = printable(page.sheet, options)
    context = {
        "sheet": sheet,
        "linked": linked,
        "urls": linked.urls,
        "options": options,
        "is_changed": bool(request.GET) and not options.only,
        "query": urlencode({name: chosen[name] for name in fields} | {"only": sorted(options.only)}, doseq=True),
        "can_edit": linked.can_edit(request),
        "pages": sheet_data(page, options),
        "settings": [(name, SETTINGS[name].items(), chosen[name]) for name in fields],
        "unprintable": unprintable(sheet),
    }
    response = render(request, template, context | more)
    if request.GET:
        response.set_cookie(COOKIE, urlencode(chosen), 365 * 86400, samesite="Lax")
    return response


@require_safe
def sheet(request: HttpRequest, roster_id: str, frozen: bool = False) -> HttpResponse:
    linked = Linked.find(request, roster_id, frozen)
    return preview(request, linked, printed(request, linked), "printing/sheet.html", ["paper", "rules", "costs"])


@require_safe
def cards(request: HttpRequest, roster_id: str, frozen: bool = False) -> HttpResponse:
    linked, page = to_typeset(request, roster_id, frozen, "Drawing your cards")
    images, more = card_images(page, options_of(request))
    pictures = [base64.b64encode(image).decode() for image in images]
    fields = ["size", "paper", "each", "ink", "backs", "rules", "costs"]
    return preview(
        request,
        linked,
        page,
        "printing/cards.html",
        fields,
        pictures=pictures,
        more=more,
        to_choose=cards_to_choose(page.sheet, options_of(request)),
    )


@require_safe
def sheet_as_pdf(request: HttpRequest, roster_id: str, frozen: bool = False) -> HttpResponse:
    _, page = to_typeset(request, roster_id, frozen, "Making your sheet")
    return pdf_response(sheets_pdf([page], options_of(request)), page.sheet.title, "-sheet.pdf")


@require_safe
def cards_as_pdf(request: HttpRequest, roster_id: str, frozen: bool = False) -> HttpResponse:
    _, page = to_typeset(request, roster_id, frozen, "Making your cards")
    return pdf_response(cards_pdf(page, options_of(request)), page.sheet.title, "-cards.pdf")


@require_safe
def deck(request: HttpRequest, roster_id: str, frozen: bool = False) -> HttpResponse:
    long_work.hand_over(long_work.SLOW, "Making your deck")
    _, page = to_typeset(request, roster_id, frozen, "Making your deck")
    return download(tabletop_deck(page, options_of(request)), "application/zip", page.sheet.title, "-deck.zip", True)
