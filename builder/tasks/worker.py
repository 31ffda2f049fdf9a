"""One task worker: django-tasks-db's, once it has put back the tasks that a killed one held."""

import os
import sys
from datetime import timedelta

from django.core.management import call_command

from builder.commands.data import site
from builder.serving.processes import end_with_the_parent

TASKS_IN_A_LIFE = 20  # Python keeps the memory of its largest PDF.


def main() -> None:
    end_with_the_parent()
    if hasattr(os, "nice"):
        os.nice(10)
    with site(migrate=False):
        from builder.tasks.chores import plan_chores, run_killed_tasks_again, worker_id

        run_killed_tasks_again()
        plan_chores(timedelta())
        options = {"interval": 0.2, "max_tasks": TASKS_IN_A_LIFE, "worker_id": worker_id(os.getpid())}
        call_command("db_worker", "--no-reload", "--no-startup-delay", verbosity=0, skip_checks=True, **options)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"muster: long work waits, as {error}")
