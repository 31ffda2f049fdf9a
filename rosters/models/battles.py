"""Battles, with their sides and every tap."""

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from rosters.engine import bounds
from rosters.models.ids import public_id
from rosters.models.kept import KeptQuerySet, SharedThing
from rosters.models.lists import StoredRoster
from rosters.models.owners import Owner


class Battle(SharedThing):
    """One that an event began has no owner."""

    NOUN = "battle"

    id = models.CharField(primary_key=True, max_length=16, default=public_id)
    owner = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="+")  # The other players keep it.
    address = models.CharField(max_length=bounds.NAME)  # Of its catalogue.
    rules = models.TextField()
    setup = models.PositiveIntegerField(default=1)  # Goes up with each change that a page must be loaded again for.
    created = models.DateTimeField(default=timezone.now)
    imported = models.DateTimeField(null=True)  # If so, all of it is only what an archive said.

    objects = KeptQuerySet["Battle"].as_manager()

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("battle", args=[self.id])

    @property
    def caption(self) -> str:
        return " v ".join(self.sides.order_by("number").values_list("name", flat=True))

    def members_url(self) -> str:
        return reverse("battle-setup", args=[self.id])

    def secret_link(self) -> str:
        """Its page asks which side to take."""
        return reverse("join-battle", args=[self.id], query={"key": self.key})

    def admit(self, newcomer: Owner) -> None:
        self.members.add(newcomer)

    @transaction.atomic
    def replace_key(self, by: Owner) -> None:
        """Those who play a side stay."""
        super().replace_key(by)
        self.members.add(*self.sides.exclude(holder=None).values_list("holder", flat=True))


class BattleSide(models.Model):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sides", db_index=False)
    number = models.PositiveSmallIntegerField()  # From 0.
    name = models.CharField(max_length=bounds.NAME)
    team = models.PositiveSmallIntegerField()
    holder = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="battle_sides")  # Who sees its secrets.
    is_taken = models.BooleanField(default=False)  # By its own player, so that no one who joins can have it.
    # Its Play tab leads here, and its own players have a record of its battles.
    roster = models.ForeignKey(StoredRoster, models.SET_NULL, null=True, related_name="battle_sides")
    document = models.TextField(blank=True)
    army = models.TextField(blank=True)
    secrets = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "number"], name="one_side_per_number")]

    def __str__(self) -> str:
        return self.name


class BattleMark(models.Model):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="marks", db_index=False)
    number = models.PositiveIntegerField()  # In the order of arrival.
    mark_id = models.CharField(max_length=32)
    document = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["battle", "number"], name="one_mark_per_number"),
            models.UniqueConstraint(fields=["battle", "mark_id"], name="each_mark_once"),
        ]

    def __str__(self) -> str:
        return self.mark_id
