"""The organiser's rounds: their page with its results, what to print, and the log."""

from dataclasses import dataclass

from django.contrib import messages
from django.core.paginator import Page as Paged
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from builder.common.pages import show
from builder.events.access import organised
from builder.events.forms import WAYS_OF_A_CAMPAIGN, RoundForm, score_in
from builder.events.needs import Need, needs_of
from builder.events.pages import EventPage, answers_refreshes
from builder.events.showing import ShownRound, shown
from builder.owners.visitors import owner_of
from factions.names import in_order
from rosters.engine.intents import whole_number
from rosters.engine.roster import RosterError
from rosters.events import results, rounds
from rosters.events.changes import changing
from rosters.events.lists import rules_of
from rosters.events.ranking import Ranking
from rosters.events.rounds import Advice
from rosters.models import Event, EventChange, EventEntry, Table
from rosters.owners.saves import changed_fields

CHANGES_PER_PAGE = 200
ERRORS_SHOWN = 10


@dataclass
class RoundsPage(EventPage):
    TEMPLATE = "events/rounds.jinja"
    tab = "rounds"

    rounds: list[ShownRound]
    now: ShownRound | None
    opened: ShownRound | None
    address: str  # Of this page, with the round that is open.
    results: list[tuple[Table, str, list[str] | list[int] | None]]  # Each with its state, and the scores to show.
    bye: int
    needs: list[Need]
    cuts: list[int]  # The sizes that a knockout can have.
    ranking: Ranking
    now_form: RoundForm | None
    to_come: list[RoundForm]
    advice: Advice
    way: str
    playing: list[EventEntry]
    absent: list[str]
    seated: list[EventEntry]
    unseated: list[EventEntry]


@dataclass
class PrintedPage(EventPage):
    TEMPLATE = "events/printed.jinja"
    tab = "rounds"

    one: ShownRound
    is_slips: bool


@dataclass
class LogPage(EventPage):
    TEMPLATE = "events/log.jinja"
    tab = "rounds"

    page: "Paged[EventChange]"


def save_result(event: Event, table_id: int, seen: str, typed: list[str]) -> None:
    scores = list(map(score_in, typed)) if any(typed) else None
    with changing(event):
        table = results.fresh(event, table_id)
        now, sent = ({"The result": " to ".join(map(str, one or ()))} for one in (table.scores, scores))
        # The page that shows a clash carries the stored result, so it needs no token.
        if changed_fields({"The result": " to ".join(seen.split())}, now, sent):
            results.correct(event, table_id, scores)


def save_results(request: HttpRequest, event: Event, sent: QueryDict) -> dict[int, list[str]]:
    """Only what the organiser changed in the form. Gives what was typed and not saved, by the table's id."""
    unsaved = {}
    for table_id in (whole_number(name[4:]) for name in sent if name.startswith("was-")):
        seen, typed = sent.get(f"was-{table_id}", ""), [text.strip() for text in sent.getlist(f"scores-{table_id}")]
        try:
            if len(typed) == 2 and " ".join(typed).strip() != seen:
                save_result(event, table_id, seen, typed)
        except RosterError as error:
            unsaved[table_id] = typed
            if len(unsaved) <= ERRORS_SHOWN:
                why = str(error).replace("Nothing was changed", "This table was not changed")
                messages.error(request, f"{sent.get(f'table-{table_id}', '')[:30]} {why}")
    return unsaved


def to_come(event: Event, after: int) -> list[RoundForm]:
    """Those that are planned, and one more."""
    if event.has_challenges:
        return []
    last = max([after, *event.rounds.values_list("number", flat=True)])
    numbers = range(after + 1, min(last + 1, rounds.MOST_ROUNDS) + 1)
    return [RoundForm(None, rounds.planned(event, number)) for number in numbers]


def rounds_address(request: HttpRequest, event: Event) -> str:
    opened = whole_number(request.GET.get("round", ""))
    return reverse("rounds", args=[event.pk], query={"round": opened} if opened else None)


def rounds_page(
    request: HttpRequest, event: Event, unsaved: dict[int, list[str]], refused: dict[int, RoundForm]
) -> HttpResponse:
    """`refused` has the form of a round that was not saved, by the round's number."""
    ranking = Ranking(event)
    paired = [shown(event, rules_of(event), *one) for one in ranking.rounds]
    now = next(iter(paired), None)
    entries = sorted(event.entries.defer("source"), key=lambda entry: in_order(entry.player))
    seated = {entry.pk for table, _ in (now.tables if now else ()) for entry in table.players}
    playing = [entry for entry in entries if entry.status == EventEntry.PLAYING]
    opened = next((one for one in paired if str(one.round.number) == request.GET.get("round")), now)
    page = RoundsPage(
        event=event,
        viewer=owner_of(request),
        address=rounds_address(request, event),
        rounds=paired,
        now=now,
        opened=opened,
        results=[(table, state, unsaved.get(table.pk, table.scores)) for table, state in opened.tables]
        if opened
        else [],
        bye=ranking.scheme.bye,
        needs=needs_of(event, ranking),
        cuts=list(range(2, min(len(playing), rounds.MOST_IN_A_KNOCKOUT) + 1)),
        ranking=ranking,
        now_form=refused.get(now.round.number, RoundForm(None, now.round)) if now else None,
        to_come=[refused.get(one.round.number, one) for one in to_come(event, now.round.number if now else 0)],
        advice=rounds.advice_for(event, ranking),
        way=WAYS_OF_A_CAMPAIGN[event.pairing],
        playing=playing,
        absent=[entry.player for entry in playing if not entry.is_checked_in],
        seated=[entry for entry in entries if entry.pk in seated],
        unseated=[entry for entry in entries if now and entry.pk not in seated],
    )
    return show(request, page)


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refreshes
def page(request: HttpRequest, event_id: str) -> HttpResponse:
    event = organised(request, event_id)
    unsaved = save_results(request, event, request.POST)
    if request.method == "POST" and not unsaved:
        return redirect(rounds_address(request, event))
    return rounds_page(request, event, unsaved, {})


@require_safe
def printed(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    event = organised(request, event_id)
    found = [one for one in Ranking(event).rounds if one[0].number == number]
    if not found:
        raise Http404
    one = shown(event, rules_of(event), *found[0])
    return show(request, PrintedPage(event, owner_of(request), one=one, is_slips="slips" in request.GET))


@require_safe
def changes(request: HttpRequest, event_id: str) -> HttpResponse:
    event = organised(request, event_id)
    changes = Paginator(event.changes.order_by("-pk"), CHANGES_PER_PAGE).get_page(request.GET.get("page"))
    return show(request, LogPage(event, owner_of(request), page=changes))
