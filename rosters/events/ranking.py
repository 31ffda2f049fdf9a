"""A stored event's standings, from the same few queries for any field."""

from collections import Counter
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from factions.names import in_order
from rosters.competition import knockout
from rosters.competition.standings import Game, Scheme, Standing, ranked_by, standings
from rosters.events.changes import tables_of
from rosters.events.lists import rules_of
from rosters.models import Adjustment, Event, EventEntry, Round, Table


def usual_scheme(event: Event) -> Scheme:
    catalogue = rules_of(event)
    if catalogue is None:
        return Scheme()
    return Scheme(by=catalogue.game.events.rank_by, draw_under=max(1, catalogue.game.play.draw_under))


def scheme_of(event: Event) -> Scheme:
    return Scheme.model_validate(usual_scheme(event).model_dump() | event.scheme)


def game_at(table: Table) -> Game:
    return Game(table.first_id, table.second_id, table.scores, table.number, table.is_rest)


def outcome_at(scheme: Scheme, table: Table | None, entry_id: int) -> str:
    """For one of its players; nothing while it has no result."""
    if table is None or table.second_id is None:
        return "bye" if table else ""
    if table.scores is None:
        return ""
    if table.round.is_knockout:  # There the higher score wins, however close.
        scheme = scheme.model_copy(update={"draw_under": 1})
    return scheme.outcome(*(table.scores if entry_id == table.first_id else table.scores[::-1]))


class Ranking:
    """Points come from the rounds before a knockout. The knockout then orders those who are in it."""

    def __init__(self, event: Event) -> None:
        self.event, self.scheme, self.tables = event, scheme_of(event), list(tables_of(event))
        self.games = [game_at(table) for table in self.tables if not table.round.is_knockout]
        self.adjustments = list(Adjustment.objects.filter(entry__event=event).order_by("pk"))
        given: Counter[int] = Counter()
        for one in self.adjustments:
            given[one.entry_id] += one.points
        paired = {player for table in self.tables for player in (table.first_id, table.second_id)}
        everyone = sorted(event.entries.defer("source"), key=lambda entry: (in_order(entry.player), entry.pk))
        self.entries = {one.pk: one for one in everyone if one.status == one.PLAYING or one.pk in paired or one.seed}
        self.seeds = [one.pk for one in sorted(everyone, key=lambda entry: entry.seed or 0) if one.seed]
        lines = standings(self.scheme, self.entries, self.games, given, averages_schedule=event.averages_schedule)
        if self.seeds:
            lines = ranked_by(lines, self.merit_in_the_knockout)
        self.lines = [(self.entries[line.player], line) for line in lines]

    def merit_in_the_knockout(self, line: Standing) -> list[int | Fraction]:
        if line.player not in self.seeds:
            return [1, line.rank]
        return [-knockout.stages_won(self.bracket, line.player), self.seeds.index(line.player)]

    @property
    def in_words(self) -> str:
        catalogue = rules_of(self.event)
        score_word = catalogue.game.play.score_word if catalogue else "points"
        return self.scheme.in_words(score_word, averages_schedule=self.event.averages_schedule)

    @property
    def unplayed(self) -> int:
        return sum(table.is_open for table in self.tables)

    @cached_property
    def knockout_rounds(self) -> list[list[Game]]:
        return [list(map(game_at, tables)) for one, tables in reversed(self.rounds) if one.is_knockout]

    @cached_property
    def bracket(self) -> list[list[knockout.Match]]:
        return knockout.bracket(self.seeds, self.knockout_rounds) if self.seeds else []

    @property
    def champion(self) -> EventEntry | None:
        winner = self.bracket[-1][0].winner if self.bracket else None
        return self.entries[winner] if winner else None

    @property
    def would_be_seeds(self) -> list[int]:
        """Those who make the cut, as the standings are now."""
        return [entry.pk for entry, _ in self.lines if entry.status == entry.PLAYING][: self.event.cut]

    @cached_property
    def rounds(self) -> list[tuple[Round, list[Table]]]:
        """The newest first, each with its byes last."""
        found = groupby(self.tables, key=lambda table: table.round)
        return [(one, sorted(tables, key=lambda table: not table.second_id)) for one, tables in found][::-1]

    @cached_property
    def by_faction(self) -> list[tuple[str, Standing, int]]:
        """With the share of its games that each won, as a percentage."""
        lines: dict[str, Standing] = {}
        for table in self.tables:
            for side, faction in enumerate(table.factions if table.scores else ()):
                lines.setdefault(faction or "No list", Standing(0)).count(
                    self.scheme, table.scores[side], table.scores[1 - side]
                )
        shares = ((name, one, 100 * one.wins // (one.wins + one.draws + one.losses)) for name, one in lines.items())
        return sorted(shares, key=lambda row: (-row[2], row[0]))
