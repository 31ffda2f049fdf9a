"""Planning, pairing and taking back an event's rounds, and their clocks. Each change is made inside `changing`."""

from collections.abc import Mapping
from datetime import timedelta
from random import Random, SystemRandom
from typing import Any, NamedTuple

from django.utils import timezone

from factions.catalogue import Catalogue
from factions.names import key, listing, plural
from factions.scenarios import players_of
from rosters.competition import pairing
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.events import organising
from rosters.events.changes import check_open, current_round, log, tables_of
from rosters.events.lists import rules_of
from rosters.events.ranking import Ranking
from rosters.models import Event, EventEntry, Round, Table

MOST_ROUNDS = 40
USUAL_MINUTES = 90


class Advice(NamedTuple):
    rounds: int
    minutes: int
    words: str


class NotYet(RosterError):
    """The event is not in a state for this."""


def advice_for(event: Event, players: int) -> Advice:
    """Where the book is silent, enough Swiss rounds to leave one player unbeaten."""
    catalogue, rounds, minutes = rules_of(event), None, None
    if catalogue:
        book = catalogue.game.events
        rounds = next((count for most, count in sorted(book.rounds.items()) if players <= most), None)
        minutes = next((length for most, length in sorted(book.minutes.items()) if event.limit <= most), None)
    if event.pairing == "all-play-all":
        count, source = players - 1 + players % 2, "all play all takes"
    else:
        count, source = rounds or (players - 1).bit_length(), "the book gives" if rounds else "Muster suggests"
    count = max(1, min(count, players - 1 + players % 2))
    length = (
        f"The book gives {minutes} minutes" if minutes else f"The book gives no length, so try {USUAL_MINUTES} minutes"
    )
    words = f"For {players} players {source} {plural(count, 'round')}."
    return Advice(count, minutes or USUAL_MINUTES, words if event.is_league else f"{words} {length}.")


def scenarios_for_two(catalogue: Catalogue | None) -> dict[str, str]:
    return {name: one.name for name, one in catalogue.scenarios.items() if 2 in players_of(one)} if catalogue else {}


def planned(event: Event, number: int) -> Round:
    """As it is stored; or else with the next scenario in turn, and the length and limit of the round before."""
    if found := event.rounds.filter(number=number).first():
        return found
    catalogue, before = rules_of(event), event.rounds.filter(number__lt=number).order_by("number").last()
    plain = catalogue.game.play.scenario if catalogue else ""
    has_missions = catalogue and plain and catalogue.scenarios[plain].missions
    choices = [name for name in scenarios_for_two(catalogue) if name != plain and not has_missions] or [plain]
    scenario, minutes = choices[(number - 1) % len(choices)], before.minutes if before else advice_for(event, 2).minutes
    return Round(event=event, number=number, scenario=scenario, minutes=minutes, limit=before.limit if before else None)


def plan(one: Round, values: Mapping[str, Any], changed: list[str]) -> None:
    """`changed` has the words for what differs, for the log."""
    for name, value in values.items():
        setattr(one, name, value)
    if changed:
        log(one.event, f"{one}: its {listing(changed)} changed.")
    one.save()


def unplan(event: Event, number: int) -> None:
    event.rounds.filter(number=number, is_paired=False).delete()


def pair_next(event: Event, only_checked_in: bool = False, dice: Random | None = None) -> Round:
    check_open(event)
    now = current_round(event)
    if missing := [str(table.number) for table in tables_of(event).filter(round=now) if table.is_open]:
        raise NotYet(f"{now} still needs a result from table {listing(missing[:20])}.")
    one = planned(event, now.number + 1 if now else 1)
    bounds.check_count(one.number, "rounds", MOST_ROUNDS)
    for absent in event.entries.filter(status=EventEntry.PLAYING, is_checked_in=False) if only_checked_in else ():
        organising.set_status(absent, EventEntry.DROPPED, "was not checked in, and is dropped")
    organising.make_names_unique(event)
    ranking = Ranking(event)
    field = [
        pairing.Player(e.pk, line.rank, line.points, key(e.club)) for e, line in ranking.lines if e.status == e.PLAYING
    ]
    if len(field) < 2:
        raise NotYet("A round needs two players at least.")
    bounds.check_count(len(field), "players in one round", pairing.MOST_PLAYERS)
    games = pairing.pair(event.pairing, field, ranking.games, one.number, dice or SystemRandom())
    one.is_paired = True
    one.save()
    Table.objects.bulk_create(Table(round=one, number=g.table, first_id=g.first, second_id=g.second) for g in games)
    log(event, f"{one} was paired, for {len(field)} players.")
    return one


def in_hand(event: Event, number: int) -> Round:
    check_open(event)
    now = current_round(event)
    if now is None or now.number != number:
        raise NotYet(f"Round {number} is not the one in hand any more, so nothing was changed.")
    return now


def take_back(one: Round) -> None:
    """The log keeps its results. Its battles stay with their players."""
    lost = [
        f"{t.first} {t.scores[0]}, {t.second} {t.scores[1]}" for t in tables_of(one.event).filter(round=one) if t.scores
    ]
    one.tables.all().delete()
    one.is_paired, one.clock_ends, one.seconds_left = False, None, None
    one.save()
    log(one.event, f"{one} was taken back." + (f" Its results were: {'; '.join(lost)}." if lost else ""))


def unplayed_table(one: Round, entry: EventEntry) -> Table | None:
    table = next((table for table in tables_of(one.event).filter(round=one) if entry in table.players), None)
    if table and table.scores:
        raise RosterError(f"Table {table.number} has a result. Clear it first.")
    return table


def reseat(one: Round, table: Table | None, players: list[EventEntry]) -> None:
    """It is a new row, so that a result which was typed for the old pair cannot land on the new one."""
    number = table.number if table else 0
    if table:
        table.delete()
    if len(players) == 2:
        used = set(one.tables.values_list("number", flat=True))
        number = number or min(set(range(1, len(used) + 2)) - used)
        one.tables.create(number=number, first=players[0], second=players[1])
    elif players:
        one.tables.create(number=0, first=players[0])


def swap(one: Round, first: EventEntry, second: EventEntry) -> None:
    """One who has no table takes the other's place."""
    tables, others = [unplayed_table(one, entry) for entry in (first, second)], {first: second, second: first}
    if tables[0] == tables[1]:
        raise RosterError("Choose two players who are not at one table.")
    for table in filter(None, tables):
        reseat(one, table, [others.get(entry, entry) for entry in table.players])
    log(one.event, f"{one}: {first} and {second} changed places.")


def seat(one: Round, entry: EventEntry) -> None:
    """A late player meets whoever has the bye, or else has it."""
    if unplayed_table(one, entry) is None:
        bye = one.tables.filter(second=None).first()
        reseat(one, bye, [*(bye.players if bye else ()), entry])
        log(one.event, f"{one}: {entry} came late, and " + (f"meets {bye.first}." if bye else "has the bye."))


def unseat(one: Round, entry: EventEntry) -> None:
    if table := unplayed_table(one, entry):
        rest = [other for other in table.players if other != entry]
        reseat(one, table, rest)
        log(one.event, f"{one}: {entry} does not play" + (f", so {rest[0]} has a bye." if rest else "."))


def seconds_on_clock(one: Round) -> int:
    if one.clock_ends:
        return max(0, round((one.clock_ends - timezone.now()).total_seconds()))
    return one.minutes * 60 if one.seconds_left is None else one.seconds_left


def start_clock(one: Round) -> None:
    one.clock_ends, one.seconds_left = timezone.now() + timedelta(seconds=seconds_on_clock(one)), None
    one.save()


def pause_clock(one: Round) -> None:
    one.clock_ends, one.seconds_left = None, seconds_on_clock(one)
    one.save()


def reset_clock(one: Round) -> None:
    one.clock_ends, one.seconds_left = None, None
    one.save()
