"""What the organiser does to a player's row. Each is called inside `changing`."""

from datetime import datetime

from factions.names import key
from rosters.battles.store import rename_side
from rosters.campaigns import warbands
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.events import hand_ins, names
from rosters.events.changes import check_open, log, tables_with
from rosters.events.players import clean_club, clean_name, tidied, withdraw
from rosters.formats.roster_json import load
from rosters.models import BattleSide, Event, EventEntry, EventList, Table, TerritoryMove, Warband

MOST_ADJUSTMENTS, LARGEST_ADJUSTMENT = 50, 1000  # For one player.


def other_names(entry: EventEntry) -> list[str]:
    return list(entry.event.entries.exclude(pk=entry.pk).values_list("player", flat=True))


def spread_name(entry: EventEntry) -> None:
    """To the player's lists and battles, which others can read."""
    hand_ins.sign_again(entry)
    warbands.sign_again(entry)
    for table in tables_with(entry).exclude(battle=None):
        side = BattleSide.objects.get(battle=table.battle_id, number=table.players.index(entry))
        if side.name != entry.player:
            rename_side(side, entry.player)


def rename(entry: EventEntry, name: str, club: str) -> None:
    name, old = clean_name(name), entry.player
    club = clean_club(club)
    if name != old and key(name) in map(key, other_names(entry)):
        raise RosterError(f"The name {name} is already in use. Merge the two players, or choose a different name.")
    if (name, club) != (old, entry.club):
        entry.player, entry.club, entry.twin = name, club, entry.twin if name == old else None
        entry.save()
        spread_name(entry)
        log(entry.event, f"{old} is now {name}, of {club}." if club else f"{old} is now {name}.")


def tell_apart(entry: EventEntry) -> None:
    """It is not the player whose name it meets."""
    rename(entry, names.unused(entry.player, other_names(entry)), entry.club)
    EventEntry.objects.filter(pk=entry.pk).update(twin=None)


def twins_in(entries: list[EventEntry]) -> dict[int, EventEntry]:
    """By a row's id, an earlier one that may be the same player. Release 1 noted none, so equal names count too."""
    by_id, firsts = {entry.pk: entry for entry in entries}, {key(one.player): one for one in reversed(entries)}
    found = {entry.pk: by_id.get(entry.twin_id or 0) or firsts[key(entry.player)] for entry in entries}
    return {pk: twin for pk, twin in found.items() if twin.pk != pk}


def make_names_unique(event: Event) -> None:
    entries = list(event.entries.order_by("pk").defer("source"))
    twins = twins_in(entries)
    for entry in entries:
        if entry.pk in twins and key(entry.player) == key(twins[entry.pk].player):
            tell_apart(entry)


def merit(listed: EventList) -> tuple[bool, datetime]:
    """The newer counts, but one with no units never takes the place of a list."""
    return bool(load(listed.copy.document).units), hand_ins.date_of(listed)


def merge_lists(entry: EventEntry, into: EventEntry) -> None:
    counting = list(EventList.objects.counting().filter(entry=entry))
    EventList.objects.filter(entry=entry).update(entry=into, is_replaced=True)
    for listed in counting:
        own, listed.entry = hand_ins.list_for(into, listed.list_round), into
        if own is None or merit(listed) > merit(own):
            hand_ins.make_it_count(listed)
            into.error = into.source = ""


def merge(entry: EventEntry, into: EventEntry) -> None:
    """The newer list counts, and both private links lead to the one row."""
    if entry == into:
        raise RosterError("Choose another player to merge with.")
    if both := tables_with(entry).filter(round__in=tables_with(into).values("round")).first():
        raise RosterError(f"Both are paired in round {both.round.number}, so they cannot be one player.")
    if entry.seed and into.seed:
        raise RosterError("Both are in the knockout, so they cannot be one player.")
    if Warband.objects.filter(entry__in=(entry, into)).count() > 1:
        raise RosterError("Both have a warband. Remove the one that is not wanted instead.")
    Warband.objects.filter(entry=entry).update(entry=into)
    TerritoryMove.objects.filter(holder=entry).update(holder=into)
    entry.posts.update(author=into)
    Table.objects.filter(first=entry).update(first=into)
    Table.objects.filter(second=entry).update(second=into)
    merge_lists(entry, into)
    entry.adjustments.update(entry=into)
    into.seed = into.seed or entry.seed
    into.merged_keys = " ".join([into.merged_keys, entry.key, entry.merged_keys])
    into.members.add(*entry.members.all(), *filter(None, [into.owner]))
    into.owner, into.club = entry.owner or into.owner, into.club or entry.club
    into.is_checked_in |= entry.is_checked_in
    into.status = EventEntry.PLAYING if EventEntry.PLAYING in (entry.status, into.status) else into.status
    into.twin_id = None if into.twin_id == entry.pk else into.twin_id
    log(into.event, f"{entry.player} was merged into {into.player}.")
    into.event.entries.filter(twin=entry).exclude(pk=into.pk).update(twin=into)
    entry.delete()
    into.save()
    spread_name(into)


def remove(entry: EventEntry) -> None:
    if entry.seed or tables_with(entry).exists():
        raise RosterError(
            f"{entry.player} has been paired, and the standings of other players depend on that. Drop them instead."
        )
    log(entry.event, f"{entry.player} was removed.")
    withdraw(EventEntry.objects.filter(pk=entry.pk), entry.event.owner)


def set_status(entry: EventEntry, status: str, words: str, dropped_in: int | None = None) -> None:
    if entry.row.exclude(status=status).update(status=status):
        log(entry.event, words)
    entry.row.update(dropped_in=dropped_in)


def set_checked_in(entry: EventEntry, is_here: bool) -> None:
    """One who was dropped only for being absent is back once they are here."""
    entry.is_checked_in = is_here
    entry.save(update_fields=["is_checked_in"])
    if is_here and entry.dropped_in:
        set_status(entry, entry.PLAYING, f"{entry} checked in, and is back.")


def adjust(entry: EventEntry, points: int, why: str, token: str = "") -> None:
    check_open(entry.event)
    bounds.check_text(why := tidied(why))
    if not 0 < abs(points) <= LARGEST_ADJUSTMENT:
        raise RosterError(
            f"A bonus or a penalty is from 1 to {LARGEST_ADJUSTMENT:,} points. A penalty is a negative number."
        )
    if not why:
        raise RosterError("Give a reason. Everyone can read it beside the standings.")
    if not (token and entry.adjustments.filter(token=token).exists()):
        given = entry.adjustments.count() + 1
        bounds.check_count(given, MOST_ADJUSTMENTS, "A player can have at most {most} bonuses and penalties.")
        log(entry.event, f"{entry} was given {entry.adjustments.create(points=points, why=why, token=token)}")


def take_back_adjustment(entry: EventEntry, adjustment_id: int) -> None:
    check_open(entry.event)
    if one := entry.adjustments.filter(pk=adjustment_id).first():
        log(entry.event, f"{entry} no longer has {one}")
        one.delete()


def come_back(entry: EventEntry) -> None:
    """A player who withdrew is let in again, or waits for the organiser as any late one does."""
    if entry.status != entry.DROPPED:
        return
    if why := hand_ins.why_lists_wait(entry.event, None, hand_ins.rounds_to_hand_in(entry.event)[0]):
        set_status(entry, entry.LATE, f"{entry} asks to come back, and waits for the organiser. Reason: {why}.")
    else:
        set_status(entry, entry.PLAYING, f"{entry} came back.")
