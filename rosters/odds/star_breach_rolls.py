"""The rolls of one Star Breach order, resolved one after another."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rosters.odds.dice import D6, TWO_D6, Ways, chance, combined, mean
from rosters.odds.protocol import Odds

DICE: dict[str, Ways] = {
    "plain": TWO_D6,
    "sets_six": combined(D6, D6, lambda x, y: 6 + max(x, y)),
    "best_of_three": Counter(sum(faces) - min(faces) for faces in product(D6, repeat=3)),
}
LOW_HEALTH, REVIVED_HEALTH = 3, 4


class Hand(NamedTuple):
    """How one side rolls."""

    dice: str = "plain"
    rerolls: bool = False  # If it fails.


class Roll(NamedTuple):
    edge: int  # The attacker's modified I, less the defender's.
    bonus: int
    direct: int | None  # Health that a hit takes whatever the armor.
    ignores_armor: bool
    attacker: Hand
    defender: Hand


class Shot(NamedTuple):
    """One use of one weapon."""

    rolls: tuple[Roll, ...]
    burn: int = 0  # Health lost hit or miss.
    stun: int = 0  # What a hit adds to the edge of later shots.


class Body(NamedTuple):
    health: int
    armor: int
    is_ethereal: bool
    halves: bool
    low_armor: int  # More, at low health.
    armor_once: int
    shrug: int  # The D6 that ignores one hit.
    low_shrug: int
    regains: int
    revives: int


class Condition(NamedTuple):
    health: int
    used: frozenset[str] = frozenset()  # The defences that work once.
    stun: int = 0
    is_hit: bool = False  # By the present shot.


@lru_cache(maxsize=512)
def margins(edge: int, attacker: Hand, defender: Hand) -> Ways:
    """By how much the attacker wins; 0 is any failure. A re-roll that is not needed weighs as all of its results."""
    attack, dodge = DICE[attacker.dice], DICE[defender.dice]
    found: Counter[int] = Counter()

    def settle(mine: int, theirs: int, weight: int, may_reroll: bool, they_may: bool) -> None:
        margin = max(0, mine + edge - theirs)
        if may_reroll and not margin:
            for again, ways in attack.items():
                settle(again, theirs, weight * ways, False, they_may)
        elif they_may and margin:
            for again, ways in dodge.items():
                settle(mine, again, weight * ways, may_reroll, False)
        else:
            found[margin] += weight * sum(attack.values()) ** may_reroll * sum(dodge.values()) ** they_may

    for mine, theirs in product(attack, dodge):
        settle(mine, theirs, attack[mine] * dodge[theirs], attacker.rerolls, defender.rerolls)
    return found


def wounds_of(roll: Roll, margin: int, body: Body, more_armor: int) -> int:
    if roll.direct is not None:
        return roll.direct
    damage = (1 if body.is_ethereal else margin) + roll.bonus
    if roll.ignores_armor:
        return max(0, damage)
    damage = max(0, damage - body.armor - more_armor)
    return (damage + 1) // 2 if body.halves else damage


def wounded(now: Condition, wounds: int, body: Body) -> Condition:
    health = max(0, now.health - wounds)
    if body.regains and wounds and 0 < health <= LOW_HEALTH and "regains" not in now.used:
        return now._replace(health=min(body.health, health + body.regains), used=now.used | {"regains"})
    return now._replace(health=health)


def after_hit(now: Condition, roll: Roll, margin: int, body: Body) -> Iterator[tuple[Condition, int]]:
    """With the faces of a D6 that lead to each."""
    is_low = now.health <= LOW_HEALTH
    more_armor = body.low_armor if is_low else 0
    wounds = wounds_of(roll, margin, body, more_armor)
    if wounds and body.armor_once and roll.direct is None and "armor" not in now.used:
        wounds = wounds_of(roll, margin, body, more_armor + body.armor_once)
        now = now._replace(used=now.used | {"armor"})
    shrug, ignored = body.shrug or (body.low_shrug if is_low else 0), 0
    if wounds and shrug and "shrug" not in now.used:
        now, ignored = now._replace(used=now.used | {"shrug"}), faces_from(shrug)
        yield now, ignored
    yield wounded(now, wounds, body), 6 - ignored


def faces_from(least: int) -> int:
    return max(0, min(6, 7 - least))


def after_roll(before: Counter[Condition], roll: Roll, body: Body, stuns: bool) -> Counter[Condition]:
    after: Counter[Condition] = Counter()
    for now, weight in before.items():
        struck = now._replace(is_hit=True) if stuns else now
        for margin, ways in margins(roll.edge + now.stun, roll.attacker, roll.defender).items():
            for then, faces in after_hit(struck, roll, margin, body) if margin and now.health else [(now, 6)]:
                after[then] += weight * ways * faces
    return after


def after_shot(before: Counter[Condition], shot: Shot, body: Body) -> Counter[Condition]:
    during: Counter[Condition] = Counter()
    for now, weight in before.items():
        during[wounded(now, shot.burn, body)] += weight
    for roll in shot.rolls:
        during = after_roll(during, roll, body, stuns=shot.stun > 0)
    after: Counter[Condition] = Counter()
    for now, weight in during.items():
        after[now._replace(stun=max(now.stun, shot.stun), is_hit=False) if now.is_hit else now] += weight
    return after


def summed_up(hit: Fraction, ends: Counter[Condition], body: Body) -> Odds:
    lost: Counter[int] = Counter()
    for end, weight in ends.items():
        revived = faces_from(body.revives) if body.revives and not end.health else 0
        lost[max(0, body.health - REVIVED_HEALTH)] += weight * revived
        lost[body.health - end.health] += weight * (6 - revived)
    return Odds(hit, mean(lost), chance(lost, body.health))


@lru_cache(maxsize=4096)
def resolve(shots: tuple[Shot, ...], body: Body) -> Odds:
    """`hit` is the first roll's."""
    conditions = Counter([Condition(body.health)])
    for shot in shots:
        conditions = after_shot(conditions, shot, body)
    first = shots[0].rolls[0]
    return summed_up(chance(margins(first.edge, first.attacker, first.defender), 1), conditions, body)


def resolve_cast(success: Fraction, wounds: int, body: Body) -> Odds:
    whole = Condition(body.health)
    ends = Counter({whole: success.denominator - success.numerator})
    ends[wounded(whole, wounds, body)] += success.numerator
    return summed_up(success, ends, body)
