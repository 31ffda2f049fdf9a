"""A table's result: from its battle, from its two players, or from the organiser, who has the last word."""

from collections.abc import Sequence

from django.utils import timezone

from rosters.battles.log import with_those_undone
from rosters.battles.marks import Mark
from rosters.battles.scored import ScoredBattle
from rosters.campaigns import corrections, fielding
from rosters.competition.knockout import winner_of
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.events.changes import changing, check_open, current_round, is_in_hand, log, tables_of
from rosters.events.hand_ins import list_for
from rosters.events.lists import faction_of, rules_of
from rosters.events.ranking import Ranking, game_at
from rosters.models import Battle, Event, EventEntry, Table

ORGANISER, PLAYERS, BATTLE = "organiser", "players", "battle"


def state_of(table: Table) -> str:
    if len(table.claims) + bool(table.scores) > 1:
        return "disputed"
    if not table.is_open:
        return "done"
    return "reported" if table.claims else "playing" if table.battle_id else "missing"


def fresh(event: Event, table_id: int) -> Table:
    """Inside `changing`."""
    check_open(event)
    table = tables_of(event).filter(pk=table_id).exclude(second=None).first()
    if table is None:
        raise RosterError("The pairings have changed since you saw them, so that result was not saved.")
    return table


def checked(event: Event, scores: Sequence[int]) -> list[int]:
    catalogue = rules_of(event)
    most = catalogue.game.events.most_score if catalogue else 0
    least, most = (0, most) if most else (-bounds.POINTS, bounds.POINTS)
    if not all(least <= score <= most for score in scores):
        raise RosterError(f"A score in this game is between {least:,} and {most:,}.")
    return list(scores)


def told(table: Table, scores: Sequence[int] | None) -> str:
    return f"{table.first} {scores[0]}, {table.second} {scores[1]}" if scores else "no result"


def decide(event: Event, table: Table, scores: list[int] | None, by: str) -> None:
    if scores != table.scores or table.claims:
        before = f" It was {told(table, table.scores)}." if table.scores and table.scores != scores else ""
        log(event, f"{table}: {told(table, scores)}, by the {by}.{before}")
    if event.is_campaign and scores and not (table.played or table.battle_id):
        fielding.field_both(table, is_for_a_battle=False)
    if scores and not table.scores:
        lists = (list_for(entry, table.round.number) for entry in table.players)
        table.factions = [faction_of(rules_of(event), one.copy.document) if one else "" for one in lists]
        table.played = table.played or timezone.now()
    table.claims = {} if by != BATTLE else {side: one for side, one in table.claims.items() if one != scores}
    table.scores, table.decided_by = scores, by if scores else ""
    table.save()
    corrections.follow_results(event)


def check_same_winner(event: Event, table: Table, scores: Sequence[int] | None) -> None:
    """The next round of a knockout was paired from it."""
    seeds, game = Ranking(event).seeds, game_at(table)
    if winner_of(game, seeds) != winner_of(game._replace(scores=scores), seeds):
        raise RosterError(f"That changes who went on from round {table.round.number}. Undo the later rounds first.")


def correct(event: Event, table_id: int, scores: Sequence[int] | None) -> Table:
    with changing(event):
        table = fresh(event, table_id)
        if table.round.is_knockout and table.round != current_round(event):
            check_same_winner(event, table, scores)
        decide(event, table, checked(event, scores) if scores else None, ORGANISER)
    return table


def report(entry: EventEntry, table_id: int, scores: Sequence[int]) -> Table:
    """In the table's order. It counts once the other player gives the same."""
    with changing(event := entry.event):
        table, claimed = fresh(event, table_id), checked(event, scores)
        if entry not in table.players:
            raise RosterError("You can report only your own table.")
        if not is_in_hand(event, table):
            raise RosterError("The next round is paired, so only the organiser can change that result.")
        side = table.players.index(entry)
        if table.claims.get(str(1 - side)) == claimed and table.decided_by != ORGANISER:
            decide(event, table, claimed, PLAYERS)
        elif table.claims.get(str(side), table.scores) != claimed:
            claims = table.claims | {str(side): claimed}
            table.claims = {at: one for at, one in claims.items() if one != table.scores}
            table.save()
            log(event, f"{table}: {entry} reported {told(table, claimed)}.")
    return table


def follow(battle: Battle, marks: list[Mark]) -> None:
    """A table's result is its battle's score while that is over, unless people have decided otherwise."""
    seen = Table.objects.filter(battle=battle).select_related("round__event").first()
    if seen is None:
        return
    if seen.scores is None and not any(mark.may_decide for mark in with_those_undone(battle, marks)):
        return  # Scoring reads the whole log, and these marks cannot have ended the game.
    event = seen.round.event
    with changing(event):
        table = tables_of(event).filter(battle=battle, decided_by__in=("", BATTLE)).first()
        if table and is_in_hand(event, table) and not event.is_closed:
            scored = ScoredBattle(battle)
            scores = [score.total for score in scored.outcome.scores] if scored.is_over else None
            try:
                scores = scores and checked(event, scores)
            except RosterError:  # The battle froze its rules before they held the game's highest score.
                scores = None
            if scores != table.scores:
                decide(event, table, scores, BATTLE)
