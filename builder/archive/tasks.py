"""Packing a download, and reading one."""

from django.urls import reverse

from builder.tasks.jobs import File, Outcome, job_task
from rosters.archive.packing import pack
from rosters.archive.reading import read_download
from rosters.imports import store as import_store
from rosters.models import Job


@job_task
def pack_download(job: Job, part: int) -> Outcome:
    """With no part named, one that comes in several leads to the page that lists them."""
    content, parts = pack(job.owner, part or 1)
    if part > parts:
        return Outcome(refusal=f"Your download has no part {part}.", status=404)
    if parts > 1 and not part:
        return Outcome(go_to=reverse("download-parts", args=[parts]))
    ending = f"-{part}-of-{parts}.zip" if parts > 1 else ".zip"
    file = File(content_type="application/zip", title="muster-rosters", ending=ending, attach=True)
    return Outcome(file=file, content=content)


@job_task
def read_upload(job: Job) -> Outcome:
    assert job.owner
    batch = read_download(bytes(job.body), reverse("my-rosters"), job.show_progress)
    return Outcome(go_to=import_store.hold(job.owner, batch).get_absolute_url())
