"""Reads the lists that are handed in to an event, and judges each at its limit."""

import json
import re
from collections.abc import Callable
from dataclasses import replace

from factions.catalogue import Catalogue
from rosters.engine.evaluate import reevaluate
from rosters.engine.report import Finding, Report
from rosters.engine.roster import RosterError
from rosters.formats import house_rules
from rosters.formats.pasted.reader import UNASKED, Answers, Reading
from rosters.formats.reading import OUR_PATH, read
from rosters.lists import store
from rosters.lists.starters import Starter, find_starter
from rosters.models import Event, FrozenCopy, Revision
from rosters.owners import access
from rosters.rulesets.games import library

LINK = re.compile(r"^[ \t>*-]*<?(https?://\S+|/[rfs]/\S+?)>?[ \t\r]*$", re.M)


def rules_of(event: Event) -> Catalogue | None:
    """None if its game is gone from this site."""
    return house_rules.catalogue_of(library(), event.ruleset) if event.ruleset else library().get(event.game)


def look_up(link: str) -> Report:
    """A link is never fetched: its id is looked up in this site's database."""
    match = OUR_PATH.search(link)
    row: Revision | FrozenCopy | Starter | None = None
    if match and match[1] == "s":
        row = find_starter(match[2])
    elif match and match[1] == "f":
        row = FrozenCopy.objects.filter(pk=match[2]).first()
    elif match:
        row = Revision.objects.current().filter(roster=match[2], roster__deleted=None).first()
    if row is None:
        raise RosterError("That link is not to a roster on this site.")
    return store.report_of(access.copy_as_seen(None, row) if isinstance(row, FrozenCopy) else row)


def limits_of(event: Event) -> Callable[[int], int]:
    """By a round's number. One that is not planned yet has the limit of the round before, as it will when it is."""
    own = dict(event.rounds.order_by("number").values_list("number", "limit")) if event.is_league else {}
    return lambda number: next((own[at] for at in reversed(own) if at <= number), None) or event.limit


def limit_in(event: Event, list_round: int) -> int:
    return limits_of(event)(list_round)


def reading_for(event: Event, content: bytes | str, list_round: int = 1, answers: Answers = UNASKED) -> Reading:
    catalogue, limit = rules_of(event), limit_in(event, list_round)
    reading = read(library(), content, catalogue, look_up, answers)
    report = reading.report
    if catalogue is None or report.catalogue.id != catalogue.id:
        raise RosterError(f"This list is for {report.catalogue.name}, but the event is for another game.")
    report = house_rules.judged_by(report, catalogue)
    reading = replace(reading, report=report)
    if report.roster.limit == limit:
        return reading
    message = f"The list was written for a limit of {report.roster.limit}, and is checked against {limit}."
    at_limit = reevaluate(report, replace(report.roster, limit=limit))
    about_rules = [notice for notice in report.notices if notice.rule == house_rules.OTHER_RULES]
    notices = (*at_limit.notices, *reading.notices, *about_rules, Finding("event-limit", message))
    return replace(reading, report=replace(at_limit, notices=notices))


def judged(event: Event, content: bytes | str, list_round: int = 1) -> Report:
    return reading_for(event, content, list_round).report


def faction_of(catalogue: Catalogue | None, document: str) -> str:
    faction_id = str(json.loads(document)["faction"])
    return catalogue.factions[faction_id].name if catalogue and faction_id in catalogue.factions else faction_id
