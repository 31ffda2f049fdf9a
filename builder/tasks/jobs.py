"""A job is one run of a task that someone waits for. A browser is shown its progress, and a program just waits."""

import hashlib
import json
import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db import close_old_connections
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django_tasks import task
from django_tasks.base import Task
from pydantic import BaseModel

from builder.common import allowances
from builder.common.downloads import download
from builder.common.rates import TooMany
from builder.errors import refuse
from builder.owners.visitors import owner_of
from factions.rulesets.text import RulesetError
from rosters.engine.roster import RosterError
from rosters.models import Job

PATIENCE = 1.5  # Seconds, after which a browser is shown the progress.
MOST_SECONDS = 900
MOST_IN_LINE = 24
MOST_RUNS = 2


class File(BaseModel):
    content_type: str
    title: str
    ending: str
    attach: bool = False


class Outcome(BaseModel):
    """A file, a page to go on to, or why there is neither."""

    file: File | None = None
    content: bytes = b""
    go_to: str = ""
    said: list[tuple[int, str, str]] = []  # Messages: each one's level, text and tag.
    refusal: str = ""
    status: int = 400


BROKEN = Outcome(refusal="That failed on our side. All that was saved is safe. Try it again.", status=500)


def finish(job: Job, outcome: Outcome) -> None:
    job.note(outcome=outcome.model_dump(exclude={"content"}), body=outcome.content)


def job_task(work: Callable[..., Outcome]) -> Task[Any, None]:
    """`work` takes its job first. If its process is killed it is run once more, so it must bear that."""

    @wraps(work)
    def run(job_id: str, *paid_from: list[Any], **arguments: Any) -> None:
        job = Job.objects.unfinished().filter(pk=job_id).first()
        if job is None:  # Its owner has been deleted.
            return
        job.note(runs=F("runs") + 1)
        try:
            with allowances.spending([allowances.Allowance(*one) for one in paid_from]):
                outcome = work(job, **arguments) if job.runs < MOST_RUNS else BROKEN
            finish(job, outcome)
        except TooMany as error:
            finish(job, Outcome(refusal=str(error), status=429))
        except (RosterError, RulesetError) as error:
            finish(job, Outcome(refusal=str(error)))
        except Exception:
            finish(job, BROKEN)
            raise

    return task()(run)


def answer(request: HttpRequest, outcome: Outcome) -> HttpResponse:
    if outcome.file:
        return download(outcome.content, **outcome.file.model_dump())
    for level, text, tag in outcome.said:
        messages.add_message(request, level, text, tag)
    if outcome.go_to:
        return redirect(outcome.go_to)
    return refuse(request, outcome.status, "That did not work", outcome.refusal)


def outcome_of(job: Job) -> Outcome:
    return Outcome.model_validate((job.outcome or {}) | {"content": bytes(job.body)})


def wait(job: Job, seconds: float) -> bool:
    """Gives whether it is over."""
    started = time.monotonic()
    while Job.objects.unfinished().filter(pk=job.pk).exists():
        if (waited := time.monotonic() - started) > seconds:
            return False
        close_old_connections()  # Others need the pool's connections meanwhile.
        time.sleep(min(0.5, 0.05 + waited / 10))
    return True


def start(
    request: HttpRequest, work: Task[Any, None], title: str, back: str, given: bytes = b"", **arguments: Any
) -> HttpResponse:
    """`given` and `arguments` are what it works on. A second tap joins a job that has not begun."""
    owner = owner_of(request)
    key = hashlib.sha256(json.dumps([work.module_path, arguments]).encode() + given).hexdigest()
    job = Job.objects.unfinished().filter(owner=owner, request=key, runs=0).first()
    if job is None:
        Job.objects.forgotten(timezone.now()).delete()
        if Job.objects.unfinished().count() >= MOST_IN_LINE:
            response = refuse(request, 503, "Busy", "Muster has too much long work in line. Try again in a minute.")
            response["Retry-After"] = "30"
            return response
        job = Job.objects.create(owner=owner, title=title, back=back, request=key, body=given)
        queued = work.enqueue(job.pk, *allowances.for_a_job(request), **arguments)
        if queued.status == "FAILED":  # With no task workers, it has run by now.
            finish(job, BROKEN)
    is_a_page = "text/html" in request.headers.get("Accept", "") and "HX-Request" not in request.headers
    if not wait(job, PATIENCE if is_a_page else MOST_SECONDS):
        return redirect(job) if is_a_page else answer(request, BROKEN)
    ended = Job.objects.filter(pk=job.pk).first()
    return answer(request, outcome_of(ended) if ended else BROKEN)
