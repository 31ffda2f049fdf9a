"""What is stored. Rosters are kept as documents; no rule lives here."""

import secrets
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rosters.engine import bounds

ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
BIN_DAYS = 30
JOB_MINUTES = 10


def public_id() -> str:
    """80 random bits, without letters that look alike."""
    return "".join(secrets.choice(ID_LETTERS) for _ in range(16))


def secret_key() -> str:
    return secrets.token_urlsafe(24)


class Owner(models.Model):
    """A browser, known by the digest of its cookie, or an account."""

    digest = models.CharField(max_length=64, unique=True, null=True)  # noqa: DJ001 - accounts have none
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    seen = models.DateField(default=timezone.localdate)  # When its cookie was last renewed.
    has_collection = models.BooleanField(default=False)  # Spares every tap of the others a query.

    def __str__(self) -> str:
        return f"Owner {self.pk}"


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


class Event(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=public_id)
    key = models.CharField(max_length=32, default=secret_key)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="own_events")
    organisers = models.ManyToManyField(Owner, related_name="events")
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
    is_closed = models.BooleanField(default=False)
    pairing = models.CharField(max_length=16, default="swiss")
    scheme = models.JSONField(default=dict)  # What the organiser changed of the game's way to rank.
    origin = models.CharField(max_length=16, blank=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.id])


class EventEntry(models.Model):
    """A player, with the list that counts: frozen if it could be read, and otherwise kept with the reason."""

    PLAYING, DROPPED, LATE = "playing", "dropped", "late"

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    player = models.TextField()
    sender = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="entries")
    copy = models.OneToOneField(FrozenCopy, models.CASCADE, null=True)
    card_values = models.JSONField(default=list)  # [model, field, value] for each typed value.
    error = models.TextField(blank=True)
    source = models.TextField(blank=True)
    list_round = models.PositiveSmallIntegerField(default=1)  # Only a league has lists for later ones.
    key = models.CharField(max_length=32, default=secret_key)  # In the player's private link.
    merged_keys = models.TextField(blank=True)  # Those of rows that were merged into this one.
    club = models.CharField(max_length=bounds.NAME, blank=True)
    status = models.CharField(max_length=8, default=PLAYING)
    is_checked_in = models.BooleanField(default=False)
    twin = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")  # Who may be the same player.

    def __str__(self) -> str:
        return self.player

    def get_absolute_url(self) -> str:
        return reverse("event-player", args=[self.event_id, self.key])


class OtherList(models.Model):
    """A player's earlier list, or one that waits for the organiser."""

    entry = models.ForeignKey(EventEntry, models.CASCADE, related_name="other_lists")
    copy = models.OneToOneField(FrozenCopy, models.CASCADE)
    sender = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="other_lists")
    list_round = models.PositiveSmallIntegerField(default=1)
    waits_because = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.copy_id


class Round(models.Model):
    """It is planned until it has tables."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    is_paired = models.BooleanField(default=False)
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
    battle = models.OneToOneField("Battle", models.SET_NULL, null=True)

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


class JobQuerySet(models.QuerySet["Job"]):
    def current(self, now: datetime) -> Self:
        return self.filter(created__gt=now - timedelta(minutes=JOB_MINUTES))

    def forgotten(self, now: datetime) -> Self:
        return self.filter(created__lte=now - timedelta(minutes=JOB_MINUTES))


class Job(models.Model):
    """Long work that a browser is watching, and then its answer."""

    id = models.CharField(primary_key=True, max_length=32, default=secret_key)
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


class StoredRuleset(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=public_id)
    key = models.CharField(max_length=32, default=secret_key)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="own_rulesets")
    editors = models.ManyToManyField(Owner, related_name="rulesets")
    name = models.CharField(max_length=bounds.NAME)  # Its newest version's, as is the game.
    game = models.CharField(max_length=bounds.NAME)
    origin = models.CharField(max_length=16, blank=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("ruleset", args=[self.id])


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


class CardSet(models.Model):
    """A link by which others read one player's cards of one game, as they are now."""

    id = models.CharField(primary_key=True, max_length=16, default=public_id)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="card_sets")
    game = models.CharField(max_length=bounds.NAME)
    faction = models.CharField(max_length=bounds.NAME, blank=True)  # Or all of them.

    def __str__(self) -> str:
        return self.id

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


class Battle(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=public_id)
    key = models.CharField(max_length=32, default=secret_key)  # In the link by which opponents join.
    owner = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="own_battles")
    players = models.ManyToManyField(Owner, related_name="battles")
    address = models.CharField(max_length=bounds.NAME)  # Of its catalogue.
    rules = models.TextField()
    setup = models.PositiveIntegerField(default=1)  # Goes up with each change that a page must be loaded again for.
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("battle", args=[self.id])


class BattleSide(models.Model):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sides", db_index=False)
    number = models.PositiveSmallIntegerField()  # From 0.
    name = models.CharField(max_length=bounds.NAME)
    team = models.PositiveSmallIntegerField()
    holder = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="battle_sides")  # Who sees its secrets.
    is_taken = models.BooleanField(default=False)  # By its own player, so that no one who joins can have it.
    roster = models.ForeignKey(StoredRoster, models.SET_NULL, null=True, related_name="battle_sides")  # For its record.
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
