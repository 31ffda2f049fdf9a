"""The page that shows a job's progress, and then its file."""

from dataclasses import dataclass

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_safe

from builder.common.pages import PlainPage, show
from builder.owners.visitors import owner_of
from builder.tasks.jobs import answer, outcome_of
from rosters.models import Job


@dataclass
class ProgressPage(PlainPage):
    TEMPLATE = "tasks/progress.jinja"

    job: Job
    file: str


def own_job(request: HttpRequest, job_id: str) -> Job:
    return get_object_or_404(Job.objects.defer("body"), Q(owner=None) | Q(owner=owner_of(request)), pk=job_id)


@require_safe
def progress(request: HttpRequest, job_id: str) -> HttpResponse:
    job = own_job(request, job_id)
    if job.outcome and not job.outcome["file"]:
        return answer(request, outcome_of(job))
    # A browser that saves a file stays on the page before it, which must therefore say that it is ready.
    file = reverse("job-file", args=[job_id]) if job.outcome else ""
    response = show(request, ProgressPage(job.title, job, file), status=202)
    response["Refresh"] = f"0; url={file}" if file else "1"
    return response


@require_safe
def file(request: HttpRequest, job_id: str) -> HttpResponse:
    job = own_job(request, job_id)
    return answer(request, outcome_of(job)) if job.outcome else progress(request, job_id)
