"""Brings a backup's rows up to date: it may be older than a migration that renamed or removed something."""

from typing import Any

from django.db.migrations import DeleteModel, RemoveField, RenameField, RenameModel
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.operations.base import Operation

APP = "rosters"


def migrations_in_order() -> dict[str, list[Operation]]:
    graph = MigrationLoader(None).graph
    plan = graph.forwards_plan(graph.leaf_nodes(APP)[0])
    return {name: list(graph.nodes[app, name].operations) for app, name in plan if app == APP}


def newest_migration() -> str:
    return list(migrations_in_order())[-1]


def changes_since(migration: str) -> list[Operation]:
    migrations = migrations_in_order()
    if migration not in migrations:
        raise ValueError("it is from a newer Muster")
    later = list(migrations.values())[list(migrations).index(migration) + 1 :]
    kinds = RenameField | RemoveField | RenameModel | DeleteModel
    return [operation for operations in later for operation in operations if isinstance(operation, kinds)]


def updated(label: str, row: dict[str, Any], changes: list[Operation]) -> tuple[str, dict[str, Any]]:
    """The row's model and columns as they are now called. The label is empty if its model is gone."""
    for change in changes:
        match change:
            case RenameField() if label == f"{APP}.{change.model_name_lower}":
                names = {change.old_name: change.new_name, f"{change.old_name}_id": f"{change.new_name}_id"}
                row = {names.get(name, name): value for name, value in row.items()}
            case RenameField() if label == f"{APP}.{change.model_name_lower}_{change.old_name}":  # Many to many.
                label = f"{APP}.{change.model_name_lower}_{change.new_name}"
            case RemoveField() if label == f"{APP}.{change.model_name_lower}":
                row = {name: value for name, value in row.items() if name not in (change.name, f"{change.name}_id")}
            case RemoveField() if label == f"{APP}.{change.model_name_lower}_{change.name}":
                label = ""
            case DeleteModel() if label.partition("_")[0] == f"{APP}.{change.name_lower}":
                label = ""
            case RenameModel():
                label, row = with_model_renamed(label, row, change.old_name_lower, change.new_name_lower)
    return label, row


def with_model_renamed(label: str, row: dict[str, Any], old: str, new: str) -> tuple[str, dict[str, Any]]:
    model, joint, field = label.partition("_")
    if field:  # A many-to-many table's columns are named for its two models.
        row = {f"{new}_id" if name == f"{old}_id" else name: value for name, value in row.items()}
    return (f"{APP}.{new}" if model == f"{APP}.{old}" else model) + joint + field, row
