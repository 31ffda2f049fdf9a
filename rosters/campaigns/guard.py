"""What the ordinary editor may do to a warband. lists/store.py asks here before it saves."""

from dataclasses import replace

from django.db.models import Q, QuerySet

from factions.names import in_currency
from rosters.campaigns import earned, trade
from rosters.campaigns.ledger import Book
from rosters.engine.report import Report
from rosters.engine.roster import Roster, RosterError
from rosters.models import StoredRoster, Table, Warband


def book_of(warband: Warband) -> Book:
    return Book(row.line for row in warband.lines.filter(void_because="").order_by("pk"))


def unsettled(warband: Warband) -> QuerySet[Table]:
    """Its battles that have begun or have a result, and its byes, whose screen is not confirmed. The oldest first."""
    settled = warband.aftermaths.filter(is_applied=True).exclude(table=None).values("table")
    own = Table.objects.filter(Q(first=warband.entry_id) | Q(second=warband.entry_id)).exclude(pk__in=settled)
    begun = own.filter(Q(scores__isnull=False) | Q(battle__isnull=False) | Q(second=None))
    return begun.select_related("round", "first", "second").order_by("round__number")


def check_only_its_units_change(was: Roster, roster: Roster, event: str) -> None:
    if (roster.game, roster.faction) != (was.game, was.faction):
        raise RosterError(f"A warband keeps its faction for the whole of {event}.")
    if roster != was and roster == replace(was, ruleset=roster.ruleset):
        raise RosterError(f"A warband is under the rules of {event}. Make a copy to try others.")
    if roster != was and roster == replace(was, limit=roster.limit):
        raise RosterError("A warband’s limit is its cost and its treasury together, so it cannot be set.")


def guarded(stored: StoredRoster, before: Report, roster: Roster) -> Roster:
    warband = Warband.objects.filter(roster=stored).select_related("entry__event").first()
    if warband is None:
        return roster
    check_only_its_units_change(before.roster, roster, warband.entry.event.name)
    book, catalogue = book_of(warband), before.catalogue
    was = earned.as_earned(catalogue, before.roster, book, before)
    now = earned.as_earned(catalogue, replace(roster, ruleset=before.roster.ruleset), book, was)
    had, has, currency = trade.treasury(book, was), trade.treasury(book, now), catalogue.game.currency
    if trade.pending(book, now) != trade.pending(book, was) or now.paths.keys() != was.paths.keys():
        if warband.entry.event.is_closed:
            raise RosterError("The campaign is closed, so this warband cannot be changed. Make a copy to edit it.")
        if table := unsettled(warband).exclude(second=None).first():
            if table.is_open:
                raise RosterError(
                    f"The battle of round {table.round.number} is in progress, so this warband cannot be changed."
                )
            raise RosterError(f"Record the battle of round {table.round.number} first, on the warband’s page.")
        if has < min(0, had):
            funds = f"The treasury has {had}." if had >= 0 else f"The warband owes {-had}."
            raise RosterError(f"That costs {in_currency(had - has, currency)}. {funds}")
    return now.roster


def check_may_delete(stored: StoredRoster) -> None:
    playing = Warband.objects.filter(roster=stored, entry__event__is_closed=False, entry__status="playing")
    if name := playing.values_list("entry__event__name", flat=True).first():
        raise RosterError(f"This is a warband in {name}. Withdraw from that first, or wait until it is closed.")
