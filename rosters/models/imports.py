"""Many things that come in at once, and what it takes to undo that."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from rosters.models.ids import public_id
from rosters.models.owners import Owner


class Import(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=public_id)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="imports")
    title = models.TextField()
    back = models.TextField()  # The page that it was begun from.
    offered = models.BinaryField(default=b"")  # What was read, while it waits for its review.
    applied = models.DateTimeField(null=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.id])


class ImportStep(models.Model):
    """One thing that an import changed."""

    of_import = models.ForeignKey(Import, models.CASCADE, related_name="steps")
    kind = models.CharField(max_length=20)
    key = models.TextField()
    name = models.TextField()
    before = models.TextField(blank=True)  # Its record; empty if it was not there.
    after = models.CharField(max_length=64)  # A digest, by which an undo knows that nobody has changed it since.
    is_undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
