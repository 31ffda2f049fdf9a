"""The fonts of the PDFs: ours for Latin, Greek and Cyrillic, and the system's for other scripts."""

import unicodedata
from functools import cache
from pathlib import Path

import typst

from rosters.sheets.model import SHEET, Sheet

FOLDER = Path(__file__).parent / "typst"
MOST_NAMED = 12


@cache
def fonts() -> typst.Fonts:
    return typst.Fonts(font_paths=[str(FOLDER)])


def can_print(characters: str) -> bool:
    """Typst refuses to write an archival PDF with a missing glyph, and only Typst knows its fallbacks."""
    source = str(FOLDER / "glyphs.typ")
    try:
        typst.compile(source, font_paths=fonts(), sys_inputs={"text": characters}, pdf_standards="a-2b", timestamp=0)
    except typst.TypstError:
        return False
    return True


def unprintable(sheet: Sheet) -> list[str]:
    """The first few characters of a sheet that no font here has."""
    used = set(SHEET.dump_json(sheet).decode())
    suspects = "".join(sorted(c for c in used if not c.isascii() and unicodedata.category(c) not in ("Cf", "Mn", "Zs")))
    missing: list[str] = []
    groups = [suspects] if suspects else []
    while groups and len(missing) < MOST_NAMED:
        group = groups.pop()
        if can_print(group):
            continue
        if len(group) == 1:
            missing.append(group)
        else:
            groups += [group[len(group) // 2 :], group[: len(group) // 2]]
    return missing
