"""The one way in for a list of any form and encoding. The forms are told apart by content."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic_core import from_json

from factions.catalogue import Catalogue
from factions.library import Library
from factions.names import did_you_mean
from rosters.engine import bounds
from rosters.engine.evaluate import evaluate
from rosters.engine.report import Report
from rosters.engine.roster import Roster, RosterError
from rosters.formats import battlescribe, house_rules, other_files, warbander
from rosters.formats.card_lines import check_stats
from rosters.formats.decoding import as_text
from rosters.formats.pasted.reader import UNASKED, Answers, Reading, around_a_link, read_pasted
from rosters.formats.pasted.table import list_columns
from rosters.formats.roster_json import FORMAT, read_document
from rosters.formats.tables.reader import table_text
from rosters.formats.tables.workbooks import is_workbook
from rosters.formats.text_reader import read_text
from rosters.formats.text_writer import without_chat_heading, write_text
from rosters.formats.zips import is_zip

# JSON may stand under a comment, a greeting or a code fence.
JSON = re.compile(r'\s*(?=\{\s*["}]|\[\s*[\[{"\]])|(?:.*\n){1,5}?[ \t]*(?=\{\s*")')
EXPORTED = re.compile(r"^(\*\*)?Total:(?:\*\*)? [0-9]+ of [0-9]+ .*, \w+\s*\Z", re.M)
OUR_PATH = re.compile(r"/([rfs])/((?<!s/)[a-z0-9]{16}\b|(?<=s/)[a-z0-9-]{1,60}(?:_[a-z0-9-]{1,60}){2})")

LookUp = Callable[[str], Report]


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
    return [word for word in text.split() if OUR_PATH.search(word[:400])]


def read_linked(
    library: Library, text: str, expected: Catalogue | None, look_up: LookUp | None, answers: Answers
) -> Reading:
    """A list beside a link is what was meant to be read; a sentence around a link is not."""
    links = links_in(text)
    with suppress(RosterError):
        reading = read_pasted(library, text, expected, answers)
        is_listed = any(row.is_fielded and not links_in(row.raw) for row in reading.rows)
        if is_listed and any(unit.known for unit in reading.report.root.units):
            return reading
    if look_up is None:
        raise RosterError("This is a link, which only the site that it belongs to can look up. Send the list as text.")
    if len(set(OUR_PATH.findall(" ".join(links)))) > 1:
        raise RosterError("This holds links to several rosters. Send one at a time.")
    return around_a_link(look_up(links[0]), text, answers)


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
    library: Library,
    source: bytes | str,
    expected: Catalogue | None = None,
    look_up: LookUp | None = None,
    answers: Answers = UNASKED,
) -> Reading:
    """`expected` is the game to assume if a text list names none; one that a ruleset made is laid down for any list.

    `look_up` finds the roster of a link.
    """
    if expected is None or expected.ruleset is None:
        return read_any(library, source, expected, look_up, answers)
    reading = read_any(library.under(expected), source, expected, look_up, answers)
    return replace(reading, report=house_rules.judged_by(reading.report, expected))


def read_any(
    library: Library, source: bytes | str, expected: Catalogue | None, look_up: LookUp | None, answers: Answers
) -> Reading:
    if is_workbook(source):
        source = table_text(source, list_columns(library.games))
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
    written = text = without_chat_heading(text)
    rules, text = house_rules.named_in(library, text, expected if expected and expected.ruleset else None)
    if rules:
        library, expected = library.under(rules), rules
    if report := as_exported(library, text, written):
        return Reading(report)
    if links_in(text):
        return read_linked(library, text, expected, look_up, answers)
    other_files.refuse_a_link(text)
    reading = read_pasted(library, text, expected, answers)
    if rules and reading.report.catalogue is not rules:
        raise RosterError(f"This list is not for {rules.title}.")
    return reading


def read_list(library: Library, source: bytes | str, expected: Catalogue | None = None) -> Report:
    return read(library, source, expected).report
