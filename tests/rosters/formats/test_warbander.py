import json
from pathlib import Path

import pytest

from tests.helpers import check, named

FILES = Path(__file__).parent / "warbander"


def imported(faction, *models, **more):
    roster = [{"id": n, "base": {"name": name}, **rest} for n, (name, rest) in enumerate(models, 1)]
    return check(json.dumps({"faction": faction, "roster": roster, **more}))


def chosen(report, name):
    return sorted(item.name for item in named(report, name).kit.items if item.choice)


@pytest.mark.parametrize(
    ("file", "costs", "specialists"),
    [("legion.json", [10, 20, 8, 8, 10, 21], 39), ("raiders.json", [0, 0, 15, 12, 16, 18], 46)],
)
def test_costs_are_worked_out_again(file, costs, specialists):
    report = check((FILES / file).read_bytes())
    assert ([unit.cost for unit in report.root.units], report.meters[0].used) == (costs, specialists)
    assert report.verdict == "legal"


def test_names_come_along():
    report = check((FILES / "raiders.json").read_bytes())
    assert (report.roster.name, report.roster.units[0].nickname) == ("The Gilded Wreck", "Zoë Marrow")


def test_marks_come_off_names_unless_they_tell_two_weapons_apart():
    gear = {"primary": {"name": "Pulse Jezail (m)"}, "secondary": {"name": "Electrified Knife (soldier or mech)"}}
    report = imported("Coven Empire", ("Coven Battle Mech", {"selections": gear}))
    assert chosen(report, "Coven Battle Mech") == ["Electrified Knife", "Pulse Jezail (Mech)"]


@pytest.mark.parametrize(
    ("faction", "model", "selections", "expected"),
    [
        ("Continuum Syndicate", "Clairvoyant", {"psychic": {"school": None, "abilities": [1, 3]}}, ["Freeze", "Hack"]),
        (
            "Intergalactic Marshals",
            "Psycher Deputy",
            {"psychic": {"school": "School of Order", "abilities": [4]}},
            ["Heal"],
        ),
        ("Nomadic Raiders", "Wandering Mage", {"psychic": {"school": "Plasmids", "abilities": []}}, ["Plasmids"]),
        ("Hive Cult", "Hive Apostle", {"gene_splice": {"movement": 2, "initiative": 0}}, ["Splice Movement"] * 2),
        ("Hunters", "Manta’lur", {"secondary": {"name": "Homing Plasma Mis- siles"}}, ["Homing Plasma Missiles"]),
    ],
)
def test_selections(faction, model, selections, expected):
    report = imported(faction, (model, {"selections": selections}))
    assert chosen(report, model.replace("’", "'")) == expected


def test_an_old_file_with_flat_equipment_and_no_limit():
    report = imported(
        "The Path", ("Knight of the Path", {"equipment": [{"name": "Power Saber"}]}), path_mode="war", uc_limit=0
    )
    assert (report.roster.limit, report.roster.options, report.verdict) == (120, ("the-path/wartime",), "legal")
