"""One warband's page."""

import secrets
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from builder.campaigns.access import entry_to_see
from builder.common.pages import show
from builder.events.pages import EventPage
from builder.owners.visitors import owner_of
from factions.campaign import ADVANCES, INJURIES, LISTS, AdvanceSpec
from factions.catalogue import Entry
from factions.names import in_order
from rosters.campaigns import challenges, earned, trade, warbands
from rosters.campaigns.accounts import Account, account_of, warbands_of
from rosters.campaigns.guard import unsettled
from rosters.campaigns.ledger import Line
from rosters.engine.report import Report, Unit
from rosters.engine.roster import Selection
from rosters.events.changes import tables_with
from rosters.models import Challenge, EventEntry, Table
from rosters.owners import access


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
