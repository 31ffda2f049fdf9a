"""The list that a player chooses to be measured against."""

from typing import NamedTuple

from django.http import HttpRequest

from builder.my_rosters.summaries import to_choose_from
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.events.lists import LINK, look_up
from rosters.formats.reading import OUR_PATH, read
from rosters.models import Owner
from rosters.odds.registry import dice_of
from rosters.rulesets.games import library


class Rival(NamedTuple):
    """What the macro `opponent` of parts.jinja draws."""

    has_odds: bool
    mine: list[tuple[str, Report]]
    against: str  # A link, or a list.
    typed: str
    enemy: Report | None
    error: str


def latest_of(typed: str, chosen: str, was_chosen: str) -> str:
    """What was typed, unless a roster has been chosen since the page was drawn. A link is cut down to its path."""
    text = chosen if chosen not in ("", was_chosen) or not typed.strip() else typed.strip()
    return found[0] + "/" if LINK.fullmatch(text) and (found := OUR_PATH.search(text)) else text


def list_in(text: str, like: Report | None) -> Report:
    """A link, or a list that may leave its game unsaid."""
    expected = like.catalogue if like and not like.catalogue.ruleset else None
    report = look_up(text) if LINK.fullmatch(text) else read(library(), text, expected, look_up).report
    if stranger := next((unit.entry.name for unit in report.root.walk() if not unit.known), None):
        raise RosterError(f"“{stranger}” is not known, so it would have no odds. Correct the list first.")
    return report


def opponent(request: HttpRequest, owner: Owner | None, report: Report) -> Rival:
    text, enemy, error = latest_of(*(request.GET.get(name, "") for name in ("against", "rival", "was"))), None, ""
    try:
        enemy = list_in(text, report) if text else None
        if enemy and enemy.catalogue.id != report.catalogue.id:
            raise RosterError(f"That list is for {enemy.catalogue.name}, and yours is not.")
    except RosterError as refusal:
        enemy, error = None, str(refusal)
    has_odds = dice_of(report.catalogue) is not None
    mine = to_choose_from(owner, report.catalogue.id) if has_odds else []
    return Rival(has_odds, mine, text, "" if text in dict(mine) else text, enemy, error)
