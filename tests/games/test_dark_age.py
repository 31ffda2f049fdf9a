"""Dark Age rules that the worked lists leave out. Every card value here is made up."""

from collections import Counter

import pytest

from tests.helpers import check, named, said, stats


def force(faction, lines, options="", limit=500):
    """`lines` are split at semicolons."""
    header = f"Game: Dark Age\nFaction: {faction}\nLimit: {limit}\n" + (f"Options: {options}\n" if options else "")
    return check(header + lines.replace("; ", "\n"))


def broken(report):
    return sorted(problem.rule for problem in report.problems)


def carried(report, name):
    return {item.name for item in named(report, name).kit.items}


def test_the_book_is_all_there():
    catalogue = force("Brood", "Pod").catalogue
    lists = Counter(entry.list for entry in catalogue.entries.values())
    assert {id: len(faction.fielded) for id, faction in catalogue.factions.items()} == {
        "core": 8,
        "dragyri": 15 + 14 + 11 - 1,  # Air and Ice share the Guard Slave.
        "forsaken": 12 + 4 * 5,
        "heretic": 14 + 6,
        "outcast": 8,
        "kukulkani": 2,
        "skarrd": 7 + 7 + 7 + 9,
        "brood": 24,
    }
    assert [lists[id] for id in ("sub-factions", "upgrades", "bio-gens", "grafts", "rituals")] == [14, 8, 7, 8, 7]
    assert sum("psychogenic" in entry.tags for entry in catalogue.entries.values()) == 2 * 7 + 4 * 6
    assert lists["abilities"] == 150 + 1  # And Trueborn.
    assert lists["weapon-abilities"] == 53 + 5  # And the kinds of attack.
    assert sum(bool(entry.cost) for entry in catalogue.entries.values()) == 17
    assert len(catalogue.guide.readings) == 26


@pytest.mark.parametrize(
    ("availability", "limit", "allowed"),
    [("2/500", 400, 2), ("2/500", 999, 2), ("2/500", 1500, 6), ("2/1000", 500, 2), ("1/250", 750, 3), ("C", 2000, 1)],
)
def test_availability(availability, limit, allowed):
    card = f"Card: Ratchet | availability {availability}"
    assert force("Brood", f"{card}; {allowed}x Ratchet", limit=limit).verdict == "legal"
    assert broken(force("Brood", f"{card}; {allowed + 1}x Ratchet", limit=limit)) == ["availability"]


def test_two_of_a_saint_are_unverified_without_a_card():
    assert force("Forsaken", "2x Saint Mary", "Saint Mary", 1000).gaps == [("Saint Mary", "availability")]


def test_an_unpriced_model_keeps_a_full_force_unverified_but_cannot_save_an_overspent_one():
    assert force("Brood", "Helexa; Grist", limit=125).verdict == "unverified"
    assert broken(force("Brood", "Helexa; Grist", limit=124)) == ["points-limit"]


@pytest.mark.parametrize("faction", ["Heretic", "Skarrd"])
@pytest.mark.parametrize(
    ("own", "abilities", "copies", "verdict"),
    [
        ("1/1000", "| abilities Master Grafter", 2, "legal"),
        ("1/1000", "| abilities Master Grafter", 3, "illegal"),
        ("2/500", "| abilities Master Grafter", 4, "legal"),
        ("1/1000", "| abilities Living", 2, "illegal"),
        ("1/1000", "", 2, "unverified"),
    ],
)
def test_master_grafter(faction, own, abilities, copies, verdict):
    cards = f"Card: Grafter | points 9 | availability {own} | abilities Living; Card: Boss | points 9 {abilities}"
    assert force(faction, f"{cards}; Boss; {copies}x Grafter", limit=1000).verdict == verdict


@pytest.mark.parametrize(
    ("ability", "others", "rules"),
    [
        ("Animosity (Shade/Pods)", "Pod", ["animosity"]),
        ("Animosity (Pud)", "Pud Swarm", []),
        ("Matching Set (Pod/Ratchet)", "Pod", ["matching-set"]),
        ("Matching Set (Pod/Ratchet)", "Pod; Ratchet", []),
    ],
)
def test_names_in_brackets(ability, others, rules):
    assert broken(force("Brood", f"Card: Helexa | abilities {ability}; Helexa; {others}")) == rules


def test_a_saint_as_sub_faction_is_not_the_model():
    report = force("Forsaken", "Card: Flense | abilities Animosity (Saint Mary); Flense", "Saint Mary")
    assert report.verdict == "legal"


def test_any_unknown_model_may_have_pud_control():
    assert force("Brood", "Card: Pod | abilities Pud Powers; Pod; Helexa").gaps == [("Helexa", "abilities")]


@pytest.mark.parametrize(
    ("faction", "options", "lines", "rules"),
    [
        ("Forsaken", "Saint Mary, Saint Luke", "Bane", ["no-room"]),
        ("Forsaken", "Saint Luke", "Card: Flense | points 5; Flense", ["not-offered"]),
        ("Dragyri", "Air Caste", "Guard Slave (Ice Caste)", []),
        ("Dragyri", "Fire Caste", "Guard Slave", ["not-offered"]),
        ("Outcast", "", "Warden; Mongo", []),
        ("Outcast", "Slavers of Chains Barrow", "Slavemaster; Hoj; Mongo", ["under-no-man"] * 2),
        ("Kukulkani", "", "War Priest; Supreme War Captain", []),
        ("Brood", "", "Helexa; Murtros; Mean Jellybean; Pud", []),
        ("Brood", "Broodspawn Erradicate", "Grist", ["eradicate-leader"]),
        ("Brood", "Broodspawn Terrorize", "Howler", ["terrorize-leader"]),
        ("Brood", "Broodspawn Terrorize", "Murtros; Helexa", ["terrorize-forcelist"]),
        ("Brood", "Broodspawn Guile", "Card: Newt | points 5; Helexa; Newt", ["guile-forcelist"]),
        ("Skarrd", "Cult of Metmorphosis", "Card: Newt | points 5; Newt; Thrall; Worm Shepherd", []),
        ("Skarrd", "", "Card: Newt | abilities Bounty Hunter; Newt", ["bounty-hunter"]),
        ("Skarrd", "", "Card: Harpy | abilities Bounty Hunter; Harpy", []),
        ("Skarrd", "", "Charity's Might", ["not-offered"]),
        ("CORE", "", "Card: Rend | abilities Gamma Program; Rend; 2x Autonomous Combat Drone", ["not-offered"] * 2),
    ],
)
def test_who_may_join(faction, options, lines, rules):
    assert broken(force(faction, lines, options)) == rules


@pytest.mark.parametrize(
    ("faction", "options", "abilities", "choices", "rules"),
    [
        ("CORE", "", "Gamma Program", "Flamethrower", ["upgrades"]),
        ("CORE", "", "Gamma Program, Upgrade (2)", "2x Flamethrower", ["repeated-choice"]),
        ("Brood", "", "Bio-Gen (1)", "Goo, Acid Gland", ["bio-gens"]),
        ("Brood", "", "Upgrade (1)", "Flamethrower", ["not-offered"]),
        ("Heretic", "", "Grafting", "Strider Graft", []),
        ("Heretic", "", "Grafting", "Strider Graft, Melee Graft", ["grafting"]),
        ("Heretic", "", "Grafting, Augmented", "Strider Graft", ["augmented"]),
        ("Skarrd", "", "Grafting", "Strider Graft", ["not-offered"]),
        ("Skarrd", "", "My Pretty Toys", "Charity's Zeal", ["not-offered"]),
        ("Skarrd", "", "Psychogenic Invoker", "Bone Wrack, Rooted Fear, Angers Enthusiasm", []),
        ("Skarrd", "", "Psychogenic Invoker", "Energize", ["metamorphosis-psychogenics"]),
        ("Skarrd", "Blood Cult", "Psychogenic Master", "Toxic Cloud", ["toxic-psychogenics"]),
        ("Skarrd", "Toxic Cult", "Living", "Toxic Cloud", ["psychogenics"]),
        ("Skarrd", "Toxic Cult", "Ritual Caster (Ice Wall)", "Ice Wall", []),
        ("Dragyri", "Air Caste", "Ritual Caster (Gust)", "Gust, Lightning", ["psychogenics"]),
        ("Dragyri", "Fire Caste", "Psychogenic Master", "Gust", ["air-psychogenics"]),
    ],
)
def test_choices(faction, options, abilities, choices, rules):
    assert broken(force(faction, f"Card: Newt | points 5 | abilities {abilities}; Newt: {choices}", options)) == rules


def test_a_choice_waits_for_unknown_abilities_unless_it_is_from_the_wrong_list():
    assert force("Brood", "Helexa: Goo").gaps == [("Helexa", "abilities")]
    assert broken(force("Dragyri", "Yovanka: Ice Wall", "Air Caste")) == ["ice-psychogenics"]


@pytest.mark.parametrize(
    ("abilities", "buzzblades", "rules"),
    [
        ("My Pretty Toys", "7x Buzzblade: Charity's Zeal", ["my-pretty-toys"]),
        ("My Pretty Toys", "Buzzblade: Charity's Zeal, Charity's Might", ["no-room"]),
        ("My Pretty Toys", "Buzzblade: Charity's Zeal; Buzzblade: Charity's Might; Harpy", []),
        ("My Pretty Toys", "Buzzblade: Charity's Zeal, Dominique's Playthings", ["my-toys-are-better"]),
        ("My Pretty Toys, My Toys Are Better", "6x Buzzblade: Charity's Zeal, Dominique's Playthings", []),
        ("My Pretty Toys, My Toys Are Better", "Buzzblade: Dominique's Playthings", ["not-offered"]),
    ],
)
def test_buzzblade_upgrades(abilities, buzzblades, rules):
    cards = f"Card: Buzzblade | abilities Living; Card: Sister of Charity | abilities {abilities}"
    assert broken(force("Skarrd", f"{cards}; Sister of Charity; {buzzblades}")) == rules


def test_grafts_change_the_profile():
    report = force("Heretic", "Card: Bane | AR 18 | MV 3; Bane: Armor Graft, Movement Graft")
    assert stats(named(report, "Bane")) == {"AR": "19", "MV": "4"}
    assert "Tough as Nails" in carried(report, "Bane")


def test_technomancy_brings_the_rituals():
    report = force("Kukulkani", "Card: War Priest | abilities Technomancy (2); War Priest")
    assert {"Technomancy (2)", "Gravitic Blessing"} <= carried(report, "War Priest")


def test_the_slave_ratio_says_to_add_trueborn():
    report = force("Dragyri", "Card: Disk Slave | abilities Slave; Disk Slave", "Air Caste")
    assert "If a model is Trueborn, add that" in said(report.problems)


@pytest.mark.parametrize(("graft", "expected"), [("Melee Graft", "7 7 6 6"), ("Ranged Graft", "6 6 7 6")])
def test_grafts_change_the_attack_lines(graft, expected):
    attacks = "".join(f' | attack "A{n}" AS 6, RN {reach}' for n, reach in enumerate(["0", "re", "12", "-"]))
    bane = force("Heretic", f"Card: Bane{attacks}; Bane: {graft}").root.units[0]
    assert " ".join(item.stats["AS"].value for item in bane.kit.items if "AS" in item.stats) == expected
