import ast
import re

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


def without_examples(path):
    """A reader's comments show the lines that it reads."""
    text = re.sub("New Recruit|Private link", "", path.read_text(encoding="utf-8"))  # These are not the units.
    return re.sub(r'""".*?"""|  # [^\n]*', "", text, flags=re.S) if "formats" in path.parts else text


def test_no_game_faction_or_unit_is_named_in_shared_code():
    folders = ("factions", "rosters/engine", "rosters/formats", "templates")
    paths = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".jinja")]
    paths.remove(ROOT / "rosters/formats/warbander.py")  # The files of a builder for one game.
    names = {thing.name for game in library().games for thing in (game, *game.factions.values(), *game.units.things)}
    any_name = re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b")
    assert [(path.name, name) for path in paths for name in any_name.findall(without_examples(path))] == []


def test_no_migration_is_missing(db):
    call_command("makemigrations", check=True, dry_run=True)


def modules_imported_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


def test_only_the_urls_import_a_view_and_no_page_imports_one_games_dice():
    for path in set((ROOT / "builder").rglob("*.py")) - set((ROOT / "builder").rglob("urls.py")):
        assert not [m for m in modules_imported_in(path) if re.fullmatch(r"builder\.\w+\.views|.*star_breach", m)], path


def test_tests_do_not_import_the_benchmark():
    assert "bench" not in imported_by("tests")


def test_no_test_imports_another():
    paths = TESTS.rglob("*.py")
    assert [name for path in paths for name in modules_imported_in(path) if re.match(r"tests\..*\btest_", name)] == []


def test_a_cache_that_takes_arguments_is_bounded():
    paths = [path for package in ("builder", "factions", "rosters") for path in (ROOT / package).rglob("*.py")]
    unbounded = r"@(?:cache|lru_cache\(maxsize=None\))\s+def (\w+)\([^)]"
    assert [name for path in paths for name in re.findall(unbounded, path.read_text(encoding="utf-8"))] == []


def test_the_loader_knows_the_dice_that_the_registry_has():
    assert kinds_of_dice().keys() == DICE.keys()
