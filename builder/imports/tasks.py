"""Applying an import, and taking one back."""

from collections import Counter
from typing import Any

from django.contrib.messages import ERROR, INFO, SUCCESS, WARNING

from builder.tasks.jobs import Outcome, job_task
from factions.names import listing, plural
from rosters.engine.progress import Progress, unwatched
from rosters.engine.roster import RosterError
from rosters.imports import store as import_store
from rosters.imports.kind import Batch, Kind
from rosters.models import Import, Job

FAILURES_SHOWN = 5  # Messages travel in a cookie.


def tally(counts: Counter[type[Kind[Any]]]) -> str:
    return listing(f"{count:,} {kind.ONE if count == 1 else kind.MANY}" for kind, count in counts.items())


def failures_said(failures: list[str], lead: str) -> list[tuple[int, str, str]]:
    more = [f"{len(failures) - FAILURES_SHOWN} more."] if len(failures) > FAILURES_SHOWN else []
    return [(ERROR, f"{lead}: {failure[:250]}", "") for failure in [*failures[:FAILURES_SHOWN], *more]]


def applied(made: Import, batch: Batch, ticked: list[str], review: str, progress: Progress = unwatched) -> Outcome:
    """`review` is the page on which to look again."""
    result = import_store.apply(made, batch, ticked, progress)
    said = [(SUCCESS, f"Imported {tally(result.done)}.", made.pk)] if result.done else []
    said += failures_said(result.failures, "Not imported")
    if result.overtaken:
        changed = plural(result.overtaken, "ticked item")
        said.append((WARNING, f"Not imported: {changed} that changed after the review was shown. Look again.", ""))
    elif not said:
        said.append((INFO, "Nothing was ticked, so nothing was changed.", ""))
    return Outcome(go_to=review if result.overtaken and not result.done else batch.back, said=said)


def undone(made: Import) -> Outcome:
    result = import_store.undo(made)
    said = [(SUCCESS, f"Undone: {tally(result.done)}.", "")] if result.done else []
    return Outcome(go_to=made.get_absolute_url(), said=said + failures_said(result.failures, "Not undone"))


def import_of(job: Job, import_id: str) -> Import:
    made = Import.objects.filter(owner=job.owner, pk=import_id).first()
    if made is None:
        raise RosterError("That import is no longer kept. Send it again.")
    return made


@job_task
def apply_import(job: Job, import_id: str) -> Outcome:
    made, ticked = import_of(job, import_id), bytes(job.body).decode().split()
    if made.applied:
        return Outcome(go_to=made.get_absolute_url())
    return applied(made, import_store.batch_of(made), ticked, made.get_absolute_url(), job.show_progress)


@job_task
def undo_import(job: Job, import_id: str) -> Outcome:
    return undone(import_of(job, import_id))
