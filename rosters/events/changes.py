"""Changes to one event are made one at a time, and logged."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet

from rosters.engine.roster import RosterError
from rosters.models import Event, EventEntry, Round, Table, public_id
from rosters.models.write_lock import write_lock


@contextmanager
def changing(event: Event) -> Iterator[None]:
    with write_lock(), transaction.atomic():
        try:
            event.refresh_from_db(from_queryset=Event.objects.select_for_update())
        except Event.DoesNotExist:
            raise RosterError("This event has been deleted.") from None
        yield
        event.stamp = public_id()
        event.row.update(stamp=event.stamp)


def look_again(entry: EventEntry) -> None:
    """Inside `changing`."""
    event = entry.event
    try:
        entry.refresh_from_db()
    except EventEntry.DoesNotExist:
        raise RosterError(f"The organiser has just removed {entry.player}, so nothing was changed.") from None
    entry.event = event


def log(event: Event, words: str) -> None:
    event.changes.create(words=words)


def check_open(event: Event) -> None:
    if event.is_closed:
        raise RosterError("This event is closed. Its organiser can open it again.")


def current_round(event: Event) -> Round | None:
    return event.rounds.filter(is_paired=True).order_by("number").last()


def tables_of(event: Event) -> QuerySet[Table]:
    tables = Table.objects.filter(round__event=event).select_related("round", "first", "second")
    return tables.defer("first__source", "second__source").order_by("round__number", "number", "pk")


def tables_with(entry: EventEntry) -> QuerySet[Table]:
    return tables_of(entry.event).filter(Q(first=entry) | Q(second=entry))


def is_in_hand(event: Event, table: Table) -> bool:
    """Its players can still decide its result."""
    if not event.has_challenges:
        return table.round == current_round(event)
    later = tables_of(event).filter(round__number__gt=table.round.number)
    return not later.filter(Q(first__in=table.players) | Q(second__in=table.players)).exists()


def open_tables(event: Event) -> QuerySet[Table]:
    """Those of any round that lack a result."""
    return tables_of(event).filter(scores__isnull=True).exclude(second=None)
