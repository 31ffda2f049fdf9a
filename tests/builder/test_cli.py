import json
import os
import subprocess
import sys

import pytest

from builder.cli import main
from tests.helpers import LEGION, check, make_up

LEGAL = LEGION + "Sergeant: Bolt Rifle\nPrivate: Bolt Rifle"


@pytest.fixture
def file(tmp_path):
    def write(text):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.txt"
        path.write_text(text, encoding="utf-8")
        return str(path)

    return write


def run(*arguments, given="", **env):
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "builder.settings"} | env
    return subprocess.run(
        [sys.executable, "-m", "builder", *arguments], input=given, env=env, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("texts", "status", "verdicts"),
    [
        ([LEGAL], 0, ["legal"]),
        ([LEGAL, LEGION], 1, ["legal", "illegal"]),
        (["Game: Dark Age\nFaction: Brood\nGrist"], 1, ["unverified"]),
        (["Dear diary", LEGION], 2, [None, "illegal"]),
    ],
)
def test_check_prints_a_line_per_file_and_exits_with_the_highest_status(file, capsys, texts, status, verdicts):
    assert main(["check", "--json", *map(file, texts)]) == status
    assert [json.loads(line).get("verdict") for line in capsys.readouterr().out.splitlines()] == verdicts


def test_check_reads_standard_input_and_needs_no_database(tmp_path):
    done = run("check", "-", given=LEGAL, MUSTER_DATA_DIR=str(tmp_path / "data"), DATABASE_URL="nonsense")
    assert (done.returncode, done.stdout.splitlines()[0]) == (
        0,
        "-: legal, 8 of 120 UC (Star Breach, Legion of Mankind)",
    )
    assert not (tmp_path / "data").exists()


def test_a_missing_file_is_named(capsys):
    assert main(["convert", "nowhere.txt", "--to", "json"]) == 2
    assert "nowhere.txt cannot be read" in capsys.readouterr().err


@pytest.mark.parametrize(("form", "start"), [("json", "{"), ("text", "Game:"), ("markdown", "**Game:**")])
def test_convert(file, capsys, form, start):
    assert main(["convert", file(LEGAL), "--to", form]) == 0
    written = capsys.readouterr().out
    assert written.startswith(start) and make_up(check(written).roster) == make_up(check(LEGAL).roster)


@pytest.mark.parametrize("what", ["--sheet", "--cards"])
def test_print(file, tmp_path, what):
    assert main(["print", file(LEGAL), what, "--paper", "letter", "-o", str(tmp_path / "out.pdf")]) == 0
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")


def test_finish(file, capsys):
    assert main(["finish", file(LEGAL), "--without", "corporals"]) == 0
    finished = check(capsys.readouterr().out)
    assert (finished.total, finished.verdict) == (120, "legal")
    assert "Corporal" not in [unit.entry.name for unit in finished.root.units]
    assert main(["finish", file(LEGAL + "\n2x Medic")]) == 1
    assert "Medic is unique" in capsys.readouterr().err


def test_odds(file, capsys):
    privates = file(LEGION + "3x Private: Bolt Rifle")
    assert main(["odds", "--json", privates, privates]) == 0
    figures = {"hit": 575 / 1296, "wounds": pytest.approx(1.7994, abs=5e-5), "kill": pytest.approx(0.0270, abs=5e-5)}
    rows = json.loads(capsys.readouterr().out)
    assert [{key: row[key] for key in ("attacker", "weapon", "target", *figures)} for row in rows] == [
        {"attacker": "Private", "weapon": weapon, "target": "Private"} | figures
        for weapon in ("Bolt Rifle", "Bolt Rifle in close combat")
    ]


def test_odds_take_the_switches_of_the_page(file, capsys):
    privates = file(LEGION + "Private: Bolt Rifle, Auto Targeting System")
    assert main(["odds", "--json", "--switch", "down", "--switch", "a-autotargetingsystem", privates, privates]) == 0
    assert json.loads(capsys.readouterr().out)[0]["hit"] == 435 / 1296  # An edge of 1 - 2.


def test_odds_as_json_say_why_a_row_is_left_out(file, capsys):
    champion = file("Game: Star Breach\nFaction: Terrors of Abaddon\nChampion of Chaos")
    assert main(["odds", "--json", champion, champion]) == 0
    said = capsys.readouterr()
    assert json.loads(said.out) == []
    assert "No figure: a stat is rolled each turn" in said.err


def test_trimming(file, capsys):
    over = file(LEGION + "Limit: 30\nSergeant: Bolt Rifle\nCorporal: Bolt Rifle\n3x Private: Bolt Rifle")
    assert main(["finish", over, "--trim", "--keep", "Private", "--against", file(LEGAL)]) == 0
    assert check(capsys.readouterr().out).total == 38 - 14


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MUSTER_RATE_LIMITS", "maybe"),
        ("MUSTER_URL", "muster.example.org"),
        ("DATABASE_URL", "mysql://x"),
        ("MUSTER_FIXTURES", "nowhere"),
    ],
)
def test_a_bad_setting_is_named_at_the_start(name, value):
    done = run("manage", "check", **{name: value})
    assert done.returncode != 0 and (name in done.stderr or value in done.stderr) and "Traceback" not in done.stderr


def test_the_production_settings_pass_djangos_deployment_checks():
    done = run("manage", "check", "--deploy", "--fail-level", "WARNING", MUSTER_URL="https://muster.example.org")
    assert (done.returncode, done.stderr) == (0, "")
