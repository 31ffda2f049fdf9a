"""One warband's page and its ledger, and what is done there."""

import secrets
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.core.paginator import Page as Paged
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from builder.campaigns.access import campaign_or_404, player_action, warband_or_404
from builder.campaigns.forms import WarbandForm
from builder.common import rates
from builder.common.downloads import table_response
from builder.common.pages import show
from builder.events.access import organised
from builder.events.forms import score_in
from builder.events.pages import EventPage
from builder.owners.visitors import ensure_owner, owner_of
from factions.campaign import ADVANCES, INJURIES, LISTS, AdvanceSpec
from factions.catalogue import Entry
from factions.names import in_order
from rosters.campaigns import challenges, corrections, earned, trade, warbands
from rosters.campaigns.accounts import Account, account_of, as_table, warbands_of
from rosters.campaigns.guard import unsettled
from rosters.campaigns.ledger import Line
from rosters.engine.edits import new_roster
from rosters.engine.evaluate import evaluate
from rosters.engine.report import Report, Unit
from rosters.engine.roster import RosterError, Selection
from rosters.events.changes import check_open, tables_with
from rosters.events.lists import rules_of
from rosters.models import Challenge, EventEntry, LedgerLine, Table
from rosters.owners import access

LINES_PER_PAGE = 200


class Member(NamedTuple):
    unit: Unit
    name: str
    xp: int
    earned: list[Entry]
    rests: int
    may_take: dict[str, AdvanceSpec]
    history: list[Line]


@dataclass
class FoundingPage(EventPage):
    TEMPLATE = "campaigns/founding.jinja"
    tab = "campaign"

    entry: EventEntry
    funds: int


@dataclass
class WarbandPage(EventPage):
    TEMPLATE = "campaigns/warband.jinja"
    tab = "campaign"

    entry: EventEntry
    account: Account
    may_run: bool
    members: list[Member]
    fielded: Report
    most: int
    stash: list[tuple[str, int, Line]]  # Each id with its count, and what selling one would be.
    dead: list[tuple[Line, Selection, list[Line]]]
    unsettled: list[Table]
    game: Table | None  # One that has no result yet.
    challenges: list[Challenge]
    rivals: list[EventEntry]
    things: list[Entry]  # That the organiser can give or take.
    once: str


@dataclass
class LedgerPage(EventPage):
    TEMPLATE = "campaigns/ledger.jinja"
    tab = "campaign"

    entry: EventEntry
    account: Account | None
    page: "Paged[tuple[LedgerLine, object]]"  # Each with the treasury after it.
    tables: dict[int, int | None]  # By the id of their aftermath.


def entry_to_see(request: HttpRequest, event_id: str, number: int) -> EventEntry:
    entry, viewer = get_object_or_404(campaign_or_404(event_id).entries, pk=number), owner_of(request)
    if not (access.may_see_lists(viewer, entry.event) or entry.is_held_by(viewer)):
        raise Http404
    return entry


def members_of(account: Account, history: dict[str, list[Line]]) -> list[Member]:
    report, book, found = account.report, account.book, []
    for unit in earned.earners(report):
        marks = [item.entry for item in unit.kit.items if item.entry.list in (ADVANCES, INJURIES)]
        xp, advances = book.xp[unit.id], earned.advances_for(report, book, unit)
        may_take = {mark: one for mark, one in advances.items() if one.xp <= xp}
        found.append(Member(unit, report.called(unit), xp, marks, book.rests[unit.id], may_take, history[unit.id]))
    return found


def things_to_give(report: Report) -> list[Entry]:
    things = (
        one
        for one in report.faction.on_sale
        if one.list in (ADVANCES, INJURIES) or (one.cost and one.list not in LISTS)
    )
    return sorted(things, key=lambda one: (one.list not in LISTS, in_order(one.name)))


@require_safe
def page(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    entry, viewer = entry_to_see(request, event_id, number), owner_of(request)
    event, warband, may_run = entry.event, warbands.warband_of(entry), access.may_run_warband(viewer, entry)
    if warband is None or (account := account_of(warband)) is None:
        if not may_run:
            raise Http404
        return show(request, FoundingPage(event, viewer, entry, warbands.starting_funds(event).money))
    report, book, history = account.report, account.book, defaultdict(list)
    for line in account.lines:
        history[line.unit].append(line)
    spare = trade.stash(book, report).items()
    rivals = warbands_of(event).filter(entry__status=EventEntry.PLAYING).exclude(entry=entry)
    shown = WarbandPage(
        event=event,
        viewer=viewer,
        entry=entry,
        account=account,
        may_run=may_run and not event.is_closed,
        members=members_of(account, history),
        fielded=account.fielded,
        most=earned.most_to_field(report, event.limit),
        stash=[(gear, len(copies), sale) for gear, copies in spare if (sale := trade.sale(book, report, gear))],
        dead=[(death, earned.body_of(death)[1], history[unit]) for unit, death in book.dead.items()],
        unsettled=[table for table in unsettled(warband) if not table.is_open],
        game=tables_with(entry).filter(scores__isnull=True).exclude(second=None).first(),
        challenges=list(challenges.challenges_of(entry)),
        rivals=sorted((one.entry for one in rivals), key=lambda one: in_order(one.player)),
        things=things_to_give(report),
        once=secrets.token_hex(8),
    )
    return show(request, shown)


@require_safe
def ledger(request: HttpRequest, event_id: str, number: int, form: str = "") -> HttpResponse:
    warband = warband_or_404(entry := entry_to_see(request, event_id, number))
    account = account_of(warband)
    rows = account.rows if account else list(warband.lines.order_by("pk"))
    table = as_table(rows)
    if form:
        return table_response(table, entry.caption, "-ledger", form)
    with_treasury = [(row, cells[6]) for row, cells in zip(rows, table[1:], strict=True)][::-1]
    shown = Paginator(with_treasury, LINES_PER_PAGE).get_page(request.GET.get("page"))
    tables = dict(warband.aftermaths.exclude(table=None).values_list("pk", "table"))
    return show(request, LedgerPage(entry.event, owner_of(request), entry, account, shown, tables))


def to_the_editor(request: HttpRequest, entry: EventEntry) -> HttpResponse:
    return redirect(warbands.let_edit(warband_or_404(entry), ensure_owner(request)).members_url())


edit = player_action(to_the_editor)


@player_action
def found(request: HttpRequest, entry: EventEntry) -> HttpResponse:
    """A second tap leads to the first's."""
    check_open(entry.event)
    catalogue, known = rules_of(entry.event), warbands.warband_of(entry)
    faction = catalogue.factions.get(WarbandForm(request.POST).cleaned_data["faction"]) if catalogue else None
    if not (catalogue and faction):
        raise RosterError("Choose a faction.")
    if not (known and known.roster_id and known.faction == faction.name):
        rates.spend(request, "new rosters")
        warbands.found(entry, evaluate(catalogue, new_roster(catalogue, faction, entry.event.limit)))
    return to_the_editor(request, entry)


@player_action
def bench(request: HttpRequest, entry: EventEntry) -> None:
    sent = WarbandForm(request.POST).cleaned_data
    fighters, shown = (
        [unit for unit in sent[name] if unit.isalnum() and len(unit) <= 16] for name in ("fights", "shown")
    )
    warbands.bench(warband_or_404(entry), fighters, shown)


@player_action
def sell(request: HttpRequest, entry: EventEntry) -> None:
    sent = WarbandForm(request.POST).cleaned_data
    warbands.sell(warband_or_404(entry), sent["thing"], token_in(sent["once"]))


def token_in(sent: str) -> str:
    return sent[:32] if sent.isalnum() else ""


@player_action
def advance(request: HttpRequest, entry: EventEntry) -> None:
    unit_id, _, mark = WarbandForm(request.POST).cleaned_data["thing"].partition(" ")
    warbands.advance(warband_or_404(entry), unit_id, mark)


@player_action
def give(request: HttpRequest, entry: EventEntry) -> None:
    organised(request, entry.event_id)
    sent = WarbandForm(request.POST).cleaned_data
    amount = score_in(sent["amount"]) if sent["amount"].strip() else 0
    warbands.give(
        warband_or_404(entry), sent["what"], amount, sent["unit"], sent["thing"], sent["why"], token_in(sent["once"])
    )


@player_action
def unsettle(request: HttpRequest, entry: EventEntry, table_id: int) -> None:
    check_open(organised(request, entry.event_id))
    if aftermath := warband_or_404(entry).aftermaths.filter(table=table_id, is_applied=True).first():
        corrections.take_back(aftermath, "The organiser took it back.")


@player_action
def challenge(request: HttpRequest, entry: EventEntry) -> None:
    sent, event = WarbandForm(request.POST).cleaned_data, entry.event
    target, territory = event.entries.filter(pk=sent["target"]), event.territories.filter(pk=sent["territory"])
    challenges.challenge(entry, target.first(), territory.first())


@player_action
def accept(request: HttpRequest, entry: EventEntry, challenge_id: int) -> None:
    challenges.accept(entry, challenge_id)


@player_action
def decline(request: HttpRequest, entry: EventEntry, challenge_id: int) -> None:
    challenges.challenges_of(entry).filter(pk=challenge_id).delete()


@player_action
def call_off(request: HttpRequest, entry: EventEntry, table_id: int) -> None:
    challenges.call_off(entry, table_id)
