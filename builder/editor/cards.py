"""Entering a stat card."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from builder.card_library.card_form import CardForm
from builder.card_library.photos import sent_with_photos
from builder.common.pages import RosterPage, show
from builder.common.roster_urls import RosterUrls
from builder.editor.answers import answer, edited_page
from builder.editor.forms import EditForm
from builder.owners.visitors import owner_of
from factions.catalogue import ROSTER, Entry
from rosters.card_library import saved_cards
from rosters.card_library import store as card_store
from rosters.card_library.comparing import Unlike, unlike
from rosters.engine import edits
from rosters.engine.actions import Edit, apply
from rosters.engine.cards import overlaid
from rosters.engine.evaluate import reevaluate
from rosters.engine.intents import Add
from rosters.engine.report import Report
from rosters.engine.roster import TYPED, Card, Roster, RosterError
from rosters.lists import store
from rosters.models import Owner
from rosters.owners import access
from rosters.owners.saves import Clash


@dataclass
class CardPage(RosterPage):
    TEMPLATE = "editor/card.jinja"

    form: CardForm
    name: str
    is_fixed: bool
    own: Card | None
    unlike: list[Unlike]
    listed: Entry | None
    missing: list[str]


def without(report: Report, name: str) -> Roster:
    shelf = report.shelf
    cards = tuple(card for card in report.roster.cards if shelf.model_key(card.name) != shelf.model_key(name))
    return replace(report.roster, cards=cards)


def renamed(report: Report, roster: Roster, old: str, new: str) -> Roster:
    """The models that went by a card's old name take its new one."""
    listed, key = report.shelf.listed(new), report.shelf.model_key(old)
    for unit in report.root.models():
        if unit.entry.key == key:
            roster = edits.amend(roster, unit.id, entry=listed.id if listed else TYPED + new)
    return roster


def enter(report: Report, form: CardForm, name: str, saved: dict[str, Card]) -> Edit:
    """`name` is the model that the form was opened for. With none, a known name adds to its card."""
    shelf, typed = report.shelf, form.card.name
    key, is_renamed = shelf.model_key(typed), bool(name) and typed != name
    there = shelf.cards.get(key)
    if is_renamed and there and key != shelf.model_key(name):
        raise RosterError(f"This force has a card for {there.name} already. Remove one of the two first.")
    if name:
        card = form.over_force(shelf.cards.get(shelf.model_key(name)))
    else:
        known = there or saved.get(key)
        card = (overlaid(known, form.card) if known else form.card).without_photos()
    roster = without(report, name or typed)
    roster = replace(roster, cards=(*roster.cards, card))
    if is_renamed:
        return Edit(renamed(report, roster, name, typed), f"Corrected {name} to {typed}")
    if not name and not any(unit.entry.key == key for unit in report.root.walk()):
        listed = shelf.listed(typed)
        roster = apply(reevaluate(report, roster), Add(ROSTER, listed.id if listed else TYPED + card.name)).roster
    return Edit(roster, f"Entered the card of {card.name}")


def keep_in_library(owner: Owner, report: Report, form: CardForm, name: str) -> None:
    """Only what the player changed replaces a value there, as the library may be newer than this force."""
    card = report.shelf.cards.get(report.shelf.model_key(form.card.name), form.card)
    filer = card_store.Filer(owner, report.catalogue)
    old, new = (filer.place(report.roster.faction, one) for one in (name or card.name, card.name))
    there = new.card or old.card
    if there:
        card = replace(form.over_library(overlaid(card, there)) if name else overlaid(there, form.card), name=card.name)
    else:
        card = replace(card, photos=form.card.photos)
    changes = [old._replace(card=None)] if old[:2] != new[:2] else []
    card_store.write(
        owner, report.roster.game, [*changes, new._replace(card=card)], f"Saved {card.name} from {report.title}"
    )


def keep_photos(owner: Owner, report: Report, form: CardForm) -> None:
    """Only a library holds photos, so a new one goes there even if the values are for this force alone."""
    if " ".join(form.card.photos) != form.data.get("was_photos", ""):
        place = card_store.Filer(owner, report.catalogue).place(report.roster.faction, form.card.name)
        card = replace(place.card or Card(form.card.name), photos=form.card.photos)
        card_store.write(owner, report.roster.game, [place._replace(card=card)], f"Changed the photos of {card.name}")


def edit(request: HttpRequest, roster_id: str, owner: Owner, change: Callable[[Report], Edit]) -> store.Saved:
    return store.save_for(owner, roster_id, store.editing(change), EditForm(request.POST).sender.token)


def done(request: HttpRequest, saved: store.Saved, owner: Owner) -> HttpResponse:
    if EditForm(request.POST).sender.tab:
        return answer(request, saved.revision, edited_page(EditForm(request.POST), saved, owner, ROSTER))
    return redirect("edit", saved.revision.roster_id)


@require_http_methods(["GET", "HEAD", "POST"])
def card(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = owner_of(request)
    revision = access.editable(owner, roster_id)
    report = store.report_of(revision)
    if owner is None or not report.catalogue.game.cards:
        raise Http404
    shelf, name = report.shelf, request.GET.get("model", "")
    saved = {shelf.model_key(card.name): card for card in saved_cards.saved_cards(owner, report)}
    known = (saved | shelf.cards).get(shelf.model_key(name)) if name else None
    name = known.name if known else name
    photos = saved_cards.photos_by_model(owner, report.roster.game).get(shelf.model_key(name), ())
    form = CardForm(shelf, replace(known or Card(name), photos=photos), sent_with_photos(request))
    is_fixed = bool(name and shelf.listed(name))
    form.fields["name"].disabled = is_fixed or bool(name and form.is_bound and "name" not in request.POST)
    if request.POST.get("do") == "forget":
        removed = edit(request, roster_id, owner, lambda now: Edit(without(now, name), f"Removed the card of {name}"))
        return done(request, removed, owner)
    if form.is_valid():
        try:
            entered = edit(request, roster_id, owner, lambda now: enter(now, form, name, saved))
            with card_store.changing(owner):
                if request.POST.get("do") == "keep":
                    keep_in_library(owner, entered.report, form, name)
                else:
                    keep_photos(owner, entered.report, form)
            return done(request, entered, owner)
        except RosterError as error:
            if isinstance(error, Clash) and EditForm(request.POST).sender.tab:
                raise
            form.refuse(error)
    if EditForm(request.POST).sender.tab:
        raise RosterError(form.mistakes())
    own, in_library = (cards.get(shelf.model_key(name)) for cards in (shelf.cards, saved))
    page = CardPage(
        report=report,
        form=form,
        name=name,
        is_fixed=is_fixed,
        own=own,
        unlike=unlike(form.game, own, in_library) if own and in_library else [],
        listed=shelf.listed(name) if name else None,
        missing=[gap.value for gap in report.gaps if gap.model == name],
        urls=RosterUrls(revision.roster_id),
    )
    return show(request, page, 400 if form.errors else 200)
