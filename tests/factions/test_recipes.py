"""The manual's recipes do what their comments say."""

import re
from pathlib import Path

import pytest
import yaml

from factions.loader import build
from factions.specs import laid_over, read_folder
from rosters.engine.evaluate import evaluate
from rosters.engine.roster import Card, Roster, Selection
from rosters.sheets.build import build_sheet
from tests.helpers import TESTS, said

PAGE = (TESTS.parent / "docs/fixtures.md").read_text(encoding="utf-8")


def frog(name, *gear, units=(), called="a"):
    return Selection(called, f"greens/{name}", tuple(f"greens/{one}" for one in gear), units)


@pytest.fixture
def under(pond):
    def judge(recipe, *units, cards=()):
        layer = yaml.safe_load(re.search(rf"```yaml\n# {recipe}: .*?\n(.*?)```", PAGE, re.S)[1])
        catalogue = build(laid_over(read_folder(pond), layer, Path(recipe)))
        return evaluate(catalogue, Roster("pond-wars", "greens", 30, units=units, cards=cards))

    return judge


def test_each(under):
    report = under("each", frog("pod", "warpaint", units=tuple(frog("froglet", "reed", called=n) for n in "bc")))
    assert (report.verdict, report.total) == ("legal", 2 * (4 + 1 + 1))


def test_like(under):
    report = under("like", frog("froglet", "reed", "stilt"), frog("froglet", "reed", called="b"))
    assert (report.verdict, report.total) == ("legal", (4 + 1 + 2) + (4 + 1))


def test_named(under):
    assert said(under("named", frog("froglet", "stilt")).problems) == "Stilt needs a Bullfrog in the force."
    assert under("named", frog("bullfrog", "stilt")).verdict == "legal"


def test_shares(under):
    [group] = build_sheet(under("shares", frog("froglet", "reed"), frog("bullfrog", "stilt", called="b"))).units[0].gear
    assert (group.name, [line.name for line in group.lines]) == ("Shared from Bullfrog", ["Stilt"])


def test_lends(under):
    report = under("lends", frog("froglet", "reed"), cards=(Card("Froglet", abilities=("Armed (Stilt)",)),))
    assert report.unit("a").kit.stats["Hop"].value == "7"
