"""The card values are made up. Each answer comes from listing every d20."""

from fractions import Fraction
from itertools import product
from types import SimpleNamespace

import pytest

from rosters.engine.kit import Item, as_printed
from rosters.odds.dark_age import attacks
from rosters.odds.matchup import dice_for, matchup
from rosters.odds.protocol import Odds
from rosters.rulesets.games import library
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
    mine = force('abilities Rage | attack "Gun" AS 6, PW 4, RN 12, MAL 18')
    found = matchup(mine, force("DF 4 | HP 3"))
    assert found.rows[0].attack.about == '12", 15% to malfunction'
    assert found.left_out == ["Rage"]


SAW, GUN = 'attack "Saw" AS 6, PW 6, RN 0', 'attack "Gun" AS 6, PW 6, RN 16'
TARGET = 'DF 4 | AR 16 | HP 4 | attack "Claw" AS 6, PW 1, RN 0'


# A plain attack hits on 10 and is saved on 10, for 1/20 + 9/20 × 11/20.
@pytest.mark.parametrize(
    ("attack", "ability", "switches", "wounds"),
    [
        (SAW, "", [], Fraction(119, 400)),
        (f"abilities Furious Charge | {SAW}", "", ["charging"], Fraction(163, 400)),
        (f"{SAW}, Conduction", "", [], Fraction(3253, 8000)),
        (f"{SAW}, Decapitate", "", [], Fraction(139, 400)),
        (GUN, "Gravitics", [], Fraction(97, 400)),
        (SAW, "Gravitics", [], Fraction(119, 400)),
        (GUN, "Blok Stopper", ["light_cover"], Fraction(97, 400)),
        (f"abilities Crack Shot | {GUN}", "", ["heavy_cover"], Fraction(97, 400)),
        (GUN, "Elusive", ["apart"], Fraction(3, 16)),
        (GUN, "Elusive", ["near"], Fraction(97, 400)),
        (SAW, "Parry", [], Fraction(893, 4000)),
        (f"{SAW}, count 2", "Parry", [], Fraction(38393, 80000)),
        (f"{SAW}, Brutal", "Parry", [], Fraction(119, 400)),
        (GUN, "Parry", [], Fraction(119, 400)),
        (SAW, "Sidestep", [], Fraction(149, 1000)),
        (GUN, "Sheer", [], Fraction(139, 800)),
        ('attack "Flamer" AS 6, PW 6, RN SP', "Swarm", ["far"], Fraction(209, 400)),
    ],
)
def test_abilities(attack, ability, switches, wounds):
    target = f"{TARGET} | abilities {ability or 'Living'}"
    assert rows(attack, target, switches)[0].odds[0].wounds == wounds


@pytest.mark.parametrize(
    ("attack", "target", "switches", "reason"),
    [
        (SAW, "DF 4 | HP 3", [], "a card lacks"),
        ('attack "Gun" AS 6, PW 6, RN 12', TARGET, ["far"], "does not reach"),
        ('attack "Net" AS 6, PW -, RN 8', TARGET, [], "takes no HP"),
        (SAW, f"{TARGET} | abilities Combat Reflexes", [], "cannot count Combat Reflexes"),
        (f"{SAW}, Detonate", TARGET, [], "cannot count Detonate"),
        (SAW, f"{TARGET} | abilities Wholly Unheard Of", [], "does not know"),
    ],
)
def test_what_cannot_be_counted_has_no_figure_and_says_why(attack, target, switches, reason):
    row = rows(attack, target, switches)[0]
    assert row.odds == [None]
    assert reason in row.remarks[0]


def test_no_two_of_the_books_own_attacks_are_an_assault_group():
    catalogue = library()["dark-age"]
    casts = [Item(e, "granted", e.tags, stats=as_printed(e)) for e in catalogue.entries.values() if "AS" in e.stats]
    model = SimpleNamespace(weapons=casts + [one for one in casts if "psychogenic" in one.tags])
    assert len(casts) > 20
    assert [one.name for one in attacks(model) if len({weapon.entry for weapon in one.weapons}) > 1] == []
    assert [one.name for one in attacks(model) if len(one.weapons) > 1 and "psychogenic" in one.weapons[0].tags] == []
