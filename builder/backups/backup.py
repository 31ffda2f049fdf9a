"""All stored data as one file of gzipped JSON lines, which either database can load."""

import base64
import gzip
import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from importlib import import_module
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import IntegrityError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import BinaryField, Model

from rosters.models import EventEntry, EventList

HEADER = {"format": "muster-backup", "version": 2}
READABLE = [HEADER | {"version": 1}, HEADER]

# What an older backup calls them. A migration that renames something adds it here.
RENAMED_TABLES = {
    "rosters.storedroster_editors": "rosters.storedroster_members",
    "rosters.storedruleset_editors": "rosters.storedruleset_members",
    "rosters.event_organisers": "rosters.event_members",
    "rosters.battle_players": "rosters.battle_members",
    "rosters.otherlist": "rosters.eventlist",
}
RENAMED_COLUMNS = {("rosters.evententry", "sender_id"): "owner_id"}
MEMBERS = import_module("rosters.migrations.0010_members")
LISTS_BY_ROUND = import_module("rosters.migrations.0013_lists_by_round")


def tables(registry: Apps = apps) -> list[type[Model]]:
    ours = registry.get_app_config("rosters").get_models(include_auto_created=True)
    kept = [model for model in ours if model.__name__ not in ("Usage", "Job")]
    return [registry.get_model("auth.User"), registry.get_model("sessions.Session"), *kept]


def migrations() -> list[str]:
    return sorted(name for app, name in MigrationLoader(None).graph.nodes if app == "rosters")


def as_it_stands() -> tuple[str, list[type[Model]]]:
    """The database's last migration, and its tables as that left them. So a backup needs no upgrade first."""
    loader = MigrationLoader(connection)
    applied = sorted(node for node in loader.applied_migrations if node in loader.graph.nodes)
    ours = [name for app, name in applied if app == "rosters"]
    if not ours or ("sessions", "0001_initial") not in applied:  # It is new, or its first start was cut short.
        return "", []
    return ours[-1], tables(loader.project_state(applied).apps)


def holds_data() -> bool:
    return any(model._default_manager.exists() for model in as_it_stands()[1])


@contextmanager
def snapshot() -> Iterator[None]:
    """One moment's view of every table. Django's own transaction would stop all edits on SQLite."""
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def as_text(value: date | bytes | memoryview) -> str:
    return value.isoformat() if isinstance(value, date) else base64.b64encode(value).decode()


def from_row(model: type[Model], row: dict[str, Any]) -> Model:
    binary = [field.attname for field in model._meta.concrete_fields if isinstance(field, BinaryField)]
    return model(**row | {name: base64.b64decode(row[name]) for name in binary if name in row})


def write_backup(path: Path) -> int:
    """The file appears only once it is whole, and only its owner may read it: it holds the edit keys."""
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    migration, models = as_it_stands()
    if migration == "0009_variants":  # It may hold a date that cannot be read, which the next migration mends too late.
        MEMBERS.readable_dates(models[0]._meta.apps, None)
    count = 0
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            with gzip.open(file, "wt", encoding="utf-8", compresslevel=6) as lines, snapshot():
                print(json.dumps(HEADER | {"migration": migration}), file=lines)
                for model in models:
                    for row in model._default_manager.values().iterator(200):
                        print(json.dumps([model._meta.label_lower, row], default=as_text), file=lines)
                        count += 1
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return count


def records(path: Path) -> Iterator[list[Any]]:
    """Each row under today's names. A field that it lacks gets its default."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        header = dict(json.loads(lines.readline()))
        if header.pop("migration", None) not in (None, *migrations()) or header not in READABLE:
            raise ValueError("it is from a newer Muster, or is no backup")
        for label, row in map(json.loads, lines):
            label = RENAMED_TABLES.get(label, label)
            yield [label, {RENAMED_COLUMNS.get((label, name), name): value for name, value in dict(row).items()}]


@transaction.atomic
def read_backup(path: Path, overwrite: bool) -> int:
    """All or nothing: a damaged file leaves the database as it was."""
    models = {model._meta.label_lower: model for model in tables()}
    if not overwrite and holds_data():
        raise OSError("the database already holds data. Add --overwrite to replace it with the backup.")
    names = [model._meta.db_table for model in models.values()]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names, allow_cascade=True))
    count, with_lists = 0, []
    try:
        for label, rows in groupby(records(path), key=lambda record: record[0]):
            model = models[label]
            while batch := [row for _, row in islice(rows, 500)]:
                if model is EventEntry and "copy_id" in batch[0]:  # A player's row held their list.
                    with_lists += batch
                    batch = [{name: row[name] for name in row.keys() - set(LISTS_BY_ROUND.MOVED)} for row in batch]
                count += len(model._default_manager.bulk_create(from_row(model, row) for row in batch))
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
                cursor.execute(statement)
        LISTS_BY_ROUND.move_lists(EventList, with_lists)
        connection.check_constraints()
    except (ValueError, KeyError, TypeError, EOFError, gzip.BadGzipFile, zlib.error, IntegrityError) as error:
        raise OSError(f"{path} is not a whole Muster backup ({error}). Nothing was changed.") from None
    return count
