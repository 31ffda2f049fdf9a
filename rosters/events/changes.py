"""Changes to one event are made one at a time, and logged."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from rosters.engine.roster import RosterError
from rosters.models import Event, Round, Table
from rosters.models.write_lock import write_lock


@contextmanager
def changing(event: Event) -> Iterator[None]:
    with write_lock(), transaction.atomic():
        try:
            event.refresh_from_db(from_queryset=Event.objects.select_for_update())
        except Event.DoesNotExist:
            raise RosterError("This event has been deleted.") from None
        yield


def log(event: Event, words: str) -> None:
    event.changes.create(words=words)


def check_open(event: Event) -> None:
    if event.is_closed:
        raise RosterError("This event is closed. Its organiser can open it again.")


def current_round(event: Event) -> Round | None:
    return event.rounds.filter(is_paired=True).order_by("number").last()


def tables_of(event: Event) -> QuerySet[Table]:
    tables = Table.objects.filter(round__event=event).select_related("round", "first", "second")
    heavy = [f"{side}__{name}" for side in ("first", "second") for name in ("card_values", "source")]
    return tables.defer(*heavy).order_by("round__number", "number", "pk")
