"""Founding a warband, and what its player and the organiser do to it. Each is called inside `changing`."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import median_low

from factions.campaign import ADVANCES, INJURIES
from rosters.campaigns import earned, trade
from rosters.campaigns.accounts import account_of, changed, warbands_of
from rosters.campaigns.guard import book_of
from rosters.campaigns.ledger import Book, Kind, Line
from rosters.engine import bounds
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.events.changes import check_open, log
from rosters.events.lists import rules_of
from rosters.lists import store
from rosters.models import Event, EventEntry, Owner, StoredRoster, Warband

MOST_WARBANDS = 64


def warband_of(entry: EventEntry) -> Warband | None:
    if warband := Warband.objects.filter(entry=entry).first():
        warband.entry = entry
    return warband


def starting_funds(event: Event) -> Line:
    """One who joins late has as much as the middle warband of those that have fought."""
    books = map(book_of, warbands_of(event).filter(entry__status=EventEntry.PLAYING))
    middle = median_low([book.wealth for book in books if book.battles] or [0])
    if middle > event.limit:
        return Line(Kind.INCOME, "Starting funds for a late entry: the middle warband’s wealth", middle)
    return Line(Kind.INCOME, "Starting funds", event.limit)


def found(entry: EventEntry, report: Report) -> None:
    """The warband is a roster of its own, so the list that it began from stays as it is."""
    event, warband = entry.event, warband_of(entry)
    if warband and warband.roster_id:
        raise RosterError(f"{entry} has a warband already. It is changed in its editor.")
    if warband and warband.faction != report.faction.name:
        raise RosterError(f"The warband of {entry} must keep the faction {warband.faction} for the whole campaign.")
    warbands = warbands_of(event).count() + (warband is None)
    bounds.check_count(warbands, MOST_WARBANDS, "A campaign can have at most {most} warbands.")
    funds = [] if warband else [starting_funds(event)]
    book = book_of(warband) if warband else Book(funds)
    report = earned.as_earned(report.catalogue, replace(report.roster, player=entry.player), book)
    if (left := trade.treasury(book, report)) < 0:
        currency = report.catalogue.game.currency
        raise RosterError(f"That list costs {report.total} {currency}, and there is {report.total + left} to spend.")
    warband = warband or Warband(entry=entry, faction=report.faction.name)
    warband.roster = store.create(report, entry.owner, f"Founded for {event}").roster
    warband.save()
    with changed(warband, "Its funds") as account:
        account.write(funds)
    log(event, f"{entry} founded a warband.")


def is_like(warband: Warband, report: Report) -> bool:
    account = account_of(warband)
    return account is not None and account.roster.root.likeness() == report.roster.root.likeness()


def sign_again(entry: EventEntry) -> None:
    if (warband := warband_of(entry)) and warband.roster_id:
        with changed(warband, "Its player was renamed") as account:
            account.roster = replace(account.roster, player=entry.player)


def let_edit(warband: Warband, editor: Owner) -> StoredRoster:
    """An organiser who helps does not come to own it."""
    if (stored := warband.roster) is None:
        raise RosterError("The roster of this warband is gone. Start the warband again.")
    store.undelete(stored)
    stored.members.add(editor)
    if warband.entry.is_owned_by(editor):
        stored.admit(editor)
    return stored


def bench(warband: Warband, fighters: list[str], shown: list[str]) -> None:
    """Those that the page did not show stay as they were."""
    warband.benched = [*set(warband.benched) - set(shown), *set(shown) - set(fighters)][: bounds.UNITS]
    warband.save(update_fields=["benched"])


def is_repeat(warband: Warband, token: str) -> bool:
    return bool(token) and warband.lines.filter(token=token).exists()


def sell(warband: Warband, gear: str, token: str) -> None:
    check_open(warband.entry.event)
    with changed(warband, "Sold from the stash") as account:
        if not is_repeat(warband, token) and (line := trade.sale(account.book, account.report, gear)):
            account.write([line], token=token)


def advance(warband: Warband, unit_id: str, mark: str) -> None:
    check_open(warband.entry.event)
    with changed(warband, "An advance") as account:
        if mark not in account.book.marks.get(unit_id, ()):
            account.write([earned.advancing(account.report, account.book, account.report.unit(unit_id), mark)])


def gift_lines(report: Report, what: str, amount: int, unit_id: str, thing: str, why: str) -> Iterator[Line]:
    entry = report.catalogue.entries.get(thing)
    if what in ("money", "xp") and not 0 < abs(amount) <= bounds.POINTS:
        raise RosterError(f"Enter an amount of up to {bounds.POINTS:,}. Use a negative number to remove it.")
    if what == "money":
        yield Line(Kind.INCOME, why, amount)
    elif what == "gains" and entry and entry.list not in (ADVANCES, INJURIES):
        yield Line(Kind.BOUGHT, f"For the stash. {why}", name=entry.name, thing=entry.id, figure=entry.cost or 0)
    elif (unit := next((one for one in earned.earners(report) if one.id == unit_id), None)) is None:
        raise RosterError("Choose a unit.")
    elif what == "xp":
        yield Line(Kind.INCOME, why, 0, amount, unit.id, unit.label)
    elif what == "dies":
        yield earned.dying(report, unit, f"Dead. {why}")
    elif entry and what in ("gains", "loses"):
        yield Line(
            what, f"{what.capitalize()} {entry.name}. {why}", 0, 0, unit.id, unit.label, entry.id, entry.cost or 0
        )
    else:
        raise RosterError("Choose what to give or remove.")


def give(warband: Warband, what: str, amount: int, unit_id: str, thing: str, why: str, token: str) -> None:
    """By the organiser. The story shows it, with its reason."""
    check_open(warband.entry.event)
    bounds.check_text(why := " ".join(why.split()))
    if not why:
        raise RosterError("Give a reason. Everyone can read it.")
    with changed(warband, "By the organiser") as account:
        if is_repeat(warband, token):
            return
        if what == "lives":
            if (death := account.book.dead.get(unit_id)) is None:
                raise RosterError("Choose one of the dead.")
            account.roster = earned.revived(account.roster, death)
            lines = [Line(Kind.LIVES, f"Lives. {why}", unit=unit_id, name=death.name)]
        elif what == "loses" and (sold := trade.sale(account.book, account.report, thing)):
            lines = [replace(sold, cause=f"Taken from the stash. {why}", money=0)]
        else:
            # What it touches is paid for first, or the death of a new recruit would be a refund.
            account.write([one for one in account.pending if what == "dies" or (what, thing) == ("gains", one.thing)])
            lines = list(gift_lines(account.report, what, amount, unit_id, thing, why))
        account.write(lines, is_by_organiser=True, token=token)


def follow_the_event(event: Event, earlier_limit: int) -> None:
    """After its rules or its starting funds have changed."""
    catalogue = rules_of(event)
    if catalogue is None or catalogue.game.campaign is None:
        raise RosterError("Those rules have no campaign section, so this campaign cannot use them.")
    for warband in warbands_of(event).exclude(roster=None):
        warband.entry.event = event
        with changed(warband, "The campaign’s rules changed") as account:
            if account.catalogue.ruleset_id != catalogue.ruleset_id:
                account.move_to(catalogue)
            if more := event.limit - earlier_limit:
                cause = f"The starting funds went from {earlier_limit} to {event.limit}"
                account.write([Line(Kind.INCOME, cause, more)])
