"""The library's own pages: its list, one card, its history and its spreadsheet."""

from itertools import groupby
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from builder.card_library.card_form import CardForm
from builder.card_library.listing import game_with_cards, listed, named_faction, to_library
from builder.common import rates
from builder.common.downloads import table_response
from builder.common.forms import LenientForm, Text
from builder.common.links import absolute
from builder.owners.visitors import ensure_owner, owner_of
from factions.catalogue import Catalogue
from factions.library import library
from factions.names import found_by
from rosters.card_library import rows
from rosters.card_library import store as card_store
from rosters.card_library.comparing import unlike
from rosters.card_library.store import card_in
from rosters.engine.roster import Card, RosterError
from rosters.models import CardChange, CardSet, Owner

CHANGES_PER_PAGE = 100


class LibraryForm(LenientForm):
    do = Text()
    step = Text()
    faction = Text()


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    games, owner = [game for game in library().games if game.game.cards], owner_of(request)
    used = set(owner.cards.values_list("game", flat=True).distinct()) if owner else set()
    if not games:
        raise Http404
    return redirect("card-library", next((game for game in games if game.id in used), games[0]).id)


def press(request: HttpRequest, catalogue: Catalogue) -> HttpResponse:
    sent, owner = LibraryForm(request.POST).cleaned_data, ensure_owner(request)
    rates.spend(request, "saves of cards or models")
    faction = named_faction(catalogue, sent["faction"])
    if sent["step"]:
        return to_library(catalogue, card_store.take_back(owner, catalogue.id, sent["step"]))
    if sent["do"] == "share":
        card_store.share(owner, catalogue.id, faction)
    elif sent["do"] == "unshare":
        card_store.stop_sharing(owner, catalogue.id, faction)
        messages.success(request, "That link no longer works. Those who took cards from it keep them.")
    return redirect(reverse("card-library", args=[catalogue.address], fragment="sharing"))


@require_http_methods(["GET", "HEAD", "POST"])
def library_page(request: HttpRequest, game: str) -> HttpResponse:
    catalogue, owner = game_with_cards(game), owner_of(request)
    if request.method == "POST":
        return press(request, catalogue)
    cards, query, step = card_store.cards_of(owner, catalogue.id), request.GET.get("q", ""), request.GET.get("step", "")
    sets = CardSet.objects.owned_by(owner).filter(game=catalogue.id).order_by("faction")
    context = {
        "catalogue": catalogue,
        "games": [one for one in library().games if one.game.cards],
        "count": len(cards),
        "query": query,
        "cards": [one for one in listed(catalogue, cards) if found_by(query, one.words)],
        "last": owner and step.isalnum() and owner.card_changes.filter(step=step).first(),
        "sets": [(one, catalogue.factions.get(one.faction), absolute(request, one.get_absolute_url())) for one in sets],
    }
    return render(request, "card_library/library.html", context)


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
    form = CardForm(
        card_store.plain_shelf(catalogue, faction), shown, request.POST if request.method == "POST" else None
    )
    if sent["do"] == "remove" and owner and old:
        return to_library(
            catalogue, card_store.write(owner, catalogue.id, [old._replace(card=None)], f"Removed {shown.name}")
        )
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
            if sent["do"] != "next" or has_replaced:
                return to_library(catalogue, step)
            messages.success(request, f"Saved {form.card.name}.")
            return redirect(reverse("library-card", args=[catalogue.address], query={"faction": faction}))
    form.fields["name"].widget.attrs["autofocus"] = not old and not form.errors
    context = {
        "catalogue": catalogue,
        "form": form,
        "old": old,
        "chosen": faction,
        "count": len(cards),
        "is_fixed": False,
    }
    return render(request, "card_library/card.html", context, status=400 if form.errors else 200)


def told(catalogue: Catalogue, change: CardChange) -> dict[str, Any]:
    before, after = (card_in(text) if text else None for text in (change.before, change.after))
    name = next(one.name for one in (after, before) if one)
    what = "removed" if not after else "added" if not before else ""
    return {"name": name, "what": what, "unlike": [] if what else unlike(catalogue.game, before, after)}


@require_safe
def history(request: HttpRequest, game: str) -> HttpResponse:
    catalogue, owner = game_with_cards(game), owner_of(request)
    changes = (owner.card_changes if owner else CardChange.objects.none()).filter(game=catalogue.id).order_by("-pk")
    page = Paginator(changes, CHANGES_PER_PAGE).get_page(request.GET.get("page"))
    steps = [list(same) for _, same in groupby(page, key=lambda change: change.step)]
    context = {
        "catalogue": catalogue,
        "page": page,
        "steps": [(s[0], [told(catalogue, one) for one in s]) for s in steps],
    }
    return render(request, "card_library/history.html", context)


@require_safe
def as_table(request: HttpRequest, game: str, form: str) -> HttpResponse:
    catalogue = game_with_cards(game)
    cards = sorted(card_store.cards_of(owner_of(request), catalogue.id), key=lambda kept: kept[:2])
    return table_response(rows.rows_for(catalogue, cards), catalogue.name, "-cards", form)
