"""What the site notes of its own work. No backup holds it."""

from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.utils import timezone

from rosters.models.ids import secret_key
from rosters.models.owners import Owner

JOB_MINUTES = 10


class JobQuerySet(models.QuerySet["Job"]):
    def current(self, now: datetime) -> Self:
        return self.filter(created__gt=now - timedelta(minutes=JOB_MINUTES))

    def forgotten(self, now: datetime) -> Self:
        return self.filter(created__lte=now - timedelta(minutes=JOB_MINUTES))


class Job(models.Model):
    """Long work that a browser is watching, and then its answer."""

    id = models.CharField(primary_key=True, max_length=32, default=secret_key)
    owner = models.ForeignKey(Owner, models.CASCADE, null=True, related_name="+")  # Who alone may see it.
    title = models.TextField()
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    status = models.PositiveSmallIntegerField(null=True)
    headers = models.JSONField(default=list)
    body = models.BinaryField(default=b"")
    created = models.DateTimeField(default=timezone.now)  # Or when it last moved on.

    objects = JobQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title


class Usage(models.Model):
    """How often one visitor did one costly thing in one hour."""

    key = models.CharField(primary_key=True, max_length=64)
    hour = models.PositiveIntegerField(db_index=True)
    count = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.key
