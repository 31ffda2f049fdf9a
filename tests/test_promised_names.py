"""The Python names in the table of docs/architecture.md, used as another program would."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from factions.library import Library
from factions.loader import build, load_game
from factions.specs import laid_over, read_folder
from rosters.engine.actions import apply
from rosters.engine.evaluate import evaluate, reevaluate
from rosters.engine.finish import finish
from rosters.engine.fixes import fixes
from rosters.engine.intents import decode
from rosters.engine.offers import offers, pickers, unit_offers
from rosters.engine.trim import trim
from rosters.formats.reading import read_list
from rosters.formats.roster_json import dump, load
from rosters.formats.text_writer import write_text
from rosters.odds.matchup import matchup
from rosters.sheets.build import build_sheet
from rosters.sheets.options import Options
from rosters.sheets.pdf import Printed, cards_pdf, sheets_pdf
from tests.helpers import CLUB, LEGION, TESTS

ROOT = TESTS.parent
GAMES = Library([ROOT / "fixtures"])
SQUAD = LEGION + "Sergeant: Bolt Rifle\nPrivate: Bolt Rifle\n"  # 0 UC and 8 UC.


def test_every_name_in_the_table_exists():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([a-z_.]+)` \| (`.*) \|$", page.partition("| Module | Names |")[2], re.M)
    promised = [(module, name) for module, names in rows for name in re.findall(r"`(\w+)`", names)]
    assert len(promised) > 30
    assert [(module, name) for module, name in promised if not hasattr(import_module(module), name)] == []


def test_a_program_reads_a_list_without_django():
    program = (
        "import sys, pathlib; from factions.library import Library; from rosters.formats.reading import read_list;"
        f"print(read_list(Library([pathlib.Path('fixtures')]), {SQUAD!r}).total, 'django' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True) == "8 False\n"


def test_a_program_lays_its_own_prices_over_a_game():
    folder, roster = ROOT / "fixtures/star-breach", read_list(GAMES, SQUAD).roster
    layer = {"factions": {"legion-of-mankind": {"entries": {"soldiers": {"private": {"cost": 9}}}}}}
    changed = build(laid_over(read_folder(folder), layer, Path("layer")))
    assert [evaluate(game, roster).total for game in (load_game(folder), changed, GAMES.load(CLUB))] == [8, 9, 7]


def test_a_program_edits_a_list_and_writes_it():
    report = read_list(GAMES, SQUAD)
    after = reevaluate(report, apply(report, decode("add|roster||legion-of-mankind/private")).roster)
    assert read_list(GAMES, write_text(after)).total == evaluate(after.catalogue, load(dump(after.roster))).total == 16


def test_a_program_asks_what_could_be_added():
    report = read_list(GAMES, SQUAD)
    sergeant = report.root.units[0]
    assert "Jetpack" in [offer.entry.name for one in pickers(sergeant) for offer in offers(report, sergeant, one)]
    assert "Scout" in [offer.entry.name for offer in unit_offers(report, report.root)]


def test_a_program_mends_trims_and_finishes_a_list():
    over = read_list(GAMES, LEGION + "Limit: 20\nSergeant: Bolt Rifle\n3x Private: Bolt Rifle\n")
    assert fixes(over, over.problems[0])[0].change == -8
    assert trim(over).proposals[0].total <= 20
    assert 8 < finish(read_list(GAMES, SQUAD)).proposals[0].total <= 120


def test_a_program_prints_a_list_and_works_out_its_odds():
    report = read_list(GAMES, SQUAD)
    printed = Printed(build_sheet(report))
    assert sheets_pdf([printed], Options())[:4] == cards_pdf(printed, Options())[:4] == b"%PDF"
    assert len(matchup(report, report).targets) == 2
