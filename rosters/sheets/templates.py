"""A game's blast templates and counters, at true size."""

from factions.catalogue import Catalogue
from rosters.sheets.layout import CutOut, CutOuts
from rosters.sheets.typesetting import typeset

COUNTER = 1.0  # Inches across. The size is Muster's own.
COPIES, MOST_CONDITIONS = 3, 80


def cut_outs(catalogue: Catalogue) -> list[CutOut]:
    """The largest first, so that they pack well."""
    found = [
        CutOut(name=one.name, text=one.text, width=one.width, length=one.length or 0)
        for one in catalogue.table.templates.values()
        for _ in range(one.copies)
    ]
    conditions = list(catalogue.conditions.values())[:MOST_CONDITIONS]
    found += [CutOut(name=one.name, text="", width=COUNTER, length=0) for one in conditions for _ in range(COPIES)]
    return sorted(found, key=lambda one: -max(one["width"], one["length"]))


def templates_pdf(catalogue: Catalogue, paper: str) -> bytes:
    game = catalogue.game
    data = CutOuts(
        colour=game.colour,
        emblem=game.emblem,
        style=game.style,
        title=catalogue.name,
        paper=paper,
        cut_outs=cut_outs(catalogue),
    )
    return typeset("templates.typ", data)[0]
