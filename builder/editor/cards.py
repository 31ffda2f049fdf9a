"""Entering a stat card."""

from dataclasses import fields, replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.common.roster_urls import RosterUrls
from builder.editor.answers import answer, edited_page
from builder.editor.card_form import CardForm
from builder.editor.forms import EditForm
from factions.catalogue import ROSTER
from rosters import access, saved_cards, store
from rosters.engine.actions import Edit, apply
from rosters.engine.evaluate import reevaluate
from rosters.engine.intents import Add
from rosters.engine.report import Report
from rosters.engine.roster import TYPED, Card, Roster, RosterError
from rosters.formats.card_lines import read_card, write_card
from rosters.models import Owner


def without(report: Report, name: str) -> Roster:
    shelf = report.shelf
    cards = tuple(card for card in report.roster.cards if shelf.model_key(card.name) != shelf.model_key(name))
    return replace(report.roster, cards=cards)


def merged(now: Card, was: Card, sent: Card) -> Card:
    """What the player changed in the form, on top of what another tab may have saved meanwhile."""
    changed = {f.name: getattr(sent, f.name) for f in fields(sent) if getattr(sent, f.name) != getattr(was, f.name)}
    kept = {name: value for name, value in now.stats if dict(was.stats).get(name) == dict(sent.stats).get(name)}
    changed["stats"] = tuple((dict(sent.stats) | kept).items())
    changed.pop("more_details", None)
    retyped = (name for name in was.details | sent.details if was.details.get(name) != sent.details.get(name))
    return replace(now, **changed).with_details({name: sent.details.get(name, "") for name in retyped})


def enter(report: Report, card: Card, was: Card | None, is_new_model: bool) -> Edit:
    if was and (now := report.shelf.cards.get(report.shelf.model_key(card.name))):
        card = merged(now, was, card)
    roster = without(report, card.name)
    roster = replace(roster, cards=(*roster.cards, card))
    is_fielded = any(unit.entry.key == report.shelf.model_key(card.name) for unit in report.root.walk())
    if is_new_model and not is_fielded:
        listed = report.shelf.listed(card.name)
        roster = apply(reevaluate(report, roster), Add(ROSTER, listed.id if listed else TYPED + card.name)).roster
    return Edit(roster, f"Entered the card of {card.name}")


def save(request: HttpRequest, roster_id: str, owner: Owner, form: CardForm, name: str) -> store.Saved:
    line = request.POST.get("was")
    was = read_card(form.game, line) if line else None
    step = store.editing(lambda now: enter(now, form.card, was, not name))
    saved = store.save_for(owner, roster_id, step, EditForm(request.POST).sender.token)
    shelf = saved.report.shelf
    saved_cards.remember(owner, saved.report, shelf.cards.get(shelf.model_key(form.card.name), form.card))
    return saved


def forget(request: HttpRequest, roster_id: str, owner: Owner, name: str) -> store.Saved:
    step = store.editing(lambda now: Edit(without(now, name), f"Removed the card of {name}"))
    saved = store.save_for(owner, roster_id, step, EditForm(request.POST).sender.token)
    saved_cards.forget(owner, saved.report, name)
    return saved


def done(request: HttpRequest, saved: store.Saved, owner: Owner) -> HttpResponse:
    if EditForm(request.POST).sender.tab:
        return answer(request, saved.revision, edited_page(EditForm(request.POST), saved, owner, ROSTER))
    return redirect("edit", saved.revision.roster_id)


@require_http_methods(["GET", "HEAD", "POST"])
def card(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = access.owner_of(request)
    revision = access.editable(owner, roster_id)
    report = store.report_of(revision)
    if owner is None or not report.catalogue.game.cards:
        raise Http404
    shelf, name = report.shelf, request.GET.get("model", "")
    saved = {shelf.model_key(card.name): card for card in saved_cards.saved_cards(owner, report)}
    known = (saved | shelf.cards).get(shelf.model_key(name)) if name else None
    form = CardForm(shelf, known or Card(name), request.POST if request.method == "POST" else None)
    form.fields["name"].disabled = bool(name)
    if request.POST.get("do") == "forget":
        return done(request, forget(request, roster_id, owner, name), owner)
    if form.is_valid():
        return done(request, save(request, roster_id, owner, form, name), owner)
    if EditForm(request.POST).sender.tab:
        raise RosterError(form.mistakes())
    context = {
        "report": report,
        "form": form,
        "name": name,
        "known": known,
        "was": request.POST.get("was") or write_card(report.catalogue.game, known or Card(name)),
        "listed": shelf.listed(name) if name else None,
        "missing": [gap.value for gap in report.gaps if gap.model == name],
        "faction": report.faction,
        "urls": RosterUrls(revision.roster_id),
    }
    return render(request, "editor/card.html", context, status=400 if form.errors else 200)
