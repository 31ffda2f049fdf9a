"""Making a club, joining one, and its home page."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_http_methods, require_safe

from builder.clubs.forms import ConfirmForm, NameForm, NewClubForm
from builder.clubs.offers import Offers, offers_of
from builder.clubs.pages import ClubPage, club_action
from builder.common import rates
from builder.common.downloads import download
from builder.common.links import absolute
from builder.common.pages import Page, show
from builder.owners.visitors import ensure_owner, owner_of
from rosters.clubs import calendar, games, store
from rosters.clubs.records import Played, Records
from rosters.engine.roster import RosterError
from rosters.models import Battle, Club, ClubGame, ClubMember, EventEntry
from rosters.owners import access

RECENT_GAMES = 10


@dataclass
class ClubsPage(Page):
    TEMPLATE = "clubs/index.jinja"

    form: NewClubForm
    own: Iterable[Club]


@dataclass
class JoinPage(Page):
    TEMPLATE = "clubs/join.jinja"

    club: Club
    name: str
    error: str


@dataclass
class HomePage(ClubPage):
    TEMPLATE = "clubs/home.jinja"
    tab = "home"

    programme: calendar.Programme
    entered: dict[str, EventEntry]  # By the event's id.
    to_confirm: list[games.Candidate]
    battles: Iterable[ClubGame]
    recent: list[Played]
    offers: Offers
    feed: str


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    form = NewClubForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        rates.spend(request, "new rosters")
        try:
            club = store.create(
                ensure_owner(request), form.cleaned_data["own_name"], {"name": form.cleaned_data["name"]}
            )
            return redirect(club)
        except RosterError as error:
            form.refuse(error)
    page = ClubsPage(form, Club.objects.held_by(owner_of(request)).order_by("created"))
    return show(request, page, 400 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, club_id: str) -> HttpResponse:
    club, name, error = get_object_or_404(Club, pk=club_id), NameForm(request.POST).cleaned_data["name"], ""
    if not club.key_fits(request.GET.get("key", "")):
        raise Http404
    if club.member(owner_of(request)):
        return redirect(club)
    if request.method == "POST":
        rates.spend(request, "changes to clubs")
        try:
            store.join(club, ensure_owner(request), name)
            return redirect(club)
        except RosterError as refusal:
            error = str(refusal)
    return show(request, JoinPage(club, name, error), 400 if error else 200)


@require_safe
def home(request: HttpRequest, club_id: str) -> HttpResponse:
    club = access.club_to_see(viewer := owner_of(request), club_id)
    member = club.member(viewer)
    own = EventEntry.objects.held_by(viewer).filter(event__club=club).defer("source").order_by("-pk")
    feed = reverse("club-calendar", args=[club.pk], query={"key": club.feed_key} if member else None)
    page = HomePage(
        club=club,
        viewer=viewer,
        programme=calendar.programme(club.events.all()),
        entered={entry.event_id: entry for entry in own},
        to_confirm=list(games.to_confirm(member)) if member else [],
        battles=games.under_way(club) if member else [],
        recent=Records(club).games[::-1][:RECENT_GAMES],
        offers=offers_of([club] if member else []),
        feed=absolute(request, feed),
    )
    return show(request, page)


@require_safe
def feed(request: HttpRequest, club_id: str) -> HttpResponse:
    """A calendar program has no cookie, so a private club's feed has a key of its own."""
    club, key = get_object_or_404(Club, pk=club_id), request.GET.get("key", "")
    if not constant_time_compare(club.feed_key, key.encode(errors="replace")):
        access.club_to_see(owner_of(request), club_id)
    site = absolute(request, "/").removesuffix("/")
    return download(calendar.feed(club, site), "text/calendar; charset=utf-8", club.name, ".ics")


@club_action("club")
def enter_event(request: HttpRequest, member: ClubMember, event_id: str) -> HttpResponse:
    entry = store.enter_event(member, get_object_or_404(member.club.events, pk=event_id))
    return redirect(entry if entry.is_held_by(member.owner) else entry.event)


@club_action("club")
def confirm_battle(request: HttpRequest, member: ClubMember, battle_id: str) -> None:
    battle = access.held(Battle.objects.all(), member.owner, battle_id)
    games.confirm(member, battle, ConfirmForm(request.POST).cleaned_data["score"])
