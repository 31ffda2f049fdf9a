"""What the organiser does to a player's row. Each is called inside `changing`."""

from factions.names import key
from rosters.engine.roster import RosterError
from rosters.events import names
from rosters.events.changes import log
from rosters.events.players import clean_club, clean_name, keep_as_earlier, tables_with, why_lists_wait, withdraw
from rosters.formats.roster_json import load
from rosters.models import Event, EventEntry, Table


def other_names(entry: EventEntry) -> list[str]:
    return list(entry.event.entries.exclude(pk=entry.pk).values_list("player", flat=True))


def rename(entry: EventEntry, name: str, club: str) -> None:
    name, old = clean_name(name), entry.player
    club = clean_club(club)
    if name != old and key(name) in map(key, other_names(entry)):
        raise RosterError(f"There is a {name} already. Merge the two, or tell them apart by name.")
    if (name, club) != (old, entry.club):
        entry.player, entry.club, entry.twin = name, club, entry.twin if name == old else None
        entry.save()
        log(entry.event, f"{old} is now {name}" + (f", of {club}." if club else "."))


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
    entries = list(event.entries.order_by("pk").defer("card_values", "source"))
    twins = twins_in(entries)
    for entry in entries:
        if entry.pk in twins and key(entry.player) == key(twins[entry.pk].player):
            tell_apart(entry)


def has_units(entry: EventEntry) -> bool:
    return entry.copy is not None and bool(load(entry.copy.document).units)


def has_newer_list(entry: EventEntry, other: EventEntry) -> bool:
    """One with no units never takes the place of a list."""
    if not (has_units(entry) and has_units(other)):
        return has_units(entry) or bool(entry.copy and not other.copy)
    return (entry.list_round, entry.list_date) > (other.list_round, other.list_date)


def merge(entry: EventEntry, into: EventEntry) -> None:
    """The newer list counts, and both private links lead to the one row."""
    if entry == into:
        raise RosterError("Choose another player to merge with.")
    if both := tables_with(entry).filter(round__in=tables_with(into).values("round")).first():
        raise RosterError(f"Both are paired in round {both.round.number}, so they cannot be one player.")
    Table.objects.filter(first=entry).update(first=into)
    Table.objects.filter(second=entry).update(second=into)
    if has_newer_list(entry, into):
        keep_as_earlier(into)
        into.copy, into.card_values, into.list_round = entry.copy, entry.card_values, entry.list_round
        into.handed_in = entry.list_date
        into.error = into.source = ""
    else:
        keep_as_earlier(entry)
    entry.other_lists.update(entry=into)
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


def remove(entry: EventEntry) -> None:
    if tables_with(entry).exists():
        raise RosterError(f"{entry.player} has been paired, and others’ standings rest on that. Drop them instead.")
    log(entry.event, f"{entry.player} was removed.")
    withdraw(EventEntry.objects.filter(pk=entry.pk), entry.event.owner)


def set_status(entry: EventEntry, status: str, words: str) -> None:
    if EventEntry.objects.filter(pk=entry.pk).exclude(status=status).update(status=status):
        log(entry.event, f"{entry.player} {words}.")


def set_checked_in(entry: EventEntry, is_here: bool) -> None:
    entry.is_checked_in = is_here
    entry.save(update_fields=["is_checked_in"])


def come_back(entry: EventEntry) -> None:
    """A player who withdrew is let in again, or waits for the organiser as any late one does."""
    if entry.status != entry.DROPPED:
        return
    if why := why_lists_wait(entry.event, None):
        set_status(entry, entry.LATE, f"asks to come back, though {why}")
    else:
        set_status(entry, entry.PLAYING, "came back")
