"""The previews and the PDFs."""

import base64
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from builder.common import rates
from builder.common.linked import Linked
from builder.common.links import absolute
from builder.printing.settings import COOKIE, as_json, options_of
from builder.printing.tasks import DECK, file_of, print_roster, printed
from builder.tasks.jobs import answer, start
from factions.catalogue import ROSTER
from factions.names import counted
from rosters.sheets.cards import Planned, planned_cards
from rosters.sheets.fonts import unprintable
from rosters.sheets.model import Sheet
from rosters.sheets.options import SETTINGS, Options, printable
from rosters.sheets.pdf import MOST_CARDS, Printed, card_images, sheet_data
from rosters.sheets.small_parts import name_of

LARGE = 30_000  # Bytes of a roster; a 6,000-point army has some 8,000.


def label_of(card: Planned) -> str:
    details = ", ".join(filter(None, [card.unit.summary, card.within]))
    return counted(card.copies, name_of(card.unit)) + (f": {details}" if details else "")


def cards_to_choose(sheet: Sheet, options: Options) -> list[tuple[str, str, bool]]:
    planned = planned_cards(sheet, options.each == "model")[:MOST_CARDS]
    names = [(ROSTER, "The roster’s own card"), *((one.id, label_of(one)) for one in planned)]
    return [(card, name, card in options.only) for card, name in names]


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
    return preview(
        request,
        linked,
        printed(linked, absolute(request, linked.urls["share"])),
        "printing/sheet.html",
        ["paper", "rules", "costs"],
    )


@require_safe
def cards(request: HttpRequest, roster_id: str, frozen: bool = False) -> HttpResponse:
    linked = Linked.find(request, roster_id, frozen)
    rates.spend(request, "PDFs")
    page = printed(linked, absolute(request, linked.urls["share"]))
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
def file(request: HttpRequest, roster_id: str, name: str, frozen: bool = False) -> HttpResponse:
    linked, options = Linked.find(request, roster_id, frozen), options_of(request)
    rates.spend(request, "PDFs")
    back, url = linked.urls["share"], absolute(request, linked.urls["share"])
    if name != DECK and len(linked.row.document) <= LARGE:
        return answer(request, file_of(printed(linked, url), name, options))
    wanted: dict[str, Any] = {
        "roster_id": roster_id,
        "frozen": frozen,
        "url": url,
        "name": name,
        "options": as_json(options),
    }
    return start(request, print_roster, f"Making your {name.partition('.')[0]}", back, **wanted)
