"""What fills the database. It counts texts and photos, which are nearly all of it."""

from collections import Counter
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import BinaryField, Count, Func, IntegerField, Model, Sum, TextField

from rosters import models
from rosters.models import Owner

# The heavy tables, each with its way to an owner.
OWNED: list[tuple[type[Model], str]] = [
    (models.Revision, "roster__owner"),
    (models.FrozenCopy, "owner"),
    (models.Photo, "rosters__owner"),
    (models.Photo, "libraries"),
    (models.RulesetVersion, "ruleset__owner"),
    (models.BattleSide, "battle__owner"),
    (models.BattleMark, "battle__owner"),
    (models.SavedCard, "owner"),
    (models.CardChange, "owner"),
    (models.Import, "owner"),
    (models.ImportStep, "of_import__owner"),
]


class Bytes(Func):
    function = "OCTET_LENGTH"
    output_field = IntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="LENGTH(CAST(%(expressions)s AS BLOB))")


class TableSize(NamedTuple):
    name: str
    rows: int
    size: int


def sums_of(model: type[Model]) -> dict[str, Sum]:
    large = [field.name for field in model._meta.fields if isinstance(field, TextField | BinaryField)]
    return {f"{name}_bytes": Sum(Bytes(name), default=0) for name in large}


def by_table() -> list[TableSize]:
    found = []
    for model in apps.get_app_config("rosters").get_models():
        figures = model._default_manager.aggregate(rows=Count("pk"), **sums_of(model))
        found.append(TableSize(str(model._meta.verbose_name_plural), figures.pop("rows"), sum(figures.values())))
    return sorted((table for table in found if table.size), key=lambda table: -table.size)


def by_owner(most: int) -> list[tuple[Owner | None, int]]:
    """A photo counts for each roster that has it. What the API made, or an event, may have no owner."""
    sizes: Counter[int | None] = Counter()
    for model, owner in OWNED:
        for pk, *sums in model._default_manager.values_list(owner).annotate(**sums_of(model)):
            if pk is not None or model is not models.Photo:
                sizes[pk] += sum(sums)
    largest = sizes.most_common(most)
    owners = Owner.objects.in_bulk([pk for pk, _ in largest if pk])
    return [(owners.get(pk), size) for pk, size in largest]
