import ast
import re
import subprocess
import sys

import pytest
from django.core.management import call_command

from factions.mistakes import kinds_of_dice
from rosters.odds.registry import DICE
from rosters.rulesets.games import library
from tests.helpers import TESTS

ROOT = TESTS.parent


def imported_by(package):
    found = set()
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
                found |= {name.split(".")[0] for name in names}
    return found


@pytest.mark.parametrize(("package", "above"), [("factions", {"rosters", "builder"}), ("rosters", {"builder"})])
def test_imports_run_one_way(package, above):
    assert not imported_by(package) & above


def test_the_engine_loads_without_django():
    modules = ", ".join(f"rosters.engine.{path.stem}" for path in (ROOT / "rosters/engine").glob("[a-z]*.py"))
    script = f"import sys, factions.loader, {modules}; print('django' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "False"


def test_no_game_faction_or_unit_is_named_in_shared_code():
    code = "".join(
        p.read_text(encoding="utf-8") for d in ("factions", "rosters/engine") for p in (ROOT / d).glob("*.py")
    )
    names = {thing.name for game in library().games for thing in (game, *game.factions.values(), *game.units.things)}
    assert [name for name in names if re.search(rf"\b{re.escape(name)}\b", code)] == []


def test_no_migration_is_missing(db):
    call_command("makemigrations", check=True, dry_run=True)


def modules_imported_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


def test_only_the_urls_import_a_view_and_no_page_imports_one_games_dice():
    for path in set((ROOT / "builder").rglob("*.py")) - {ROOT / "builder/urls.py"}:
        assert not [m for m in modules_imported_in(path) if re.fullmatch(r"builder\.\w+\.views|.*star_breach", m)], path


def test_tests_do_not_import_the_benchmark():
    assert "bench" not in imported_by("tests")


def test_a_cache_that_takes_arguments_is_bounded():
    paths = [path for package in ("builder", "factions", "rosters") for path in (ROOT / package).rglob("*.py")]
    unbounded = r"@(?:cache|lru_cache\(maxsize=None\))\s+def (\w+)\([^)]"
    assert [name for path in paths for name in re.findall(unbounded, path.read_text(encoding="utf-8"))] == []


def test_the_loader_knows_the_dice_that_the_registry_has():
    assert kinds_of_dice().keys() == DICE.keys()
