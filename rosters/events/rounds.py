"""Planning, pairing and taking back an event's rounds, and their clocks. Each change is made inside `changing`."""

from collections.abc import Mapping
from datetime import timedelta
from random import Random, SystemRandom
from typing import Any, NamedTuple

from django.utils import timezone

from factions.catalogue import Catalogue
from factions.names import key, listing, plural
from factions.scenarios import players_of
from rosters.campaigns import corrections
from rosters.competition import all_play_all, knockout, pairing
from rosters.competition.standings import Game
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.events import organising
from rosters.events.changes import check_open, current_round, log, open_tables, tables_of
from rosters.events.lists import rules_of
from rosters.events.ranking import Ranking
from rosters.models import Event, EventEntry, Round, Table

MOST_ROUNDS = 100
USUAL_MINUTES = 90
MOST_IN_A_KNOCKOUT = 64


class Advice(NamedTuple):
    rounds: int
    words: str


class NotYet(RosterError):
    """The event is not in a state for this."""


def usual_minutes(event: Event) -> int | None:
    catalogue = rules_of(event)
    book = catalogue.game.events.minutes if catalogue else {}
    return next((length for most, length in sorted(book.items()) if event.limit <= most), None)


def advice_for(event: Event, ranking: Ranking) -> Advice:
    """Where the book is silent, enough Swiss rounds to leave one player unbeaten. Never one that needs a rematch."""
    catalogue, minutes = rules_of(event), usual_minutes(event)
    players = max(2, len(ranking.entries))
    book = catalogue.game.events.rounds if catalogue else {}
    rounds = next((count for most, count in sorted(book.items()) if players <= most), None)
    count = rounds or (players - 1).bit_length()
    playing = [pk for pk, entry in ranking.entries.items() if entry.status == entry.PLAYING]
    if event.pairing == "all-play-all" or len(playing) <= 2 * count:  # A larger field cannot run out of opponents.
        paired = sum(not one.is_knockout for one, _ in ranking.rounds)
        possible = max(1, paired + all_play_all.rounds_left(playing[: pairing.MOST_PLAYERS], ranking.games))
        if event.pairing == "all-play-all":
            count = possible
        count = min(count, possible)
    if event.pairing == "all-play-all":
        words = f"For {players} players all play all takes {plural(count, 'round')}."
    elif rounds:
        words = f"For {players} players the book gives {plural(count, 'round')}."
    else:
        words = f"For {players} players Muster suggests {plural(count, 'round')}."
    length = f"The book gives no length, so try {USUAL_MINUTES} minutes."
    if minutes:
        length = f"The book gives {minutes} minutes."
    return Advice(count, words if event.is_league else f"{words} {length}")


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
    scenario, minutes = (
        choices[(number - 1) % len(choices)],
        before.minutes if before else usual_minutes(event) or USUAL_MINUTES,
    )
    return Round(event=event, number=number, scenario=scenario, minutes=minutes, limit=before.limit if before else None)


def plan(one: Round, values: Mapping[str, Any], changed: list[str]) -> None:
    """`changed` has the words for what differs, for the log."""
    more = 60 * (values.get("minutes", one.minutes) - one.minutes)  # Seconds, for a clock that has been started.
    if one.clock_ends:
        one.clock_ends += timedelta(seconds=more)
    elif one.seconds_left is not None:
        one.seconds_left = max(0, one.seconds_left + more)
    for name, value in values.items():
        setattr(one, name, value)
    if changed:
        log(one.event, f"{one}: its {listing(changed)} changed.")
    one.save()


def unplan(event: Event, number: int) -> None:
    event.rounds.filter(number=number, is_paired=False).delete()


def set_cut(event: Event, players: int) -> None:
    """0 takes it away. The seeds are set when its first round is paired, so results can be corrected until then."""
    check_open(event)
    if players == event.cut:
        return
    if event.rounds.filter(is_knockout=True).exists():
        raise NotYet("The knockout has begun. Undo its rounds to change it.")
    playing = event.entries.filter(status=EventEntry.PLAYING).count()
    if players and not 2 <= players <= min(playing, MOST_IN_A_KNOCKOUT):
        if playing > MOST_IN_A_KNOCKOUT:
            raise RosterError(f"A knockout takes two players or more, and {MOST_IN_A_KNOCKOUT} at most.")
        raise RosterError(f"A knockout takes two players or more, and this event has {playing}.")
    event.cut = players
    event.save(update_fields=["cut"])
    log(event, f"The rounds that follow are a knockout of {players}." if players else "There is no knockout.")


def knockout_games(ranking: Ranking) -> list[Game]:
    seeds = ranking.seeds or ranking.would_be_seeds
    if len(seeds) < 2:
        raise NotYet("A round needs two players at least.")
    stages, played = knockout.bracket(seeds, ranking.knockout_rounds), len(ranking.knockout_rounds)
    if played == len(stages):
        raise NotYet("The final has been played, so there is no round to pair. Close the event.")
    for seed, player in enumerate(() if ranking.seeds else seeds, 1):
        ranking.entries[player].row.update(seed=seed)
    games = knockout.games_for(stages[played], {pk for pk, one in ranking.entries.items() if one.status == one.PLAYING})
    if not games:
        raise NotYet("Everyone who is left in the knockout has dropped out.")
    return games


def field_games(ranking: Ranking, number: int, dice: Random) -> list[Game]:
    field = [
        pairing.Player(e.pk, line.rank, line.points, key(e.club)) for e, line in ranking.lines if e.status == e.PLAYING
    ]
    if len(field) < 2:
        raise NotYet("A round needs two players at least.")
    bounds.check_count(len(field), pairing.MOST_PLAYERS, "A round can have at most {most} players.")
    return pairing.pair(ranking.event.pairing, field, ranking.games, number, dice)


def pair_next(event: Event, only_checked_in: bool = False, dice: Random | None = None) -> Round:
    check_open(event)
    if event.has_challenges:
        raise NotYet("The players of this campaign challenge each other, so no round is paired.")
    if missing := list(open_tables(event)):
        numbers = [str(table.number) for table in missing if table.round == missing[0].round]
        raise NotYet(f"{missing[0].round} still needs a result from table {listing(numbers[:20])}.")
    now = current_round(event)
    one = planned(event, now.number + 1 if now else 1)
    bounds.check_count(one.number, MOST_ROUNDS, "An event can have at most {most} rounds.")
    for absent in event.entries.filter(status=EventEntry.PLAYING, is_checked_in=False) if only_checked_in else ():
        organising.set_status(absent, EventEntry.DROPPED, f"{absent} was not checked in, and is dropped.", one.number)
    organising.make_names_unique(event)
    ranking = Ranking(event)
    games = knockout_games(ranking) if event.cut else field_games(ranking, one.number, dice or SystemRandom())
    one.is_paired, one.is_knockout = True, bool(event.cut)
    one.save()
    Table.objects.bulk_create(
        Table(round=one, number=g.table, first_id=g.first, second_id=g.second, is_rest=g.is_rest) for g in games
    )
    log(event, f"{one} was paired, for {sum(2 if game.second else 1 for game in games)} players.")
    return one


def in_hand(event: Event, number: int) -> Round:
    check_open(event)
    now = current_round(event)
    if now is None or now.number != number:
        raise NotYet(f"Round {number} is no longer the current round, so nothing was changed.")
    return now


def take_back(one: Round) -> None:
    """The log keeps its results. Its battles stay with their players."""
    lost = [
        f"{t.first} {t.scores[0]}, {t.second} {t.scores[1]}" for t in tables_of(one.event).filter(round=one) if t.scores
    ]
    one.tables.all().delete()
    corrections.follow_results(one.event)
    one.is_paired, one.is_knockout, one.clock_ends, one.seconds_left = False, False, None, None
    one.save()
    if not one.event.rounds.filter(is_knockout=True).exists():
        one.event.entries.update(seed=None)
    for absent in one.event.entries.filter(dropped_in=one.number):
        organising.set_status(
            absent, absent.PLAYING, f"{absent} is back, because the pairing that dropped them was undone."
        )
    log(one.event, f"{one} was undone." + (f" Its results were: {'; '.join(lost)}." if lost else ""))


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
        corrections.follow_results(one.event)
    if len(players) == 2:
        used = set(one.tables.values_list("number", flat=True))
        number = number or min(set(range(1, len(used) + 2)) - used)
        one.tables.create(number=number, first=players[0], second=players[1])
    elif players:
        one.tables.create(number=0, first=players[0])


def check_free(one: Round) -> None:
    if one.is_knockout:
        raise RosterError(
            "The bracket says who meets whom in a knockout. You can only mark that someone does not play."
        )


def swap(one: Round, first: EventEntry, second: EventEntry) -> None:
    """One who has no table takes the other's place."""
    check_free(one)
    tables, others = [unplayed_table(one, entry) for entry in (first, second)], {first: second, second: first}
    if tables[0] == tables[1]:
        raise RosterError("Choose two players who are at different tables.")
    for table in filter(None, tables):
        reseat(one, table, [others.get(entry, entry) for entry in table.players])
    log(one.event, f"{one}: {first} and {second} changed places.")


def seat(one: Round, entry: EventEntry) -> None:
    """A late player meets whoever has the bye, or else has it."""
    check_free(one)
    if unplayed_table(one, entry) is None:
        bye = one.tables.filter(second=None).first()
        reseat(one, bye, [*(bye.players if bye else ()), entry])
        log(
            one.event,
            f"{one}: {entry} came late, and meets {bye.first}."
            if bye
            else f"{one}: {entry} came late, and has the bye.",
        )


def unseat(one: Round, entry: EventEntry) -> None:
    if table := unplayed_table(one, entry):
        if one.is_knockout and one.tables.count() == 1 and not table.second:
            raise RosterError("A round needs one player at least. Undo the round instead.")
        rest = [other for other in table.players if other != entry]
        reseat(one, table, rest)
        log(
            one.event,
            f"{one}: {entry} does not play, so {rest[0]} has a bye." if rest else f"{one}: {entry} does not play.",
        )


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
