"""A warband's ledger, as a page and as a spreadsheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.core.paginator import Page as Paged
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from builder.campaigns.access import entry_to_see, warband_or_404
from builder.common.downloads import table_response
from builder.common.pages import show
from builder.events.pages import EventPage
from builder.owners.visitors import owner_of
from factions.names import tallied
from rosters.campaigns.accounts import Account, account_of, as_table
from rosters.models import EventEntry, LedgerLine

LINES_PER_PAGE = 200


class Alike(NamedTuple):
    """Lines of a ledger that follow each other, and differ only in whom they name."""

    row: LedgerLine
    names: list[str]
    lines: int
    treasury: int  # After them.


@dataclass
class LedgerPage(EventPage):
    TEMPLATE = "campaigns/ledger.jinja"
    tab = "campaign"

    entry: EventEntry
    account: Account | None
    page: "Paged[Alike]"
    tables: dict[int, int]  # By the id of their aftermath.


def together(rows: list[LedgerLine]) -> Iterator[Alike]:
    treasury = 0
    for _, run in groupby(rows, lambda row: (row.cause, row.money, row.xp, row.void_because, row.round)):
        alike = list(run)
        treasury += sum(row.money for row in alike if not row.void_because)
        yield Alike(alike[0], tallied(row.name for row in alike if row.name), len(alike), treasury)


@require_safe
def page(request: HttpRequest, event_id: str, number: int, form: str = "") -> HttpResponse:
    warband = warband_or_404(entry := entry_to_see(request, event_id, number))
    account = account_of(warband)
    rows = account.rows if account else list(warband.lines.order_by("pk"))
    if form:
        return table_response(as_table(rows), entry.caption, "-ledger", form)
    shown = Paginator(list(together(rows))[::-1], LINES_PER_PAGE).get_page(request.GET.get("page"))
    tables = dict(warband.aftermaths.exclude(table=None).values_list("pk", "table"))
    return show(request, LedgerPage(entry.event, owner_of(request), entry, account, shown, tables))
