"""What the site does for itself every hour."""

import socket
from datetime import timedelta

import psutil
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from builder.backups.automatic import make_todays
from builder.tasks.jobs import MOST_SECONDS
from rosters.owners.pruning import prune

EVERY = timedelta(hours=1)


def worker_id(pid: int) -> str:
    return f"{socket.gethostname()[:50]} {pid}"


def run_killed_tasks_again() -> None:
    """One of this machine is killed if its process is gone; one of another, if it has run for too long."""
    alive, too_early = set(map(worker_id, psutil.pids())), timezone.now() - timedelta(seconds=MOST_SECONDS)
    for one in DBTaskResult.objects.running():
        worker = one.worker_ids[-1]
        is_here = worker == worker_id(int(worker.rpartition(" ")[2]))
        if (is_here and worker not in alive) or (one.started_at and one.started_at < too_early):
            DBTaskResult.objects.running().filter(pk=one.pk).update(status="READY")


@task()
def chores() -> None:
    plan_chores(EVERY)
    run_killed_tasks_again()
    prune(timezone.now())
    DBTaskResult.objects.finished().delete()
    make_todays()


def plan_chores(after: timedelta) -> None:
    """However many workers there are, one run is planned."""
    if not DBTaskResult.objects.filter(task_path=chores.module_path, status="READY").exists():
        chores.using(run_after=timezone.now() + after).enqueue()
