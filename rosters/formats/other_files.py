"""Says what a file is that Muster cannot read, and what to send instead."""

import re

from rosters.engine.roster import RosterError
from rosters.formats.zips import is_zip, unzip

ROSTER_BYTES = 5_000_000
AS_TEXT = "Copy the list out of it and paste that, or send its share link."
AS_ROWS = "Copy its rows and paste them, or save it as .xlsx."
GAME_DATA = "This is BattleScribe’s data for a game, not a roster. Send the .ros or .rosz file."
SIGNATURES = {
    rb"%PDF-": f"This is a PDF. {AS_TEXT}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(hei|avif|mif)|II\*\0|MM\0\*|BM....\0\0\0\0": (
        "This is a picture, and Muster cannot read one. Type or paste the list, or send its share link."
    ),
    rb"\xd0\xcf\x11\xe0": f"This is an older or locked Word or Excel file. {AS_ROWS}",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!": "This is a packed file. Unpack it, and send the list inside.",
}
OPENINGS = {
    r"\{\\rtf": f"This is a rich text file. {AS_TEXT}",
    r"<!doctype html|<html": "This is a web page. Copy the list from it, or send the .ros or .rosz file.",
}
INSIDE_A_ZIP = {
    r"^xl/": f"This is a kind of Excel workbook that Muster cannot read. {AS_ROWS}",
    r"^word/": f"This is a Word document. {AS_TEXT}",
    r"^content\.xml$|^Index/": f"This is an office document. {AS_TEXT}",
    r"\.(cat|gst)$": GAME_DATA,
    r"\.json$": "This looks like a zip from “Download everything”. Import it from My rosters.",
}


def refuse_by_signature(data: bytes) -> None:
    for signature, message in SIGNATURES.items():
        if re.match(signature, data, re.S):
            raise RosterError(f"This is not a list. {message}")


def refuse_by_text(text: str) -> None:
    for opening, message in OPENINGS.items():
        if re.match(opening, text[:200].lstrip(), re.I):
            raise RosterError(f"This is not a list. {message}")


def refuse_a_link(text: str) -> None:
    if re.fullmatch(r"<?https?://\S+", text.strip()):
        raise RosterError(
            "That link is not to a roster on this site, and Muster fetches nothing. Paste the list itself."
        )


def what_zip_holds(names: list[str], otherwise: str) -> RosterError:
    known = (words for inside, words in INSIDE_A_ZIP.items() if any(re.search(inside, name) for name in names))
    return RosterError(f"This is not a list. {next(known, otherwise)}")


def refuse_a_zip(data: bytes) -> None:
    if is_zip(data):
        names = [file.filename for file, _ in unzip(data, 1000, ROSTER_BYTES)]
        raise what_zip_holds(names, "This is a zip. Unpack it, and send the file inside.")


def roster_in_zip(data: bytes) -> bytes:
    """A .rosz file is a zip of one .ros file. A game's data is told by its name, as it may be too large to unpack."""
    if re.search(rb"\.(cat|gst)$", data[30 : 30 + int.from_bytes(data[26:28], "little")]):
        raise RosterError(GAME_DATA)
    files = unzip(data, 1000, ROSTER_BYTES)
    rosters = [content for file, content in files if file.filename.lower().endswith(".ros")]
    if len(rosters) == 1:
        return rosters[0]
    names = [file.filename for file, _ in files]
    raise what_zip_holds(names, f"This zip holds {len(rosters)} .ros files; send one list at a time.")
