"""Clubs, with their members and what those have put there."""

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from rosters.engine import bounds
from rosters.models.battles import Battle
from rosters.models.cards import CardSet
from rosters.models.ids import public_id, secret_key
from rosters.models.kept import KeptQuerySet, SharedThing
from rosters.models.lists import FrozenCopy
from rosters.models.owners import Owner
from rosters.models.rulesets import StoredRuleset


class Club(SharedThing):
    """It has no owner. Each of its `members` has a ClubMember, which says who organises it."""

    NOUN = "club"

    id = models.CharField(primary_key=True, max_length=16, default=public_id)
    name = models.CharField(max_length=bounds.NAME)
    description = models.TextField(blank=True)
    is_public = models.BooleanField(default=False)
    feed_key = models.CharField(max_length=32, default=secret_key)  # It reads the calendar, and lets nobody in.
    rulesets = models.ManyToManyField(StoredRuleset, related_name="+")
    card_sets = models.ManyToManyField(CardSet, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    objects = KeptQuerySet["Club"].as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.id])

    def members_url(self) -> str:
        return self.get_absolute_url()

    def secret_link(self) -> str:
        """Its page asks for a name."""
        return reverse("join-club", args=[self.id], query={"key": self.key})

    def member(self, viewer: Owner | None) -> "ClubMember | None":
        """Two browsers that both joined may have become one player since."""
        own = self.people.filter(owner=viewer, is_removed=False).order_by("-is_organiser", "pk")
        return own.first() if viewer else None

    def is_organised_by(self, viewer: Owner | None) -> bool:
        member = self.member(viewer)
        return member is not None and member.is_organiser

    def may_replace_key(self, viewer: Owner | None) -> bool:
        return self.is_organised_by(viewer)

    def replace_key(self, by: Owner) -> None:
        """Its members stay."""
        self.key, self.feed_key = secret_key(), secret_key()
        self.row.update(key=self.key, feed_key=self.feed_key)

    @transaction.atomic
    def leave(self, member: Owner) -> None:
        """Their results stay, as others' ratings rest on them. A club always has an organiser, or else it ends."""
        self.row.select_for_update().first()
        self.members.remove(member)
        FrozenCopy.objects.filter(clublist__member__club=self, clublist__member__owner=member).delete()
        self.people.filter(owner=member, is_removed=False).update(owner=None, is_organiser=False)
        staying = self.people.filter(is_removed=False).exclude(owner=None).order_by("pk")
        if not staying.exists():
            self.row.delete()
        elif not staying.filter(is_organiser=True).exists():
            self.people.filter(pk=staying[0].pk).update(is_organiser=True)


class ClubMember(models.Model):
    """One who has left has no owner. One who was removed keeps theirs, so that the link does not let them back."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="people")
    owner = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=bounds.NAME)
    is_organiser = models.BooleanField(default=False)
    is_removed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def is_here(self) -> bool:
        return self.owner_id is not None and not self.is_removed


class ClubList(models.Model):
    """A list that a member shows, frozen and without its notes. The rest is what the club's lists are browsed by."""

    member = models.ForeignKey(ClubMember, models.CASCADE, related_name="lists")
    copy = models.OneToOneField(FrozenCopy, models.CASCADE)
    game = models.TextField()
    faction = models.TextField()
    size = models.PositiveIntegerField()
    verdict = models.CharField(max_length=16)

    def __str__(self) -> str:
        return self.copy_id


class ClubGame(models.Model):
    """A battle between two members. It outlasts the battle, and has the result that both have confirmed."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="games")
    battle = models.ForeignKey(Battle, models.SET_NULL, null=True, related_name="club_games")
    first = models.ForeignKey(ClubMember, models.CASCADE, related_name="+")
    second = models.ForeignKey(ClubMember, models.CASCADE, related_name="+")
    game = models.TextField()
    factions = models.JSONField(default=list)
    claims = models.JSONField(default=dict)  # By side, the scores that it confirmed; none yet in a battle under way.
    scores = models.JSONField(null=True)
    winner = models.PositiveSmallIntegerField(null=True)  # A side. None in a draw.
    played = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "battle"], name="each_battle_once_in_a_club")]

    def __str__(self) -> str:
        return f"{self.first} v {self.second}"
