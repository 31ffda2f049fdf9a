"""The card values are made up. Each answer comes from listing every d20."""

from fractions import Fraction
from itertools import product

import pytest

from rosters.odds.matchup import dice_for, matchup
from rosters.odds.protocol import Odds
from tests.helpers import check

D20 = range(1, 21)


def force(card):
    return check(f"Game: Dark Age\nFaction: Forsaken\nCard: Flense | {card}\nFlense")


def rows(attacks, target="DF 4 | AR 14 | HP 3", switches=()):
    mine = force(attacks)
    return matchup(mine, force(target), dice_for(mine).situation(switches)).rows


def lost_to(roll, saves, to_hit, to_save, malfunction=21, damage=1, blast=False, tough=False):
    """None for a miss."""
    if roll == 1 and not blast:
        return 1
    if roll == 20 or roll >= malfunction or roll > to_hit:
        return None
    if 1 in saves or (20 not in saves and max(saves) <= to_save):
        return 0
    return damage + (20 in saves and not tough)


def listed(to_hit, to_save, rolls=1, saves=1, health=3, **more):
    one = [lost_to(roll, dice, to_hit, to_save, **more) for roll in D20 for dice in product(D20, repeat=saves)]
    lost = [min(health, sum(all_)) for all_ in product([result or 0 for result in one], repeat=rolls)]
    hit = Fraction(len(one) - one.count(None), len(one))
    return Odds(hit, Fraction(sum(lost), len(lost)), Fraction(lost.count(health), len(lost)))


@pytest.mark.parametrize(
    ("attack", "switches", "expected"),
    [
        ("AS 6, PW 4, RN 0", [], listed(6 + 4, 14 - 4)),
        ("AS 6, PW 4, RN 0", ["charging", "heavy_cover"], listed(7 + 4, 14 - 5)),
        ("AS 6, PW 4x2, RN 0", [], listed(10, 10, saves=2)),
        ("AS 6, PW 18x2, RN 0", [], listed(10, -4, saves=2)),
        ("count 2, AS 6, PW 4, RN 0", [], listed(10, 10, rolls=2)),
        ("AS 18, PW 4, RN 0", [], listed(22, 10)),
        ("AS 14, PW 6, RN 12, MAL 17", [], listed(18, 8, malfunction=17)),
        ("AS 6, PW 6, RN 20", ["aiming", "light_cover", "far"], listed(6 + 2 - 2 - 4 + 4, 8)),
        ("AS 1, PW 6, RN 20", ["heavy_cover", "far"], listed(-3, 8)),
        ("AS 6, PW 6, RN 12, ED(2)", [], listed(10, 8, damage=2)),
        ("AS 6, PW 6, RN 12, Blast(2)", [], listed(10, 8, blast=True)),
    ],
)
def test_against_every_roll(attack, switches, expected):
    assert rows(f'attack "Saw" {attack}', switches=switches)[0].odds == [expected]


def test_tough_as_nails_loses_nothing_more_to_a_critical_failure():
    found = rows('attack "Saw" AS 6, PW 4, RN 0', "DF 4 | AR 14 | HP 2 | abilities Tough as Nails")
    assert found[0].odds == [listed(10, 10, health=2, tough=True)]


def test_an_assault_group_strikes_as_one():
    found = rows('attack "Saw" AG 1, AS 6, PW 4, RN 0 | attack "Axe" AG 1, AS 6, PW 4, RN 0')
    assert (found[-1].weapon, found[-1].odds) == ("Assault Group 1", [listed(10, 10, rolls=2)])


def test_a_malfunction_and_what_is_left_out_are_named():
    mine = force('abilities Parry | attack "Gun" AS 6, PW 4, RN 12, MAL 18')
    found = matchup(mine, force("DF 4 | HP 3"))
    assert found.rows[0].attack.about == '12", 15% to malfunction'
    assert found.rows[0].odds == [None] and "Parry" in found.left_out
