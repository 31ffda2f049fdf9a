"""Making an event, and its public pages."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_safe

from builder.common import rates
from builder.common.downloads import qr_code
from builder.common.links import absolute
from builder.common.pages import Page, show
from builder.events.forms import EventForm, HandInForm
from builder.events.hand_in import HandIn, hand_in_for
from builder.events.pages import EventPage
from builder.events.rows import Row, by_name, rows_of
from builder.events.showing import ShownRound, shown
from builder.owners.visitors import ensure_owner, owner_of
from builder.pasting.review import review
from rosters.clubs import store as club_store
from rosters.clubs.calendar import programme
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.events import hand_ins, players, settings
from rosters.events.changes import current_round
from rosters.events.lists import reading_for, rules_of
from rosters.formats.text_writer import write_text
from rosters.models import Club, ClubMember, EntryClaim, Event, EventEntry, EventList, Round
from rosters.owners import access


@dataclass
class EventsPage(Page):
    TEMPLATE = "events/index.jinja"

    form: EventForm
    events: Iterable[Event]
    entries: Iterable[EventEntry]
    of_clubs: list[Event]  # Those that the viewer has no part in yet.
    for_club: Club | None


@dataclass
class IsThisYouPage(EventPage):
    TEMPLATE = "events/is_this_you.jinja"
    tab = "event"

    alike: list[EventEntry]
    name: str
    carried: list[tuple[str, str]]


@dataclass
class PublicPage(EventPage):
    TEMPLATE = "events/public.jinja"
    tab = "event"

    member: ClubMember | None
    waiting: Iterable[EventList]
    claims: Iterable[EntryClaim]
    list_round: int
    rows: list[Row]
    count: int
    now: Round | None
    schedule: list[ShownRound]
    hand_in: HandIn
    error: str


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    start, viewer = {"game": request.GET.get("game"), "ruleset_link": request.GET.get("rules")}, owner_of(request)
    clubs = Club.objects.held_by(viewer)
    club = next((one for one in clubs if one.pk == request.GET.get("club") and one.is_organised_by(viewer)), None)
    form = EventForm(request.POST if request.method == "POST" else None, viewer, initial=start, club=club)
    if form.is_valid():
        rates.spend(request, "new rosters")
        owner = ensure_owner(request)
        try:
            event = club_store.create_event(club, owner, form.facts()) if club else settings.create(owner, form.facts())
            return redirect("desk", event.pk)
        except RosterError as error:
            form.refuse(error)
    events = Event.objects.held_by(viewer).order_by("-created")
    entries = EventEntry.objects.held_by(viewer).select_related("event").order_by("-pk")[:50]
    known = {*(event.pk for event in events), *(entry.event_id for entry in entries)}
    others = programme(Event.objects.filter(club__in=clubs, is_closed=False).select_related("club"))
    of_clubs = [event for event in (*others.under_way, *others.coming) if event.pk not in known]
    return show(request, EventsPage(form, events, entries, of_clubs, club), 400 if form.errors else 200)


def as_known(request: HttpRequest, entry: EventEntry, report: Report | None, list_round: int) -> HttpResponse:
    """Only a browser that holds the row is led to its private page."""
    sender = ensure_owner(request)
    is_trusted = entry.is_held_by(sender)
    if report:
        hand_ins.hand_in(entry, report, list_round, sender, is_trusted=is_trusted)
    elif not is_trusted:
        players.claim(entry, sender)
    return redirect(entry if is_trusted else entry.event)


def sign_up(request: HttpRequest, event: Event, form: HandInForm, list_may_follow: bool) -> HttpResponse:
    sent, report, lines = form.cleaned_data, None, ""
    if sent["same"] == "new" and sent["other_name"].strip():
        sent["player"] = sent["other_name"]
    alike = players.namesakes(event, sent["player"].strip()[:200]) if sent["same"] != "new" else []
    known = next((entry for entry in alike if str(entry.pk) == sent["same"]), None)
    list_round = hand_ins.chosen_round(event, known, sent["round"])
    if not list_may_follow or form.typed.strip() or sent["roster"] or sent["file"]:
        reading = reading_for(event, form.content(), list_round, form.answers)
        if form.needs_review(reading):
            return review(
                request,
                reading,
                form.answers,
                "Hand in the list",
                player=sent["player"],
                club=sent["club"],
                same=sent["same"],
                round=str(list_round),
            )
        report, lines = reading.report, write_text(reading.report) if reading.rows or sent["file"] else form.typed
    name = players.clean_name(sent["player"] or (report.roster.player if report else ""))
    alike = alike or (players.namesakes(event, name) if sent["same"] != "new" else [])
    if sent["same"] == "find" and not alike:
        raise RosterError(f"Nobody with a name like “{name}” is entered. Try another spelling, or sign up.")
    if alike and not known:
        carried = {word: sent[word] for word in ("club", "roster", "reviewed", "round")} | {
            "list": lines,
            "player": name,
        }
        return show(request, IsThisYouPage(event, owner_of(request), alike[:5], name, list(carried.items())))
    rates.spend(request, "new rosters")
    if known:
        return as_known(request, known, report, list_round)
    return redirect(players.sign_up(event, name, ensure_owner(request), sent["club"], report, list_round))


@require_http_methods(["GET", "HEAD", "POST"])
def public(request: HttpRequest, event_id: str, list_may_follow: bool = False) -> HttpResponse:
    event, form, error = get_object_or_404(Event, pk=event_id), HandInForm(request.POST, request.FILES), ""
    if request.method == "POST":
        try:
            return sign_up(request, event, form, list_may_follow)
        except RosterError as refusal:
            error = str(refusal)
    owner, catalogue, now = owner_of(request), rules_of(event), current_round(event)
    list_round = hand_ins.round_of_list(event, now.number if now else 1)
    rows = by_name(rows_of(event, list_round)) if access.may_see_lists(None, event) else []
    page = PublicPage(
        event=event,
        viewer=owner,
        hand_in=hand_in_for(request, event, None),
        member=event.club.member(owner) if event.club else None,
        waiting=hand_ins.lists_of(event).waiting().filter(sender=owner) if owner else [],
        claims=EntryClaim.objects.filter(entry__event=event, claimant=owner) if owner else [],
        list_round=list_round,
        rows=[row for row in rows if row.sheet and row.entry.status != EventEntry.LATE],
        count=event.entries.filter(status=EventEntry.PLAYING).count(),
        now=now,
        schedule=[shown(event, catalogue, one, []) for one in event.rounds.order_by("number")],
        error=error,
    )
    return show(request, page, 400 if error else 200)


@require_safe
def qr(request: HttpRequest, event_id: str) -> HttpResponse:
    return qr_code(absolute(request, get_object_or_404(Event, pk=event_id).get_absolute_url()))
