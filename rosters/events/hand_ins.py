"""Each player's list for each round: handing it in, judging it again, and what becomes of it."""

import re
from dataclasses import replace
from datetime import datetime

from django.db.models import Max
from django.utils import timezone

from factions.names import listing
from rosters.campaigns import warbands
from rosters.engine import bounds
from rosters.engine.progress import Progress, reported, unwatched
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.events.changes import changing, check_open, current_round, log, look_again, open_tables, tables_with
from rosters.events.lists import judged, limit_in
from rosters.events.typed import card_values
from rosters.formats import roster_json
from rosters.formats.text_writer import write_text
from rosters.lists import store
from rosters.models import Event, EventEntry, EventList, FrozenCopy, ListQuerySet, Owner, Table, Wait
from rosters.owners.personal import blanked

MOST_HAND_INS = 100  # By one player for one round. The organiser's are not refused.
MOST_WAITING = 20  # For one player. A further one takes the place of the oldest.


def lists_of(event: Event) -> ListQuerySet:
    return EventList.objects.filter(entry__event=event)


def round_of_list(event: Event, round_number: int) -> int:
    """The round whose list is played in that one."""
    return round_number if event.is_league else 1


def list_for(entry: EventEntry, round_number: int) -> EventList | None:
    lists = EventList.objects.counting().filter(entry=entry, list_round=round_of_list(entry.event, round_number))
    return lists.select_related("copy").first()


def with_round(event: Event, list_round: int, sentence: str) -> str:
    """A sentence about a list. In a league, each round has its own."""
    return f"Round {list_round}: {sentence}" if event.is_league and not event.is_campaign else sentence


def rounds_to_hand_in(event: Event, entry: EventEntry | None = None) -> list[int]:
    """The usual one first. In a league that is the round in hand until the player's game begins, and then the next."""
    if not event.is_league:
        return [1]
    now, last = current_round(event), event.rounds.aggregate(last=Max("number"))["last"] or 0
    following = now.number + 1 if now else 1
    table = tables_with(entry).filter(round=now).first() if entry and now else None
    is_open = (table.is_open and not table.battle_id) if table else open_tables(event).filter(round=now).exists()
    return list(range(following - 1 if now and is_open else following, max(last, following) + 1))


def chosen_round(event: Event, entry: EventEntry | None, sent: int) -> int:
    """0 is the usual one."""
    offered = rounds_to_hand_in(event, entry)
    if sent and event.is_league and sent not in offered:
        others = listing(map(str, offered), "or")
        raise RosterError(f"A list for round {sent} cannot be handed in now. Choose round {others}.")
    return sent if sent in offered else offered[0]


def round_in_view(event: Event) -> int:
    """Whose lists the organiser is concerned with."""
    now = current_round(event) if event.is_league else None
    return now.number if now and event.is_closed else rounds_to_hand_in(event)[0]


def battle_on_other_list(entry: EventEntry, list_round: int) -> Table | None:
    """After the list for a round has changed."""
    begun = (table for table in tables_with(entry).exclude(battle=None) if table.is_open)
    return next((one for one in begun if round_of_list(entry.event, one.round.number) == list_round), None)


def why_lists_wait(event: Event, entry: EventEntry | None, list_round: int) -> str:
    """Why a list from this player, or a new one, needs the organiser now."""
    now = current_round(event)
    is_public = (event.lists_shown or event.lists_were_shown) and list_round <= (now.number if now else 1)
    if entry and is_public and list_for(entry, list_round):
        return Wait.SHOWN
    if list_round == 1 and event.deadline and event.deadline < timezone.now():
        return Wait.LATE
    return Wait.BEGUN if now and not event.is_league else ""


def signed(report: Report, entry: EventEntry) -> Report:
    return replace(report, roster=replace(report.roster, player=entry.player))


def is_same_list(listed: EventList | None, report: Report) -> bool:
    return listed is not None and listed.copy.text == write_text(signed(report, listed.entry))


def frozen(entry: EventEntry, report: Report, list_round: int, sender: Owner | None) -> EventList:
    """Not saved yet. Opponents read it, so its notes stay behind."""
    copy = store.freeze(signed(report, entry), None, with_notes=False)
    values = list(card_values(report))
    return EventList(
        entry=entry, list_round=list_round, copy=copy, card_values=values, sender=sender, handed_in=timezone.now()
    )


def make_it_count(listed: EventList) -> None:
    EventList.objects.counting().filter(entry=listed.entry, list_round=listed.list_round).update(is_replaced=True)
    listed.is_replaced, listed.waits_because = False, ""
    listed.save()


def set_list(entry: EventEntry, report: Report, list_round: int, handed_in: datetime | None = None) -> None:
    """In a campaign it founds the player's warband, which then gives each round its list."""
    if entry.event.is_campaign:
        warbands.found(entry, report)
    else:
        listed = frozen(entry, report, list_round, entry.owner)
        listed.handed_in = handed_in or listed.handed_in
        make_it_count(listed)
    entry.error = entry.source = ""
    entry.row.update(error="", source="")


def at_todays_limit(event: Event, report: Report, list_round: int) -> Report:
    """Inside `changing`. The limit or the rules may have changed since the list was read."""
    is_current = (report.roster.limit, report.roster.ruleset) == (limit_in(event, list_round), event.ruleset)
    return report if is_current else judged(event, roster_json.dump(report.roster), list_round)


def hand_in(entry: EventEntry, report: Report, list_round: int, sender: Owner, *, is_trusted: bool) -> None:
    """Anyone can type a player's name, so a list counts at once only from their browser or their private link."""
    with changing(event := entry.event):
        check_open(event)
        look_again(entry)
        report = at_todays_limit(event, report, chosen_round(event, entry, list_round))
        own = EventList.objects.filter(entry=entry, list_round=list_round)
        why = why_lists_wait(event, entry, list_round) if entry.status != EventEntry.LATE else ""
        why = why if is_trusted else Wait.STRANGER
        if not why:
            handed_in = own.filter(waits_because="").count() + 1
            bounds.check_count(handed_in, MOST_HAND_INS, "A player can hand in at most {most} lists.")
            set_list(entry, report, list_round)
            log(event, with_round(event, list_round, f"{entry.player} handed in a list."))
            return
        pass_on(own.waiting().filter(sender=sender), sender)
        strangers = own.waiting().exclude(sender__in=[entry.owner_id or 0]).order_by("-pk")
        pass_on(own.filter(pk__in=list(strangers.values_list("pk", flat=True)[MOST_WAITING - 1 :])), event.owner)
        waiting = frozen(entry, report, list_round, sender)
        waiting.waits_because = why
        waiting.save()
        said = f"{entry.player} sent a list. It waits for the organiser. {waiting.why_it_waits}"
        log(event, with_round(event, list_round, said))


def decide(entry: EventEntry, list_id: int, *, accepts: bool) -> EventList | None:
    """Who sent a list that is accepted is the player, and so gets the private link."""
    waiting = EventList.objects.waiting().filter(entry=entry, pk=list_id)
    if (one := waiting.first()) is None:
        return None
    if accepts:
        set_list(entry, judged(entry.event, one.copy.document, one.list_round), one.list_round, date_of(one))
        if one.sender:
            entry.admit(one.sender)
    pass_on(waiting, entry.event.owner)
    said = f"The new list of {entry} was accepted." if accepts else f"The new list of {entry} was rejected."
    log(entry.event, with_round(entry.event, one.list_round, said))
    return one


def date_of(listed: EventList) -> datetime:
    return listed.handed_in or listed.copy.created


def use_again(entry: EventEntry, list_id: int) -> EventList | None:
    """Puts back an earlier list, such as one that a merge replaced."""
    earlier = EventList.objects.filter(entry=entry, pk=list_id, waits_because="").first()
    if earlier:
        report = judged(entry.event, earlier.copy.document, earlier.list_round)
        if not is_same_list(list_for(entry, earlier.list_round), report):
            set_list(entry, report, earlier.list_round)
            log(entry.event, with_round(entry.event, earlier.list_round, f"An earlier list of {entry} was put back."))
    return earlier


def pass_on(lists: ListQuerySet, keeper: Owner | None) -> None:
    """Each frozen copy passes to who handed it in, or else to `keeper`, so that its link goes on working."""
    for copy_id, sender_id, player_id, waits in lists.values_list("copy", "sender", "entry__owner", "waits_because"):
        FrozenCopy.objects.filter(pk=copy_id).update(owner=sender_id or (None if waits else player_id) or keeper)
    lists.delete()


def sign_again(entry: EventEntry) -> None:
    """The one change that a frozen copy takes: the old name may be a phone number from a chat."""
    for copy in FrozenCopy.objects.filter(eventlist__entry=entry):
        copy.sheet = blanked(copy.sheet, (), player=entry.player)
        copy.document = roster_json.dump(replace(roster_json.load(copy.document), player=entry.player))
        copy.text = re.sub("(?m)^Player: .*$", lambda _: f"Player: {entry.player}", copy.text, count=1)
        copy.save()


def judge_one_again(one: EventList) -> None:
    """A frozen copy never changes its verdict, so the list gets a new one."""
    entry, lists = one.entry, EventList.objects.filter(pk=one.pk)
    try:
        report = judged(entry.event, one.copy.document, one.list_round)
    except RosterError as error:
        lists.update(is_replaced=True, waits_because="")
        if one.counts:
            entry.row.update(error=str(error), source=one.copy.text[:20_000])
        return
    if one.counts:
        set_list(entry, report, one.list_round, date_of(one))
        return
    # It keeps its row, which the buttons of an open desk name.
    FrozenCopy.objects.filter(pk=one.copy_id).update(owner=one.sender or entry.event.owner)
    lists.update(copy=frozen(entry, report, one.list_round, one.sender).copy, handed_in=date_of(one))


def judge_again(event: Event, ids: list[int], progress: Progress = unwatched) -> None:
    """After a limit or the rules have changed."""
    for list_id in reported(ids, progress):
        with changing(event):
            one = lists_of(event).filter(pk=list_id).first()
            if one and (one.counts or one.waits_because):
                one.entry.event = event
                judge_one_again(one)
