from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


def in_batches(rows: QuerySet[Row], size: int = 20) -> Iterator[Row]:
    """Holds few rows at a time, and no cursor: on SQLite, one that is left open keeps its connection in the past."""
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), size):
        yield from list(rows.filter(pk__in=ids[start : start + size]))
