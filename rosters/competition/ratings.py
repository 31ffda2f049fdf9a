"""Elo ratings, worked out from all results in the order played."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import TypeVar

START, MOST_CHANGE, SCALE = 1000, 32, 400
METHOD = (
    f"Ratings are Elo. Everyone starts at {START}. A game moves both players by up to {MOST_CHANGE} points: more for "
    f"beating a higher rating, and less for beating a lower one. A player who is {SCALE} higher is expected to score "
    "ten times as much, with a draw as half a win. Byes do not count. All ratings are worked out again from every "
    "result, so a corrected result corrects them."
)

Player = TypeVar("Player", bound=Hashable)


def ratings(results: Iterable[tuple[Player, Player, float]]) -> dict[Player, float]:
    """Each result is the first player's share: 1, 0.5 or 0."""
    found: dict[Player, float] = defaultdict(lambda: START)
    for first, second, share in results:
        expected = 1 / (1 + 10 ** ((found[second] - found[first]) / SCALE))
        found[first] += MOST_CHANGE * (share - expected)
        found[second] -= MOST_CHANGE * (share - expected)
    return dict(found)
