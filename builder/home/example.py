"""The finished roster that the home page shows."""

from factions.catalogue import Catalogue
from rosters.engine.roster import RosterError
from rosters.formats.reading import read_list
from rosters.rulesets.games import library
from rosters.sheets.build import build_sheet
from rosters.sheets.model import Sheet


def example_of(catalogue: Catalogue) -> Sheet | None:
    """None if the game gives none, or if errata have spoilt it."""
    if not catalogue.game.example:
        return None
    try:
        report = read_list(library(), f"Game: {catalogue.name}\n{catalogue.game.example}")
    except RosterError:
        return None
    return build_sheet(report, with_picks=False) if report.verdict == "legal" else None
