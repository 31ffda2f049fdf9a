"""The one way in for a list of any form and encoding. The forms are told apart by content."""

import codecs
import re

from pydantic_core import from_json

from factions.catalogue import Catalogue
from factions.library import Library
from factions.names import did_you_mean
from rosters.engine import bounds
from rosters.engine.evaluate import evaluate
from rosters.engine.report import Report
from rosters.engine.roster import Roster, RosterError
from rosters.formats import warbander
from rosters.formats.roster_json import FORMAT, read_document
from rosters.formats.text_reader import read_text

# JSON may stand under a comment, a greeting or a code fence.
JSON = re.compile(r'\s*(?=\{\s*["}]|\[\s*[\[{"\]])|(?:.*\n){1,5}?[ \t]*(?=\{\s*")')
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def decode(data: bytes) -> str:
    encodings = [name for mark, name in MARKS.items() if data.startswith(mark)][:1]
    if not encodings and data.count(0) > len(data) // 4:
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8-sig", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise RosterError("This is not a list: it is not text in UTF-8, UTF-16 or Windows-1252.")


def as_text(source: bytes | str) -> str:
    if len(source) > bounds.LIST_BYTES:
        raise RosterError(f"This is too large for a list; the most is {bounds.LIST_BYTES:,} bytes.")
    return COLOUR_CODE.sub("", decode(source) if isinstance(source, bytes) else source).lstrip("\ufeff")


def judge(library: Library, roster: Roster) -> Report:
    """The report of a roster, in its own game."""
    if roster.game not in library:
        raise RosterError(f"This site has no game “{roster.game[:80]}”.{did_you_mean(roster.game, library)}")
    return evaluate(library[roster.game], roster)


def read_json(library: Library, text: str) -> Report:
    try:
        data = from_json(text.rstrip().removesuffix("```").encode(errors="replace"), allow_inf_nan=False)
    except ValueError as error:
        raise RosterError(f"This looks like JSON, but cannot be read: {error}.") from None
    if isinstance(data, dict) and isinstance(data.get("roster"), dict):
        data = data["roster"]  # What the API answers can be sent back as it is.
    if isinstance(data, dict) and data.get("format") == FORMAT:
        roster = read_document(data)
    elif isinstance(data, dict) and isinstance(data.get("roster"), list):
        roster = warbander.read_warbander(library[warbander.GAME], data)
    else:
        raise RosterError(f'This JSON is neither a Muster roster ("format": "{FORMAT}") nor a Warbander file.')
    bounds.check_bounds(roster)
    report = judge(library, roster)
    game = report.catalogue.game
    if roster.cards and not game.cards:
        raise RosterError(f"{game.name} takes no cards.")
    for card in roster.cards:
        strangers = dict(card.stats).keys() - game.stats
        strangers |= {name for attack in card.attacks for name, _ in attack.stats} - game.weapon_stats.keys()
        if strangers:
            raise RosterError(f"The card of {card.name} has an unknown stat, “{min(strangers)[:80]}”.")
    return report


def read_list(library: Library, source: bytes | str, expected: Catalogue | None = None) -> Report:
    """`expected` is the game to assume if a text list names none."""
    text = as_text(source)
    if start := JSON.match(text):
        return read_json(library, text[start.end() :])
    return read_text(library, text, expected)
