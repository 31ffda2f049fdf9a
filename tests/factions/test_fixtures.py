import itertools
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from factions.files import FixtureError
from factions.formulas import parse_formula
from factions.loader import build, load_game
from factions.ranges import Gap, unknown
from factions.selectors import parse_selector
from factions.specs import laid_over, read_folder
from rosters.rulesets.games import library
from tests.helpers import TESTS

PAGE = (TESTS.parent / "docs/fixtures.md").read_text(encoding="utf-8")
GAME, GREENS = "game.yaml", "factions/greens.yaml"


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
        (GAME, "allows {max}", "allows {max:q}", ["limits.bullfrogs", "as {max}"]),
        (GAME, "allows {max}", "allows {max!z}", ["limits.bullfrogs", "as {max}"]),
        (GAME, "allows {max}", "allows {max:{n}}", ["limits.bullfrogs", "as {max}"]),
        (GAME, "allows {max}", "allows {max", ["limits.bullfrogs", "unexpected"]),
        (GAME, "size: 30", "size: 30\nodds: nonsense", ["odds", "no kind of dice 'nonsense'"]),
        (GAME, "health: stat(Life)", "health: health + 1", ["values", "'health' is worked out from itself"]),
        (GAME, "health: stat(Life)", "health: sum(health)", ["values", "'health' is worked out from itself"]),
        (GAME, "stat(Life)", "max-life + 1\n  max-life: 3", ["values.health", "hyphen in 'max-life'", "max_life"]),
        (GAME, "holds: frogs", "holds: {frogs: {values: {health: health}}}", ["roster", "'health' is worked out"]),
        (GREENS, "cost: 4", "cost: 4, values: {health: health + 1}", ["entries.frogs.froglet", "from itself"]),
        (GREENS, "cost: 1,", "values: {health: health + 1},", ["entries.weapons.reed", "from itself"]),
        (GAME, "count(bullfrog)", "count((bullfrog or froglet)", ["limits.bullfrogs", "brackets"]),
        (GAME, "count(bullfrog)", "count(with (reed and stilt))", ["limits.bullfrogs", "after 'with'"]),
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
        ("(2 != 1) + (2 != 2)", 1),
        ("5 if 0 else 6 if 2 > 1 else 7", 6),
    ],
)
def test_formulas_work_in_whole_numbers(formula, expected):
    assert parse_formula(formula).at(Values()) == expected


def test_an_unknown_makes_a_range_until_it_cannot_matter():
    place = Values(a=unknown("Frog", "legs", 2, 4))
    assert parse_formula("10 - a * 2").at(place) == (2, 6, {Gap("Frog", "legs")})
    assert parse_formula("min(a, 2)").at(place) == 2
    assert parse_formula("7 if a > 2 else 5").at(place) == (5, 7, {Gap("Frog", "legs")})
    assert parse_formula("7 if a > 1 else 5").at(place) == 7
    assert parse_formula("a != 9").at(place) == 1


@pytest.mark.parametrize(
    "text",
    ["(a or b) and c", "a and not (b or c)", "not (a and not (b or not c))", "(a or (b and c)) and (not a or c)"],
)
def test_a_selector_with_brackets_means_what_python_does(text):
    for given in itertools.product([False, True], repeat=3):
        tags = dict(zip("abc", given, strict=True))
        assert parse_selector(text).matches({tag for tag in tags if tags[tag]}) == eval(text, {}, tags)


def test_with_reaches_into_brackets():
    selector = parse_selector("not with (a or b)")
    assert [selector.matches({tag}) for tag in ("+a", "+b", "a")] == [False, False, True]


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        (GAME, "health:", "helth:", "game.yaml: values.helth: nothing reads this value. Did you mean health?"),
        (GREENS, "cost: 4", "cost: 4, summons: [reed]", "entries.frogs.froglet: 'greens/reed' is gear"),
        (GREENS, "cost: 1,", "odds: {aim: 1},", "entries.weapons.reed: the game's dice read no odds 'aim'"),
    ],
)
def test_a_harmless_slip_loads_with_a_warning(pond, file, old, new, words):
    (pond / file).write_text((pond / file).read_text().replace(old, new))
    [warning] = load_game(pond).warnings
    assert words in warning


def test_our_games_load_with_no_warning():
    assert [warning for game in library().games for warning in game.warnings] == []


def test_two_units_may_work_two_values_out_from_each_other(pond):
    layer = {
        "values": {"orders": 1},
        "factions": {"greens": {"entries": {"frogs": {
            "froglet": {"values": {"orders": "health"}}, "bullfrog": {"values": {"health": "orders"}},
        }}}},
    }  # fmt: skip
    assert build(laid_over(read_folder(pond), layer, Path("club"))).warnings == ()


def test_specs_lie_over_one_another_and_leave_those_below_as_they_were(settings):
    book = read_folder(settings.GAME_FOLDERS[0] / "star-breach")
    private = {"entries": {"soldiers": {"private": {"cost": 7, "stats": {"M": 9}}}}}
    club = laid_over(book, {"factions": {"legion-of-mankind": private}}, Path("club"))
    league = build(
        laid_over(club, {"size": 90, "entries": {"skills": {"weapons-mastery": {"name": "Mend"}}}}, Path("top"))
    )
    soldier = league.entries["legion-of-mankind/private"]
    assert (soldier.cost, soldier.stats["M"], soldier.stats["H"], league.game.size) == (7, "9", "8", 90)
    assert (
        league.entries["weapons-mastery"].name == "Mend" and league.entries.keys() == library()[book.id].entries.keys()
    )
    assert build(book).entries["legion-of-mankind/private"].cost == 8
    with pytest.raises(FixtureError, match="club: factions.hunters: top level: 'nme'"):
        laid_over(book, {"factions": {"hunters": {"nme": "X"}}}, Path("club"))
