"""Cards that are offered for the library: from a spreadsheet, a shared set or a roster. The player ticks which."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from pydantic import TypeAdapter, ValidationError

from builder.card_library.listing import game_with_cards, named_faction, to_library
from builder.common.forms import LenientForm, Sent, Text, Texts
from builder.common.roster_urls import RosterUrls
from factions.catalogue import Catalogue
from factions.names import plural
from rosters import access, long_work, rates, store
from rosters.card_library import keeping, rows
from rosters.card_library.comparing import Unlike, unlike
from rosters.engine import bounds
from rosters.engine.intents import UseSavedCard
from rosters.engine.roster import Card, RosterError
from rosters.formats.card_lines import check_stats
from rosters.formats.roster_json import CardDocument, card_data, card_from
from rosters.models import CardSet, Owner
from rosters.saved_cards import compared

OFFERED = TypeAdapter(tuple[str, CardDocument])


class Offered(NamedTuple):
    name: str
    is_new: bool
    unlike: list[Unlike]  # The offered value is the first.
    value: str


class RowsForm(LenientForm):
    rows = Text()
    file = Sent(widget=forms.FileInput)
    faction = Text()


class TakeForm(LenientForm):
    card = Texts()
    source = Text()
    roster = Text()


def offer(owner: Owner | None, catalogue: Catalogue, cards: Iterable[tuple[str, Card]]) -> dict[str, Any]:
    filer, found, same = keeping.Filer(owner, catalogue), [], 0
    for faction, card in cards:
        there = filer.place(faction, card.name).card
        brought = [value for value in unlike(catalogue.game, card, there) if value.first]
        if brought or there is None:
            found.append(Offered(card.name, there is None, brought, json.dumps([faction, card_data(card)])))
        else:
            same += 1
    return {"catalogue": catalogue, "offered": found, "same": same}


@require_http_methods(["GET", "HEAD", "POST"])
def from_rows(request: HttpRequest, game: str) -> HttpResponse:
    catalogue, sent, error = game_with_cards(game), RowsForm(request.POST, request.FILES).cleaned_data, ""
    if request.method == "POST":
        long_work.weigh(len(request.body))
        try:
            source = sent["file"].read() if sent["file"] else sent["rows"]
            cards = rows.read_cards(catalogue, source, named_faction(catalogue, sent["faction"]))
            context = offer(access.owner_of(request), catalogue, cards) | {"source": "a spreadsheet", "ticks_all": True}
            return render(request, "card_library/offer.html", context)
        except RosterError as refusal:
            error = str(refusal)
    context = {"catalogue": catalogue, "columns": rows.columns(catalogue), "sent": sent, "error": error}
    return render(request, "card_library/import.html", context, status=400 if error else 200)


@require_safe
def shared(request: HttpRequest, set_id: str) -> HttpResponse:
    found = get_object_or_404(CardSet, pk=set_id)
    catalogue = game_with_cards(found.game)
    cards, faction = keeping.cards_of(found.owner, found.game), catalogue.factions.get(found.faction)
    cards = list(keeping.serving(catalogue, faction, cards).values()) if faction else cards
    context = offer(access.owner_of(request), catalogue, ((kept.faction, kept.card) for kept in cards if kept.card))
    return render(request, "card_library/offer.html", context | {"source": "a shared set", "ticks_all": False})


@require_safe
def of_roster(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = access.owner_of(request)
    report = store.report_of(access.editable(owner, roster_id))
    catalogue = game_with_cards(report.catalogue.address)
    context = offer(owner, catalogue, ((report.roster.faction, card) for card in report.shelf.cards.values())) | {
        "report": report,
        "faction": report.faction,
        "urls": RosterUrls(roster_id),
        "source": report.title,
        "ticks_all": False,
        "theirs": [(one, UseSavedCard(model=one.model)) for one in compared(owner, report) if one.saved],
    }
    return render(request, "card_library/of_roster.html", context)


@require_POST
def take(request: HttpRequest, game: str) -> HttpResponse:
    catalogue, sent = game_with_cards(game), TakeForm(request.POST).cleaned_data
    long_work.weigh(300 * len(sent["card"]))
    bounds.check_text(sent["source"], "The source", 3 * bounds.NAME)
    try:
        pairs = [OFFERED.validate_json(text) for text in sent["card"]]
    except ValidationError:
        raise RosterError("Those cards cannot be read. Go back, reload the page and try again.") from None
    cards = [(named_faction(catalogue, faction), card_from(document)) for faction, document in pairs]
    for _, card in cards:
        bounds.check_card(card)
        check_stats(catalogue.game, card)
    rates.spend(request, "saves of cards or models", len(cards))
    owner = access.ensure_owner(request)
    label = f"Took {plural(len(cards), 'card')} from {sent['source']}"
    step = keeping.write(owner, catalogue.id, keeping.Filer(owner, catalogue).taken_in(cards), label)
    if sent["roster"].isalnum() and access.writable(owner, sent["roster"]).exists():
        messages.success(request, f"{label} into your library." if step else "Your library is as it was.")
        return redirect("edit", sent["roster"])
    return to_library(catalogue, step)
