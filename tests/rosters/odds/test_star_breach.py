from fractions import Fraction
from itertools import product
from math import comb

import pytest

from rosters.odds.matchup import matchup
from rosters.odds.star_breach import Odds, Switches, cast, fighter, fire
from tests.helpers import check

PRIVATE = "Legion\nPrivate: Bolt Rifle"
ROLLS = [a + b - c - d for a, b, c, d in product(range(1, 7), repeat=4)]


def model(line):
    report = check(f"Game: Star Breach\nFaction: {line}")
    return fighter(report, report.root.units[0])


def shot(attacker, target, weapon=None, **switches):
    shooter = model(attacker)
    item = next(item for item in shooter.weapons if weapon in (None, item.name))
    return fire(shooter, item, model(target), Switches(**switches))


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
    assert shot(PRIVATE, "Terrors of Abaddon\nChampion of Chaos") is None
    assert shot("Terrors of Abaddon\nChangeling: Firebrands", PRIVATE) is None


@pytest.mark.parametrize(("line", "needs"), [("Legion\nChaplain", 9 - 4), ("The Path\nKnight of the Path", 0)])
def test_the_chance_to_cast_mend(line, needs):
    caster = model(line)
    ways = sum(a + b >= needs for a, b in product(range(1, 7), repeat=2))
    assert cast(caster, caster.abilities[0], Switches()) == Fraction(ways, 36)


def test_what_is_left_out_is_named():
    first, second = (
        check(f"Game: Star Breach\nFaction: {line}")
        for line in ("Legion\nPrivate: Bolt Rifle, Auto Targeting System", "Inquisition\nZealot")
    )
    assert matchup(first, second, Switches()).left_out == ["Auto Targeting System", "Divine Shielding"]


def row(attacker, target, weapon):
    first, second = (check(f"Game: Star Breach\nFaction: {line}") for line in (attacker, target))
    return next(one.odds[0] for one in matchup(first, second).rows if one.weapon == weapon)


def test_a_mechs_fire_order_is_two_shots():
    _, wounds, kill = row("Legion\nWar Machine: Precision Laser Beam", PRIVATE, "Precision Laser Beam")
    assert (round(float(wounds), 1), round(float(kill), 2)) == (5.8, 0.52)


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
