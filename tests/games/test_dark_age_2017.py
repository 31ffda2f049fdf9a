"""Dark Age 2017 rules that the worked lists leave out."""

import pytest

from tests.helpers import check


def force(faction, lines, options="", limit=1000):
    """`lines` are split at semicolons."""
    header = f"Game: Dark Age 2017\nFaction: {faction}\nLimit: {limit}\n" + (f"Options: {options}\n" if options else "")
    return check(header + lines.replace("; ", "\n"))


def broken(report):
    return sorted(problem.rule for problem in report.problems)


def test_the_price_list_is_all_there():
    catalogue = force("Brood", "Pod").catalogue
    models = [entry for entry in catalogue.entries.values() if entry.kind == "model"]
    assert len(models) == 396  # X'Cess has two rows.
    assert sum(model.cost for model in models) == 35975
    assert sum(model.cost == 0 for model in models) == 13
    assert sum("picks" in entry.tags for entry in catalogue.entries.values()) == 126
    assert {id: len(faction.fielded) for id, faction in catalogue.factions.items()} == {
        "brood": 42,
        "core": 31,
        "dragyri": 89,
        "forsaken": 98,
        "kukulkani": 26,
        "outcasts": 66,
        "skarrd": 61,
    }
    assert len(catalogue.guide.readings) == 10


@pytest.mark.parametrize(
    ("faction", "options", "lines", "rules"),
    [
        ("Dragyri", "", "Onyx", ["required-slot"]),
        ("Dragyri", "Earth Caste", "X'Cess", ["not-offered"]),
        ("Dragyri", "Fire", "Ember; Aether Lord; Aether Wisp", []),
        ("Dragyri", "Fire", "2x Ember", ["availability"]),
        ("Dragyri", "Earth", "4x Spirit Lord of Earth", []),
        ("Kukulkani", "", "2x Quetzol", ["availability"]),
        ("CORE", "Unaligned", "Aren; CORE Hound", []),
        ("Skarrd", "Blood Cult, Toxic Cult", "Bola", ["no-room"]),
        ("Skarrd", "Decay", "Blazon; Mother Blazon", []),
        ("Outcast", "Scavengers", "Fixer; Happy Hour; Mongo; Suzy Belle", []),
        ("Outcast", "Court of Freeton", "Fixer", ["not-offered"]),
        ("Outcast", "Court of Freeton", "Judge Brooks; 7x Brute", ["availability"]),
        ("Outcast", "Saltflat Nomads", "Blades (Saltflat); Blades (Bounty Hunter)", []),
        ("Outcast", "", "Suzy Belle; Captain Flay", ["enemies"]),
        ("Outcast", "", "Suzy Belle; John Clank Carter", ["enemies"]),
        ("Forsaken", "Saint Mark", "X'Cess; Shade", []),
        ("Forsaken", "Mark", "X'Cess; Saint Mark", ["enemies"]),
        ("Forsaken", "Luke", "Saint Luke (Spear); Saint Luke (Shotgun)", ["one-card-per-character"]),
        ("Forsaken", "Luke", "Saint Luke (Bull); Saint Luke (Shotgun)", ["one-card-per-character"]),
        ("Forsaken", "Mary", "2x Saint Mary", ["availability"]),
    ],
)
def test_who_may_join(faction, options, lines, rules):
    assert broken(force(faction, lines, options)) == rules


@pytest.mark.parametrize(
    ("faction", "options", "model", "companion"),
    [
        ("Outcasts", "Saltflat Nomads", "Vox", "Lynette"),
        ("Forsaken", "Prevailer", "Zephon", "Esh"),
        ("Forsaken", "Prevailer", "Nabu", "Grand Templar Marius"),
        ("Forsaken", "Prevailer", "Yael", "Grand Templar Marius"),
        ("Forsaken", "Heretic", "Buzzblade", "Dominique"),
        ("Forsaken", "Heretic", "Drillhead", "Worm Shepherd"),
        ("Forsaken", "Heretic", "Harpy", "Harboya"),
        ("Brood", "", "C.O.R.E. Hound", "Aren"),
        ("Brood", "", "Pud Roamer", "Pud Thrower"),
        ("Skarrd", "", "Wroth", "Suzy Belle"),
        ("Skarrd", "", "Charity's Might", "Sister of Charity"),
        ("Skarrd", "", "Charity's Zeal", "Sister of Charity"),
        ("Skarrd", "Metamorphosis", "Dominique's Chalica", "Dominique"),
    ],
)
def test_companions(faction, options, model, companion):
    [problem] = force(faction, model, options).problems
    assert companion in problem.message
    assert force(faction, f"{model}; {companion}", options).verdict == "legal"


@pytest.mark.parametrize(
    ("faction", "options", "lines", "rules"),
    [
        ("Brood", "Broodmere Spawn", "3x Bloat: Acid Glands", ["repeated-pick"]),
        ("Brood", "Progeny", "2x Mandible: Acid Glands", ["repeated-pick"]),
        ("Brood", "Delta Broodfolk", "Transformed: Acid Glands, Teleknetic Shockwave", []),
        ("Brood", "", "Grist: Acid Glands", ["not-offered"]),
        ("C.O.R.E.", "", "Aren: Void Battery, Acid Glands; Tyrrex-3: Void Battery", []),
        ("Outcasts", "Barrow Slavers", "Irinya: Mind Blast; Aja: Sins of the Father", []),
        ("Dragyri", "Fire", "Spirit Lord of Fire: Summon Aether Elemental", ["not-offered"]),
        ("Dragyri", "Ice", "Soul Warden: Ice Patch, Witness Me; Soul Warden: Chilling Aura, Icy Resolve", []),
        ("Forsaken", "Joan", "Saint Joan: Precognition, Phoenix Fire", []),
        ("Forsaken", "Joan", "Saint Joan (Inquisitor): Phoenix Fire", ["not-offered"]),
        ("Forsaken", "Heretic", "Worm Shepherd: Psychogenic Backlash", []),
        ("Kukulkani", "", "2x War Priest: Gravitic Blessing", []),
        ("Kukulkani", "", "War Priest: Gaze of the Moon Goddess", ["not-offered"]),
        ("Skarrd", "Toxic", "Hoodoo: Pollution's Persistance", []),
    ],
)
def test_picks(faction, options, lines, rules):
    assert broken(force(faction, lines, options)) == rules


def test_a_name_means_the_model_that_is_open_to_the_force():
    assert force("Outcasts", "Berserker", "Saltflat Nomads").total == 100
    assert force("Brood", "Berserker", "Progeny").total == 75
    assert force("Forsaken", "Dexus", "Heretic").total == 75


def test_a_small_limit_keeps_one_allotment():
    assert force("CORE", "3x Rend", limit=300).verdict == "legal"


def test_a_card_overrides_points_and_availability_and_its_abilities_bind_nothing():
    report = force("CORE", "Card: Nexus | points 60 | availability 1/500 | abilities Animosity (Rend); 2x Nexus; Rend")
    assert (report.verdict, report.total) == ("legal", 2 * 60 + 75)
    assert broken(force("CORE", "Card: Rend | availability C; 2x Rend")) == ["availability"]


def test_an_added_model_needs_its_availability_from_the_second_copy():
    assert force("Brood", "Card: Newt | points 5; Newt").verdict == "legal"
    assert force("Brood", "Card: Newt | points 5; 2x Newt").gaps == [("Newt", "availability")]
