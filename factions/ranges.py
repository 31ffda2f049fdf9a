"""Whole numbers that may be unknown. A known number is a plain int; anything else is a Range."""

import operator
from collections.abc import Callable, Iterable
from functools import reduce
from typing import NamedTuple, cast

ANY = 10**9  # Stands for "no upper bound", and keeps the arithmetic in integers.


class Gap(NamedTuple):
    """A value that nobody has entered."""

    model: str
    value: str


class Range(NamedTuple):
    low: int
    high: int
    gaps: frozenset[Gap]


Number = int | Range


def low(number: Number) -> int:
    return number if isinstance(number, int) else number.low


def high(number: Number) -> int:
    return number if isinstance(number, int) else number.high


def gaps(*numbers: Number) -> frozenset[Gap]:
    return frozenset(gap for n in numbers if isinstance(n, Range) for gap in n.gaps)


def unknown(model: str, value: str, least: int = 0, most: int = ANY) -> Range:
    return Range(least, most, frozenset({Gap(model, value)}))


def lifted(operation: Callable[[int, int], int]) -> Callable[[Number, Number], Number]:
    """Extends an operation to ranges. It must be monotonic in each argument."""

    def apply(a: Number, b: Number) -> Number:
        if isinstance(a, int) and isinstance(b, int):
            return operation(a, b)
        corners = [operation(x, y) for x in (low(a), high(a)) for y in (low(b), high(b))]
        least, most = min(corners), max(corners)
        return least if least == most else Range(least, most, gaps(a, b))

    return apply


add = lifted(operator.add)
subtract = lifted(operator.sub)
multiply = lifted(operator.mul)
divide = lifted(lambda a, b: a // b if b else ANY)
smaller = lifted(min)
larger = lifted(max)
at_least = lifted(lambda a, b: int(a >= b))


def total(numbers: Iterable[Number]) -> Number:
    parts = list(numbers)
    if Range not in map(type, parts):
        return sum(cast(list[int], parts))
    return reduce(add, parts, cast(Number, 0))


def one_of(a: Number, b: Number, undecided: frozenset[Gap]) -> Number:
    """Either number, while what decides between them is unknown."""
    least, most = min(low(a), low(b)), max(high(a), high(b))
    return least if least == most else Range(least, most, gaps(a, b) | undecided)


def amount(number: Number) -> str:
    """A price or figure; `120+` while a part of it is unknown."""
    if isinstance(number, int):
        return str(number)
    return f"{number.low}+" if number.low else "?"
