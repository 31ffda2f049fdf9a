"""What a club's organisers set: its facts, its events, and what it offers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from builder.clubs.forms import ChoiceForm, ClubForm
from builder.clubs.pages import ClubPage, club_action, own_place
from builder.common.pages import show
from rosters.clubs import store
from rosters.engine.roster import RosterError
from rosters.models import CardSet, ClubMember, Event, StoredRuleset
from rosters.rulesets import versions

CARD_SET = re.compile(r"/c/([a-z0-9]{16})\b")


@dataclass
class SettingsPage(ClubPage):
    TEMPLATE = "clubs/settings.jinja"
    tab = "settings"

    form: ClubForm
    own_things: list[StoredRuleset | CardSet]
    own_events: Iterable[Event]


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, club_id: str) -> HttpResponse:
    member = own_place(request, club_id, as_organiser=True)
    club, owner = member.club, member.owner
    form = ClubForm(request.POST if request.method == "POST" else None, initial=vars(club))
    if form.is_valid():
        try:
            with store.changing(club):
                store.change(club, form.changes(vars(club)))
            messages.success(request, "Saved.")
            return redirect("club-settings", club.pk)
        except RosterError as error:
            form.refuse(error)
    things: list[StoredRuleset | CardSet] = [*StoredRuleset.objects.held_by(owner), *CardSet.objects.held_by(owner)]
    events = Event.objects.held_by(owner).filter(club=None).order_by("-created")
    return show(request, SettingsPage(club, owner, form, things, events), 400 if form.errors else 200)


@club_action("club-settings", as_organiser=True)
def offer(request: HttpRequest, member: ClubMember) -> None:
    given = ChoiceForm(request.POST).given
    link = CARD_SET.search(given)
    if cards := CardSet.objects.filter(pk=link[1]).first() if link else None:
        store.offer_cards(member.club, cards)
    elif not link and versions.LINK.search(given) and (ruleset := versions.linked(given).ruleset):
        store.offer_ruleset(member.club, ruleset)
    else:
        raise RosterError("Choose your own house rules or cards, or paste a link to house rules or cards on this site.")


@club_action("club-settings", as_organiser=True)
def withdraw_offer(request: HttpRequest, member: ClubMember) -> None:
    store.withdraw_offer(member.club, ChoiceForm(request.POST).given)


@club_action("club-settings", as_organiser=True)
def add_event(request: HttpRequest, member: ClubMember) -> None:
    event = Event.objects.held_by(member.owner).filter(pk=ChoiceForm(request.POST).given).first()
    if event is None or event.club_id not in (None, member.club_id):
        raise RosterError("Choose an event that you organise, and that is in no other club.")
    store.add_event(member.club, event)


@club_action("club-settings", as_organiser=True)
def remove_event(request: HttpRequest, member: ClubMember, event_id: str) -> None:
    if event := member.club.events.filter(pk=event_id).first():
        store.remove_event(event)


@club_action("club-settings", as_organiser=True)
def delete(request: HttpRequest, member: ClubMember) -> HttpResponse:
    store.delete(member.club)
    messages.success(request, f"{member.club} is deleted. Its events stay with their organisers.")
    return redirect("clubs")
