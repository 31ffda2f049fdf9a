"""The one answer to "who may see this?". Pages, the API and exports all ask here, and a stranger gets 404."""

from typing import TypeVar

from django.db.models import Q, QuerySet
from django.http import Http404

from rosters.models import (
    Battle,
    BattleSide,
    Club,
    Event,
    EventEntry,
    EventList,
    FrozenCopy,
    KeptThing,
    Owner,
    Revision,
    Table,
)
from rosters.owners.personal import without_notes

Thing = TypeVar("Thing", bound=KeptThing)


def held(things: QuerySet[Thing], viewer: Owner | None, thing_id: str | int) -> Thing:
    """For its owner and its members."""
    thing = things.filter(pk=thing_id).first()
    if thing is None or not thing.is_held_by(viewer):
        raise Http404
    return thing


def owned(things: QuerySet[Thing], viewer: Owner | None, thing_id: str) -> Thing:
    thing = held(things, viewer, thing_id)
    if not thing.is_owned_by(viewer):
        raise Http404
    return thing


def readable(roster_id: str) -> Revision:
    """Anyone with the id may read a roster."""
    revision = Revision.objects.current().filter(roster=roster_id, roster__deleted=None).first()
    if revision is None:
        raise Http404
    return revision


def editable(viewer: Owner | None, roster_id: str) -> Revision:
    revision = readable(roster_id)
    if not revision.roster.is_held_by(viewer):
        raise Http404
    return revision


def copy_as_seen(viewer: Owner | None, copy: FrozenCopy) -> FrozenCopy:
    """Older lists at an event still hold their notes, which are for whoever handed them in."""
    if copy.owner_id is not None:
        return copy
    senders = EventList.objects.filter(copy=copy).values_list("sender", "entry__owner").first()
    return copy if not senders or (viewer and viewer.pk in senders) else without_notes(copy)


def may_see_lists(viewer: Owner | None, event: Event) -> bool:
    """All of an event's."""
    return event.lists_shown or event.is_held_by(viewer)


def may_run_warband(viewer: Owner | None, entry: EventEntry) -> bool:
    """The organiser may too, for a player who has no phone."""
    return entry.is_held_by(viewer) or entry.event.is_held_by(viewer)


def may_see_opponents_list(event: Event, table: Table) -> bool:
    """For a player at that table. In a league, not while their own list can still change."""
    return bool(event.lists_shown or not event.is_league or table.battle_id or table.scores)


def may_see_armies(viewer: Owner | None, battle: Battle) -> bool:
    """Anyone with a report's link may, unless an event began the battle and hides its lists."""
    if battle.is_held_by(viewer):
        return True
    table = Table.objects.filter(battle=battle).select_related("round__event").first()
    if table is None:
        return battle.owner_id is not None  # A round that was taken back leaves its battles with no table.
    at_the_table = EventEntry.objects.held_by(viewer).filter(Q(pk=table.first_id) | Q(pk=table.second_id))
    return may_see_lists(viewer, table.round.event) or at_the_table.exists()


def may_see_secrets(viewer: Owner | None, side: BattleSide) -> bool:
    return viewer is not None and side.holder_id == viewer.pk


def may_see_hidden(viewer: Owner | None, battle: Battle, side: BattleSide) -> bool:
    """What a side wrote in secret. One that no phone holds plays on its host's."""
    return may_see_secrets(viewer, side) or (side.holder_id is None and battle.is_owned_by(viewer))


def may_see_notes(viewer: Owner | None, side: BattleSide) -> bool:
    """Keeping a side for another player does not show their notes."""
    return side.is_taken and may_see_secrets(viewer, side)


def may_set_up(viewer: Owner, battle: Battle) -> bool:
    """Its host and its players, but not one who only helps to keep the score."""
    return battle.is_owned_by(viewer) or battle.sides.filter(holder=viewer).exists()


def club_to_see(viewer: Owner | None, club_id: str) -> Club:
    """Its events and results. Its lists, its rules and its link are for members alone."""
    club = Club.objects.filter(pk=club_id).first()
    if club is None or not (club.is_public or club.is_held_by(viewer)):
        raise Http404
    return club
