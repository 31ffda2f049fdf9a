"""Deleting an account, or a browser. Its own things go with it, and its name and notes leave what other people keep."""

import re
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from factions.names import renamed
from rosters.battles import log
from rosters.campaigns.ledger import Kind
from rosters.engine.roster import spelt_out
from rosters.events import names
from rosters.events.changes import changing, tables_with
from rosters.events.players import delete_event
from rosters.formats import roster_json
from rosters.formats.syntax import quote
from rosters.models import (
    Battle,
    BattleSide,
    ClubMember,
    Event,
    EventEntry,
    FrozenCopy,
    LedgerLine,
    Owner,
    Photo,
    StoredRoster,
)
from rosters.owners.personal import PERSONAL, blanked
from rosters.photos.store import unkept
from rosters.rulesets import versions
from rosters.sheets.model import SHEET

NOBODY = "A former player"


class Losses(NamedTuple):
    """What other people lose with an account."""

    shared_rosters: int
    rosters_with_guests: int
    frozen: int
    events: list[Event]


def losses(owner: Owner) -> Losses:
    rosters = StoredRoster.objects.live().owned_by(owner)
    guests = StoredRoster.members.through.objects.filter(storedroster__in=rosters).exclude(owner=owner)
    return Losses(
        shared_rosters=rosters.count(),
        rosters_with_guests=guests.values("storedroster").distinct().count(),
        frozen=FrozenCopy.objects.owned_by(owner).count(),
        events=list(Event.objects.owned_by(owner).order_by("created")),
    )


def anonymise_side(side: BattleSide) -> None:
    """The army and the score stay, as they are the opponent's record too."""
    name = f"Player {side.number + 1}"
    words = {side.name: name}
    if side.document:
        roster = roster_json.load(side.document)
        words |= {unit.nickname: "" for unit in roster.root.walk() if unit.nickname}
        side.army = blanked(side.army, (*PERSONAL, "within"), title=spelt_out(roster.faction))
        side.document = blanked(side.document, PERSONAL, name="")
    log.reword(side.battle, words)
    side.name = name
    side.save()


def anonymise_copy(copy: FrozenCopy) -> None:
    sheet = SHEET.validate_json(blanked(copy.sheet, PERSONAL))
    for nickname in {unit.nickname for unit in roster_json.load(copy.document).root.walk()} - {""}:
        copy.text = copy.text.replace(f" {quote(nickname)}", "")
        for remark in (*sheet.problems, *sheet.notices):
            remark.message = renamed(remark.message, nickname, "…")
    copy.title = sheet.title = sheet.faction
    copy.text = re.sub(r"(?m)^(Player|Name): .*\n", "", copy.text)
    copy.sheet, copy.document = SHEET.dump_json(sheet).decode(), blanked(copy.document, PERSONAL, name="")
    copy.save()
    copy.photos.clear()


def anonymise_entry(entry: EventEntry) -> None:
    """Its results stay, as other players' standings rest on them."""
    with changing(entry.event):
        entry.refresh_from_db()
        name = names.unused(NOBODY, entry.event.entries.values_list("player", flat=True))
        for table in tables_with(entry).exclude(battle=None):
            anonymise_side(BattleSide.objects.get(battle=table.battle_id, number=table.players.index(entry)))
        for copy in FrozenCopy.objects.filter(eventlist__entry=entry):
            anonymise_copy(copy)
        for change in entry.event.changes.filter(words__contains=entry.player):
            change.words = renamed(change.words, entry.player, name)
            change.save()
        for line in LedgerLine.objects.filter(warband__entry=entry).exclude(unit=""):
            line.name, line.thing = "A model", blanked(line.thing, PERSONAL) if line.kind == Kind.DIED else line.thing
            line.save()
        entry.posts.all().delete()
        entry.row.update(player=name, club="", source="")


@transaction.atomic
def delete_owner(owner: Owner) -> None:
    photos = Photo.objects.filter(
        Q(rosters__owner=owner) | Q(copies__owner=owner) | Q(copies__eventlist__entry__owner=owner) | Q(libraries=owner)
    ).values_list("pk", flat=True)
    shown, scored = list(photos), list(Battle.objects.held_by(owner).values_list("pk", flat=True))
    for event in Event.objects.owned_by(owner):
        delete_event(event)
    # A row that someone else holds too, or that an organiser made for a player, bears another person's name.
    for entry in EventEntry.objects.owned_by(owner).exclude(event__members=owner):
        if not entry.members.exclude(pk=owner.pk).exists():
            anonymise_entry(entry)
    for side in owner.battle_sides.filter(is_taken=True):
        anonymise_side(side)
    FrozenCopy.objects.filter(eventlist__sender=owner).exclude(eventlist__waits_because="").delete()
    for member in ClubMember.objects.filter(owner=owner).select_related("club"):
        name = names.unused(NOBODY, member.club.people.values_list("name", flat=True))
        ClubMember.objects.filter(pk=member.pk).update(name=name)
        member.club.leave(owner)
    (owner.user or owner).delete()
    Battle.objects.filter(pk__in=scored, owner=None, members=None, table=None).delete()
    unkept().filter(pk__in=shown).delete()
    versions.unused().delete()
