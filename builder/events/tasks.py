"""An event's long work: its PDF, a batch of lists, and judging its lists again."""

from typing import Any

from django.contrib.messages import SUCCESS
from django.http import HttpRequest, HttpResponse
from pydantic import ConfigDict, TypeAdapter

from builder.events.rows import unjudged
from builder.printing.settings import options_from
from builder.tasks.jobs import File, Outcome, answer, job_task, start
from rosters.engine.progress import Progress, unwatched
from rosters.engine.roster import RosterError
from rosters.events import hand_ins
from rosters.events.batches import Source
from rosters.imports import store as import_store
from rosters.imports.kinds.players import offers_of
from rosters.lists import store
from rosters.models import Event, FrozenCopy, Import, Job
from rosters.models.batching import in_batches
from rosters.owners import access
from rosters.sheets.pdf import Printed, check_sheets, joined, sheets_in_turn

A_FEW = 20  # So many lists are judged at once, without waiting in line.
SOURCES = TypeAdapter(list[Source], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))


def event_of(job: Job, event_id: str) -> Event:
    event = Event.objects.held_by(job.owner).filter(pk=event_id).first()
    if event is None:
        raise RosterError("That event was deleted, or you no longer organise it.")
    return event


@job_task
def print_event(job: Job, event_id: str, list_round: int, site: str, options: dict[str, Any]) -> Outcome:
    event = event_of(job, event_id)
    lists = hand_ins.lists_of(event).counting().filter(list_round=list_round)
    copies = FrozenCopy.objects.filter(eventlist__in=lists).order_by("eventlist__entry")
    if not (count := copies.count()):
        raise RosterError(
            hand_ins.with_round(event, list_round, "There is nothing to print until a list is handed in.")
        )
    check_sheets(map(store.sheet_of, in_batches(copies.only("sheet", "imported"))))
    printed = (
        Printed(store.sheet_of(access.copy_as_seen(None, copy)), site + copy.get_absolute_url(), copy.created)
        for copy in in_batches(copies, 5)
    )
    pdf = joined(sheets_in_turn(printed, count, options_from(options), job.show_progress), event.name)
    return Outcome(file=File(content_type="application/pdf", title=event.name, ending="-sheets.pdf"), content=pdf)


def checked(
    event: Event, held: Import, sources: list[Source], list_round: int, progress: Progress = unwatched
) -> Outcome:
    """Fills in a batch that is held for its review."""
    batch = import_store.batch_of(held)
    batch.offers = offers_of(event, sources, list_round, progress)
    import_store.hold_instead(held, batch)
    return Outcome(go_to=held.get_absolute_url())


@job_task
def check_batch(job: Job, event_id: str, import_id: str, list_round: int) -> Outcome:
    held = Import.objects.filter(owner=job.owner, pk=import_id, applied=None).first()
    if held is None:
        raise RosterError("That batch is no longer kept. Send it again.")
    return checked(event_of(job, event_id), held, SOURCES.validate_json(bytes(job.body)), list_round, job.show_progress)


def check_lists(
    request: HttpRequest, event: Event, held: Import, sources: list[Source], list_round: int
) -> HttpResponse:
    if sum(bool(one.text or one.file) for one in sources) <= A_FEW:
        return answer(request, checked(event, held, sources, list_round))
    named = {"event_id": event.pk, "import_id": held.pk, "list_round": list_round}
    return start(request, check_batch, "Checking the lists", held.back, SOURCES.dump_json(sources), **named)


def judged(event: Event, back: str, said: str, progress: Progress = unwatched) -> Outcome:
    """Only the lists that were judged at another limit or by other rules, so a second run finishes the first's work."""
    hand_ins.judge_again(event, unjudged(event), progress)
    return Outcome(go_to=back, said=[(SUCCESS, said, "")] if said else [])


@job_task
def judge_event(job: Job, event_id: str, said: str) -> Outcome:
    return judged(event_of(job, event_id), job.back, said, job.show_progress)


def judge_lists(request: HttpRequest, event: Event, back: str, said: str = "") -> HttpResponse:
    if event.entries.count() <= A_FEW:
        return answer(request, judged(event, back, said))
    return start(request, judge_event, "Checking the lists again", back, event_id=event.pk, said=said)
