"""Who meets whom, and where: the cheapest of all ways to pair the field."""

from collections import Counter
from itertools import combinations
from random import Random
from typing import NamedTuple

from rosters.competition import all_play_all
from rosters.competition.standings import Game

WAYS = {"swiss": "Swiss", "random": "Random", "all-play-all": "All play all"}
MOST_PLAYERS = 512
LUCK = 64
FULLY_COMPARED = 64  # Players. Comparing every pair of 512 takes half a minute.
ALIKE_OFFERED = 8


class Player(NamedTuple):
    id: int
    rank: int
    points: int
    club: str = ""


Costs = dict[tuple[int, int], tuple[int, ...]]


def cheapest(count: int, costs: Costs) -> list[tuple[int, int]]:
    """Pairs all of `count` nodes. No sum of a later part of the costs outweighs one of an earlier part."""
    import networkx  # It takes a while to load, which a site that pairs nobody is spared.

    bases = [max(parts) * count // 2 + 1 for parts in zip(*costs.values(), strict=True)]
    graph = networkx.Graph()
    for (first, second), parts in costs.items():
        total = 0
        for base, part in zip(bases, parts, strict=True):
            total = total * base + part
        graph.add_edge(first, second, weight=total)
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))


def thinned(costs: Costs) -> Costs:
    """Of the opponents that would suit a player equally well but for luck, a few are as good as all."""
    offered, kept = Counter[tuple[int, tuple[int, ...]]](), {}
    for pair, parts in sorted(costs.items(), key=lambda edge: edge[1]):
        ends = [(node, parts[:-1]) for node in pair]
        if any(offered[end] < ALIKE_OFFERED for end in ends):
            offered.update(ends)
            kept[pair] = parts
    return kept


def pair_all(players: list[Player], games: list[Game], number: int) -> list[Game]:
    ranks = {one.id: one.rank for one in players}
    pairs = all_play_all.next_pairs(sorted(ranks), games, number)
    idle = [one.id for one in players if not any(one.id in pair for pair in pairs)]
    in_order = sorted(sorted((ranks[player], player) for player in pair) for pair in pairs)
    return all_play_all.byes_for(idle, games) + seated([(first[1], second[1]) for first, second in in_order], games)


def pair(way: str, players: list[Player], games: list[Game], number: int, dice: Random) -> list[Game]:
    """First no second bye, then no rematch, the bye to the lowest, like scores, and in round one club mates apart."""
    if way == "all-play-all":
        return pair_all(players, games, number)
    met = Counter(frozenset((game.first, game.second)) for game in games)
    players = sorted(players, key=lambda one: (one.rank, dice.random()))

    costs: Costs = {}
    for (a, first), (b, second) in combinations(enumerate(players), 2):
        both = frozenset((first.id, second.id))
        gap = (first.points - second.points) ** 2 if way == "swiss" else 0
        are_mates = number == 1 and first.club != "" and first.club == second.club
        costs[a, b] = (0, met[both], 0, gap, are_mates, dice.randrange(LUCK))
    for at, one in enumerate(players if len(players) % 2 else ()):
        costs[at, len(players)] = (met[frozenset((one.id, None))], 0, players[-1].rank - one.rank, 0, 0, 0)
    pairs = cheapest(len(players) + len(players) % 2, costs if len(players) <= FULLY_COMPARED else thinned(costs))
    byes = [Game(players[a].id, None) for a, b in pairs if b == len(players)]
    return byes + seated([(players[a].id, players[b].id) for a, b in pairs if b < len(players)], games)


def seated(pairs: list[tuple[int, int]], games: list[Game]) -> list[Game]:
    """As few as can be at a table that they have had, and otherwise the leaders at the first tables."""
    had, count = Counter((player, game.table) for game in games for player in game[:2]), len(pairs)
    costs: Costs = {
        (at, count + table): (had[first, table + 1] + had[second, table + 1], (at - table) ** 2)
        for at, (first, second) in enumerate(pairs)
        for table in range(max(0, at - FULLY_COMPARED // 2), min(count, at + FULLY_COMPARED // 2))
    }
    found = [Game(*pairs[at], table=node - count + 1) for at, node in cheapest(2 * count, costs)]
    return sorted(found, key=lambda game: game.table)
