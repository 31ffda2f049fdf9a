"""Games that the players arrange themselves. Each is called inside `changing`."""

from django.db.models import Q, QuerySet

from rosters.campaigns import territories
from rosters.campaigns.warbands import warband_of
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.events import rounds
from rosters.events.changes import check_open, log, tables_with
from rosters.models import Challenge, EventEntry, Table, Territory


def challenges_of(entry: EventEntry) -> QuerySet[Challenge]:
    found = Challenge.objects.filter(Q(challenger=entry) | Q(target=entry))
    return found.select_related("challenger", "target", "territory").order_by("pk")


def check_may_meet(players: list[EventEntry], territory: Territory | None) -> None:
    check_open(event := players[0].event)
    if not event.has_challenges:
        raise RosterError("The organiser pairs the rounds of this campaign.")
    for entry in players:
        if entry.status != EventEntry.PLAYING or warband_of(entry) is None:
            raise RosterError(f"{entry} has no warband in play.")
    if territory:
        territories.check_may_stake(event, territory, players)


def challenge(challenger: EventEntry, target: EventEntry | None, territory: Territory | None) -> None:
    """A further one between the same two takes the place of the first."""
    if target is None or target == challenger:
        raise RosterError("Choose whom to challenge.")
    check_may_meet([challenger, target], territory)
    challenges_of(challenger).filter(Q(challenger=target) | Q(target=target)).delete()
    Challenge.objects.create(challenger=challenger, target=target, territory=territory)


def accept(target: EventEntry, challenge_id: int) -> None:
    """It goes in the first round that comes after the last game of each."""
    if (one := challenges_of(target).filter(target=target, pk=challenge_id).first()) is None:
        return
    check_may_meet(players := [target, one.challenger], one.territory)
    tables = [table for entry in players for table in tables_with(entry)]
    if busy := next((table for table in tables if table.is_open), None):
        raise RosterError(f"The game of {busy.first} and {busy.second} needs its result first.")
    number = 1 + max((table.round.number for table in tables), default=0)
    bounds.check_count(number, rounds.MOST_ROUNDS, "An event can have at most {most} rounds.")
    in_round = rounds.planned(target.event, number)
    in_round.is_paired = True
    in_round.save()
    table_number = 1 + max(in_round.tables.values_list("number", flat=True), default=0)
    table = in_round.tables.create(number=table_number, first=one.challenger, second=target)
    if one.territory:
        territories.stake(target.event, one.territory, table)
    log(target.event, f"{table}: {one}.")
    one.delete()


def call_off(entry: EventEntry, table_id: int) -> None:
    """Only before it has begun."""
    check_open(entry.event)
    unplayed = tables_with(entry).filter(pk=table_id, battle=None, scores__isnull=True, claims={})
    table: Table | None = unplayed.first() if entry.event.has_challenges else None
    if table:
        log(entry.event, f"{table}: {entry} cancelled the game.")
        table.delete()
        entry.event.rounds.filter(pk=table.round_id, tables=None).update(is_paired=False)
