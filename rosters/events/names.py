"""Whether two names may be one player's."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz

from factions.names import key, words
from rosters.engine import bounds

A_SLIP = 85
DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")  # They would turn what stands beside it.


def may_be_one(name: str, other: str) -> bool:
    """Sam and sam, Sam and Sam Jones, Katherine and Kathrine; but not Sam J and Sam K, or Player 1 and Player 2."""
    if re.findall("[0-9]+", name) != re.findall("[0-9]+", other):
        return False
    short, long = sorted((words(name), words(other)), key=lambda found: (len(found), len("".join(found))))
    if key(name) == key(other) or not short:
        return key(name) == key(other)
    is_cut_short = short[0] == long[0] and all(any(word.startswith(part) for word in long[1:]) for part in short[1:])
    is_reordered = sorted(short) == sorted(long)
    is_a_slip = len(short) == len(long) and all(fuzz.ratio(a, b) >= A_SLIP for a, b in zip(short, long, strict=True))
    return is_cut_short or is_reordered or is_a_slip


def unused(name: str, taken: Iterable[str]) -> str:
    keys = set(map(key, taken))
    numbered = (f"{name[: bounds.NAME - 7]} ({number})" for number in range(2, len(keys) + 3))
    return name if key(name) not in keys else next(one for one in numbered if key(one) not in keys)
