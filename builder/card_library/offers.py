"""Cards that are offered for the library: from a spreadsheet, a shared set or a roster."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from builder.card_library.listing import game_with_cards, named_faction
from builder.common.forms import LenientForm, Sent, Text, Texts
from builder.common.pages import GamePage, RosterPage, show
from builder.common.roster_urls import RosterUrls
from builder.imports.reviewing import Words, ask_for_columns, review_at_once, review_upload
from builder.owners.visitors import owner_of
from factions.catalogue import Catalogue
from rosters.card_library import rows
from rosters.card_library import store as card_store
from rosters.card_library.saved_cards import Compared, compared
from rosters.engine.intents import UseSavedCard
from rosters.engine.roster import RosterError
from rosters.formats.tables.reader import TableError, read_table, table_text
from rosters.imports.kind import Batch, Resend
from rosters.imports.kinds.cards import offers_of
from rosters.lists import store
from rosters.models import CardSet
from rosters.owners import access

KEEP = Words(
    heading="Cards for your library",
    about="Nothing is stored yet. A value that a card lacks stays as your library has it.",
    accept="Keep the ticked cards",
)


class RowsForm(LenientForm):
    rows = Text()
    file = Sent(widget=forms.FileInput)
    faction = Text()
    column = Texts()


@dataclass
class RowsPage(GamePage):
    TEMPLATE = "card_library/import.jinja"

    columns: list[str]
    sent: dict[str, Any]
    error: str


@dataclass
class RosterCardsPage(RosterPage):
    TEMPLATE = "card_library/of_roster.jinja"

    theirs: list[tuple[Compared, UseSavedCard]]
    own: list[str]


def review_rows(request: HttpRequest, catalogue: Catalogue, sent: dict[str, Any]) -> HttpResponse:
    columns, back = rows.table_columns(catalogue), reverse("card-library", args=[catalogue.address])
    text = table_text(sent["file"].read() if sent["file"] else sent["rows"], columns)
    table = read_table(text, columns, sent["column"])
    resend = Resend(request.path, {"rows": [text], "faction": [sent["faction"]]}, {"column": table.layout})
    try:
        cards = rows.read_cards(catalogue, table, named_faction(catalogue, sent["faction"]))
    except TableError as error:
        return ask_for_columns(request, error, resend, back)
    offers = offers_of(owner_of(request), catalogue, cards)
    return review_upload(request, Batch("cards from a spreadsheet", back, offers, resend=resend))


@require_http_methods(["GET", "HEAD", "POST"])
def from_rows(request: HttpRequest, game: str) -> HttpResponse:
    catalogue, sent, error = game_with_cards(game), RowsForm(request.POST, request.FILES).cleaned_data, ""
    if request.method == "POST":
        try:
            return review_rows(request, catalogue, sent)
        except RosterError as refusal:
            error = str(refusal)
    return show(request, RowsPage(catalogue, rows.columns(catalogue), sent, error), 400 if error else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def shared(request: HttpRequest, set_id: str) -> HttpResponse:
    found = get_object_or_404(CardSet, pk=set_id)
    catalogue = game_with_cards(found.game)
    cards, faction = card_store.cards_of(found.owner, found.game), catalogue.factions.get(found.faction)
    cards = list(card_store.serving(catalogue, faction, cards).values()) if faction else cards
    offered = [
        (one.faction, card if found.with_photos else card.without_photos()) for one in cards if (card := one.card)
    ]
    offers = offers_of(owner_of(request), catalogue, offered)
    batch = Batch("cards from a shared set", reverse("card-library", args=[found.game]), offers)
    return review_at_once(request, batch, KEEP._replace(heading=f"Shared {catalogue.name} cards"))


@require_safe
def of_roster(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = owner_of(request)
    report = store.report_of(access.editable(owner, roster_id))
    game_with_cards(report.catalogue.address)
    cards = compared(owner, report)
    page = RosterCardsPage(
        report=report,
        urls=RosterUrls(roster_id),
        theirs=[(one, UseSavedCard(model=one.model)) for one in cards if one.saved],
        own=[one.own.name for one in cards if one.own],
    )
    return show(request, page)


@require_http_methods(["GET", "HEAD", "POST"])
def from_roster(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = owner_of(request)
    report = store.report_of(access.editable(owner, roster_id))
    cards = ((report.roster.faction, card) for card in report.shelf.cards.values())
    offers = offers_of(owner, game_with_cards(report.catalogue.address), cards)
    return review_at_once(request, Batch(f"cards from {report.title}", RosterUrls(roster_id)["edit"], offers), KEEP)
