import os
from datetime import timedelta

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from builder.tasks.chores import chores, run_killed_tasks_again, worker_id
from builder.tasks.jobs import MOST_IN_LINE
from rosters.models import Job
from tests.helpers import text_of

NO_SUCH_PROCESS = 2**22 + 1


@pytest.mark.parametrize(
    ("worker", "minutes", "status"),
    [
        (worker_id(os.getpid()), 1, "RUNNING"),
        (worker_id(NO_SUCH_PROCESS), 1, "READY"),
        ("elsewhere 7", 1, "RUNNING"),
        ("elsewhere 7", 16, "READY"),
    ],
    ids=["alive here", "killed here", "busy elsewhere", "silent elsewhere"],
)
def test_only_the_task_of_a_dead_worker_is_put_back(db, worker, minutes, status):
    began = timezone.now() - timedelta(minutes=minutes)
    DBTaskResult.objects.create(
        task_path=chores.module_path,
        args_kwargs={"args": [], "kwargs": {}},
        run_after=began,
        started_at=began,
        status="RUNNING",
        worker_ids=[worker],
    )
    run_killed_tasks_again()
    assert DBTaskResult.objects.get().status == status


def test_a_full_line_takes_no_more_work(warband):
    Job.objects.bulk_create(Job(title="Waiting") for _ in range(MOST_IN_LINE))
    response = warband.client.get("/rosters/all.zip")
    assert (response.status_code, response["Retry-After"]) == (503, "30")


def test_a_task_that_breaks_is_reported(warband, monkeypatch):
    monkeypatch.setattr("builder.archive.tasks.pack", lambda *_: 1 / 0)
    assert "That failed on our side" in text_of(warband.client.get("/rosters/all.zip"))


def test_only_its_owner_sees_a_jobs_progress(warband, bob):
    job = Job.objects.create(owner=warband.stored.owner, title="Packing")
    assert [client.get(job.get_absolute_url()).status_code for client in (warband.client, bob)] == [202, 404]
