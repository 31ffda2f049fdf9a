"""A knockout: the seeds, and the games so far, give its bracket."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rosters.competition.standings import Game

STAGES = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}  # By the number of matches.
TIE_RULE = (
    "In the knockout the higher score always wins. If the scores are equal, the player with the better seed wins."
)


class Match(NamedTuple):
    players: tuple[int | None, int | None]  # None where there is nobody, or nobody yet.
    scores: Sequence[int] | None = None
    winner: int | None = None


def stage_name(matches: int) -> str:
    return STAGES.get(matches, f"Last {2 * matches}")


def places(count: int) -> list[int]:
    """Seeds from 0, down the bracket: the best meets the worst, and the best two can meet only in the final."""
    found = [0]
    while len(found) < count:
        found = [seed for place in found for seed in (place, 2 * len(found) - 1 - place)]
    return found


def winner_of(game: Game, seeds: Sequence[int]) -> int | None:
    if game.second is None:
        return game.first
    if game.scores is None:
        return None
    if game.scores[0] == game.scores[1]:
        return min(game.first, game.second, key=seeds.index)
    return game.first if game.scores[0] > game.scores[1] else game.second


def match_of(players: tuple[int | None, int | None], games: Sequence[Game], seeds: Sequence[int]) -> Match:
    game = next((game for game in games if game.first in players), None)
    if game is None:
        return Match(players)
    scores = game.scores if game.first == players[0] or not game.scores else game.scores[::-1]
    return Match(players, scores, winner_of(game, seeds))


def bracket(seeds: Sequence[int], rounds: Sequence[Sequence[Game]]) -> list[list[Match]]:
    """Every stage up to the final. `seeds` are players, the best first; a field that is short gives the best a bye."""
    left = [seeds[place] if place < len(seeds) else None for place in places(len(seeds))]
    stages: list[list[Match]] = []
    while len(left) > 1:
        games = rounds[len(stages)] if len(stages) < len(rounds) else ()
        stages.append([match_of(pair, games, seeds) for pair in zip(left[::2], left[1::2], strict=True)])
        left = [match.winner for match in stages[-1]]
    return stages


def games_for(stage: Sequence[Match], playing: Collection[int]) -> list[Game]:
    """One whose opponent has dropped out has a bye."""
    fields = [[player for player in match.players if player is not None and player in playing] for match in stage]
    pairs = [field for field in fields if len(field) == 2]
    byes = [Game(field[0], None) for field in fields if len(field) == 1]
    return byes + [Game(first, second, table=number) for number, (first, second) in enumerate(pairs, 1)]


def stages_won(stages: Sequence[Sequence[Match]], player: int) -> int:
    return sum(match.winner == player for stage in stages for match in stage)
