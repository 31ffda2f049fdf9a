import pytest

from rosters.engine.edits import new_roster, recruit
from rosters.engine.evaluate import evaluate
from rosters.rulesets.games import library
from rosters.sheets.build import build_sheet
from tests.helpers import check, named, said, stats

GAME = library()["star-breach"]


def warband(faction, *lines):
    return check("\n".join(["Game: Star Breach", f"Faction: {faction}", *lines]))


JUNKYARD_MECH = 1  # A scenario's, and in no faction's list.


def figures(thing):
    return {figure.label: figure.value for figure in thing.figures}


def test_every_row_of_the_book_is_entered_with_its_page():
    def rows(*tags):
        return [entry for entry in GAME.entries.values() if not entry.tags.isdisjoint(tags)]

    counts = [
        len(rows(*tags)) for tags in (["model"], ["weapon", "grenades"], ["relics"], ["psychic-ability"], ["skills"])
    ]
    assert (len(GAME.factions), counts) == (20, [177 + JUNKYARD_MECH, 288, 146, 35, 21])
    assert all(entry.page for entry in GAME.entries.values())
    assert all(entry.text for entry in rows("relics", "psychic-ability", "skills", "rules"))


@pytest.mark.parametrize("faction", GAME.factions.values(), ids=lambda faction: faction.id)
def test_a_new_warband_is_legal_and_each_new_soldier_comes_armed(faction):
    roster = new_roster(GAME, faction, 120)
    assert evaluate(GAME, roster).verdict == ("illegal" if faction.id == "hunters" else "legal")
    everyone = roster.with_root(type(roster.root)("", "", (), tuple(map(recruit, faction.fielded))))
    assert not [p for p in evaluate(GAME, everyone).problems if p.rule in ("required-slot", "not-offered")]


def test_every_broken_rule_is_reported_with_its_numbers():
    report = warband("Legion", "Limit: 40", "2x Medic", "4x Scout", "Private")
    assert [problem.message for problem in report.problems] == [
        "The warband costs 60 UC; the limit is 40.",
        "Specialists cost 52 UC; at 40 UC the cap is 16.",
        "A warband has exactly one Alpha; this one has 0.",
        "Medic is unique, one per warband; this one has 2.",
        "Private needs a choice of primary weapon.",
    ]


def test_an_unused_free_pick_is_a_notice():
    report = warband("Legion", "Sergeant: Bolt Rifle, Frag Grenade")
    assert (report.verdict, said(report.notices)) == (
        "legal",
        "Sergeant has free choices left: grenades (1), skills (1).",
    )


@pytest.mark.parametrize(
    ("gear", "primary"), [("Power Saber, Bolt Pistol", "Bolt Pistol"), ("Bolt Rifle, Flamethrower", "Flamethrower")]
)
def test_ranged_goes_before_melee_and_then_dearer_before_cheaper(gear, primary):
    items = named(warband("Legion", f"Sergeant: {gear}"), "Sergeant").kit.items
    assert [item.name for item in items if item.slot and item.slot.id == "primary"] == [primary]


def test_bonuses_add_up_and_name_their_cause():
    armor = named(warband("Legion", "Sergeant: Bolt Rifle, 2x Battle Forged Armor"), "Sergeant").kit.stats["A"]
    assert armor == ("7", "5", ("Battle Forged Armor",))


def test_a_choice_that_is_left_over_costs_and_changes_nothing():
    report = warband("Legion", "Sergeant: Bolt Rifle", "Scout: Jetpack")
    assert (report.total, stats(named(report, "Scout"))["M"]) == (8, "6")


@pytest.mark.parametrize(("options", "initiative", "armor"), [("", "7", "2"), ("Options: Wartime", "6", "4")])
def test_the_knight_of_the_path_in_peace_and_war(options, initiative, armor):
    knight = stats(warband("The Path", options, "Knight of the Path: Power Saber").root.units[0])
    assert (knight["I"], knight["A"]) == (initiative, armor)


def test_splices_trade_health_and_a_relic_goes_on_top():
    apostle = stats(warband("Hive Cult", "Hive Apostle: 3x Splice Movement, Splice Initiative").root.units[0])
    assert [apostle[name] for name in "MIH"] == ["7", "5", "8"]


def test_hive_relics_change_weapon_lines():
    taskmaster = warband("The Hive", "Taskmaster: Needle Rifle, Acidic Talons, Oversized Mandible, Magnified Oculus")
    changed = {
        (item.name, name): int(stat.value) - int(stat.printed)
        for item in taskmaster.root.units[0].kit.items
        for name, stat in item.stats.items()
        if stat.causes
    }
    assert changed == {("Needle Rifle", "Range"): 6, ("Acidic Talons", "Dmg"): 2}


@pytest.mark.parametrize(
    ("faction", "line", "verdict"),
    [
        ("The Path", "Knight of the Path: Power Saber\nServant AnBot: 2x Accuracy Lock", "illegal"),
        ("Legion", "Sergeant: Bolt Rifle, 2x Deadeye 1", "illegal"),
        ("Legion", "Sergeant: Bolt Rifle, 2x Natural Leader 1", "illegal"),
        ("Hive Cult", "Hive Apostle\nLiving Mech: Acidic Vomit", "illegal"),
        ("Legion", "Sergeant: Frag Grenade", "illegal"),
        ("Raiders", "Captain: Bolt Rifle\n1st Mate: Bolt Rifle, Deadeye 1", "illegal"),
        ("Raiders", "Captain: Bolt Rifle\nMerchant Marine: 2x Flamethrower", "legal"),
        ("Corrupted L'Orani", "L'Orani Warlock: 2x Corrupted Data-Script, Heal, Hack", "legal"),
        ("Corrupted L'Orani", "L'Orani Warlock: Corrupted Data-Script, Heal, Hack", "illegal"),
        ("Corrupted L'Orani", "L'Orani Warlock\nWitch: Corrupted Data-Script, Leech", "illegal"),
        ("Corrupted L'Orani", "L'Orani Warlock\nButcher: Corrupted Data-Script, Heal", "illegal"),
        ("Terrors of Abaddon", "Terror Principality\nAdvent of Abaddon: 2x Black Mirror", "illegal"),
    ],
)
def test_readings_that_the_worked_lists_leave_out(faction, line, verdict):
    assert warband(faction, line).verdict == verdict


def test_the_sheet_gives_victory_points_order_dice_and_the_mates_skills():
    sheet = build_sheet(
        warband("Raiders", "Captain: Bolt Rifle, Deadeye 1", "1st Mate: Bolt Rifle", "Crew: Bolt Rifle, Jetpack")
    )
    assert [figures(unit)["Victory points"] for unit in sheet.units] == ["55", "25", "14"]
    assert [line.name for group in sheet.units[1].gear for line in group.lines] == ["Deadeye 1"]
    assert figures(sheet)["Order dice"] == "3"
    hunters = build_sheet(warband("Hunters", "2x Varia: Line Gun"))
    assert (figures(hunters)["Order dice"], figures(hunters.units[0])["Victory points"]) == ("6", "55")


def test_the_mage_shows_every_school_until_one_is_noted_and_casts_at_one_more():
    undecided = build_sheet(warband("Raiders", "Wandering Mage")).units[0]
    assert [len(option.lines) for option in undecided.picks[0].options] == [7] * 5
    mage = named(warband("Raiders", "Wandering Mage: School of Time"), "Wandering Mage")
    assert [item.stats["Power"].value for item in mage.kit.items if "Power" in item.stats] == list(
        map(str, range(10, 17))
    )


@pytest.mark.parametrize("faction", GAME.factions.values(), ids=lambda faction: faction.id)
def test_mechs_alone_show_the_mech_rules_and_the_numb_have_no_malfunctions(faction):
    for entry in faction.fielded:
        report = warband(faction.name, entry.name)
        tags, (profile,) = report.root.units[0].kit.tags, build_sheet(report).units
        shown = {line.rule for group in profile.gear if group.name == "Mech rules" for line in group.lines}
        rules = {"mech-firepower", "mech-chassis"} | (set() if "never-malfunctions" in tags else {"malfunctions"})
        assert shown == (rules if "mech" in tags else set())
