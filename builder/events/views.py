"""Making an event, and its public pages."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_safe

from builder.common import rates
from builder.common.downloads import qr_code
from builder.common.links import absolute
from builder.common.pages import Page, show
from builder.events.forms import EventForm, HandInForm
from builder.events.hand_in import HandIn, hand_in_for
from builder.events.pages import EventPage, organises
from builder.events.rows import Row, rows_of
from builder.events.showing import ShownRound, shown
from builder.owners.visitors import ensure_owner, owner_of
from builder.pasting.review import review
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.events import players, settings
from rosters.events.changes import current_round
from rosters.events.lists import reading_for, rules_of
from rosters.events.ranking import Ranking
from rosters.formats.text_writer import write_text
from rosters.models import Event, EventEntry, OtherList, Round
from rosters.owners import access


@dataclass
class EventsPage(Page):
    TEMPLATE = "events/index.jinja"

    form: EventForm
    events: Iterable[Event]
    entries: Iterable[EventEntry]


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

    own: Iterable[EventEntry]
    waiting: Iterable[OtherList]
    rows: list[Row]
    count: int
    now: Round | None
    schedule: list[ShownRound]
    hand_in: HandIn
    error: str


@dataclass
class StandingsPage(EventPage):
    TEMPLATE = "events/standings.jinja"
    tab = "standings"

    ranking: Ranking
    rounds: list[ShownRound]
    now: ShownRound | None


@dataclass
class ProjectorPage(StandingsPage):
    TEMPLATE = "events/projector.jinja"


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    start, viewer = (
        {"game": request.GET.get("game"), "ruleset_link": request.GET.get("rules")},
        owner_of(request),
    )
    form = EventForm(request.POST if request.method == "POST" else None, viewer, initial=start)
    if form.is_valid():
        rates.spend(request, "new rosters")
        try:
            return redirect("desk", settings.create(ensure_owner(request), form.facts()).pk)
        except RosterError as error:
            form.refuse(error)
    page = EventsPage(
        form=form,
        events=Event.objects.held_by(viewer).order_by("-created"),
        entries=EventEntry.objects.held_by(viewer).select_related("event").order_by("-pk")[:50],
    )
    return show(request, page, 400 if form.errors else 200)


def as_known(request: HttpRequest, entry: EventEntry, report: Report | None) -> HttpResponse:
    """Only a browser that holds the row is led to its private page."""
    sender = ensure_owner(request)
    is_trusted = entry.is_held_by(sender)
    if report:
        players.hand_in_again(entry, report, sender, is_trusted)
    elif not is_trusted:
        messages.info(request, f"{entry.player} is signed up already. The organiser can give you the private link.")
    return redirect(entry if is_trusted else entry.event)


def sign_up(request: HttpRequest, event: Event, form: HandInForm, list_may_follow: bool) -> HttpResponse:
    sent, report, lines = form.cleaned_data, None, ""
    if sent["same"] == "new" and sent["other_name"].strip():
        sent["player"] = sent["other_name"]
    alike = players.namesakes(event, sent["player"].strip()[:200]) if sent["same"] != "new" else []
    known = next((entry for entry in alike if str(entry.pk) == sent["same"]), None)
    if not list_may_follow or form.typed.strip() or sent["roster"] or sent["file"]:
        reading = reading_for(event, form.content(), players.round_for_list(event, known), form.answers)
        if form.needs_review(reading):
            return review(
                request,
                reading,
                form.answers,
                "Hand it in",
                player=sent["player"],
                club=sent["club"],
                same=sent["same"],
            )
        report, lines = reading.report, write_text(reading.report) if reading.rows or sent["file"] else form.typed
    name = players.clean_name(sent["player"] or (report.roster.player if report else ""))
    alike = alike or (players.namesakes(event, name) if sent["same"] != "new" else [])
    if alike and not known:
        carried = {word: sent[word] for word in ("club", "roster", "reviewed")} | {"list": lines, "player": name}
        return show(request, IsThisYouPage(event, organises(request, event), alike[:5], name, list(carried.items())))
    rates.spend(request, "new rosters")
    if known:
        return as_known(request, known, report)
    return redirect(players.sign_up(event, name, report, ensure_owner(request), sent["club"]))


@require_http_methods(["GET", "HEAD", "POST"])
def public(request: HttpRequest, event_id: str, list_may_follow: bool = False) -> HttpResponse:
    event, form, error = get_object_or_404(Event, pk=event_id), HandInForm(request.POST, request.FILES), ""
    if request.method == "POST":
        try:
            return sign_up(request, event, form, list_may_follow)
        except RosterError as refusal:
            error = str(refusal)
    owner, catalogue = owner_of(request), rules_of(event)
    page = PublicPage(
        event=event,
        is_organiser=organises(request, event),
        hand_in=hand_in_for(request, event, None),
        own=EventEntry.objects.held_by(owner).filter(event=event),
        waiting=owner.other_lists.filter(entry__event=event).exclude(waits_because="") if owner else [],
        rows=[row for row in rows_of(event) if row.sheet and row.entry.status != "late"]
        if access.may_see_lists(None, event)
        else [],
        count=event.entries.filter(status=EventEntry.PLAYING).count(),
        now=current_round(event),
        schedule=[shown(event, catalogue, one, []) for one in event.rounds.order_by("number")],
        error=error,
    )
    return show(request, page, 400 if error else 200)


@require_safe
def standings(request: HttpRequest, event_id: str, page: type[StandingsPage] = StandingsPage) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    ranking = Ranking(event)
    rounds = [shown(event, rules_of(event), *one) for one in ranking.rounds]
    return show(request, page(event, organises(request, event), ranking, rounds, next(iter(rounds), None)))


@require_safe
def qr(request: HttpRequest, event_id: str) -> HttpResponse:
    return qr_code(absolute(request, get_object_or_404(Event, pk=event_id).get_absolute_url()))
