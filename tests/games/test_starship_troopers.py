"""The Starship Troopers rules and profiles that the worked lists leave out."""

import re

import pytest

from rosters.engine.measures import Place
from rosters.sheets.build import build_sheet
from tests.helpers import TESTS, check, named, said, stats

POWER = "Power Suit Platoon\n  NCO\n  2x Power Suit Squad\n"  # 545 points
MARAUDER = "Marauder Platoon\n  Marauder NCO\n  Marauder Squad\n"  # 610 points


def force(units, options="PL3", faction="MI", limit=9000):
    return check(f"Game: Starship Troopers\nFaction: {faction}\nLimit: {limit}\nOptions: {options}\n{units}")


def platoon(*lines, base=POWER, **header):
    return force(base + "".join(f"  {line}\n" for line in lines), **header)


def squad(*troopers, choices=""):
    """A Lieutenant (120), to lead a third squad (220) with these choices on some troopers."""
    head = f"Power Suit Squad: {choices}" if choices else "Power Suit Squad"
    models = [f"  Cap Trooper: {trooper}" for trooper in troopers] + ["  Cap Trooper"] * (4 - len(troopers))
    return ["Lieutenant", head, "  Sergeant", *models]


def rules(report):
    return [problem.rule for problem in report.problems]


def gear(unit):
    return [item.name for item in unit.kit.items]


def profile(unit):
    return " ".join(stats(unit).values())


def value(report, name, of):
    return Place(report.faction, report.roster.limit, report.paths[named(report, of).id]).value(name)


@pytest.mark.parametrize(
    ("unit", "cost", "caps"),
    [
        ("Lieutenant", 120, (1, 1, 1)),
        ("SICON Agent", 80, (0, 1, 1)),
        ("Skinny Advisor", 100, (0, 0, 1)),
        ("CHAS", 175, (0, 2, 4)),
        ("Skyhook", 125, (1, 0, 0)),
        ("Viking", 195, (1, 0, 0)),
        ("Flamberge", 50, (0, 1, 1)),
        ("Sarissa", 100, (0, 0, 1)),
        ("Slingshot", 300, (0, 2, 3)),
        ("TAC Fighter", 250, (0, 0, 4)),
        ("Reliant Emplacement", 60, (4, 4, 4)),
        ("Ammo Dump", 50, (4, 4, 4)),
        ("Bunker", 100, (2, 2, 2)),
    ],
)
def test_power_suit_platoon_table(unit, cost, caps):
    for level, cap in enumerate(caps, 1):
        assert platoon(*[unit] * cap, options=f"PL{level}").verdict == "legal"
        over = platoon(*[unit] * (cap + 1), options=f"PL{level}")
        assert (over.total, len(over.problems)) == (545 + cost * (cap + 1), 1)
        assert unit in said(over.problems)


@pytest.mark.parametrize(
    ("unit", "cost", "cap"),
    [("Marauder Lieutenant", 225, 1), ("Flamberge", 100, 2), ("Slingshot", 225, 2), ("TAC Fighter", 200, 1)],
)
@pytest.mark.parametrize("level", ["PL2", "PL3"])
def test_marauder_platoon_table(unit, cost, cap, level):
    full = platoon(f"{cap}x {unit}", base=MARAUDER, options=level)
    assert (full.verdict, full.total) == ("legal", 610 + cost * cap)
    assert rules(platoon(f"{cap + 1}x {unit}", base=MARAUDER, options=level)) == ["unit-cap"]


@pytest.mark.parametrize(
    ("unit", "cost", "caps"),
    [
        ("Blaster Bug Unit", 90, (1, 2, None)),
        ("Blister Bug Unit", 90, (1, 2, None)),
        ("Hopper Bug Unit", 150, (1, 2, None)),
        ("Firefry Unit", 60, (0, 2, None)),
        ("Plasma Bug", 300, (0, 1, 3)),
        ("Tanker Bug", 250, (0, 1, 3)),
        ("Brain Bug", 300, (0, 1, 3)),
        ("Tunnelling Marker", 50, (3, 4, None)),
        ("Tunnel Entrance", 50, (2, 3, 4)),
        ("Camouflaged Tunnel Entrance", 75, (0, 1, 2)),
        ("Nest Entrance", 75, (0, 1, 2)),
        ("Bug Central", 300, (0, 0, 1)),
    ],
)
def test_arachnid_table(unit, cost, caps):
    for level, cap in enumerate(caps, 1):
        count = 12 if cap is None else cap
        full = force("Warrior Bug Unit\n" + f"{unit}\n" * count, f"PL{level}", "Bugs")
        assert (full.verdict, full.total) == ("legal", 75 + cost * count)
        if cap is not None:
            (problem,) = force(f"{cap + 1}x {unit}", f"PL{level}", "Bugs").problems
            assert unit in problem.message


@pytest.mark.parametrize(
    ("lines", "level", "broken"),
    [
        (["2x NCO"], 1, ["ncos"]),
        (["Lieutenant", "NCO", "SICON Agent", "6x Power Suit Squad"], 2, []),
        (["Lieutenant", "NCO", "SICON Agent", "7x Power Suit Squad"], 2, ["squads-per-officer"]),
        (["NCO", "Power Suit Squad", "  5x Cap Trooper"], 1, ["sergeant"]),
        (["NCO", "Power Suit Squad", "  Sergeant", "  3x Cap Trooper"], 1, ["unit-size"]),
        (["Lieutenant: Trench Sweeper"], 1, []),
        (squad(choices="Trench Sweeper"), 1, ["option-level"]),
        (squad("M8 Ape"), 1, ["option-level"]),
        (["Lieutenant: Sprite", "NCO: Drop Capsule"], 1, ["option-level"] * 2),
        (squad("Hel Flamer", "Hel Flamer", "M8 Ape", "M9 Chickenhawk, Inferno Flamer"), 2, []),
        ([*squad("Rapier"), "Reliant Emplacement: Rapier"], 1, []),
        (squad("Rapier", "Rapier"), 2, []),
        (squad("Medic"), 1, ["trooper-traits-level"]),
        (squad("Medic", "Sniper"), 3, ["trooper-traits-per-squad"]),
        (squad("Artillery Corps"), 3, ["trait-budget"]),
        (squad("Id Sending"), 3, ["not-offered"]),
        (squad("WASP Pack"), 3, ["not-offered"]),
        (["Lieutenant: M8 Ape, Chem Grenades, Shield, Ego War"], 2, []),
        (["Lieutenant: Sprite, WASP Pack"], 2, []),
        (["SICON Agent: Drop Capsule"], 2, ["not-offered"]),
        (["CHAS: Sniper"], 2, ["not-offered"]),
        (["SICON Agent", "3x CHAS: Pee-Wee Munition", "Sarissa: Pee-Wee Warhead"], 3, []),
        (["SICON Agent", "4x CHAS: Pee-Wee Munition"], 3, ["pee-wees"]),
        (["TAC Fighter: Atomic"], 3, ["protocols-in-force"]),
        (["SICON Agent", "Flamberge: Ajax Warhead"], 3, ["not-offered"]),
    ],
)
def test_power_suit_platoon_rules(lines, level, broken):
    assert rules(platoon(*lines, options=f"PL{level}")) == broken


@pytest.mark.parametrize(
    ("lines", "broken"),
    [
        (["Marauder Lieutenant: SICON Training, Pee-Wee Munition"], []),
        (
            ["Marauder Lieutenant: SICON Training, Pee-Wee Munition", "Marauder NCO: Pee-Wee Munition"],
            ["marauder-pee-wees"],
        ),
        (["Marauder NCO: M9 Chickenhawk, Rapier"], ["not-offered"]),
        (["Marauder NCO: Chem Grenades"], ["not-offered"]),
        (["Marauder NCO: Pathfinder"], ["not-offered"]),
        (["Marauder NCO: Suggestion"], ["trait-budget"]),
        (["Marauder NCO", "Marauder Squad", "  Marauder Sergeant", "  5x Marauder Trooper"], ["unit-size"]),
        (["CHAS"], ["not-offered"]),
        (["Bunker"], []),
    ],
)
def test_marauder_platoon_rules(lines, broken):
    assert rules(platoon(*lines, base=MARAUDER, options="PL2")) == broken


def test_sicon_training_raises_every_platoon_by_one_level_at_most():
    trained = POWER + "  Lieutenant: SICON Training\n"
    assert force(trained + MARAUDER, "PL1").verdict == "legal"
    assert rules(force(trained * 2 + "  Sarissa", "PL1")) == ["unit-level"]
    assert value(force(trained), "level", "NCO") == 3


def test_a_force_needs_a_platoon_and_has_one_level_and_tactic():
    assert rules(force("")) == ["no-platoon"]
    assert rules(platoon(options="PL1, PL2, Attack, Probe")) == ["no-room"] * 2


def test_emplacements_wait_for_the_tactic():
    assert "Defend" in said(platoon("Bunker").notices)
    assert not platoon("Bunker", options="Defend").notices
    assert rules(platoon("Bunker", options="Probe")) == ["emplacement-tactic"]


@pytest.mark.parametrize(
    ("lines", "cost", "assets"),
    [
        (["Lieutenant: Trench Sweeper, Sniper"], 150, 0),
        (["Lieutenant: M9 Chickenhawk, Twin .50 Autocannon, Rapier, Drop Capsule"], 270, 130),
        (squad("Rapier", "Medic", choices="Trench Sweeper"), 435, 55),
        (["SICON Agent: Pee-Wee Munition, Sniper"], 400, 400),
        (["Sarissa: M-997 Firestorm Bomb", "Slingshot: Ground Support"], 550, 550),
        (["Reliant Emplacement: Javelin", "Reliant Emplacement: Bugbroom Laser"], 230, 230),
    ],
)
def test_prices_and_the_assets_meter(lines, cost, assets):
    report = platoon(*lines)
    meter = next(meter for meter in report.meters if meter.label == "Assets")
    assert (report.verdict, report.total - 545, meter.used) == ("legal", cost, assets)


@pytest.mark.parametrize(
    ("choices", "shown", "has", "lacks"),
    [
        ("M8 Ape", "3 4 2xD10+1 7+ 3+ 10+", ["Hits/4", "Jump/8", "Piercing/1", "Derringer"], ["Jump/12", "Frag Round"]),
        ("M9 Chickenhawk", "3 5 D6+1 6+ 3+ 9+", ["Hits/3", "Jump/10", "Independent", "Holepunch Missile"], []),
        ("M9 Chickenhawk, Rapier", "3 5 D6+1 6+ 3+ 9+", ["Birdbolt Missile", "Sixgun"], ["Holepunch Missile"]),
        ("M9 Chickenhawk, Twin .50 Autocannon", "3 5 D6+1 6+ 3+ 9+", ["Utility Claws"], []),
        ("WASP Pack, Lizard Line, Fast Mover", "1 5 D6+1 4+ 4+/6+ 7+", ["Jump/19", "Climb/7"], []),
        ("Sprite, Lizard Line", "2 6 D6+2 6+ 4+/5+ 8+", ["Hover/18", "Retaliate", "Spitball"], ["Jump/12", "Climb/6"]),
        ("Sprite, True Grit, Fast Mover", "2 7 D6+2 7+ 4+/5+ 9+", ["Hover/19"], []),
        ("True Grit, K9 Corps", "1 4 D6+1 5+ 4+/6+ 8+", ["Neodog"], []),
        ("Trench Sweeper, Dirty Fighter", "1 4 D6+1 4+ 4+/6+ 7+", ["Morita Assault Rifle", "Parry"], ["Frag Round"]),
    ],
)
def test_upgraded_lieutenant(choices, shown, has, lacks):
    lieutenant = named(platoon(f"Lieutenant: {choices}"), "Lieutenant")
    assert profile(lieutenant) == shown
    assert {*has, *lacks} & set(gear(lieutenant)) == set(has)


def test_marauder_transfers_to_a_chickenhawk():
    nco = platoon("Marauder NCO: M9 Chickenhawk", base=MARAUDER).root.models()[-1]
    assert (profile(nco), nco.cost) == ("3 5 D6 6+ 3+ 9+", 210)
    assert not {"Hits/4", "Piercing/1", "Derringer"} & set(gear(nco))


def test_only_the_sniper_rifle_keeps_the_grenade_launcher():
    sniper, flamer = platoon(*squad("Morita Sniper Rifle", "Hel Flamer")).root.models()[-4:-2]
    assert gear(sniper).count("Grenade Launcher") == 1
    assert gear(flamer) == ["Jump/12", "Hel Flamer"]


def test_mounts_change_a_weapons_type():
    report = platoon("Lieutenant: M9 Chickenhawk, Blizzard Missile Pack, Chem Grenades", "Reliant Emplacement: Rapier")
    items = [item for model in report.root.models()[-2:] for item in model.kit.items]
    assert {item.name: stats(item)["Type"] for item in items if item.stats} == {
        "Firecracker Missile": "Infinite",
        "Holepunch Missile": "Infinite",
        "Sixgun": "Infinite",
        "Blizzard Missile Pack": "One-Shot!",
        "Chem Grenades": "Pack",
        "Birdbolt Missile": "Crew",
    }


def test_payloads():
    report = platoon("Slingshot: Heavenly Mercy", "TAC Fighter: Tactical", "TAC Fighter: Ground Support")
    mercy, tactical, bomber = report.root.models()[-3:]
    assert not re.search("Derringer|Air Transport", " ".join(gear(mercy)))
    assert stats(tactical)["Move"] == "Burn, Cruise, Loiter"
    assert [gear(bomber).count(bomb) for bomb in ("Firestorm Bomb", "Scatter Bomb")] == [3, 4]


def test_workers_are_cheaper_and_easier_to_hit():
    bug = named(force("Warrior Bug Unit", "Workers and Warriors", "Bugs"), "Warrior Bug")
    assert (bug.cost, stats(bug)["Target"]) == (10, "4+")


def test_skinny_raider_options():
    raiders = "Skinny Raider Unit: Shock Stick\n  Skinny Raider: Nerve Beam, Skinny Bomb\n  Skinny Raider"
    report = force(raiders, "PL1", "Skinnies")
    assert (report.verdict, report.total) == ("legal", 130)
    assert "Constrictor Rifle" not in gear(report.root.models()[0])
    assert rules(force(raiders + ": Skinny Bomb", "PL1", "Skinnies")) == ["one-per-unit"]
    assert rules(force("Skinny Officer: Fire King, Rallying Cry", "PL1", "Skinnies")) == ["trait-budget"]


def test_values_for_play():
    report = force("Warrior Bug Unit\nPlasma Bug", faction="Bugs")
    assert [value(report, "health", model) for model in ("Warrior Bug", "Plasma Bug")] == [1, 10]


@pytest.mark.parametrize(("models", "losses"), [(1, "1"), (2, "2"), (3, "2"), (4, "3"), (5, "3")])
def test_a_squad_shows_the_losses_that_take_it_below_half_strength(models, losses):
    (unit,) = build_sheet(force(f"Skinny Militia Unit\n  {models}x Skinny Militia", "PL1", "Skinnies")).units
    assert [(f.label, f.value) for f in unit.figures] == [("Below half strength after losing", losses)]


@pytest.mark.parametrize("weapon", ["Javelin", "Rapier", "Inferno Flamer", "Scythe Laser"])
def test_a_weapon_has_a_fire_arc_on_a_reliant_and_not_on_a_trooper(weapon):
    sheet = build_sheet(platoon(*squad("Javelin", "Rapier"), f"Reliant Emplacement: {weapon}"))
    lines = [(unit.name, line) for unit in sheet.units[0].walk() for line in unit.weapons]
    arcs = {(name == "Reliant Emplacement", "Fire Arc: F" in [k.name for k in line.keywords]) for name, line in lines}
    assert arcs == {(True, True), (False, False)}
    assert len({rule.name for rule in sheet.rules.values()}) == len(sheet.rules)


@pytest.mark.parametrize(("unit", "hits"), [("Brain Bug", 8), ("Bug Central", 9)])
def test_brain_bugs_and_structures_have_hits_without_never_flinching(unit, hits):
    sheet = build_sheet(force(unit, faction="Bugs"))
    assert sheet.units[0].health == hits
    assert not any("Never flinches" in rule.text for rule in sheet.rules.values())


def test_the_list_in_the_docs():
    page = (TESTS.parent / "docs/starship-troopers.md").read_text(encoding="utf-8")
    text, cost = re.search(r"```text\n(.*?)```\s+This list is legal, and costs (\d+)", page, re.S).groups()
    report = check(text)
    assert (report.verdict, report.total) == ("legal", int(cost))
