"""The commands that open the database."""

import os
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line
from django.db import DatabaseError, connection
from django.utils import timezone

from builder import paths
from builder.commands import whereabouts
from builder.commands.whereabouts import CHECK, size_of, sqlite_file

MIGRATION_LOCK = 0x6D75737465
GZIP = b"\x1f\x8b"
NEED_NO_SITE = ("check", "migrate", "help", "--help", "-h", "version", "--version", "makemigrations", "diffsettings")
BESIDE_SQLITE = ("", "-wal", "-shm")


@contextmanager
def site(migrate: bool = True) -> Iterator[None]:
    """Sets Django up, and turns a bad setting or a missing database into one line."""
    try:
        django.setup()
        # A command may take long, and a pool would hide why it cannot connect.
        options = connection.settings_dict["OPTIONS"]
        pool = {"pool": options.pop("pool")} if "pool" in options else {}
        try:
            if migrate:
                bring_up_to_date()
            yield
        finally:
            connection.close()
            options |= pool
    except ImproperlyConfigured as error:
        raise OSError(str(error)) from None
    except DatabaseError as error:
        hint = ". If it is damaged, load a backup with: muster restore --overwrite FILE" if is_damage(error) else ""
        raise OSError(f"the database cannot be used: {' '.join(str(error).split())}{hint}") from None
    finally:
        whereabouts.give_to_the_service()


def is_damage(error: DatabaseError) -> bool:
    return type(error.__cause__) is sqlite3.DatabaseError


def bring_up_to_date() -> None:
    if connection.vendor == "postgresql":  # Servers that start together take turns; closing frees the lock.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    call_command("migrate", verbosity=0, skip_checks=True)
    connection.close()


def manage(options: Namespace) -> int:
    """A site may be checked or begun before it exists, and those commands then say that it is new."""
    command, file = next(iter(options.rest), "help"), sqlite_file()
    if command not in NEED_NO_SITE:
        whereabouts.check_site_exists("there is no site to manage")
    elif command == "migrate":
        whereabouts.check_not_moved()
        if file and not size_of(file):
            print(f"This begins a new, empty site in {file}. If you expected one there: {CHECK}", file=sys.stderr)
    elif command == "check" and file and not size_of(file):
        print(f"There is no site in {file} yet. If you expected one: {CHECK}")
    with site(migrate=False):
        execute_from_command_line(["muster manage", *options.rest])
    return 0


def prune(options: Namespace) -> int:
    whereabouts.check_site_exists("there is nothing to prune")
    with site():
        from builder.backups.automatic import make_todays
        from rosters.owners import pruning

        print(f"Deleted {pruning.prune(timezone.now()):,} records that nobody could reach.")
        make_todays()
    return 0


def looks_like_a_backup(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == GZIP


def check_target(target: Path, database: Path | None) -> None:
    if target.is_dir():
        raise OSError(f"{target} is a folder. Name a file, such as {target / 'site.backup'}.")
    live = [paths.data_folder() / "secret-key", *(Path(f"{database}{end}") for end in BESIDE_SQLITE if database)]
    if target.resolve() in [path.resolve() for path in live]:
        raise OSError(f"{target} is the site's own data. Name another file.")
    if not target.parent.is_dir():
        raise OSError(f"the folder {target.parent} does not exist.")
    if size_of(target) and not looks_like_a_backup(target):
        raise OSError(f"{target} is no backup, and would be overwritten. Name another file.")


def backup(options: Namespace) -> int:
    database = sqlite_file()
    check_target(options.file, database)
    whereabouts.check_not_moved()
    nothing = f"there is no site to back up. {CHECK} Nothing was written."
    if database and not database.is_file():
        raise OSError(f"{database} does not exist, so {nothing}")
    with site(migrate=False):
        from builder.backups.backup import holds_data, write_backup

        if "rosters_storedroster" not in connection.introspection.table_names():
            raise OSError(f"the database has no tables, so {nothing}")
        if not holds_data() and size_of(options.file):
            raise OSError(f"the database is empty, and would replace {options.file}; {nothing}")
        fresh, larger = Path(f"{options.file}.{os.getpid()}"), Path(f"{options.file}.larger")
        count = write_backup(fresh)
    if 2 * size_of(fresh) < size_of(options.file):  # The site may have lost its data.
        options.file.replace(larger)
        print(f"The earlier backup was over twice the size, so it is kept as {larger}.", file=sys.stderr)
    fresh.replace(options.file)
    print(f"Wrote {count:,} records from {whereabouts.in_words()} to {options.file}.")
    return 0


def is_damaged(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(database)) as opened:
            return bool(opened.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",))
    except sqlite3.DatabaseError as error:
        return type(error) is sqlite3.DatabaseError


@contextmanager
def damage_set_aside(database: Path | None) -> Iterator[None]:
    """A damaged database is kept beside the new one, and put back if the backup does not load."""
    if not (database and database.is_file() and is_damaged(database)):
        yield
        return
    aside = f"{database}.damaged-{os.getpid()}"
    moves = [(Path(f"{database}{end}"), Path(f"{aside}{end}")) for end in BESIDE_SQLITE]
    for live, kept in moves:
        if live.exists():
            live.rename(kept)
    try:
        yield
    except BaseException:
        for live, kept in moves:
            live.unlink(missing_ok=True)
            if kept.exists():
                kept.rename(live)
        raise
    print(f"The damaged database is kept as {aside}. Restart any server that has it open.")


def restore(options: Namespace) -> int:
    if not options.file.exists():
        raise OSError(f"{options.file} does not exist. Nothing was changed.")
    if options.file.is_file() and not looks_like_a_backup(options.file):
        raise OSError(f"{options.file} is not a Muster backup. Nothing was changed.")
    whereabouts.check_not_moved()
    with damage_set_aside(sqlite_file() if options.overwrite else None), site():
        from builder.backups.backup import holds_data, read_backup, write_backup

        kept = paths.data_folder() / f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S-%f}.backup"
        if options.overwrite and holds_data():
            write_backup(kept)
        try:
            count = read_backup(options.file, options.overwrite)
        except OSError:
            kept.unlink(missing_ok=True)  # Nothing was replaced.
            raise
        whereabouts.note_in_use()
    print(f"Restored {count:,} records from {options.file} into {whereabouts.in_words()}.")
    if kept.exists():
        print(f"What they replaced is kept as {kept}.")
    return 0
