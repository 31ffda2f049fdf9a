"""Dice as whole-number weights: outcome → the number of ways to roll it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

Ways = Mapping[int, int]
D6: Ways = dict.fromkeys(range(1, 7), 1)


def combined(a: Ways, b: Ways, outcome: Callable[[int, int], int]) -> Ways:
    ways: Counter[int] = Counter()
    for x, m in a.items():
        for y, n in b.items():
            ways[outcome(x, y)] += m * n
    return ways


def chance(ways: Ways, least: int) -> Fraction:
    return Fraction(sum(n for outcome, n in ways.items() if outcome >= least), sum(ways.values()))


def mean(ways: Ways) -> Fraction:
    return Fraction(sum(outcome * n for outcome, n in ways.items()), sum(ways.values()))


def in_all(parts: Iterable[Ways], most: int) -> Ways:
    """What independent rolls take together, up to all that there is."""
    total: Ways = {0: 1}
    for part in parts:
        total = combined(total, part, lambda so_far, more: min(most, so_far + more))
    return total


TWO_D6 = combined(D6, D6, lambda x, y: x + y)
