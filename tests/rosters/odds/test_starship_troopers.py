"""The figures are the book's, and each answer comes from listing every damage die and every save."""

from fractions import Fraction
from itertools import product

import pytest

from rosters.odds.matchup import dice_for, fighters, matchup
from rosters.odds.protocol import Odds
from rosters.odds.starship_troopers import roll_in
from rosters.odds.starship_troopers_rolls import Defence, Die, Roll, direct_fire
from rosters.rulesets.games import library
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


def test_multihit_doubles_and_artillery_fire_does_not_multiply_the_dice():
    faces = product(range(1, 11), range(1, 7))
    one = [lost_to(*roll, TANKER, 3, 1, traits=["multihit"]) or 0 for roll in faces]
    results = {lost: Fraction(one.count(lost), 60) for lost in set(one)}
    wounds = Fraction()
    for both in product(results, repeat=2):
        chance = Fraction(1)
        for lost in both:
            chance *= results[lost]
        wounds += chance * min(6, sum(both))
    assert odds("Plasma Bug", "Discharge", "Tanker Bug").wounds == wounds


def cell(mine, attacker, weapon, theirs, target, switches=()):
    attacking, defending = (check(f"Game: Starship Troopers\nFaction: {text}") for text in (mine, theirs))
    found = matchup(attacking, defending, dice_for(attacking).situation(switches))
    row = next(row for row in found.rows if (row.attacker.unit.entry.name, row.weapon) == (attacker, weapon))
    at = [one.unit.entry.name for one in found.targets].index(target)
    return row.odds[at], row.remarks[at]


WARRIORS = ("Arachnids\n5 Warrior Bugs", "Warrior Bug Unit")
FLEET = "MI\nOptions: PL3\nPower Suit Platoon\n  TAC Fighter: Air Superiority Payload\n  Skyhook\n  CHAS"


@pytest.mark.parametrize(
    ("row", "wounds", "weapons"),
    [
        ("All shoot", 4 * Fraction(1, 6), "2x Morita Assault Rifle"),
        # A Bugshot round is D6+2: 3 to 5 meet the save, and 6 kills.
        ("All shoot, readied", 2 * Fraction(5, 12), "2x Bugshot Round"),
        ("All charge", 2 * Fraction(1, 6), "2x Close combat"),
    ],
)
def test_a_squads_row_names_its_weapons_and_a_ready_action_is_a_row_of_its_own(row, wounds, weapons):
    odds, remark = cell(squad(), "Power Suit Squad", row, *WARRIORS)
    assert (odds.wounds, remark) == (wounds, weapons)


@pytest.mark.parametrize(("switches", "under"), [([], 2), (["under-4"], 4), (["under-9"], 5)])
def test_a_blast_rolls_against_each_model_under_it(switches, under):
    odds, remark = cell(squad(), "Sergeant", "Frag Round as Artillery fire", *WARRIORS, switches)
    assert (odds.wounds, remark) == (under * Fraction(1, 6), f"{under} under it")
    assert odds.kill == (Fraction(1, 6**5) if under == 5 else 0)


@pytest.mark.parametrize(
    ("attack", "reason"),
    [
        ((squad(), "Sergeant", "Morita Assault Rifle", FLEET, "TAC Fighter"), "only AA weapons"),
        ((squad(), "Sergeant", "Morita Assault Rifle", FLEET, "Skyhook", ["loiter"]), "only AA weapons"),
        ((squad(), "Sergeant", "Frag Round as Artillery fire", FLEET, "Skyhook"), "only direct fire"),
        ((FLEET, "TAC Fighter", "2x Birdbolt Missile", *WARRIORS), "only at an aircraft"),
        ((squad(), "Sergeant", "Close combat", FLEET, "Skyhook"), "only direct fire"),
        (
            ("Skinnies\nSkinny Officer", "Skinny Officer", "Constrictor Rifle", ARMIES["Tanker Bug"], "Tanker Bug"),
            "Size 3",
        ),
        ((*WARRIORS, "All charge", squad() + "\n  Lieutenant: Shock Stick", "Lieutenant"), "cannot count Parry"),
    ],
)
def test_an_attack_with_no_figure_says_why(attack, reason):
    odds, remark = cell(*attack)
    assert odds is None
    assert reason in remark


def test_a_plasma_bug_fires_directly_at_an_aircraft_whose_speed_sets_its_target():
    slow, fast = (
        cell(ARMIES["Plasma Bug"], "Plasma Bug", "Plasma Discharge", FLEET, "TAC Fighter", speed)[0]
        for speed in ([], ["burn"])
    )
    assert (slow.hit, fast.hit) == (Fraction(7, 10), Fraction(6, 10))
    assert slow.kill > Fraction(1, 2)  # Six dice; two could kill it only if both got through.


def test_an_alpha_strike_fires_one_round_from_each_mount():
    _, remark = cell(FLEET, "CHAS", "All shoot, readied", *WARRIORS)
    assert set(remark.split(", ")) == {"Morita Ape Special", "Hel Flamer", "Firecracker Missile", "Trip Hammer Mortar"}


def test_a_fire_king_re_rolls_his_misses():
    odds, _ = cell(squad() + "\n  Lieutenant: Fire King", "Lieutenant", "Morita Assault Rifle", *WARRIORS)
    assert odds.hit == 1 - Fraction(2, 3) ** 2


def allocated_by_the_book(dice, faces, saves, models):
    """Lines 599-623: Kills and then hits, each from the nearest, and no second before all have had one."""
    left, waiting = [model["hits"] for model in models], list(zip(dice, faces, saves, strict=True))
    for needed in ("kill", "target"):
        had, later = [0] * len(models), []
        for bonus, face, save in waiting:
            able = [at for at, model in enumerate(models) if left[at] > 0 and 1 < face >= model[needed] - bonus]
            if able:
                at = min(able, key=had.__getitem__)
                had[at] += 1
                left[at] -= lost_to(face, save, models[at], bonus)
            else:
                later.append((bonus, face, save))
        waiting = later
    return sum(model["hits"] - max(0, hits) for model, hits in zip(models, left, strict=True))


SUIT = {"size": 3, "target": 6, "armour": 3, "kill": 8, "hits": 3}


@pytest.mark.parametrize("models", [[NCO | {"hits": 1}, SUIT, TROOPER | {"hits": 1}], [SUIT, SUIT]])
def test_a_fire_zone_against_every_roll(models):
    unit = tuple(
        Defence(m["size"], m["target"], m["kill"], m["armour"], m.get("dodge", 7), 7, False, 0, m["hits"])
        for m in models
    )
    throws = product(product(range(1, 7), repeat=3), repeat=2)
    lost = [allocated_by_the_book((1, 3, 3), faces, saves, models) for faces, saves in throws]
    odds = direct_fire((Roll(1, Die(6, 1)), Roll(2, Die(6, 3))), unit)
    health = sum(model["hits"] for model in models)
    assert (odds.wounds, odds.kill) == (Fraction(sum(lost), len(lost)), Fraction(lost.count(health), len(lost)))


def test_every_roll_in_the_fixtures_is_understood():
    stats = [entry.stats for entry in library()["starship-troopers"].entries.values()]
    rolls = {roll for one in stats for name in ("CC", "Damage") for roll in one.get(name, "").split(" or ")}
    assert [roll for roll in rolls if "D" in roll and not roll_in(roll)] == []
