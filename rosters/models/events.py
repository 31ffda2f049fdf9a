"""Tournaments and leagues."""

from typing import Self

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from rosters.engine import bounds
from rosters.models.battles import Battle
from rosters.models.clubs import Club
from rosters.models.ids import public_id
from rosters.models.kept import KeptQuerySet, SharedThing
from rosters.models.lists import FrozenCopy, StoredRoster
from rosters.models.owners import Owner


class Event(SharedThing):
    """Its members are its organisers."""

    NOUN = "event"
    CHALLENGES = "challenges"

    id = models.CharField(primary_key=True, max_length=16, default=public_id)
    name = models.CharField(max_length=bounds.NAME)
    game = models.CharField(max_length=bounds.NAME)
    limit = models.PositiveIntegerField()
    ruleset = models.CharField(max_length=24, blank=True)  # The id of a version.
    lists_shown = models.BooleanField(default=False)
    lists_were_shown = models.BooleanField(default=False)
    starts = models.DateTimeField(null=True)
    deadline = models.DateTimeField(null=True)  # For lists.
    place = models.CharField(max_length=bounds.NAME, blank=True)
    description = models.TextField(blank=True)
    is_league = models.BooleanField(default=False)
    is_campaign = models.BooleanField(default=False)  # A league whose warbands persist.
    is_closed = models.BooleanField(default=False)
    pairing = models.CharField(max_length=16, default="swiss")
    scheme = models.JSONField(default=dict)  # What the organiser changed of the game's way to rank.
    averages_schedule = models.BooleanField(default=False)  # Older events add up the opponents' points.
    cut = models.PositiveSmallIntegerField(default=0)  # How many go on to a knockout.
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="events")
    stamp = models.CharField(max_length=16, default=public_id)  # New with every change, so a page can ask for news.
    created = models.DateTimeField(default=timezone.now)

    objects = KeptQuerySet["Event"].as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.id])

    def members_url(self) -> str:
        return reverse("desk", args=[self.id])

    @property
    def has_challenges(self) -> bool:
        """Its players choose whom they play. A player's games are still in rising rounds."""
        return self.pairing == self.CHALLENGES

    @transaction.atomic
    def replace_key(self, by: Owner) -> None:
        super().replace_key(by)
        self.changes.create(words="The secret link was replaced.")


class EventEntry(SharedThing):
    """A player. A list of theirs that could not be read is kept here, with the reason."""

    NOUN = "place in an event"
    PLAYING, DROPPED, LATE = "playing", "dropped", "late"

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    player = models.TextField()
    owner = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="+")  # The event keeps the row.
    error = models.TextField(blank=True)
    source = models.TextField(blank=True)
    merged_keys = models.TextField(blank=True)  # Those of rows that were merged into this one.
    club = models.CharField(max_length=bounds.NAME, blank=True)
    status = models.CharField(max_length=8, default=PLAYING)
    is_checked_in = models.BooleanField(default=False)
    dropped_in = models.PositiveSmallIntegerField(null=True)  # The round whose pairing found them absent.
    seed = models.PositiveSmallIntegerField(null=True)  # In the knockout, from 1.
    twin = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")  # Who may be the same player.

    objects = KeptQuerySet["EventEntry"].as_manager()

    class Meta:
        verbose_name_plural = "event entries"

    def __str__(self) -> str:
        return self.player

    def get_absolute_url(self) -> str:
        return reverse("event-player", args=[self.event_id, self.pk])

    @property
    def caption(self) -> str:
        return f"{self.player}, in {self.event}"

    def members_url(self) -> str:
        return self.get_absolute_url()

    def secret_link(self) -> str:
        """It names no row, so that it outlasts a merge."""
        return reverse("enter-as-player", args=[self.event_id], query={"key": self.key})

    def may_replace_key(self, viewer: Owner | None) -> bool:
        return self.is_owned_by(viewer) or self.event.is_held_by(viewer)

    def admit(self, newcomer: Owner) -> None:
        """An organiser who tries a player's link does not become that player."""
        if self.event.is_held_by(newcomer):
            self.members.add(newcomer)
        else:
            super().admit(newcomer)

    def leave(self, member: Owner) -> None:
        super().leave(member)
        self.row.filter(owner=member).update(owner=None)
        self.refresh_from_db()

    @transaction.atomic
    def replace_key(self, by: Owner) -> None:
        """If an organiser does it, the wrong person may be the owner."""
        self.event.row.select_for_update().first()
        super().replace_key(by)
        self.row.update(merged_keys="", owner=by if self.is_owned_by(by) else None)
        for warband in StoredRoster.objects.filter(warband__entry=self):
            warband.replace_key(by)
            warband.row.update(owner=by if self.is_owned_by(by) else None)
        self.event.changes.create(words=f"The private link of {self} was replaced.")


class Wait(models.TextChoices):
    """Why a list needs the organiser: as it is stored and downloaded, and as a player reads it."""

    SHOWN = "the lists have been shown", "The lists have already been shown."
    LATE = "the deadline has passed", "The deadline has passed."
    BEGUN = "the rounds have begun", "The rounds have already begun."
    STRANGER = "it came from another browser", "It came from a browser that the player has not used here before."


class ListQuerySet(models.QuerySet["EventList"]):
    def counting(self) -> Self:
        return self.filter(waits_because="", is_replaced=False)

    def waiting(self) -> Self:
        return self.exclude(waits_because="")

    def handed_in_by(self, owner: Owner) -> Self:
        return self.filter(models.Q(sender=owner) | models.Q(entry__owner=owner, waits_because=""))


class EventList(models.Model):
    """A player's list for one round. A tournament's lists are all for round 1, and last."""

    entry = models.ForeignKey(EventEntry, models.CASCADE, related_name="lists")
    list_round = models.PositiveSmallIntegerField(default=1)
    copy = models.OneToOneField(FrozenCopy, models.CASCADE)
    card_values = models.JSONField(default=list)  # [model, field, value] for each typed value.
    sender = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="+")
    handed_in = models.DateTimeField(null=True)  # Unlike its copy's date, this stays when the list is judged again.
    waits_because = models.TextField(blank=True)  # For the organiser.
    is_replaced = models.BooleanField(default=True)
    origin = models.CharField(max_length=16, blank=True)  # Its key in a batch that gave it to a known player.

    objects = ListQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["entry", "list_round"],
                condition=models.Q(waits_because="", is_replaced=False),
                name="one_list_counts_per_round",
            )
        ]

    def __str__(self) -> str:
        return self.copy_id

    @property
    def counts(self) -> bool:
        return not (self.waits_because or self.is_replaced)

    @property
    def why_it_waits(self) -> str:
        """An import may bring a reason that is none of ours."""
        return str(dict(Wait.choices).get(self.waits_because, self.waits_because))


class EntryClaim(models.Model):
    """Someone says that they are this player, and waits for the organiser to let them onto the player's page."""

    entry = models.ForeignKey(EventEntry, models.CASCADE, related_name="claims")
    claimant = models.ForeignKey(Owner, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.pk % 10_000:04}"  # Both pages show it, so that the organiser can tell two claims apart.


class Adjustment(models.Model):
    """Bonus or penalty points."""

    entry = models.ForeignKey(EventEntry, models.CASCADE, related_name="adjustments")
    points = models.IntegerField()
    why = models.CharField(max_length=bounds.NAME)
    token = models.CharField(max_length=32, blank=True)  # Names the form, so that a repeat is known.

    def __str__(self) -> str:
        return f"{self.points:+d}: {self.why}"


class Round(models.Model):
    """It is planned until it has tables."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    is_paired = models.BooleanField(default=False)
    is_knockout = models.BooleanField(default=False)
    scenario = models.CharField(max_length=bounds.NAME, blank=True)
    minutes = models.PositiveSmallIntegerField()
    clock_ends = models.DateTimeField(null=True)  # While it runs.
    seconds_left = models.PositiveIntegerField(null=True)  # While it is paused.
    due = models.DateField(null=True)  # In a league, the last day to play.
    limit = models.PositiveIntegerField(null=True)  # In a league.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round_per_number")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Table(models.Model):
    """A game of one round. With no second player it is a bye, and has the number 0."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    first = models.ForeignKey(EventEntry, models.CASCADE, related_name="+")
    second = models.ForeignKey(EventEntry, models.CASCADE, null=True, related_name="+")
    scores = models.JSONField(null=True)
    decided_by = models.CharField(max_length=9, blank=True)
    claims = models.JSONField(default=dict)  # By side, the scores that it reported and that are not the result.
    factions = models.JSONField(default=list)  # As they were when the result came.
    is_rest = models.BooleanField(default=False)  # A bye that gives no points.
    played = models.DateTimeField(null=True)  # When it first had a result.
    battle = models.OneToOneField(Battle, models.SET_NULL, null=True)

    def __str__(self) -> str:
        return f"Round {self.round.number}, table {self.number}"

    @property
    def players(self) -> list[EventEntry]:
        return [self.first, self.second] if self.second else [self.first]

    @property
    def is_open(self) -> bool:
        return self.second_id is not None and self.scores is None


class EventChange(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="changes")
    words = models.TextField()
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.words
