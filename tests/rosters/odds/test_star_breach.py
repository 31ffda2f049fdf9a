from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from factions.names import key
from rosters.odds.matchup import matchup
from rosters.odds.star_breach import Odds, Switches, cast, fighter, fire
from rosters.odds.star_breach_rolls import Body, Hand, Roll, Shot, resolve
from tests.helpers import check

PRIVATE = "Legion\nPrivate: Bolt Rifle"
ROLLS = [a + b - c - d for a, b, c, d in product(range(1, 7), repeat=4)]


def model(line):
    report = check(f"Game: Star Breach\nFaction: {line}")
    return fighter(report, report.root.units[0])


def shot(attacker, target, weapon=None, **switches):
    shooter = model(attacker)
    item = next(item for item in shooter.weapons if weapon in (None, item.name))
    return fire(shooter, (item,), model(target), Switches(**switches))


def listed(edge, wounds, health, rolls=1, burn=0):
    """Lists every roll of all the dice. `wounds` turns a hit's margin into health lost."""
    one = [wounds(roll + edge) if roll + edge > 0 else 0 for roll in ROLLS]
    lost = [min(health, burn + sum(all_)) for all_ in product(one, repeat=rolls)]
    hit = Fraction(sum(roll + edge > 0 for roll in ROLLS), 1296)
    return Odds(hit, Fraction(sum(lost), len(lost)), Fraction(lost.count(health), len(lost)))


def test_the_worked_example():
    hit, wounds, kill = shot(PRIVATE, PRIVATE)
    assert (hit, round(float(wounds), 4), round(float(kill), 4)) == (Fraction(575, 1296), 1.7994, 0.027)
    # The Heavy Bolt Repeater has the same damage and two rolls; a Corporal's I4 makes up for its AoE.
    _, wounds, kill = shot("Legion\nCorporal: Heavy Bolt Repeater", PRIVATE, "Heavy Bolt Repeater")
    assert (round(float(wounds), 4), round(float(kill), 4)) == (3.3856, 0.1389)


def test_two_rolls_against_every_roll_of_eight_dice():
    expected = listed(3 - 5, lambda margin: max(0, margin + 2 - 5), 10, rolls=2)
    assert shot("Legion\nPrivate: Subcompact Bolt Gun", "Legion\nSergeant") == expected


@pytest.mark.parametrize(
    ("attacker", "target", "switches", "edge"),
    [
        (PRIVATE, PRIVATE, {"half_range": True, "high_ground": True, "down": True}, 1 + 2 - 2),
        (PRIVATE, PRIVATE, {"cover": True, "advancing": True}, -1),  # The Legion advances freely.
        ("Resistance\nResistance Fighter: Bolt Rifle", PRIVATE, {"advancing": True}, -1),
        ("Legion\nPrivate: Bolt Rifle, Service Medal", PRIVATE, {}, 1),
        ("Legion\nPrivate: Bolt Rifle, Accuracy Lock", PRIVATE, {"cover": True, "down": True}, 0),
        ("Legion\nSergeant: Bolt Rifle, Deadeye 1, Deadeye 2", PRIVATE, {}, 2 + 1),
    ],
)
def test_modifiers(attacker, target, switches, edge):
    assert shot(attacker, target, "Bolt Rifle", **switches) == listed(edge, lambda margin: margin + 3 - 2, 8)


@pytest.mark.parametrize(
    ("target", "switches", "edge", "wounds", "health"),
    [
        ("Legion\nSupport Mech", {"cover": True, "down": True}, -1, lambda m: max(0, m + 3 - 6), 12),
        ("Legion\nSergeant: Stealth 1, Tough Skin", {}, -3, lambda m: max(0, m + 3 - 6), 10),
        ("Ancient Machine\nBot Mk1", {}, 0, lambda m: -(-(m + 3) // 2), 10),
        ("Ancient Machine\nAncient Seer: Tough Skin", {}, -3, lambda m: -(-(m + 3 - 1) // 2), 12),
        ("Raiders\nScrap Bot", {}, 0, lambda m: -(-(m + 3) // 2), 10),
        ("Terrors of Abaddon\nHell Hound", {"cover": True, "down": True}, 3 - 6, lambda m: 3 + 1, 8),
        ("Terrors of Abaddon\nChangeling", {}, 3 - 6, lambda m: 3 + 1, 10),
        ("Terror Cult\nSpecter of Horror", {}, 3 - 5, lambda m: 3 + 1, 12),
        ("Terror Cult\nTerror Cultist", {}, 0, lambda m: m + 3 - 2, 8),
    ],
)
def test_targets(target, switches, edge, wounds, health):
    assert shot(PRIVATE, target, **switches) == listed(edge, wounds, health)


def test_an_area_weapon_is_at_minus_one_and_may_ignore_cover():
    expected = listed(3 - 1 - 3, lambda margin: margin + 6 - 2, 8)
    assert shot("Legion\nEngineer: Rocket Launcher", PRIVATE, "Rocket Launcher", cover=True) == expected


def test_a_weapon_that_ignores_armor_takes_its_own_figure():
    # It rolls twice, and a mech fires it twice. Each hit takes 4 of the Sergeant's 10.
    hit = listed(4 - 1 - 5, lambda margin: 4, 10).hit
    some = [comb(4, hits) * hit**hits * (1 - hit) ** (4 - hits) for hits in range(5)]
    expected = (hit, 4 * some[1] + 8 * some[2] + 10 * (some[3] + some[4]), some[3] + some[4])
    assert (
        shot("Terror Legion\nTerror Engine", "Legion\nSergeant: Stealth 1", "Disease Expeller", down=True) == expected
    )


def test_a_stat_that_is_rolled_each_turn_gives_no_figure():
    assert shot(PRIVATE, "Terrors of Abaddon\nChampion of Chaos").reason == "a stat is rolled each turn"
    assert not shot("Terrors of Abaddon\nChangeling: Firebrands", PRIVATE)


@pytest.mark.parametrize(("line", "needs"), [("Legion\nChaplain", 9 - 4), ("The Path\nKnight of the Path", 0)])
def test_the_chance_to_cast_mend(line, needs):
    caster = model(line)
    ways = sum(a + b >= needs for a, b in product(range(1, 7), repeat=2))
    assert cast(caster, caster.abilities[0], Switches()) == Fraction(ways, 36)


def test_what_is_left_out_is_named():
    first, second = (check(f"Game: Star Breach\nFaction: {line}") for line in (PRIVATE, "Ancient Machine\nBot Mk1"))
    assert matchup(first, second, Switches()).left_out == ["Plasma Shielding"]


def row(attacker, target, weapon, uses=(), defender_uses=()):
    first, second = (check(f"Game: Star Breach\nFaction: {line}") for line in (attacker, target))
    found = matchup(first, second, None, frozenset(map(key, uses)), frozenset(map(key, defender_uses)))
    return next(one.odds[0] for one in found.rows if one.weapon == weapon)


def test_only_the_dearer_of_a_mechs_two_guns_fires_twice():
    mech = model("Legion\nSupport Mech: Ion Cannon, Flame Cannon")
    assert {gun.name: mech.shots_of(gun) for gun in mech.guns} == {"Flame Cannon": 2, "Ion Cannon": 1}


def test_a_switch_counts_only_when_it_is_on_and_only_for_its_own_list():
    holder = "Legion\nPrivate: Bolt Rifle, Artifact of Old Earth"
    uses = ["Artifact of Old Earth"]
    assert row(holder, holder, "Bolt Rifle") == listed(0, lambda margin: margin + 1, 8)
    assert row(holder, holder, "Bolt Rifle", uses) == listed(1, lambda margin: margin + 1, 8)
    assert row(holder, holder, "Bolt Rifle", defender_uses=uses) == listed(-1, lambda margin: margin + 1, 8)


def test_a_psychic_attack_takes_its_health_when_it_is_cast():
    caster = model("Terror Legion\nWarlock: Decay")
    needs = 9 - caster.stat("I")
    success = Fraction(sum(a + b >= needs for a, b in product(range(1, 7), repeat=2)), 36)
    assert row("Terror Legion\nWarlock: Decay", PRIVATE, "Decay") == (success, 3 * success, 0)


PLAIN = Body(8, 2, False, False, 0, 0, 0, 0, 0, 0)
TWO_ROLLS = (Shot((Roll(0, 3, None, False, Hand(), Hand()),) * 2),)


def after_two_rolls(take):
    """`take` gives the health left after two margins."""
    ways = Counter(ROLLS)
    left = [(take(first, second), ways[first] * ways[second]) for first in ways for second in ways]
    return Fraction(sum((8 - max(0, health)) * weight for health, weight in left), 1296**2)


def test_armor_that_grows_at_low_health_meets_the_second_roll():
    def take(first, second):
        health = 8 - (first + 1 if first > 0 else 0)
        return health - (second + (1 if health > 3 else 0) if second > 0 else 0)

    assert resolve(TWO_ROLLS, PLAIN._replace(low_armor=1)).wounds == after_two_rolls(take)


def test_armor_for_one_hit_is_used_up():
    def take(*margins):
        hits = [margin + 1 for margin in margins if margin > 0]
        return 8 - sum(hits) + (2 if hits else 0)

    assert resolve(TWO_ROLLS, PLAIN._replace(armor_once=2)).wounds == after_two_rolls(take)


def test_health_is_regained_once_and_not_by_the_dead():
    def take(*margins):
        health, regains = 8, 3
        for margin in (margin for margin in margins if margin > 0):
            health -= margin + 1
            if 0 < health <= 3:
                health, regains = health + regains, 0
        return health

    assert resolve(TWO_ROLLS, PLAIN._replace(regains=3)).wounds == after_two_rolls(take)


def test_a_d6_may_ignore_a_hit_or_undo_a_death():
    one = (Shot(TWO_ROLLS[0].rolls[:1]),)
    plain = listed(0, lambda margin: margin + 1, 8)
    assert resolve(one, PLAIN._replace(shrug=5)).wounds == plain.wounds * 2 / 3
    assert resolve(one, PLAIN._replace(revives=4)) == (plain.hit, plain.wounds - plain.kill * 2, plain.kill / 2)


def test_a_stunning_hit_helps_the_next_shot():
    shot = Shot((Roll(-1, 0, 4, False, Hand(), Hand()),), stun=3)
    assert resolve((shot, shot), PLAIN).kill == Fraction(435, 1296) * Fraction(861, 1296)


@pytest.mark.parametrize(
    ("attacker", "defender", "edge", "hits"),
    [
        (Hand(rerolls=True), Hand(), 0, Fraction(9455, 15552)),
        (Hand(), Hand(rerolls=True), 0, Fraction(4345, 15552)),
        (Hand("sets_six"), Hand(), 1, Fraction(397, 432)),
        (Hand(), Hand("best_of_three"), 0, Fraction(715, 2592)),
    ],
)
def test_re_rolls_and_other_dice(attacker, defender, edge, hits):
    assert resolve((Shot((Roll(edge, 0, None, False, attacker, defender),)),), PLAIN).hit == hits


@pytest.mark.parametrize(
    ("attacker", "weapon", "target", "edge", "wounds", "health"),
    [
        (PRIVATE, "Bolt Rifle in close combat", PRIVATE, 0, lambda m: m + 3 - 2, 8),
        ("Legion\nSergeant: Power Saber", "Power Saber", PRIVATE, 5 + 2 - 3, lambda m: m + 4 - 2, 8),
        (PRIVATE, "Bolt Rifle in close combat", "Legion\nSergeant: Power Saber", 3 - 7, lambda m: max(0, m - 2), 10),
    ],
)
def test_close_combat(attacker, weapon, target, edge, wounds, health):
    assert row(attacker, target, weapon) == listed(edge, wounds, health)
