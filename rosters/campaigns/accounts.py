"""A warband with its ledger and its roster, and the one door for writing both."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from factions.catalogue import Catalogue
from rosters.campaigns import earned, trade
from rosters.campaigns.ledger import Book, Kind, Line
from rosters.engine import bounds
from rosters.engine.edits import moved_to
from rosters.engine.report import Report
from rosters.engine.roster import Roster, RosterError
from rosters.events.lists import rules_of
from rosters.formats import roster_json
from rosters.lists import store
from rosters.models import Event, LedgerLine, Revision, StoredRoster, Warband

MOST_LINES = 10_000


class Account:
    def __init__(self, warband: Warband, catalogue: Catalogue, roster: Roster, rows: list[LedgerLine]) -> None:
        self.warband, self.catalogue, self.roster, self.rows = warband, catalogue, roster, rows

    @cached_property
    def lines(self) -> list[Line]:
        return [row.line for row in self.rows if not row.void_because]

    @cached_property
    def book(self) -> Book:
        return Book(self.lines)

    @cached_property
    def report(self) -> Report:
        return earned.as_earned(self.catalogue, self.roster, self.book)

    @property
    def pending(self) -> list[Line]:
        return trade.pending(self.book, self.report)

    @property
    def treasury(self) -> int:
        return trade.treasury(self.book, self.report)

    @property
    def fielded(self) -> Report:
        return earned.fielded(self.report, self.book, self.warband.benched, self.warband.entry.event.limit)

    def look_again(self) -> None:
        for name in ("lines", "book", "report"):
            vars(self).pop(name, None)

    def write(self, lines: Iterable[Line], **facts: Any) -> None:
        """Inside `changed`. `facts` are for each row."""
        values = ({"warband": self.warband} | asdict(line) | {"round": self.book.round} | facts for line in lines)
        rows = [LedgerLine(**one) for one in values]
        bounds.check_count(len(self.rows) + len(rows), MOST_LINES, "A ledger can have at most {most} lines.")
        self.rows += LedgerLine.objects.bulk_create(rows)
        self.look_again()

    def void(self, rows: list[LedgerLine], why: str) -> None:
        for row in rows:
            row.void_because = why
            if row.kind == Kind.DIED:
                self.roster = earned.revived(self.roster, row.line)
        LedgerLine.objects.bulk_update(rows, ["void_because"])
        self.look_again()

    def move_to(self, catalogue: Catalogue) -> None:
        """What is owned stays owned, whatever it now costs. If no price of its own changes, nothing is written."""
        at_old_prices = self.pending
        self.roster = moved_to(earned.as_earned(self.catalogue, self.report.roster, Book()).roster, catalogue)
        self.catalogue = catalogue
        self.look_again()
        if self.pending != at_old_prices:
            self.write(at_old_prices)
            self.write(replace(one, cause=f"New rules, at no charge. {one.cause}", money=0) for one in self.pending)


def warbands_of(event: Event) -> QuerySet[Warband]:
    return Warband.objects.filter(entry__event=event).select_related("entry").order_by("entry")


def rows_by_warband(warbands: Iterable[Warband]) -> dict[int, list[LedgerLine]]:
    found: dict[int, list[LedgerLine]] = {warband.pk: [] for warband in warbands}
    for row in LedgerLine.objects.filter(warband__in=found).order_by("pk"):
        found[row.warband_id].append(row)
    return found


def accounts_of(event: Event, warbands: list[Warband]) -> list[Account]:
    """In two queries. A warband whose roster or game is gone has none."""
    revisions = Revision.objects.current().filter(roster__warband__in=warbands)
    rosters = {revision.roster_id: roster_json.load(revision.document) for revision in revisions}
    rows, found = rows_by_warband(warbands), []
    for warband in warbands:
        warband.entry.event, roster = event, rosters.get(warband.roster_id or "")
        if roster and (catalogue := rules_of(Event(game=roster.game, ruleset=roster.ruleset))):
            found.append(Account(warband, catalogue, roster, rows[warband.pk]))
    return found


def account_of(warband: Warband) -> Account | None:
    return next(iter(accounts_of(warband.entry.event, [warband])), None)


@contextmanager
def changed(warband: Warband, label: str) -> Iterator[Account]:
    """Inside the event's `changing`. The editor waits meanwhile, and the roster then shows what the ledger says."""
    stored = StoredRoster.objects.select_for_update().filter(pk=warband.roster_id or "").first()
    if (account := account_of(warband)) is None:
        raise RosterError(f"The roster of {warband.entry} is gone, so start it again first.")
    yield account
    move = store.Move(account.report.roster, label, label, undo=None)
    store.save_locked(stored, lambda *_: move, "", is_by_campaign=True)


def as_table(rows: list[LedgerLine]) -> list[list[object]]:
    """With the treasury after each line."""
    table: list[list[object]] = [["Date", "Round", "Who or what", "Cause", "Money", "Experience", "Treasury", "Void"]]
    funds = 0
    for row in rows:
        funds += 0 if row.void_because else row.money
        date = row.created.date().isoformat()
        table.append([date, row.round, row.name, row.cause, row.money, row.xp, funds, row.void_because])
    return table
