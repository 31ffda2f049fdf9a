"""The commands that open the database."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line
from django.db import OperationalError, connection

MIGRATION_LOCK = 0x6D75737465


@contextmanager
def site(migrate: bool = True) -> Iterator[None]:
    """Sets Django up, and turns a bad setting or a missing database into one line."""
    try:
        django.setup()
        if migrate:
            bring_up_to_date()
        yield
    except ImproperlyConfigured as error:
        raise OSError(str(error)) from None
    except OperationalError as error:
        raise OSError(f"the database cannot be used: {' '.join(str(error).split())}") from None


def bring_up_to_date() -> None:
    if connection.vendor == "postgresql":  # Servers that start together take turns; closing frees the lock.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    call_command("migrate", verbosity=0, skip_checks=True)
    connection.close()


def manage(options: Namespace) -> int:
    with site(migrate=False):
        execute_from_command_line(["muster manage", *options.rest])
    return 0


def backup(options: Namespace) -> int:
    with site():
        from rosters.backup import write_backup

        print(f"Wrote {write_backup(options.file):,} records to {options.file}.")
    return 0


def restore(options: Namespace) -> int:
    with site():
        from rosters.backup import read_backup

        print(f"Restored {read_backup(options.file, options.overwrite):,} records from {options.file}.")
    return 0
