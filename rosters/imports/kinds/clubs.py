"""Clubs. One that comes from a download is the importer's, and its other members join it again by their names."""

from collections.abc import Iterable

from django.db.models import Q

from rosters.clubs import store as club_store
from rosters.engine.roster import RosterError
from rosters.imports.kind import Kind
from rosters.imports.records import ClubGameRecord, ClubRecord, MemberRecord
from rosters.models import Club, ClubList, Event, FrozenCopy, KeptThing, Owner, StoredRuleset


def known_as(things: Iterable[KeptThing]) -> list[str]:
    return sorted(thing.origin or thing.pk for thing in things)


def among(ids: list[str]) -> Q:
    return Q(pk__in=ids) | Q(origin__in=ids)


def record_of(club: Club, viewer: Owner, key: str) -> ClubRecord:
    people, me = list(club.people.order_by("pk")), club.member(viewer)
    places = {member.pk: at for at, member in enumerate(people)}
    games = [
        ClubGameRecord(players=(places[one.first_id], places[one.second_id]), **vars(one))
        for one in club.games.filter(scores__isnull=False).order_by("pk")
    ]
    return ClubRecord(
        id=key,
        name=club.name,
        description=club.description,
        created=club.created,
        members=[MemberRecord(name=member.name, is_me=member == me) for member in people],
        games=games,
        events=known_as(Event.objects.held_by(viewer).filter(club=club)),
        rulesets=known_as(club.rulesets.all()),
        lists=known_as(FrozenCopy.objects.filter(clublist__member=me).only("origin")),
    )


class Clubs(Kind[ClubRecord]):
    """A club that is on this site is its other members' too, so no download changes it."""

    NAME, ONE, MANY = "club", "club", "clubs"
    record = ClubRecord

    def find(self, key: str) -> Club | None:
        return Club.objects.held_by(self.owner).first_known_as(key)

    def here(self, key: str) -> ClubRecord | None:
        club = self.find(key)
        return record_of(club, self.owner, key) if club else None

    def title(self, record: ClubRecord) -> str:
        return record.name

    def put(self, key: str, record: ClubRecord) -> None:
        own = next((member for member in record.members if member.is_me), record.members[0])
        club = club_store.create(self.owner, own.name, record.model_dump(include={"name", "description", "created"}))
        club.row.update(origin=key)
        me = club.people.get()
        people = [me if member is own else club.people.create(name=member.name) for member in record.members]
        for game in record.games:
            if max(game.players) >= len(people):
                raise RosterError("One of its battles names a member that it does not have.")
            first, second = (people[at] for at in game.players)
            club.games.create(first=first, second=second, **game.model_dump(exclude={"players"}))
        for event in Event.objects.held_by(self.owner).filter(among(record.events), club=None):
            club_store.add_event(club, event)
        club.rulesets.add(*StoredRuleset.objects.held_by(self.owner).filter(among(record.rulesets)))
        for copy in FrozenCopy.objects.owned_by(self.owner).filter(among(record.lists), clublist=None):
            club_store.put_on_show(me, copy)

    def remove(self, key: str) -> None:
        """Its lists are frozen copies, which the same undo takes back by themselves."""
        if club := self.find(key):
            ClubList.objects.filter(member__club=club).delete()
            club_store.delete(club)
