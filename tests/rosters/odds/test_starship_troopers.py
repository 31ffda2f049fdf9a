"""The figures are the book's, and each answer comes from listing every damage die and every save."""

from fractions import Fraction
from itertools import product

import pytest

from factions.library import library
from rosters.odds.matchup import dice_for, fighters
from rosters.odds.protocol import Odds
from rosters.odds.starship_troopers import roll_in
from tests.helpers import check

TROOPER = {"size": 1, "target": 4, "armour": 4, "kill": 7}
NCO = TROOPER | {"dodge": 6}
WARRIOR = {"size": 2, "target": 5, "armour": 4, "kill": 8}
HOPPER = {"size": 2, "target": 6, "armour": 5, "dodge": 5, "kill": 8}
TANKER = {"size": 4, "target": 7, "armour": 3, "kill": 12, "hits": 6}
PLASMA_BUG = {"size": 5, "target": 5, "armour": 5, "kill": 9, "hits": 10}


def squad(line="Cap Trooper"):
    return f"MI\nOptions: PL3\nPower Suit Platoon\n  NCO\n  Power Suit Squad\n    Sergeant\n    {line}"


ARMIES = {
    "Cap Trooper": squad(),
    "NCO": squad(),
    "Warrior Bug": "Arachnids\n5 Warrior Bugs",
    "Hopper Bug": "Arachnids\n3 Hopper Bugs",
    "Tanker Bug": "Arachnids\nTanker Bug",
    "Plasma Bug": "Arachnids\nPlasma Bug",
}


def odds(name, weapon, enemy, army=None, switches=()):
    reports = [check(f"Game: Starship Troopers\nFaction: {text}") for text in (army or ARMIES[name], ARMIES[enemy])]
    attacker, target = (
        next(one for one in fighters(report) if one.unit.entry.name == wanted)
        for report, wanted in zip(reports, (name, enemy), strict=True)
    )
    dice = dice_for(reports[0])
    attack = next(one for one in dice.attacks(attacker) if weapon in one.name)
    return dice.attack(attacker, attack, target, dice.situation(switches))


def lost_to(face, save, model, bonus=0, piercing=0, cover=0, traits=()):
    """None for a miss."""
    total = face + bonus + (model["size"] if "accurate" in traits else 0)
    if face == 1 or total < model["target"]:
        return None
    is_kill, is_flame = total >= model["kill"] or "killshot" in traits, "flame" in traits
    dodges = not is_flame and save >= model.get("dodge", 99)
    holds = not is_kill and save + (0 if is_flame else cover) - piercing >= model["armour"]
    if save > 1 and (dodges or holds):
        return 0
    return (2 if is_kill else 1) * (2 if "multihit" in traits else 1)


def listed(dice, sides, model, bonuses=(0,), **weapon):
    lost, hits, health = [], [], model.get("hits", 1)
    for bonus in bonuses:
        one = [lost_to(face, save, model, bonus, **weapon) for face in range(1, sides + 1) for save in range(1, 7)]
        hits += [result is not None for result in one]
        lost += [min(health, sum(all_)) for all_ in product([result or 0 for result in one], repeat=dice)]
    return Odds(Fraction(sum(hits), len(hits)), Fraction(sum(lost), len(lost)), Fraction(lost.count(health), len(lost)))


def test_a_morita_at_a_warrior_by_hand():
    # Each of two dice hits on 5 or 6, and half the saves fail: 1 in 6.
    assert odds("Cap Trooper", "Morita", "Warrior Bug") == (Fraction(1, 3), Fraction(11, 36), Fraction(11, 36))


@pytest.mark.parametrize(
    ("attack", "expected"),
    [
        (("Cap Trooper", "Close combat", "Warrior Bug"), (1, 6, WARRIOR, {})),
        (("Cap Trooper", "Morita", "Hopper Bug"), (2, 6, HOPPER, {})),
        (("Cap Trooper", "Morita", "Tanker Bug"), (2, 6, TANKER, {})),
        (("Cap Trooper", "Morita", "Warrior Bug", None, ["cover"]), (2, 6, WARRIOR, {"cover": 1})),
        (("Cap Trooper", "Morita", "Warrior Bug", None, ["fortified"]), (2, 6, WARRIOR, {"cover": 3})),
        (("Warrior Bug", "2xD6+1", "Cap Trooper"), (2, 6, TROOPER, {"bonuses": [1], "piercing": 1})),
        (("Warrior Bug", "D10", "NCO"), (1, 10, NCO, {"piercing": 1})),
        (("Tanker Bug", "Close combat", "NCO"), (3, 6, NCO, {"bonuses": range(1, 11)})),
        (
            ("Tanker Bug", "Spit as a stream", "NCO", None, ["cover"]),
            (1, 10, NCO, {"bonuses": range(1, 7), "traits": ["flame"]}),
        ),
        (
            ("Cap Trooper", "Holepunch", "Tanker Bug", squad("Cap Trooper: Javelin Missile Launcher")),
            (1, 10, TANKER, {"piercing": 2, "traits": ["accurate"]}),
        ),
        (
            ("Cap Trooper", "Triple Thud", "Plasma Bug", squad("Cap Trooper: Triple Thud")),
            (3, 10, PLASMA_BUG, {"piercing": 1}),
        ),
    ],
)
def test_against_every_roll(attack, expected):
    assert odds(*attack) == listed(*expected[:3], **expected[3])


def test_a_stream_weapon_fired_directly_multiplies_its_dice_by_its_bonus():
    flamer = odds("Cap Trooper", "Hel Flamer", "Warrior Bug", squad("Cap Trooper: Hel Flamer"))
    assert flamer == listed(2, 10, WARRIOR, traits=["flame"])
    survives = 1 - listed(1, 10, NCO, traits=["flame"]).kill
    assert odds("Tanker Bug", "Spit", "NCO").kill == sum(1 - survives**dice for dice in range(1, 7)) / 6


def test_multihit_doubles_and_a_lethal_zone_multiplies_the_dice():
    faces = product(range(1, 11), range(1, 7))
    one = [lost_to(*roll, TANKER, 3, 1, traits=["multihit"]) or 0 for roll in faces]
    results = {lost: Fraction(one.count(lost), 60) for lost in set(one)}
    wounds = Fraction()
    for six_dice in product(results, repeat=2 * 3):
        chance = Fraction(1)
        for lost in six_dice:
            chance *= results[lost]
        wounds += chance * min(6, sum(six_dice))
    assert odds("Plasma Bug", "Discharge", "Tanker Bug").wounds == wounds


def test_a_whole_squad_against_a_whole_unit():
    mine, bugs = (check(f"Game: Starship Troopers\nFaction: {text}") for text in (squad(), "Arachnids\n5 Warrior Bugs"))
    attacker, target = (next(one for one in fighters(report) if one.unit.units) for report in (mine, bugs))
    dice = dice_for(mine)
    shoot, charge = (dice.attack(attacker, one, target, 0) for one in dice.attacks(attacker))
    # A Bugshot round, D6+2, is their best: 3 to 5 meet the save and 6 kills, so 5 in 12. Bare hands kill 1 in 6.
    assert (shoot.wounds, shoot.kill, charge.wounds) == (2 * Fraction(5, 12), 0, 2 * Fraction(1, 6))


def test_every_roll_in_the_fixtures_is_understood():
    stats = [entry.stats for entry in library()["starship-troopers"].entries.values()]
    rolls = {roll for one in stats for name in ("CC", "Damage") for roll in one.get(name, "").split(" or ")}
    assert [roll for roll in rolls if "D" in roll and not roll_in(roll)] == []
