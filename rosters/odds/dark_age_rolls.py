"""The d20s of one Dark Age attack."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rosters.odds.dice import Ways, chance, mean
from rosters.odds.protocol import Odds

SLIPS = 20 * 20  # The two checks that may each cancel a hit.


class Blow(NamedTuple):
    """All that one weapon's dice depend on."""

    rolls: int
    to_hit: int
    malfunction: int
    to_save: int
    saves: int
    damage: int
    critical_damage: int
    can_be_critical: bool
    fumble_damage: int  # More, when a save rolls a 20.
    lands: int  # Of SLIPS: the ways in which a plain hit is not cancelled.
    can_be_parried: bool


def hitting(blow: Blow) -> int:
    """The faces of a d20 that hit. A 1 always does, and a 20 or a malfunction never."""
    return max(int(blow.can_be_critical), min(blow.to_hit, blow.malfunction - 1, 19))


def plain_hit(blow: Blow) -> Ways:
    """A 1 on any save die passes the whole save. Otherwise a 20 on any fails it, and costs more."""
    every, without_a_1, without_either = 20**blow.saves, 19**blow.saves, 18**blow.saves
    all_pass = max(0, min(blow.to_save, 19) - 1) ** blow.saves
    lost: Counter[int] = Counter()
    lost[blow.damage] += blow.lands * (without_either - all_pass)
    lost[blow.damage + blow.fumble_damage] += blow.lands * (without_a_1 - without_either)
    lost[0] += SLIPS * every - sum(lost.values())
    return lost


def after_roll(before: Counter[tuple[int, bool]], blow: Blow, health: int) -> Counter[tuple[int, bool]]:
    """Each state is the health lost so far, and whether a parry is still in hand."""
    after: Counter[tuple[int, bool]] = Counter()
    saved, plain = plain_hit(blow), hitting(blow) - blow.can_be_critical
    every = sum(saved.values())
    for (lost, parries), weight in before.items():
        after[lost, parries] += weight * every * (20 - hitting(blow))
        after[min(health, lost + blow.critical_damage), parries] += weight * every * blow.can_be_critical
        if parries and blow.can_be_parried:
            after[lost, False] += weight * every * plain
        else:
            for more, ways in saved.items():
                after[min(health, lost + more), parries] += weight * ways * plain
    return after


@lru_cache(maxsize=4096)
def resolve(blows: tuple[Blow, ...], health: int, parry: int) -> Odds:
    """`parry` is the faces of the one check that cancels the worst plain hit."""
    states = +Counter({(0, True): parry, (0, False): 20 - parry})
    for blow in sorted(blows, key=lambda blow: -mean(plain_hit(blow))):
        for _ in range(blow.rolls):
            states = after_roll(states, blow, health)
    lost: Counter[int] = Counter()
    for (total, _), weight in states.items():
        lost[total] += weight
    hit = Fraction(sum(hitting(blow) * blow.rolls for blow in blows), 20 * sum(blow.rolls for blow in blows))
    return Odds(hit, mean(lost), chance(lost, health))
