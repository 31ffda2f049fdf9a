import tomllib
from pathlib import Path

from factions.library import library
from rosters.formats.reading import read_list

TESTS = Path(__file__).parent
LEGION = "Game: Star Breach\nFaction: Legion of Mankind\n"


def check(text):
    return read_list(library(), text)


def worked_lists(game="*"):
    for path in sorted(TESTS.glob(f"cases/{game}.toml")):
        for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]:
            yield case | {"game": path.stem}


def worked_list(title):
    return next(case["list"] for case in worked_lists() if title in case["title"])


def every_faction():
    return [(game, faction) for game in library() for faction in library()[game].factions]


def said(findings):
    return " ".join(finding.message for finding in findings)


def named(report, name):
    return next(unit for unit in report.root.walk() if unit.entry.name == name)


def stats(thing):
    return {name: stat.value for name, stat in getattr(thing, "kit", thing).stats.items()}
