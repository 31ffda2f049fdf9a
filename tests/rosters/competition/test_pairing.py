"""Pairings against every way to pair a small field, and standings against arithmetic."""

from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from rosters.competition.pairing import Player, pair
from rosters.competition.standings import Game, Scheme, standings
from rosters.events.names import may_be_one


def every_pairing(field):
    if not field:
        yield []
        return
    for other in field[1:]:
        for rest in every_pairing([one for one in field[1:] if one != other]):
            yield [(field[0], other), *rest]


def faults(pairs, players, games, number):
    """In the order in which they matter."""
    met = Counter(frozenset(game[:2]) for game in games)
    byes, tables = [players[a] for a, b in pairs if b is None], [(players[a], players[b]) for a, b in pairs if b]
    return (
        sum(met[frozenset((one.id, None))] for one in byes),
        sum(met[frozenset((a.id, b.id))] for a, b in tables),
        -sum(one.rank for one in byes),
        sum((a.points - b.points) ** 2 for a, b in tables),
        sum(number == 1 and a.club == b.club != "" for a, b in tables),
    )


def played(way, size, rounds, dice, drops=0.0):
    """Each round's players, the games before it, and its pairing."""
    clubs, games = {one: dice.choice(["", "a", "a", "b"]) for one in range(1, size + 1)}, []
    field = set(clubs)
    for number in range(1, rounds + 1):
        lines = standings(Scheme(), clubs, games)
        players = {
            one.player: Player(one.player, one.rank, one.points, clubs[one.player])
            for one in lines
            if one.player in field
        }
        paired = pair(way, list(players.values()), games, number, dice)
        yield number, players, list(games), paired
        games += [game._replace(scores=(dice.randrange(3), dice.randrange(3))) for game in paired]
        if len(field) > 2 and dice.random() < drops:
            field.remove(dice.choice(sorted(field)))


@pytest.mark.parametrize("seed", range(40))
def test_swiss_is_as_good_as_the_best_of_all_pairings(seed):
    dice = Random(seed)
    for number, players, games, paired in played("swiss", dice.randint(2, 9), 6, dice, 0.2):
        field = [*players, None] if len(players) % 2 else list(players)
        assert Counter(one for game in paired for one in game[:2]) == Counter(field)
        best = min(faults(pairs, players, games, number) for pairs in every_pairing(field))
        assert faults([game[:2] for game in paired], players, games, number) == best

        tables, had = [game for game in paired if game.second], Counter((one, g.table) for g in games for one in g[:2])
        repeats = [
            sum(had[one, n] for g, n in zip(tables, order, strict=True) for one in g[:2])
            for order in permutations(range(1, len(tables) + 1))
        ]
        assert [game.table for game in tables] == list(range(1, len(tables) + 1)) and repeats[0] == min(repeats)


@pytest.mark.parametrize("size", range(2, 14))
def test_in_all_play_all_everyone_meets_once(size):
    rounds = [paired for *_, paired in played("all-play-all", size, size - 1 + size % 2, Random(size))]
    field = [*range(1, size + 1), *[None] * (size % 2)]
    assert Counter(frozenset(game[:2]) for paired in rounds for game in paired) == Counter(
        map(frozenset, combinations(field, 2))
    )


def test_random_pairing_ignores_points_but_avoids_a_rematch():
    players = [Player(one, one, 12 - 3 * one) for one in (1, 2, 3, 4)]
    firsts = (pair("random", players, [Game(1, 3, (1, 0), 1)], 2, Random(seed)) for seed in range(30))
    assert {game.second for paired in firsts for game in paired if game.first == 1} == {2, 4}


def test_the_largest_weights_fit_the_library():
    players = [Player(one, one + 1, 40_000_000 * (one % 2), "a") for one in range(101)]
    games = [Game(0, 1, (0, 0), 1), Game(2, None)] * 40
    assert (
        len(pair("all-play-all", players, games, 1, Random(0)))
        == len(pair("swiss", players, games, 1, Random(0)))
        == 51
    )


def test_ties_go_to_strength_of_schedule_and_then_to_score_difference():
    games = [Game(1, 2, (40, 0)), Game(3, 4, (90, 0)), Game(5, None), Game(2, 5, (29, 0)), Game(1, 3), Game(4, None)]
    lines = standings(Scheme(draw_under=30), range(1, 6), games)
    assert [(one.player, one.points, one.schedule, one.difference) for one in lines] == [
        (5, 4, 1, -29),
        (3, 3, 3, 90),
        (4, 3, 3, -90),
        (1, 3, 1, 40),
        (2, 1, 7, -11),
    ]
    assert [one.rank for one in standings(Scheme(draw_under=30, ties=[]), range(1, 6), games)] == [1, 2, 2, 2, 5]


@pytest.mark.parametrize(
    "names",
    ["Sam|sam ", "Sam|Sam Jones", "Sam J.|Sam Jones", "Zoë Ray|Ray, Zoe", "Katherine|Kathrine", "Ann-Marie|Annmarie"],
)
def test_names_that_may_be_one_players(names):
    assert may_be_one(*names.split("|"))


@pytest.mark.parametrize("names", ["Sam J|Sam K", "Player 1|Player 2", "Sam|Pam", "Ann|Al", "Sam|Sam (2)", "!|?"])
def test_names_that_are_not(names):
    assert not may_be_one(*names.split("|"))
