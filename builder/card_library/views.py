"""The library's own pages: its list, one card, its history and its spreadsheet."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Page as Paged
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.card_library.card_form import CardForm
from builder.card_library.listing import Listed, game_with_cards, listed, named_faction, to_library
from builder.card_library.photos import sent_with_photos, take_photo
from builder.common import rates
from builder.common.downloads import table_response
from builder.common.forms import LenientForm, Text
from builder.common.links import absolute
from builder.common.pages import GamePage, show
from builder.owners.visitors import ensure_owner, owner_of
from factions.catalogue import Catalogue, Faction
from factions.names import found_by
from rosters.card_library import rows
from rosters.card_library import store as card_store
from rosters.card_library.comparing import Unlike, unlike
from rosters.card_library.store import card_in
from rosters.engine.roster import Card, RosterError
from rosters.models import CardChange, CardSet, Owner
from rosters.rulesets.games import library

CHANGES_PER_PAGE = 100


class LibraryForm(LenientForm):
    faction = Text()
    with_photos = Text()
    then = Text()  # "next", to go on to another card.


class Told(NamedTuple):
    name: str
    what: str
    unlike: list[Unlike]


@dataclass
class LibraryPage(GamePage):
    TEMPLATE = "card_library/library.jinja"

    games: list[Catalogue]
    count: int
    query: str
    cards: list[Listed]
    last: CardChange | None
    sets: list[tuple[CardSet, Faction | None, str]]


@dataclass
class CardPage(GamePage):
    TEMPLATE = "card_library/card.jinja"

    form: CardForm
    old: card_store.Kept | None
    chosen: str
    count: int
    is_fixed: bool


@dataclass
class HistoryPage(GamePage):
    TEMPLATE = "card_library/history.jinja"

    page: "Paged[CardChange]"
    steps: list[tuple[CardChange, list[Told]]]


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    games, owner = [game for game in library().games if game.game.cards], owner_of(request)
    used = set(owner.cards.values_list("game", flat=True).distinct()) if owner else set()
    if not games:
        raise Http404
    return redirect("card-library", next((game for game in games if game.id in used), games[0]).id)


def changer(request: HttpRequest) -> Owner:
    rates.spend(request, "saves of cards or models")
    return ensure_owner(request)


def chosen_faction(request: HttpRequest, catalogue: Catalogue) -> str:
    return named_faction(catalogue, LibraryForm(request.POST).cleaned_data["faction"])


@require_POST
def take_back(request: HttpRequest, game: str, step: str) -> HttpResponse:
    catalogue = game_with_cards(game)
    return to_library(catalogue, card_store.take_back(changer(request), catalogue.id, step))


@require_POST
def share(request: HttpRequest, game: str) -> HttpResponse:
    catalogue = game_with_cards(game)
    with_photos = bool(LibraryForm(request.POST).cleaned_data["with_photos"])
    card_store.share(changer(request), catalogue.id, chosen_faction(request, catalogue), with_photos=with_photos)
    return redirect(reverse("card-library", args=[game], fragment="sharing"))


@require_POST
def stop_sharing(request: HttpRequest, game: str) -> HttpResponse:
    catalogue = game_with_cards(game)
    card_store.stop_sharing(changer(request), catalogue.id, chosen_faction(request, catalogue))
    messages.success(request, "That link no longer works. Those who took cards from it keep them.")
    return redirect(reverse("card-library", args=[game], fragment="sharing"))


@require_POST
def remove(request: HttpRequest, game: str) -> HttpResponse:
    catalogue, owner = game_with_cards(game), changer(request)
    opened = request.GET.get("faction", ""), request.GET.get("model", "")
    old = next((kept for kept in card_store.cards_of(owner, catalogue.id) if kept[:2] == opened), None)
    if old is None or old.card is None:
        return to_library(catalogue, "")
    step = card_store.write(owner, catalogue.id, [old._replace(card=None)], f"Removed {old.card.name}")
    return to_library(catalogue, step)


@require_safe
def library_page(request: HttpRequest, game: str) -> HttpResponse:
    catalogue, owner = game_with_cards(game), owner_of(request)
    cards, query, step = card_store.cards_of(owner, catalogue.id), request.GET.get("q", ""), request.GET.get("step", "")
    sets = CardSet.objects.owned_by(owner).filter(game=catalogue.id).order_by("faction")
    page = LibraryPage(
        catalogue=catalogue,
        games=[one for one in library().games if one.game.cards],
        count=len(cards),
        query=query,
        cards=[one for one in listed(catalogue, cards) if found_by(query, one.words)],
        last=owner.card_changes.filter(step=step).first() if owner and step.isalnum() else None,
        sets=[(one, catalogue.factions.get(one.faction), absolute(request, one.get_absolute_url())) for one in sets],
    )
    return show(request, page)


def save_card(owner: Owner, catalogue: Catalogue, form: CardForm, opened: tuple[str, str], faction: str) -> str:
    """Inside `changing`. A new card under a known name adds to the one that is there."""
    filer, name = card_store.Filer(owner, catalogue), form.card.name
    old = next((kept for kept in filer.by_model.get(opened[1], ()) if kept[:2] == opened), None)
    if old is None or old.card is None:
        return card_store.write(owner, catalogue.id, filer.taken_in([(faction, form.card)]), f"Entered {name}")
    new = filer.place(faction, name)
    if new[:2] == old[:2] and not form.shelf.listed(name):
        new = new._replace(faction=faction)
    elif new.card and new[:2] != old[:2]:
        raise RosterError(f"Your library has a card for {new.card.name} already. Remove one of the two first.")
    changes = [old._replace(card=None)] if new[:2] != old[:2] else []
    label = f"Changed {name}" if name == old.card.name else f"Corrected {old.card.name} to {name}"
    return card_store.write(owner, catalogue.id, [*changes, new._replace(card=form.over(old.card))], label)


@require_http_methods(["GET", "HEAD", "POST"])
def card(request: HttpRequest, game: str) -> HttpResponse:
    catalogue, owner = game_with_cards(game), owner_of(request)
    opened = request.GET.get("faction", ""), request.GET.get("model", "")
    cards = card_store.cards_of(owner, catalogue.id)
    old = next((kept for kept in cards if kept[:2] == opened), None)
    sent = LibraryForm(request.POST).cleaned_data
    faction = named_faction(catalogue, sent["faction"] if request.method == "POST" else opened[0])
    shown = old.card if old and old.card else Card("")
    form = CardForm(card_store.plain_shelf(catalogue, faction), shown, sent_with_photos(request))
    if form.is_valid():
        try:
            rates.spend(request, "saves of cards or models")
            with card_store.changing(owner := ensure_owner(request)):
                step = save_card(owner, catalogue, form, opened, faction)
        except RosterError as error:
            form.refuse(error)
        else:
            has_replaced = CardChange.objects.filter(step=step).exclude(before="").exists() and not old
            if has_replaced:
                messages.warning(request, f"You had a card for {form.card.name}, and this has changed it.")
            if sent["then"] != "next" or has_replaced:
                return to_library(catalogue, step)
            messages.success(request, f"Saved {form.card.name}.")
            return redirect(reverse("library-card", args=[catalogue.address], query={"faction": faction}))
    form.fields["name"].widget.attrs["autofocus"] = not old and not form.errors
    page = CardPage(
        catalogue=catalogue,
        form=form,
        old=old,
        chosen=faction,
        count=len(cards),
        is_fixed=False,
    )
    return show(request, page, 400 if form.errors else 200)


@require_POST
def photo(request: HttpRequest, game: str) -> HttpResponse:
    """The form's script sends a photo ahead of its card, and is told its id."""
    game_with_cards(game)
    if "file" not in request.FILES:
        raise RosterError("Choose a photo first.")
    return HttpResponse(take_photo(request, "file"), content_type="text/plain")


def told(catalogue: Catalogue, change: CardChange) -> Told:
    before, after = (card_in(text) if text else None for text in (change.before, change.after))
    name = next(one.name for one in (after, before) if one)
    what = "removed" if not after else "added" if not before else ""
    return Told(name, what, [] if what else unlike(catalogue.game, before, after))


@require_safe
def history(request: HttpRequest, game: str) -> HttpResponse:
    catalogue, owner = game_with_cards(game), owner_of(request)
    changes = (owner.card_changes if owner else CardChange.objects.none()).filter(game=catalogue.id).order_by("-pk")
    page = Paginator(changes, CHANGES_PER_PAGE).get_page(request.GET.get("page"))
    steps = [list(same) for _, same in groupby(page, key=lambda change: change.step)]
    shown = [(step[0], [told(catalogue, change) for change in step]) for step in steps]
    return show(request, HistoryPage(catalogue, page, shown))


@require_safe
def as_table(request: HttpRequest, game: str, form: str) -> HttpResponse:
    catalogue = game_with_cards(game)
    cards = sorted(card_store.cards_of(owner_of(request), catalogue.id), key=lambda kept: kept[:2])
    return table_response(rows.rows_for(catalogue, cards), catalogue.name, "-cards", form)
