"""The one way in for a list of any form and encoding. The forms are told apart by content."""

import codecs
import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from charset_normalizer import from_bytes
from pydantic_core import from_json

from factions.catalogue import Catalogue
from factions.library import Library
from factions.names import did_you_mean
from rosters import long_work
from rosters.engine import bounds
from rosters.engine.evaluate import evaluate
from rosters.engine.report import Report
from rosters.engine.roster import Roster, RosterError
from rosters.formats import battlescribe, house_rules, other_files, warbander
from rosters.formats.card_lines import check_stats
from rosters.formats.pasted.reader import Reading, around_a_link, read_pasted
from rosters.formats.roster_json import FORMAT, read_document
from rosters.formats.text_reader import read_text
from rosters.formats.text_writer import write_text
from rosters.formats.zips import is_zip

# JSON may stand under a comment, a greeting or a code fence.
JSON = re.compile(r'\s*(?=\{\s*["}]|\[\s*[\[{"\]])|(?:.*\n){1,5}?[ \t]*(?=\{\s*")')
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
EXPORTED = re.compile(r"^(\*\*)?Total:(?:\*\*)? [0-9]+ of [0-9]+ .*, \w+\s*\Z", re.M)
OUR_LINK = re.compile(r"\S{0,200}/[rf]/[a-z0-9]{16}\b\S*")
# Release 1's public name; `decode` leaves byte order marks to the library.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}

LookUp = Callable[[str], Report]


def decode(data: bytes) -> str:
    # To the library a list full of bullets looks like a mess, and sound UTF-8 with symbols worse than its mojibake.
    # Any bytes can be read as UTF-16, but a list in it has zeros.
    matches = from_bytes(data, cp_isolation=ENCODINGS if 0 in data else ["utf_8", "cp1252"], threshold=math.inf)
    text = max(matches, key=lambda match: match.encoding == "utf_8" and not str(match).isascii(), default=None)
    if text is None:
        raise RosterError("This is not a list: it is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(text)


def as_text(source: bytes | str) -> str:
    if len(source) > bounds.LIST_BYTES:
        raise RosterError(f"This is too large for a list; the most is {bounds.LIST_BYTES:,} bytes.")
    if isinstance(source, bytes):
        source = decode(re.sub(COLOUR_CODE.pattern.encode(), b"", source))
    return COLOUR_CODE.sub("", source).lstrip("\ufeff")


def judge(library: Library, roster: Roster) -> Report:
    """The report of a roster, in its own game and under its own rules."""
    if roster.ruleset:
        return evaluate(house_rules.catalogue_of(library, roster.ruleset), roster)
    if not library.has_book(roster.game):
        raise RosterError(f"This site has no game “{roster.game[:80]}”.{did_you_mean(roster.game, library)}")
    return evaluate(library.book(roster.game), roster)


def parse_json(text: str) -> Any:
    try:
        return from_json(text.rstrip().removesuffix("```").encode(errors="replace"), allow_inf_nan=False)
    except ValueError as error:
        raise RosterError(f"This looks like JSON, but cannot be read: {error}.") from None


def read_json(library: Library, text: str) -> Report:
    data = parse_json(text)
    if isinstance(data, dict) and isinstance(data.get("roster"), dict):
        data = data["roster"]  # What the API answers can be sent back as it is.
    if isinstance(data, dict) and data.get("format") == FORMAT:
        roster = house_rules.with_carried(library, read_document(data), data.get("ruleset_text") or "")
    elif isinstance(data, dict) and isinstance(data.get("roster"), list):
        roster = warbander.read_warbander(library.book(warbander.GAME), data)
    else:
        raise RosterError(f'This JSON is neither a Muster roster ("format": "{FORMAT}") nor a Warbander file.')
    bounds.check_bounds(roster)
    report = judge(library, roster)
    game = report.catalogue.game
    if roster.cards and not game.cards:
        raise RosterError(f"{game.name} takes no cards.")
    for card in roster.cards:
        check_stats(game, card)
    return report


def as_exported(library: Library, text: str, written: str = "") -> Report | None:
    """What Muster wrote is read to the letter, however odd its names or illegal its choices.

    `written` is the text as it came, if a line has been taken out of it.
    """
    if total := EXPORTED.search(text[-200:]):
        with suppress(RosterError):
            report = read_text(library, text)
            if write_text(report, markdown=bool(total[1])).split() == (written or text).split():
                return report
    return None


def links_in(text: str) -> list[str]:
    return [word for word in text.split() if ("/r/" in word or "/f/" in word) and OUR_LINK.match(word)]


def read_linked(library: Library, text: str, expected: Catalogue | None, look_up: LookUp | None) -> Reading:
    """A list beside a link is what was meant to be read; a sentence around a link is not."""
    links = links_in(text)
    with suppress(RosterError):
        reading = read_pasted(library, text, expected)
        if any(unit.known for unit in reading.report.root.units):
            return reading
    if look_up is None:
        raise RosterError("This is a link, which only the site that it belongs to can look up. Send the list as text.")
    if len({re.search("[rf]/([a-z0-9]{16})", link)[1] for link in links}) > 1:  # type: ignore[index]
        raise RosterError("This holds links to several rosters. Send one at a time.")
    return around_a_link(look_up(links[0]), text)


def read_foreign(library: Library, foreign: battlescribe.Converted) -> Reading:
    reading = read_pasted(library, foreign.text)
    for number, (typed, name) in foreign.corrections:
        reading.rows[number - 1].notice(f"the file says “{typed}”, which was read as {name}.")
    added = tuple(
        n for number in dict(foreign.corrections) for n in reading.rows[number - 1].notices if n not in reading.notices
    )
    report = replace(reading.report, notices=(*reading.report.notices, *added))
    return Reading(report, reading.rows, (*reading.notices, *added))


def read(
    library: Library, source: bytes | str, expected: Catalogue | None = None, look_up: LookUp | None = None
) -> Reading:
    """`expected` is the game to assume if a text list names none; one that a ruleset made is laid down for any list.

    `look_up` finds the roster of a link.
    """
    long_work.weigh(len(source) * (20 if isinstance(source, bytes) and is_zip(source) else 2))
    if expected is None or expected.ruleset is None:
        return read_any(library, source, expected, look_up)
    reading = read_any(library.under(expected), source, expected, look_up)
    return replace(reading, report=house_rules.judged_by(reading.report, expected))


def read_any(library: Library, source: bytes | str, expected: Catalogue | None, look_up: LookUp | None) -> Reading:
    if isinstance(source, bytes):
        other_files.refuse_by_signature(source)
        if is_zip(source):
            return read_foreign(library, battlescribe.from_xml(library, other_files.roster_in_zip(source)))
        if battlescribe.is_xml(source[:2000].decode("latin-1")):
            return read_foreign(library, battlescribe.from_xml(library, source))
    text = as_text(source)
    other_files.refuse_by_text(text)
    if battlescribe.is_xml(text):
        return read_foreign(library, battlescribe.from_xml(library, text))
    if start := JSON.match(text):
        if '"forces"' in text and '"muster-roster"' not in text:
            return read_foreign(library, battlescribe.from_json(library, parse_json(text[start.end() :])))
        return Reading(read_json(library, text[start.end() :]))
    written = text
    rules, text = house_rules.named_in(library, text, expected if expected and expected.ruleset else None)
    if rules:
        library, expected = library.under(rules), rules
    if report := as_exported(library, text, written):
        return Reading(report)
    if links_in(text):
        return read_linked(library, text, expected, look_up)
    other_files.refuse_a_link(text)
    reading = read_pasted(library, text, expected)
    if rules and reading.report.catalogue is not rules:
        raise RosterError(f"This list is not for {rules.title}.")
    return reading


def read_list(library: Library, source: bytes | str, expected: Catalogue | None = None) -> Report:
    return read(library, source, expected).report
