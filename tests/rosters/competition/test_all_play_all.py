from collections import Counter
from itertools import combinations
from random import Random

import pytest

from rosters.competition.all_play_all import rounds_left
from rosters.competition.pairing import Player, pair
from rosters.competition.ratings import ratings


def play_out(before, after, changes_in, seed):
    """Plays every round that is advised. The field changes once."""
    dice, games, number, field = Random(seed), [], 1, before
    while rounds_left(field := before if number < changes_in else after, games):
        paired = pair("all-play-all", [Player(one, 1, 0, "") for one in field], games, number, dice)
        games += [game._replace(scores=(1, 0)) if game.second is not None else game for game in paired]
        number += 1
    return Counter(frozenset(game[:2]) for game in games if game.second is not None)


@pytest.mark.parametrize("size", range(4, 10))
@pytest.mark.parametrize("change", [1, -1])
def test_everyone_meets_once_after_a_late_entry_or_a_drop(size, change):
    after = list(range(1, size + change + 1))
    for seed in range(6):
        met = play_out(list(range(1, size + 1)), after, 2 + seed % 2, seed)
        assert set(met.values()) == {1} and met.keys() >= set(map(frozenset, combinations(after, 2)))


def test_ratings_are_elo():
    # After the first game they are 32 apart, so the better is expected to score 1 / (1 + 10 ** -0.08) = 0.5459.
    found = ratings([("a", "b", 1.0), ("a", "b", 0.5)])
    assert found == pytest.approx({"a": 1016 - 32 * 0.0459, "b": 984 + 32 * 0.0459}, abs=0.01)
