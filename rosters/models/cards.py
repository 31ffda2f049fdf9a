"""A player's own cards and miniatures."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from rosters.engine import bounds
from rosters.engine.roster import spelt_out
from rosters.models.ids import public_id
from rosters.models.kept import KeptQuerySet, KeptThing
from rosters.models.owners import Owner


class SavedCard(models.Model):
    """A card that a player entered, in their library. With no faction, it is for a model that any may field."""

    owner = models.ForeignKey(Owner, models.CASCADE, related_name="cards")
    game = models.CharField(max_length=bounds.NAME)
    faction = models.CharField(max_length=bounds.NAME)
    model = models.TextField()
    document = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "game", "faction", "model"], name="one_card_per_model")]

    def __str__(self) -> str:
        return self.model


class CardChange(models.Model):
    """One card's step in a library's history. An empty document means no card."""

    owner = models.ForeignKey(Owner, models.CASCADE, related_name="card_changes")
    game = models.CharField(max_length=bounds.NAME)
    faction = models.CharField(max_length=bounds.NAME)
    model = models.TextField()
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)
    step = models.CharField(max_length=16)  # Shared by the changes that were made at once.
    label = models.TextField()
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label


class CardSet(KeptThing):
    """A link by which others read one player's cards of one game, as they are now."""

    NOUN = "link to your cards"

    id = models.CharField(primary_key=True, max_length=16, default=public_id)
    game = models.CharField(max_length=bounds.NAME)
    faction = models.CharField(max_length=bounds.NAME, blank=True)  # Or all of them.
    with_photos = models.BooleanField(default=False)

    objects = KeptQuerySet["CardSet"].as_manager()

    def __str__(self) -> str:
        return spelt_out(self.faction or self.game)

    def get_absolute_url(self) -> str:
        return reverse("card-set", args=[self.id])


class OwnedModel(models.Model):
    """How many of one miniature a player has. The faction is where it was entered."""

    owner = models.ForeignKey(Owner, models.CASCADE, related_name="miniatures", db_index=False)
    game = models.CharField(max_length=bounds.NAME)
    faction = models.CharField(max_length=bounds.NAME)
    model = models.TextField()
    name = models.TextField()
    owned = models.PositiveIntegerField(default=0)
    painted = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "game", "faction", "model"], name="one_row_per_model")]

    def __str__(self) -> str:
        return self.name
