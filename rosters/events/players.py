"""An event's players. Each is one row, with the list that counts and the others that were handed in."""

import re
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from factions.names import key
from rosters.engine import bounds
from rosters.engine.progress import Progress, reported, unwatched
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.events import names
from rosters.events.changes import changing, check_open, current_round, log, tables_of
from rosters.events.lists import judged
from rosters.events.typed import card_values
from rosters.formats.addresses import without_addresses
from rosters.formats.text_writer import write_text
from rosters.lists import store
from rosters.models import Event, EventEntry, FrozenCopy, OtherList, Owner, Table

BATCH = 200
ENTRIES = 1000
MOST_HAND_INS = 100  # By one player. The organiser's are not refused.


def check_room(event: Event, more: int) -> None:
    bounds.check_count(more, "lists in one batch", BATCH)
    bounds.check_count(event.entries.count() + more, "lists in one event", ENTRIES)


def clean_name(name: str) -> str:
    bounds.check_text(name := " ".join(without_addresses(name).split()), "The player's name")
    if not name:
        raise RosterError("Give the player’s name.")
    return name


def clean_club(club: str) -> str:
    bounds.check_text(club := " ".join(without_addresses(club).split()), "The club")
    return club


def with_key(event: Event, sent: str) -> EventEntry | None:
    rows = event.entries.filter(Q(key=sent) | Q(merged_keys__contains=sent)) if re.fullmatch(r"[\w-]{32}", sent) else []
    return next((entry for entry in rows if sent in (entry.key, *entry.merged_keys.split())), None)


def namesakes(event: Event, name: str) -> list[EventEntry]:
    """The very same name first."""
    found = [pk for pk, other in event.entries.values_list("pk", "player") if names.may_be_one(name, other)]
    return sorted(event.entries.filter(pk__in=found[:20]), key=lambda entry: (key(entry.player) != key(name), entry.pk))


def tables_with(entry: EventEntry) -> QuerySet[Table]:
    return tables_of(entry.event).filter(Q(first=entry) | Q(second=entry))


def battle_on_other_list(entry: EventEntry) -> Table | None:
    """After a list has changed. In a league that list is for the next round."""
    begun = tables_with(entry).exclude(battle=None) if not entry.event.is_league else ()
    return next((table for table in begun if table.is_open), None)


def round_for_list(event: Event, entry: EventEntry | None, is_ahead: bool = False) -> int:
    """In a league: the round in hand until the player's game in it has begun, and then the next."""
    now = current_round(event) if event.is_league else None
    if now is None:
        return 1
    table = tables_with(entry).filter(round=now).first() if entry else None
    return now.number if table and table.is_open and not (table.battle_id or is_ahead) else now.number + 1


def list_for(entry: EventEntry, number: int) -> FrozenCopy | None:
    if not entry.event.is_league or entry.list_round == number:
        return entry.copy
    earlier = entry.other_lists.filter(list_round=number, waits_because="").order_by("pk").last()
    return earlier.copy if earlier else None


def why_lists_wait(event: Event, entry: EventEntry | None, is_ahead: bool = False) -> str:
    """Why a list from this player, or a new one, needs the organiser now."""
    list_round = round_for_list(event, entry, is_ahead)
    if entry and list_for(entry, list_round) and (event.lists_shown or event.lists_were_shown):
        return "the lists have been shown"
    if list_round == 1 and event.deadline and event.deadline < timezone.now():
        return "the deadline has passed"
    return "the rounds have begun" if not event.is_league and current_round(event) else ""


def signed(report: Report, entry: EventEntry) -> Report:
    return replace(report, roster=replace(report.roster, player=entry.player))


def is_same_list(entry: EventEntry, report: Report) -> bool:
    return bool(entry.copy and entry.copy.text == write_text(signed(report, entry)))


def keep_as_earlier(entry: EventEntry) -> None:
    if entry.copy:
        entry.other_lists.create(copy=entry.copy, sender=entry.owner, list_round=entry.list_round)


def frozen_for(entry: EventEntry, report: Report) -> FrozenCopy:
    """Opponents read it, so its notes stay behind."""
    return store.freeze(signed(report, entry), None, with_notes=False)


def set_list(entry: EventEntry, report: Report, list_round: int, handed_in: datetime | None = None) -> None:
    keep_as_earlier(entry)
    entry.copy, entry.card_values = frozen_for(entry, report), list(card_values(report))
    entry.list_round, entry.handed_in = list_round, handed_in or timezone.now()
    entry.error = entry.source = ""
    entry.save()


def add_player(event: Event, name: str, club: str = "", **facts: str) -> EventEntry:
    """By the organiser, whose desk then asks about a name that meets another."""
    check_room(event, 1)
    name, club = clean_name(name), clean_club(club)
    entry = event.entries.create(player=name, club=club, twin=next(iter(namesakes(event, name)), None), **facts)
    log(event, f"{name} was added.")
    return entry


def sign_up(event: Event, name: str, report: Report | None, sender: Owner, club: str = "") -> EventEntry:
    """A player who says that they are new."""
    club = clean_club(club)
    with changing(event):
        check_open(event)
        check_room(event, 1)
        late, name = (
            why_lists_wait(event, None),
            names.unused(clean_name(name), event.entries.values_list("player", flat=True)),
        )
        status = EventEntry.LATE if late else EventEntry.PLAYING
        entry = event.entries.create(player=name, owner=sender, club=club, status=status)
        if report:
            set_list(entry, report, round_for_list(event, None))
        log(event, f"{name} asks to join, though {late}." if late else f"{name} signed up.")
    return entry


def hand_in_again(entry: EventEntry, report: Report, sender: Owner, is_trusted: bool, is_ahead: bool = False) -> None:
    """Anyone can type a player's name, so a list counts at once only from their browser or their private link."""
    with changing(event := entry.event):
        check_open(event)
        entry.refresh_from_db()
        bounds.check_count(entry.other_lists.count() + 2, "lists from one player", MOST_HAND_INS)
        list_round, is_let_in = round_for_list(event, entry, is_ahead), entry.status != EventEntry.LATE
        why = why_lists_wait(event, entry, is_ahead) if is_let_in else ""
        why = why if is_trusted else "it came from another browser"
        if why:
            pass_on(entry.other_lists.filter(sender=sender).exclude(waits_because=""), sender)
            entry.other_lists.create(
                copy=frozen_for(entry, report), sender=sender, list_round=list_round, waits_because=why
            )
        else:
            set_list(entry, report, list_round)
        log(event, f"A list for {entry.player} waits, as {why}." if why else f"{entry.player} handed in a list.")


def decide(entry: EventEntry, list_id: int, accepts: bool) -> None:
    """Who sent a list that is accepted is the player, and so gets the private link."""
    waiting = entry.other_lists.filter(pk=list_id).exclude(waits_because="")
    if (one := waiting.first()) is None:
        return
    if accepts:
        set_list(entry, judged(entry.event, one.copy.document, one.list_round), one.list_round, one.copy.created)
        if one.sender:
            entry.admit(one.sender)
    pass_on(waiting, entry.event.owner)
    log(entry.event, f"The new list of {entry.player} was {'accepted' if accepts else 'turned down'}.")


def use_again(entry: EventEntry, list_id: int) -> None:
    """Puts back an earlier list, such as one that a merge replaced."""
    if earlier := entry.other_lists.filter(pk=list_id, waits_because="").first():
        report = judged(entry.event, earlier.copy.document, earlier.list_round)
        if not (is_same_list(entry, report) and entry.list_round == earlier.list_round):
            set_list(entry, report, earlier.list_round)
            log(entry.event, f"An earlier list of {entry.player} was put back.")


def pass_on(lists: QuerySet[OtherList], keeper: Owner | None) -> None:
    """Each frozen copy passes to who handed it in, or else to `keeper`, so that its link goes on working."""
    for copy_id, sender_id in lists.values_list("copy", "sender"):
        FrozenCopy.objects.filter(pk=copy_id).update(owner=sender_id or keeper)
    lists.delete()


@transaction.atomic
def withdraw(entries: QuerySet[EventEntry], keeper: Owner | None) -> None:
    for entry in entries:
        keep_as_earlier(entry)
    pass_on(OtherList.objects.filter(entry__in=entries), keeper)
    entries.delete()


@transaction.atomic
def delete_event(event: Event) -> None:
    """Players keep the lists that they handed in, and their battles. The other lists go with it."""
    unsent = Q(evententry__event=event, evententry__owner=None) | Q(
        otherlist__entry__event=event, otherlist__sender=None
    )
    doomed = list(FrozenCopy.objects.filter(unsent).values_list("pk", flat=True))
    withdraw(event.entries.all(), event.owner)
    FrozenCopy.objects.filter(pk__in=doomed).delete()
    event.delete()


def judge_again(event: Event, ids: list[int], progress: Progress = unwatched) -> None:
    """After a limit or the rules have changed. A frozen copy never changes, so each list gets a new one."""
    for entry_id in reported(ids, progress):
        with changing(event):
            entry = event.entries.filter(pk=entry_id).first()
            if entry is None or entry.copy is None:
                continue
            try:
                report = judged(event, entry.copy.document, entry.list_round)
                set_list(entry, report, entry.list_round, entry.list_date)
            except RosterError as error:
                keep_as_earlier(entry)
                entry.error, entry.source = str(error), entry.copy.text[:20_000]
                entry.copy = None
                entry.save()
