"""How a list names its ruleset: a line in a text list, and the whole text in a roster file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from factions.catalogue import Catalogue
from factions.library import Library
from factions.names import listing
from factions.rulesets.text import RulesetError
from rosters.engine.edits import moved_to
from rosters.engine.evaluate import evaluate
from rosters.engine.report import Finding, Report
from rosters.engine.roster import Roster, RosterError

WORD = "House rules"
LINE = re.compile(rf"^[ \t>*_-]*{WORD}[*_]*:(?P<words>.*)$", re.I | re.M)
VERSION = re.compile(r"\[([a-z0-9]{16,24})\\?\][\s*_]*$")
MOST_NAMED = 20
OTHER_RULES = "other-rules"


@contextmanager
def as_refusal() -> Iterator[None]:
    try:
        yield
    except RulesetError as error:
        raise RosterError(f"This list’s ruleset cannot be used. {error}") from None


def changed_in(report: Report) -> list[str]:
    """The names of what the list has that its ruleset adds or changes."""
    units = list(report.root.walk()) if report.catalogue.ruleset else []
    entries = [*(unit.entry for unit in units), *(item.entry for unit in units for item in unit.kit.items)]
    return list(dict.fromkeys(entry.name for entry in entries if entry.is_house_rule))


def line_for(report: Report) -> str:
    ruleset, changed = report.catalogue.ruleset, changed_in(report)
    if ruleset is None:
        return ""
    changed[MOST_NAMED:] = ["more"] if changed[MOST_NAMED:] else []
    return ruleset.name + (f", which change {listing(changed)}" if changed else "") + f" [{ruleset.id}]"


def catalogue_of(library: Library, version_id: str) -> Catalogue:
    with as_refusal():
        catalogue = library.ruleset(version_id)
    if catalogue is None:
        raise RosterError(
            "This list is built under house rules that are not known here. Send its roster file, which carries them; "
            "or take out the line that names them, to judge it by the book."
        )
    return catalogue


def named_in(library: Library, text: str, imposed: Catalogue | None) -> tuple[Catalogue | None, str]:
    """The rules to read a text by, and the text with the line that names them left blank."""
    for line in LINE.finditer(text):
        version = VERSION.search(line["words"][-60:])
        if version or imposed:
            rest = text[: line.start()] + text[line.end() :]
            return imposed or catalogue_of(library, version[1] if version else ""), rest
    return imposed, text


def with_carried(library: Library, roster: Roster, text: str) -> Roster:
    """For a roster whose file has its ruleset's text."""
    if not text:
        return roster
    with as_refusal():
        return moved_to(roster, library.carried(text, roster.ruleset))


def judged_by(report: Report, catalogue: Catalogue) -> Report:
    """For an event or a command that lays down the rules."""
    was = report.catalogue
    if (was.id, was.ruleset_id) == (catalogue.id, catalogue.ruleset_id):
        return report
    moved = evaluate(catalogue, moved_to(report.roster, catalogue, was))
    if was.ruleset and catalogue.ruleset and was.ruleset.text == catalogue.ruleset.text:
        return moved
    notice = Finding(OTHER_RULES, f"The list was written for {was.title}, and is judged by {catalogue.title}.")
    if was.title == catalogue.title:
        notice = notice._replace(message="The list was written for another version of these rules.")
    return replace(moved, notices=(*moved.notices, notice))
