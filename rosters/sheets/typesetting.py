"""Runs Typst. Everything goes in as JSON and never as markup, so a player's text stays text.

Its sources are always files. Each source given as bytes takes one of a process's 65,535 file ids for good.
"""

import json
import threading
from typing import Literal

import typst

from rosters.sheets.fonts import FOLDER, fonts
from rosters.sheets.layout import CutOuts, Deck, Picture, Sheets

AGEING = 11

# One at a time keeps a process's memory flat; Typst uses several cores for each.
TYPESETTING = threading.Lock()


def typeset(
    layout: str, data: Deck | Sheets | Picture | CutOuts, form: Literal["pdf", "png"] = "pdf", ppi: int = 200
) -> list[bytes]:
    with TYPESETTING:
        inputs = {"data": json.dumps(data)}
        made = typst.compile(
            str(FOLDER / layout), font_paths=fonts(), format=form, ppi=ppi, sys_inputs=inputs, pdf_tags=False
        )
        # Typst keeps what its last ten documents used, some 10 MB each. Empty ones push ours out.
        for _ in range(AGEING):
            typst.compile(str(FOLDER / "empty.typ"), font_paths=fonts(), format="svg")
    assert made
    return made if isinstance(made, list) else [made]
