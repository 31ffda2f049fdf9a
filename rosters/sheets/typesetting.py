"""Runs Typst. Everything goes in as JSON and never as markup, so a player's text stays text."""

import json
import threading
from typing import Literal

import typst

from rosters.sheets.fonts import FOLDER, fonts
from rosters.sheets.layout import Deck, Picture, Sheets

AGEING = 11

# One at a time keeps a process's memory flat; Typst uses several cores for each.
TYPESETTING = threading.RLock()
state = {"is_untidy": False, "tidies_later": False}


def tidy_later() -> None:
    """For a process that will call `tidy` itself, once it has sent its answer."""
    state["tidies_later"] = True


def tidy() -> None:
    """Typst keeps what its last ten documents used, some 10 MB each. Empty ones push ours out."""
    with TYPESETTING:
        for _ in range(AGEING if state["is_untidy"] else 0):
            typst.compile(b"", font_paths=fonts(), format="svg")
        state["is_untidy"] = False


def typeset(
    layout: str, data: Deck | Sheets | Picture, form: Literal["pdf", "png"] = "pdf", ppi: int = 200
) -> list[bytes]:
    with TYPESETTING:
        tidy()
        state["is_untidy"] = True
        inputs = {"data": json.dumps(data)}
        made = typst.compile(
            str(FOLDER / layout), font_paths=fonts(), format=form, ppi=ppi, sys_inputs=inputs, pdf_tags=False
        )
        if not state["tidies_later"]:
            tidy()
    assert made
    return made if isinstance(made, list) else [made]
