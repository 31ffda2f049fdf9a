import json
import os
import re
import subprocess
import sys

import pytest

from factions.files import FixtureError
from factions.formulas import parse_formula
from factions.loader import load_game
from factions.ranges import Gap, unknown
from tests.helpers import TESTS

PAGE = (TESTS.parent / "docs/fixtures.md").read_text(encoding="utf-8")
GAME, GREENS = "game.yaml", "factions/greens.yaml"


@pytest.fixture
def pond(tmp_path):
    for name, text in re.findall(r"```yaml\n# (\S+)\n(.*?)```", PAGE, re.S):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path / "pond-wars"


def test_the_manuals_game_loads_through_the_environment_and_checks_its_list(pond):
    listed = re.search(r"```text\n(.*?)```", PAGE, re.S)[1]
    env = os.environ | {"MUSTER_FIXTURES": str(pond.parent)}

    def run(text):
        command = [sys.executable, "-m", "builder", "check", "--json", "-"]
        return json.loads(subprocess.run(command, input=text, env=env, capture_output=True, text=True).stdout)

    answer = run(listed)
    assert (answer["verdict"], answer["total"]) == ("legal", 10 + (4 + 1) + (4 + 2))
    assert answer["units"][0]["stats"]["Hop"] == "5"
    assert run(listed + "Bullfrog: Reed")["problems"][1]["message"].startswith("One Bullfrog per 20 flies allows 1")


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        (GREENS, "cost: 4", "cots: 4", ["entries.frogs.froglet", "'cots'", "Did you mean cost?"]),
        (GREENS, "cost: 4", "cost: four", ["entries.frogs.froglet.cost"]),
        (GREENS, "cost: 4", "cost: -4", ["entries.frogs.froglet.cost"]),
        (GREENS, "cost: 4", "cost: 4, grants: [red]", ["entries.frogs.froglet", "Did you mean reed?"]),
        (GREENS, "{Hop: 1}", "{Hopp: 1}", ["entries.weapons.stilt", "Did you mean Hop?"]),
        (GREENS, "{weapon: {}}", "{wepon: {}}", ["froglet", "Did you mean weapon?"]),
        (GREENS, "  weapons:", "  weapon:", ["Did you mean weapons?"]),
        (GREENS, "    stilt:", "    reed:", ["'reed' stands twice", "line 8"]),
        (GREENS, "cost: 1,", "grants: [reed],", ["entries.weapons.reed", "itself"]),
        (GREENS, "name: Greens", "name: [Greens", ["line"]),
        (GAME, "count(bullfrog)", "count(bulfrog)", ["limits.bullfrogs", "Did you mean bullfrog?"]),
        (GAME, "count(bullfrog)", "cont(bullfrog)", ["limits.bullfrogs", "Did you mean count?"]),
        (GAME, "limit / 20", "limt / 20", ["limits.bullfrogs", "Did you mean limit?"]),
        (GAME, "limit / 20", "limit * 0.5", ["whole numbers"]),
        (GAME, "allows {max}", "allows {maxx}", ["Did you mean max?"]),
    ],
)
def test_a_mistake_is_refused_with_its_file_its_place_and_the_nearest_name(pond, file, old, new, words):
    (pond / file).write_text((pond / file).read_text().replace(old, new))
    with pytest.raises(FixtureError) as refusal:
        load_game(pond)
    for word in [file, *words]:
        assert word in str(refusal.value)


class Values(dict):
    value = dict.__getitem__


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("99 * 40 / 100", 39),
        ("max(1, 400 / 500)", 1),
        ("pick(2, 5, 6, 7)", 6),
        ("3 > 2 and not 1 == 2", 1),
        ("2 <= 1", 0),
    ],
)
def test_formulas_work_in_whole_numbers(formula, expected):
    assert parse_formula(formula).at(Values()) == expected


def test_an_unknown_makes_a_range_until_it_cannot_matter():
    place = Values(a=unknown("Frog", "legs", 2, 4))
    assert parse_formula("10 - a * 2").at(place) == (2, 6, {Gap("Frog", "legs")})
    assert parse_formula("min(a, 2)").at(place) == 2
