"""The one screen after a battle."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from builder.campaigns.access import entry_to_run, warband_or_404
from builder.common import rates
from builder.common.pages import show
from builder.events.pages import EventPage
from builder.owners.visitors import owner_of
from factions.campaign import AdvanceSpec, CampaignSpec, FateSpec, FateTableSpec
from rosters.campaigns import aftermath, earned, rewards, trade
from rosters.campaigns.accounts import Account, account_of
from rosters.campaigns.guard import unsettled
from rosters.campaigns.ledger import Book, Line
from rosters.campaigns.rewards import Showing
from rosters.engine.intents import whole_number
from rosters.engine.roster import RosterError
from rosters.events.changes import changing, tables_with
from rosters.models import EventEntry, Table, Warband


class Row(NamedTuple):
    showing: Showing
    fates: list[FateSpec]
    to_roll: FateTableSpec | None
    xp: int  # That it will have.
    advances: dict[str, AdvanceSpec]


@dataclass
class AfterPage(EventPage):
    TEMPLATE = "campaigns/after.jinja"
    tab = "campaign"

    entry: EventEntry
    table: Table
    rules: CampaignSpec
    rows: list[Row]
    lines: list[Line]
    is_settled: bool
    error: str
    most_kills: int = aftermath.MOST_KILLS

    @property
    def has_squads(self) -> bool:
        return self.catalogue is not None and any(entry.kind == "squad" for entry in self.catalogue.entries.values())


def as_sent(account: Account, table: Table, sent: QueryDict) -> list[Showing]:
    """One that has rolled has fallen, whatever the form says."""
    showings = aftermath.showings_at(account, table)
    for one in (one for one in showings if f"kills-{one.unit}" in sent):
        one.fell = bool(one.rolls or sent.get(f"fell-{one.unit}"))
        one.kills = min(whole_number(sent.get(f"kills-{one.unit}", "")), aftermath.MOST_KILLS)
        one.advance = sent.get(f"advance-{one.unit}", "")
    return showings


def account_or_404(warband: Warband) -> Account:
    if (account := account_of(warband)) is None:
        raise Http404
    return account


def after_page(request: HttpRequest, warband: Warband, table: Table, error: str = "") -> HttpResponse:
    account, entry = account_or_404(warband), warband.entry
    rules, settled = trade.rules_in(account.report), warband.aftermaths.filter(table=table, is_applied=True).first()
    if settled:
        lines = [row.line for row in account.rows if row.aftermath_id == settled.pk and not row.void_because]
        return show(request, AfterPage(entry.event, owner_of(request), entry, table, rules, [], lines, True, ""))
    showings = as_sent(account, table, request.POST)
    lines = aftermath.lines_for(account, table, [replace(one, advance="") for one in showings])
    book, rows = Book([*account.lines, *lines]), []
    for one in showings:
        fates, to_roll = rewards.fates(rules, one.rolls)
        may_take = earned.advances_for(account.report, book, account.report.unit(one.unit))
        advances = {mark: spec for mark, spec in may_take.items() if spec.xp <= book.xp[one.unit]}
        rows.append(Row(one, fates, to_roll, book.xp[one.unit], {} if one.unit in book.dead else advances))
    page = AfterPage(entry.event, owner_of(request), entry, table, rules, rows, lines, False, error)
    return show(request, page, 400 if error else 200)


def own_table(entry: EventEntry, table_id: int) -> Table:
    return get_object_or_404(tables_with(entry), pk=table_id)


def make_rolls(warband: Warband, table_id: int, sent: QueryDict) -> None:
    """A typed die, and one that Muster is asked for, are kept at once. Each names its place, so a repeat is known."""
    with changing(warband.entry.event):
        table, account = own_table(warband.entry, table_id), account_or_404(warband)
        row, rules = aftermath.opened(warband, table), trade.rules_in(account.report)
        for one in (one for one in as_sent(account, table, sent) if one.fell):
            place = f"{one.unit}-{len(one.rolls)}"
            own_die = whole_number(sent.get(f"die-{place}", ""))
            if own_die or sent.get("roll") == place:
                aftermath.roll(rules, row, one, own_die)


def confirm(warband: Warband, table_id: int, sent: QueryDict) -> None:
    with changing(warband.entry.event):
        table = own_table(warband.entry, table_id)
        row = aftermath.opened(warband, table)
        if earlier := unsettled(warband).filter(round__number__lt=table.round.number).first():
            raise RosterError(f"Record the battle of round {earlier.round.number} first.")
        aftermath.apply(row, table, as_sent(account_or_404(warband), table, sent))


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, event_id: str, number: int, table_id: int) -> HttpResponse:
    entry = entry_to_run(request, event_id, number)
    warband, table, error = warband_or_404(entry), own_table(entry, table_id), ""
    if table.is_open:
        return redirect(warband)
    if request.method == "POST" and "preview" not in request.GET:
        rates.spend(request, "changes to events")
        try:
            make_rolls(warband, table_id, request.POST)
            if "confirm" in request.POST:
                confirm(warband, table_id, request.POST)
                return redirect(reverse("after-battle", args=[event_id, number, table_id]))
        except RosterError as refusal:
            error = str(refusal)
    return after_page(request, warband, table, error)
