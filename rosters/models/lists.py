"""Rosters, which are kept as documents, with their frozen copies and photos."""

from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from rosters.engine import bounds
from rosters.formats import roster_json
from rosters.lists.titles import title_of
from rosters.models.ids import public_id
from rosters.models.kept import KeptQuerySet, KeptThing, SharedThing
from rosters.models.owners import Owner

BIN_DAYS = 30


class RosterQuerySet(KeptQuerySet["StoredRoster"]):
    def live(self) -> Self:
        return self.filter(deleted__isnull=True)

    def in_the_bin(self, now: datetime) -> Self:
        return self.filter(deleted__gt=now - timedelta(days=BIN_DAYS))

    def past_saving(self, now: datetime) -> Self:
        return self.filter(deleted__lte=now - timedelta(days=BIN_DAYS))


class StoredRoster(SharedThing):
    NOUN = "roster"

    id = models.CharField(primary_key=True, max_length=16, default=public_id)
    version = models.PositiveIntegerField(default=1)  # The number of its current revision.
    deleted = models.DateTimeField(null=True)
    recovery_key = models.CharField(max_length=32, blank=True)  # Only rosters from before recovery codes have one.
    key_may_delete = models.BooleanField(default=True)  # Through the API, where the key is all that its maker has.
    family = models.CharField(max_length=16, blank=True)  # Variants of one list share this.
    folder = models.CharField(max_length=bounds.NAME, blank=True)

    objects = RosterQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["deleted"], condition=models.Q(deleted__isnull=False), name="in_the_bin")]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("share", args=[self.id])

    def members_url(self) -> str:
        return reverse("edit", args=[self.id])

    @property
    def caption(self) -> str:
        name = title_of(roster_json.load(self.revisions.get(number=self.version).document))
        return f"{name} (deleted)" if self.deleted else name

    def recovery_key_fits(self, key: str) -> bool:
        is_past_saving = self.deleted and self.deleted <= timezone.now() - timedelta(days=BIN_DAYS)
        is_same = constant_time_compare(self.recovery_key, key.encode(errors="replace"))
        return bool(key) and is_same and not is_past_saving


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


class FrozenCopy(KeptThing):
    """A roster as it was judged on one day. It is never evaluated again."""

    NOUN = "frozen copy"

    id = models.CharField(primary_key=True, max_length=16, default=public_id)
    title = models.TextField()
    sheet = models.TextField()
    document = models.TextField()
    text = models.TextField()
    created = models.DateTimeField(default=timezone.now)
    imported = models.DateTimeField(null=True)  # If so, its date and sheet are only what an archive said.

    objects = KeptQuerySet["FrozenCopy"].as_manager()

    class Meta:
        verbose_name_plural = "frozen copies"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("frozen:share", args=[self.id])


class Photo(models.Model):
    """A picture of a miniature, or of a stat card. It never changes, and its id is a digest of it."""

    id = models.CharField(primary_key=True, max_length=24)
    jpeg = models.BinaryField()  # Empty once the operator has removed it, so that it cannot be sent again.
    rosters = models.ManyToManyField(StoredRoster, related_name="photos")
    copies = models.ManyToManyField(FrozenCopy, related_name="photos")
    libraries = models.ManyToManyField(Owner, related_name="card_photos")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id
