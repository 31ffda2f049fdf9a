"""The previews and the PDFs."""

import base64
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from builder.common import rates
from builder.common.linked import Linked
from builder.common.links import absolute
from builder.common.pages import SheetPage, show
from builder.common.roster_urls import LIVE
from builder.owners.visitors import is_keeping, owner_of
from builder.printing.settings import COOKIE, as_json, options_of
from builder.printing.tasks import DECK, file_of, print_roster, printed
from builder.tasks.jobs import answer, start
from factions.catalogue import ROSTER
from factions.names import counted
from rosters.sheets.cards import Planned, planned_cards
from rosters.sheets.fonts import unprintable
from rosters.sheets.layout import SheetPages
from rosters.sheets.model import Sheet
from rosters.sheets.options import SETTINGS, Options, printable
from rosters.sheets.pdf import MOST_CARDS, Printed, card_images, sheet_data
from rosters.sheets.small_parts import name_of

LARGE = 30_000  # Bytes of a roster; a 6,000-point army has some 8,000.


@dataclass
class SheetPreview(SheetPage):
    TEMPLATE = "printing/sheet.jinja"

    options: Options
    is_changed: bool
    pdf: str
    query: str
    pages: SheetPages
    settings: list[tuple[str, Iterable[tuple[str, str]], str]]  # Each with its choices and the chosen one.
    unprintable: list[str]
    to_choose: list[tuple[str, str, bool]] = field(default_factory=list)


@dataclass
class CardsPreview(SheetPreview):
    TEMPLATE = "printing/cards.jinja"

    pictures: list[str] = field(default_factory=list)
    more: int = 0


@dataclass
class KeptCards(SheetPage):
    """For a device to show with no signal. The cards' pictures would be a hundred times its size."""

    TEMPLATE = "printing/kept_cards.jinja"

    card_photos: Mapping[str, tuple[str, ...]]
    rule_base: str = "#rule-"

    @property
    def cards(self) -> list[Planned]:
        return planned_cards(self.sheet, one_each=False)


def label_of(card: Planned) -> str:
    details = ", ".join(filter(None, [card.unit.summary, card.within]))
    return counted(card.copies, name_of(card.unit)) + (f": {details}" if details else "")


def cards_to_choose(sheet: Sheet, options: Options) -> list[tuple[str, str, bool]]:
    planned = planned_cards(sheet, options.each == "model")[:MOST_CARDS]
    names = [(ROSTER, "The roster’s own card"), *((one.id, label_of(one)) for one in planned)]
    return [(card, name, card in options.only) for card, name in names]


def settings_of(options: Options) -> dict[str, str]:
    return {name: getattr(options, name) for name in SETTINGS}


def preview(request: HttpRequest, linked: Linked, page: Printed, pdf: str, fields: list[str]) -> SheetPreview:
    options = options_of(request)
    chosen, sheet = settings_of(options), printable(page.sheet, options)
    return SheetPreview(
        sheet=sheet,
        urls=linked.urls,
        can_edit=linked.can_edit(request),
        options=options,
        is_changed=bool(request.GET) and not options.only,
        pdf=linked.urls[pdf],
        query=urlencode({name: chosen[name] for name in fields} | {"only": sorted(options.only)}, doseq=True),
        pages=sheet_data(page, options),
        settings=[(name, SETTINGS[name].items(), chosen[name]) for name in fields],
        unprintable=unprintable(sheet),
    )


def show_and_remember(request: HttpRequest, page: SheetPreview) -> HttpResponse:
    response = show(request, page)
    if request.GET:
        response.set_cookie(COOKIE, urlencode(settings_of(page.options)), 365 * 86400, samesite="Lax")
    return response


@require_safe
def sheet(request: HttpRequest, roster_id: str, kind: str = LIVE) -> HttpResponse:
    linked = Linked.find(request, roster_id, kind)
    page = printed(linked, absolute(request, linked.urls["share"]), owner_of(request))
    return show_and_remember(request, preview(request, linked, page, "sheet-pdf", ["paper", "rules", "costs"]))


@require_safe
def cards(request: HttpRequest, roster_id: str, kind: str = LIVE) -> HttpResponse:
    linked = Linked.find(request, roster_id, kind)
    page = printed(linked, absolute(request, linked.urls["share"]), owner_of(request))
    if is_keeping(request):
        return show(request, KeptCards(page.sheet, linked.urls, linked.can_edit(request), page.card_photos))
    rates.spend(request, "PDFs")
    images, more = card_images(page, options_of(request))
    shown = preview(request, linked, page, "cards-pdf", ["size", "paper", "each", "ink", "backs", "rules", "costs"])
    shown.to_choose = cards_to_choose(page.sheet, shown.options)
    pictures = [base64.b64encode(image).decode() for image in images]
    return show_and_remember(request, CardsPreview(**vars(shown), pictures=pictures, more=more))


@require_safe
def file(request: HttpRequest, roster_id: str, name: str, kind: str = LIVE) -> HttpResponse:
    linked, options = Linked.find(request, roster_id, kind), options_of(request)
    rates.spend(request, "PDFs")
    back, url = linked.urls["share"], absolute(request, linked.urls["share"])
    if name != DECK and len(linked.row.document) <= LARGE:
        return answer(request, file_of(printed(linked, url, owner_of(request)), name, options))
    wanted: dict[str, Any] = {
        "roster_id": roster_id,
        "kind": kind,
        "url": url,
        "name": name,
        "options": as_json(options),
    }
    return start(request, print_roster, f"Making your {name.partition('.')[0]}", back, **wanted)
