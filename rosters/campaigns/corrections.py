"""What follows a result that is corrected or taken back. Each is called inside `changing`, and none is silent."""

from collections.abc import Iterator

from rosters.campaigns import territories
from rosters.campaigns.accounts import changed
from rosters.campaigns.ledger import Book, Kind, Line
from rosters.campaigns.rewards import OUTCOMES
from rosters.events.changes import log
from rosters.events.ranking import outcome_at, scheme_of
from rosters.models import Aftermath, Event


def correcting(aftermath: Aftermath, book: Book, outcome: str, rent: int) -> Iterator[Line]:
    """On the terms that it was paid on. Help for the underdog stays as it was given."""
    was, corrected = aftermath.outcome, f"Round {aftermath.round} was corrected"
    if outcome != was:
        pay, before = aftermath.pay[outcome], aftermath.pay[was]
        yield Line(
            Kind.INCOME, f"{corrected} from {OUTCOMES[was]} ({before}) to {OUTCOMES[outcome]} ({pay})", pay - before
        )
    xp = aftermath.win_xp * ((outcome == "win") - (was == "win"))
    for unit in (unit for unit in aftermath.fought if xp and unit in book.units):
        yield Line(Kind.INCOME, f"{corrected}: experience for the win", 0, xp, unit, book.units[unit].name)
    if rent != aftermath.rent:
        cause = f"The income from territories after round {aftermath.round} is {rent}, not {aftermath.rent}"
        yield Line(Kind.RENT, cause, rent - aftermath.rent)


def take_back(aftermath: Aftermath, why: str) -> None:
    """All of it, so the dead come back. Its rolls stay for the next time."""
    entry = aftermath.warband.entry
    with changed(aftermath.warband, f"The battle of round {aftermath.round} was taken back") as account:
        account.void([row for row in account.rows if row.aftermath_id == aftermath.pk and not row.void_because], why)
        if aftermath.table_id:
            told = Line(Kind.INCOME, f"The battle of round {aftermath.round} must be recorded again.")
            account.write([told], is_by_organiser=True)
    aftermath.is_applied = False
    aftermath.save()
    log(entry.event, f"The results that {entry} recorded for round {aftermath.round} were undone.")


def follow_results(event: Event) -> None:
    if not event.is_campaign:
        return
    scheme, moves = scheme_of(event), territories.moves_of(event)
    applied = Aftermath.objects.filter(warband__entry__event=event, is_applied=True).exclude(warband__roster=None)
    for aftermath in applied.select_related("table__round", "warband__entry").order_by("-round"):
        entry = aftermath.warband.entry
        entry.event = event
        if aftermath.table is None:
            take_back(aftermath, "Its game was taken back.")
            continue
        outcome = outcome_at(scheme, aftermath.table, entry.pk)
        held = territories.held_after(scheme, moves[: aftermath.moves_seen], entry.pk, aftermath.round)
        rent = sum(one.income for one in held)
        if (outcome, rent) != (aftermath.outcome, aftermath.rent):
            with changed(aftermath.warband, f"Round {aftermath.round} was corrected") as account:
                lines = correcting(aftermath, account.book, outcome, rent)
                account.write(lines, aftermath=aftermath, round=aftermath.round)
            aftermath.outcome, aftermath.rent = outcome, rent
            aftermath.save()
