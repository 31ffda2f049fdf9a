"""What a campaign keeps beside its event."""

from dataclasses import fields

from django.db import models
from django.urls import reverse
from django.utils import timezone

from rosters.campaigns.ledger import Line
from rosters.engine import bounds
from rosters.models.events import Event, EventEntry, Table
from rosters.models.lists import StoredRoster


class Warband(models.Model):
    """An ordinary roster, and a ledger that outlasts it."""

    entry = models.OneToOneField(EventEntry, models.CASCADE, related_name="warband")
    roster = models.OneToOneField(StoredRoster, models.SET_NULL, null=True, related_name="warband")
    faction = models.TextField()  # Its name.
    benched = models.JSONField(default=list)  # The ids of the units that its player leaves at home.

    def __str__(self) -> str:
        return self.faction

    def get_absolute_url(self) -> str:
        return reverse("warband", args=[self.entry.event_id, self.entry_id])


class Aftermath(models.Model):
    """One warband's screen after one battle. It keeps the terms that it was paid on, for a corrected result."""

    warband = models.ForeignKey(Warband, models.CASCADE, related_name="aftermaths")
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="aftermaths")
    round = models.PositiveSmallIntegerField()
    rolls = models.JSONField(default=dict)  # By unit. They stay if it is taken back.
    is_applied = models.BooleanField(default=False)
    outcome = models.CharField(max_length=4, blank=True)  # What it has been paid for.
    pay = models.JSONField(default=dict)  # By outcome.
    win_xp = models.PositiveSmallIntegerField(default=0)
    fought = models.JSONField(default=list)  # The units' ids.
    rent = models.IntegerField(default=0)
    moves_seen = models.PositiveIntegerField(default=0)  # How many moves of territories there were.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["warband", "table"], name="one_aftermath_per_battle")]

    def __str__(self) -> str:
        return f"Round {self.round}"


class LedgerLine(models.Model):
    """A `Line`. One that is taken back stays, with the reason, and counts for nothing."""

    warband = models.ForeignKey(Warband, models.CASCADE, related_name="lines")
    aftermath = models.ForeignKey(Aftermath, models.SET_NULL, null=True, related_name="lines")
    kind = models.CharField(max_length=10)
    cause = models.TextField()
    money = models.IntegerField(default=0)
    xp = models.IntegerField(default=0)
    unit = models.CharField(max_length=16, blank=True)
    name = models.TextField(blank=True)
    thing = models.TextField(blank=True)
    figure = models.IntegerField(default=0)
    round = models.PositiveSmallIntegerField(default=0)
    is_by_organiser = models.BooleanField(default=False)
    void_because = models.TextField(blank=True)
    token = models.CharField(max_length=32, blank=True)  # Names the form, so that a repeat is known.
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.cause

    @property
    def line(self) -> Line:
        return Line(**{field.name: getattr(self, field.name) for field in fields(Line)})


class Territory(models.Model):
    """Or any other prize. Its moves say who holds it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="territories")
    name = models.CharField(max_length=bounds.NAME)
    income = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.name


class TerritoryMove(models.Model):
    """It goes to the winner of a table; or else to a holder, or to nobody, by the organiser's word."""

    territory = models.ForeignKey(Territory, models.CASCADE, related_name="moves")
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="stakes")
    is_a_stake = models.BooleanField(default=False)
    holder = models.ForeignKey(EventEntry, models.SET_NULL, null=True, related_name="+")
    why = models.CharField(max_length=bounds.NAME, blank=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.why


class Challenge(models.Model):
    """It becomes a table once it is accepted."""

    challenger = models.ForeignKey(EventEntry, models.CASCADE, related_name="+")
    target = models.ForeignKey(EventEntry, models.CASCADE, related_name="+")
    territory = models.ForeignKey(Territory, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        if self.territory:
            return f"{self.challenger} challenges {self.target} for {self.territory}"
        return f"{self.challenger} challenges {self.target}"


class StoryPost(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="posts")
    author = models.ForeignKey(EventEntry, models.CASCADE, null=True, related_name="posts")  # None for the organiser.
    words = models.TextField()
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.words
