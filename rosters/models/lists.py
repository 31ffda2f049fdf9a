"""Rosters, which are kept as documents, with their frozen copies and photos."""

from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from rosters.engine import bounds
from rosters.models.ids import public_id, secret_key
from rosters.models.owners import Owner

BIN_DAYS = 30


class RosterQuerySet(models.QuerySet["StoredRoster"]):
    def live(self) -> Self:
        return self.filter(deleted__isnull=True)

    def editable_by(self, owner: Owner | None) -> Self:
        return self.filter(editors=owner) if owner else self.none()

    def owned_by(self, owner: Owner | None) -> Self:
        return self.filter(owner=owner) if owner else self.none()

    def listed_for(self, owner: Owner | None) -> Self:
        """All of one player's. The ids are fetched first, as a join can make PostgreSQL read every roster."""
        links = StoredRoster.editors.through.objects.filter(owner=owner)
        return self.filter(pk__in=list(links.values_list("storedroster", flat=True))) if owner else self.none()

    def in_the_bin(self, now: datetime) -> Self:
        return self.filter(deleted__gt=now - timedelta(days=BIN_DAYS))

    def past_saving(self, now: datetime) -> Self:
        return self.filter(deleted__lte=now - timedelta(days=BIN_DAYS))


class StoredRoster(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=public_id)
    key = models.CharField(max_length=32, default=secret_key)
    owner = models.ForeignKey(Owner, models.CASCADE, null=True, related_name="owned")
    editors = models.ManyToManyField(Owner, related_name="rosters")
    version = models.PositiveIntegerField(default=1)  # The number of its current revision.
    deleted = models.DateTimeField(null=True)
    recovery_key = models.CharField(max_length=32, default=secret_key)  # The owner's alone; guests have `key`.
    key_may_delete = models.BooleanField(default=True)  # Through the API, where the key is all that its maker has.
    origin = models.CharField(max_length=16, blank=True)  # Its id in the archive that it was imported from.
    family = models.CharField(max_length=16, blank=True)  # Variants of one list share this.

    objects = RosterQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["deleted"], condition=models.Q(deleted__isnull=False), name="in_the_bin")]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("share", args=[self.id])

    def edit_link(self) -> str:
        return f"{reverse('edit', args=[self.id])}?key={self.key}"

    def recovery_link(self) -> str:
        return f"{reverse('edit', args=[self.id])}?key={self.recovery_key}"


class RevisionQuerySet(models.QuerySet["Revision"]):
    def current(self) -> Self:
        return self.filter(number=models.F("roster__version")).select_related("roster")


class Revision(models.Model):
    """A roster after one edit. `undo` and `redo` are the revisions that those buttons go to."""

    roster = models.ForeignKey(StoredRoster, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    label = models.TextField()
    made_by = models.TextField()  # The edit that first made this state, which differs from the label after an undo.
    document = models.TextField()
    receipt = models.TextField()
    token = models.CharField(max_length=32, blank=True)  # Names the request, so that a repeat is known.
    undo = models.PositiveIntegerField(null=True)
    redo = models.PositiveIntegerField(null=True)
    name = models.CharField(max_length=bounds.NAME, blank=True)  # A named one is kept for good.
    created = models.DateTimeField(default=timezone.now)

    objects = RevisionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["roster", "number"], name="one_revision_per_number")]

    def __str__(self) -> str:
        return self.label


class FrozenCopy(models.Model):
    """A roster as it was judged on one day. It is never evaluated again."""

    id = models.CharField(primary_key=True, max_length=16, default=public_id)
    owner = models.ForeignKey(Owner, models.CASCADE, null=True, related_name="frozen")
    title = models.TextField()
    sheet = models.TextField()
    document = models.TextField()
    text = models.TextField()
    created = models.DateTimeField(default=timezone.now)
    origin = models.CharField(max_length=16, blank=True)
    imported = models.DateTimeField(null=True)  # If so, its date and sheet are only what an archive said.

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("frozen:share", args=[self.id])


class Photo(models.Model):
    """A picture of a miniature. It never changes, and its id is a digest of it."""

    id = models.CharField(primary_key=True, max_length=24)
    jpeg = models.BinaryField()
    rosters = models.ManyToManyField(StoredRoster, related_name="photos")
    copies = models.ManyToManyField(FrozenCopy, related_name="photos")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id
