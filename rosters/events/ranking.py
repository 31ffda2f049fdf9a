"""A stored event's standings, from the same few queries for any field."""

from functools import cached_property
from itertools import groupby

from rosters.competition.standings import Game, Scheme, Standing, standings
from rosters.events.changes import tables_of
from rosters.events.lists import rules_of
from rosters.models import Event, EventEntry, Round, Table


def usual_scheme(event: Event) -> Scheme:
    catalogue = rules_of(event)
    if catalogue is None:
        return Scheme()
    return Scheme(by=catalogue.game.events.rank_by, draw_under=max(1, catalogue.game.play.draw_under))


def scheme_of(event: Event) -> Scheme:
    return Scheme.model_validate(usual_scheme(event).model_dump() | event.scheme)


class Ranking:
    def __init__(self, event: Event) -> None:
        self.scheme, self.tables, catalogue = scheme_of(event), list(tables_of(event)), rules_of(event)
        self.in_words = self.scheme.in_words(catalogue.game.play.score_word if catalogue else "points")
        self.games = [Game(table.first_id, table.second_id, table.scores, table.number) for table in self.tables]
        paired = {player for game in self.games for player in game[:2]}
        entries = event.entries.defer("card_values", "source").order_by("pk")
        self.entries = {one.pk: one for one in entries if one.status == EventEntry.PLAYING or one.pk in paired}
        self.lines = [(self.entries[line.player], line) for line in standings(self.scheme, self.entries, self.games)]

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
