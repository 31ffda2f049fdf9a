"""What every kept thing has: an owner and, if others may join in, members and a secret link."""

from typing import Any, ClassVar, Self, TypeVar

from django.db import models, transaction
from django.db.models import Q
from django.utils.crypto import constant_time_compare

from rosters.models.ids import secret_key
from rosters.models.owners import Owner

Thing = TypeVar("Thing", bound="KeptThing")
# What the API made has no owner; in older data, it has one that nobody can be.
UNCLAIMED = Q(owner__digest=None, owner__user=None, owner__recovery_digest=None)


class KeptQuerySet(models.QuerySet[Thing]):
    def owned_by(self, owner: Owner | None) -> Self:
        return self.filter(owner=owner) if owner else self.none()

    def held_by(self, owner: Owner | None) -> Self:
        """Those that a player owns or has joined."""
        if owner is None or not issubclass(self.model, SharedThing):
            return self.owned_by(owner)
        # The ids are fetched first, as a join can make PostgreSQL read every row.
        joined = self.model._default_manager.filter(members=owner).values_list("pk", flat=True)
        return self.filter(Q(owner=owner) | Q(pk__in=list(joined)))

    def first_known_as(self, name: str) -> Thing | None:
        """By its id here, or else on the site that it was imported from."""
        return min(self.filter(Q(pk=name) | Q(origin=name)), key=lambda thing: thing.pk != name, default=None)


class KeptThing(models.Model):
    """Signing in, recovery, deletion and pruning find every subclass by themselves."""

    NOUN: ClassVar[str]

    owner = models.ForeignKey(Owner, models.CASCADE, null=True, related_name="+")
    origin = models.CharField(max_length=16, blank=True)  # Its id in the import that brought it.

    class Meta:
        abstract = True

    @property
    def caption(self) -> str:
        """What a list of a player's things calls it."""
        return str(self)

    def is_owned_by(self, viewer: Owner | None) -> bool:
        return viewer is not None and self.owner_id == viewer.pk

    def is_held_by(self, viewer: Owner | None) -> bool:
        return self.is_owned_by(viewer)


class SharedThing(KeptThing):
    """Whoever opens its secret link becomes a member."""

    key = models.CharField(max_length=32, default=secret_key)
    members = models.ManyToManyField(Owner, related_name="+")

    class Meta:
        abstract = True

    def members_url(self) -> str:
        """The page that only its owner and members reach."""
        raise NotImplementedError

    def secret_link(self) -> str:
        return f"{self.members_url()}?key={self.key}"

    def key_fits(self, key: str) -> bool:
        return constant_time_compare(self.key, key.encode(errors="replace"))

    def is_held_by(self, viewer: Owner | None) -> bool:
        return viewer is not None and (self.is_owned_by(viewer) or self.members.filter(pk=viewer.pk).exists())

    def may_replace_key(self, viewer: Owner | None) -> bool:
        return self.is_owned_by(viewer)

    @property
    def row(self) -> "models.QuerySet[Any]":
        """To lock it, or to write one field without the rest."""
        return type(self)._default_manager.filter(pk=self.pk)

    @transaction.atomic
    def admit(self, newcomer: Owner) -> None:
        """A thing that nobody owns yet belongs to the first who comes."""
        self.row.select_for_update().first()
        self.members.add(newcomer)
        self.row.filter(UNCLAIMED).update(owner=newcomer)

    def leave(self, member: Owner) -> None:
        self.members.remove(member)

    @transaction.atomic
    def replace_key(self, by: Owner) -> None:
        """Shuts out everyone who came in by the old link."""
        self.key = secret_key()
        self.row.update(key=self.key)
        self.members.clear()
