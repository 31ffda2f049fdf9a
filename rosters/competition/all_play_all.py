"""All play all: nobody meets an opponent again before every pair has met, whoever comes late or drops out."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from rosters.competition.standings import Game

Pair = frozenset[int]


def meetings(field: Sequence[int], games: Sequence[Game]) -> dict[Pair, int]:
    met = Counter(frozenset((game.first, game.second)) for game in games if game.second is not None)
    return {pair: met[pair] for pair in map(frozenset, combinations(field, 2))}


def rounds_left(field: Sequence[int], games: Sequence[Game]) -> int:
    """The fewest in which those who have not met could."""
    unmet = [pair for pair, count in meetings(field, games).items() if not count]
    most_for_one = max(Counter(player for pair in unmet for player in pair).values(), default=0)
    return max(most_for_one, -(-len(unmet) // max(1, len(field) // 2)))


def rota(players: Sequence[int]) -> list[set[Pair]]:
    """The circle method, which takes the fewest rounds while the field stays as it began."""
    *ring, fixed = [*players, None] if len(players) % 2 else players
    rounds = []
    for turn in range(len(ring)):
        seats = [fixed, *ring[turn:], *ring[:turn]]
        facing = ((seats[at], seats[-1 - at]) for at in range(len(seats) // 2))
        rounds.append({frozenset((a, b)) for a, b in facing if a is not None and b is not None})
    return rounds


def busiest_first(due: set[Pair]) -> set[Pair]:
    """As many games as can be, and first for those who have most left to play."""
    import networkx  # It takes a while to load.

    left = Counter(player for pair in due for player in pair)
    graph = networkx.Graph()
    graph.add_weighted_edges_from((a, b, left[a] ** 2 + left[b] ** 2) for a, b in sorted(map(sorted, due)))
    return set(map(frozenset, networkx.max_weight_matching(graph, maxcardinality=True)))


def next_pairs(field: Sequence[int], games: Sequence[Game], number: int) -> set[Pair]:
    met = meetings(field, games)
    fewest = min(met.values())
    due = {pair for pair, count in met.items() if count == fewest}
    ever = sorted({*field, *(player for game in games for player in game[:2] if player is not None)})
    planned = [pairs & met.keys() for pairs in rota(ever)]
    to_come = planned[(number - 1) % len(planned) :]
    return to_come[0] if to_come[0] and set().union(*to_come) == due else busiest_first(due)


def byes_for(idle: Sequence[int], games: Sequence[Game]) -> list[Game]:
    """Only a player's first bye gives points, as some must wait more often than others."""
    had = {game.first for game in games if game.second is None and not game.is_rest}
    return [Game(player, None, is_rest=player in had) for player in idle]
