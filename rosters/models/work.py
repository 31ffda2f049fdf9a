"""What the site notes of its own work. No backup holds it."""

from datetime import datetime, timedelta
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from rosters.models.ids import secret_key
from rosters.models.owners import Owner

JOB_MINUTES = 10
MINUTES_IN_LINE = 60


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> Self:
        return self.filter(outcome__isnull=True)

    def forgotten(self, now: datetime) -> Self:
        """One that waits in line is given longer."""
        is_fetched = models.Q(outcome__isnull=False, created__lte=now - timedelta(minutes=JOB_MINUTES))
        return self.filter(is_fetched | models.Q(created__lte=now - timedelta(minutes=MINUTES_IN_LINE)))


class Job(models.Model):
    """Long work that someone waits for, and then what came of it."""

    id = models.CharField(primary_key=True, max_length=32, default=secret_key)
    owner = models.ForeignKey(Owner, models.CASCADE, null=True, related_name="+")  # Who alone may see it.
    title = models.TextField()
    back = models.TextField(default="/")  # The page that it was begun from.
    request = models.CharField(max_length=64, blank=True)  # Equal for a second tap.
    runs = models.PositiveSmallIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    outcome = models.JSONField(null=True)
    body = models.BinaryField(default=b"")  # What it works on, and then the file that it made.
    created = models.DateTimeField(default=timezone.now)  # Or when it last moved on.

    objects = JobQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.id])

    def note(self, **facts: Any) -> None:
        Job.objects.filter(pk=self.pk).update(**facts, created=timezone.now())

    def show_progress(self, done: int, total: int) -> None:
        if done * 100 // max(1, total) != self.done * 100 // max(1, self.total):
            self.done, self.total = done, total
            self.note(done=done, total=total)


class Usage(models.Model):
    """How much one visitor did of one costly thing, in the hour or day that ends with `hour`."""

    key = models.CharField(primary_key=True, max_length=64)
    hour = models.PositiveIntegerField(db_index=True)
    count = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.key
