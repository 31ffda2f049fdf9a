"""Pairing a large field, and its standings."""

import time
from collections.abc import Iterator
from random import Random

from bench.heavy import Figure
from rosters.competition.pairing import MOST_PLAYERS, Player, pair
from rosters.competition.standings import Game, Scheme, standings


def slowest_round(size: int, rounds: int) -> float:
    dice, games, seconds = Random(1), list[Game](), []
    for number in range(1, rounds + 1):
        started = time.process_time()
        field = [
            Player(one.player, one.rank, one.points, f"{one.player % 9}")
            for one in standings(Scheme(), range(size), games)
        ]
        paired = pair("swiss", field, games, number, dice)
        seconds.append(time.process_time() - started)
        games += [game._replace(scores=(dice.randrange(4), dice.randrange(4))) for game in paired]
    return max(seconds)


def figures() -> Iterator[Figure]:
    yield "Pairing 256 players, the slowest of 8 rounds", slowest_round(256, 8), 2, "s", "CPU"
    yield f"Pairing {MOST_PLAYERS} players", slowest_round(MOST_PLAYERS, 3), 8, "s", "CPU"
