"""Stats are text as the book prints them ("5", "4+", "D6+1", "*"); changes work on the number in them."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from factions.catalogue import Change

LEADING = re.compile(r"([+-]?)([0-9]{1,9})(?![0-9xD])")
BONUS = re.compile(r"(.*?)([+-][0-9]{1,9})?", re.S)


class Stat(NamedTuple):
    value: str
    printed: str
    causes: tuple[str, ...] = ()


@lru_cache(maxsize=1024)
def number_in(text: str) -> int | None:
    match = LEADING.match(text)
    return int(match[0]) if match else None


def plus(text: str, amount: int) -> str:
    if match := LEADING.match(text):
        return f"{int(match[0]) + amount:{'+' if match[1] else ''}d}{text[match.end() :]}"
    parts = BONUS.fullmatch(text)
    assert parts  # Every part of the pattern is optional.
    bonus = int(parts[2] or 0) + amount
    return f"{parts[1]}{bonus:+d}" if bonus else parts[1]


def changed(printed: Mapping[str, str], changes: Iterable[Change]) -> dict[str, Stat]:
    """Every `set` comes before any `add`. A change to a stat that the thing lacks does nothing."""
    stats = {name: Stat(value, value) for name, value in printed.items()}
    changes = list(changes)
    steps = [(name, value, 0, c.cause) for c in changes for name, value in c.set]
    steps += [(name, "", amount, c.cause) for c in changes for name, amount in c.add]
    for name, value, amount, cause in steps:
        if name in stats and (value or stats[name].value != "-"):
            old = stats[name]
            new = value or plus(old.value, amount)
            if new != old.value:
                stats[name] = Stat(new, old.printed, tuple(dict.fromkeys((*old.causes, cause))))
    return stats
