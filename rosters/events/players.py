"""An event's players: signing up, being added, and finding the way back to one's page."""

import re

from django.db import transaction
from django.db.models import Q, QuerySet

from factions.names import key
from rosters.engine import bounds
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.events import hand_ins, names
from rosters.events.changes import changing, check_open, log, look_again
from rosters.formats.addresses import without_addresses
from rosters.models import Event, EventEntry, EventList, FrozenCopy, Import, Owner

BATCH = 200
ENTRIES = 1000
MOST_CLAIMS = 5  # For one player. A further one takes the place of the oldest.


def check_room(event: Event, more: int) -> None:
    bounds.check_count(more, BATCH, "At most {most} lists can be added at once.")
    bounds.check_count(event.entries.count() + more, ENTRIES, "An event can have at most {most} lists.")


def tidied(text: str) -> str:
    return " ".join(names.DIRECTION_MARKS.sub("", without_addresses(text)).split())


def clean_name(name: str) -> str:
    bounds.check_text(name := tidied(name))
    if not name:
        raise RosterError("Give the player’s name.")
    return name


def clean_club(club: str) -> str:
    bounds.check_text(club := tidied(club))
    return club


def with_key(event: Event, sent: str) -> EventEntry | None:
    rows = event.entries.filter(Q(key=sent) | Q(merged_keys__contains=sent)) if re.fullmatch(r"[\w-]{32}", sent) else []
    return next((entry for entry in rows if sent in (entry.key, *entry.merged_keys.split())), None)


def namesakes(event: Event, name: str) -> list[EventEntry]:
    """The very same name first."""
    found = [pk for pk, other in event.entries.values_list("pk", "player") if names.may_be_one(name, other)]
    return sorted(event.entries.filter(pk__in=found[:20]), key=lambda entry: (key(entry.player) != key(name), entry.pk))


def add_player(event: Event, name: str, club: str = "", **facts: str) -> EventEntry:
    """By the organiser, whose desk then asks about a name that meets another."""
    check_room(event, 1)
    name, club = clean_name(name), clean_club(club)
    entry = event.entries.create(player=name, club=club, twin=next(iter(namesakes(event, name)), None), **facts)
    log(event, f"{name} was added.")
    return entry


def enter(event: Event, name: str, sender: Owner, club: str = "") -> EventEntry:
    """Inside `changing`."""
    check_open(event)
    check_room(event, 1)
    late = hand_ins.why_lists_wait(event, None, hand_ins.rounds_to_hand_in(event)[0])
    name = names.unused(clean_name(name), event.entries.values_list("player", flat=True))
    status = EventEntry.LATE if late else EventEntry.PLAYING
    log(event, f"{name} asks to join, and waits for the organiser. Reason: {late}." if late else f"{name} signed up.")
    return event.entries.create(player=name, owner=sender, club=clean_club(club), status=status)


def sign_up(event: Event, name: str, sender: Owner, club: str, report: Report | None, list_round: int) -> EventEntry:
    """A player who says that they are new."""
    with changing(event):
        entry = enter(event, name, sender, club)
        if report:
            hand_ins.set_list(entry, hand_ins.at_todays_limit(event, report, list_round), list_round)
    return entry


def claim(entry: EventEntry, claimant: Owner) -> None:
    """For a player who has no private link, as the organiser added them."""
    with changing(entry.event):
        look_again(entry)
        if not entry.claims.filter(claimant=claimant).exists():
            entry.claims.create(claimant=claimant)
            oldest = entry.claims.order_by("-pk").values_list("pk", flat=True)[MOST_CLAIMS:]
            entry.claims.filter(pk__in=list(oldest)).delete()


def decide_claim(entry: EventEntry, claim_id: int, *, accepts: bool) -> None:
    if one := entry.claims.filter(pk=claim_id).first():
        if accepts:
            entry.admit(one.claimant)
            log(entry.event, f"A phone was given access to the page of {entry}.")
        one.delete()


@transaction.atomic
def withdraw(entries: QuerySet[EventEntry], keeper: Owner | None) -> None:
    hand_ins.pass_on(EventList.objects.filter(entry__in=entries), keeper)
    entries.delete()


@transaction.atomic
def delete_event(event: Event) -> None:
    """Players keep the lists that they handed in, and their battles. The other lists go with it."""
    unsent = hand_ins.lists_of(event).filter(Q(entry__owner=None) | ~Q(waits_because=""), sender=None)
    doomed = list(unsent.values_list("copy", flat=True))
    withdraw(event.entries.all(), event.owner)
    FrozenCopy.objects.filter(pk__in=doomed).delete()
    Import.objects.filter(back=event.members_url()).delete()  # They name its players.
    event.delete()
