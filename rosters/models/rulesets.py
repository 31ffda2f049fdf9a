"""House rules and their versions."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from rosters.engine import bounds
from rosters.models.ids import public_id
from rosters.models.kept import KeptQuerySet, SharedThing


class StoredRuleset(SharedThing):
    NOUN = "ruleset"

    id = models.CharField(primary_key=True, max_length=16, default=public_id)
    name = models.CharField(max_length=bounds.NAME)  # Its newest version's, as is the game.
    game = models.CharField(max_length=bounds.NAME)
    created = models.DateTimeField(default=timezone.now)

    objects = KeptQuerySet["StoredRuleset"].as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("ruleset", args=[self.id])

    def members_url(self) -> str:
        return reverse("edit-ruleset", args=[self.id])


class RulesetVersion(models.Model):
    """It never changes, and outlives its ruleset, as rosters name it. One that came in a file has no ruleset."""

    id = models.CharField(primary_key=True, max_length=24, default=public_id)
    ruleset = models.ForeignKey(StoredRuleset, models.SET_NULL, null=True, related_name="versions", db_index=False)
    number = models.PositiveIntegerField(default=1)
    label = models.TextField(blank=True)
    text = models.TextField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ruleset", "number"], name="one_version_per_number")]

    def __str__(self) -> str:
        return self.label
