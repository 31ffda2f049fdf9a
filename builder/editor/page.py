"""What the editor shows."""

from collections import Counter
from itertools import islice
from typing import Any, NamedTuple

from builder.common.roster_urls import pattern
from builder.editor.panels import Panels
from factions.catalogue import ROSTER
from factions.ranges import amount
from rosters.engine.advice import Advice, advise
from rosters.engine.fixes import Fix
from rosters.engine.intents import SetField, Settle
from rosters.engine.naming import told_apart
from rosters.engine.report import DOUBT, Report
from rosters.engine.roster import Roster
from rosters.engine.rows import row_of
from rosters.engine.smallest import too_small
from rosters.sheets.build import card_in_words

NOTICES = 100
LINKS = 6


class Note(NamedTuple):
    """Findings that are told together, with the rows to link to and their fixes."""

    messages: list[tuple[str, int, str]]  # Each with how often it holds, and its page.
    links: list[tuple[str, str]]
    fixes: list[Fix]
    cuts: tuple[str, ...]


def note(report: Report, advice: Advice) -> Note:
    counts = Counter((finding.message, report.catalogue.cite(finding.page)) for finding in advice.problems)
    ids = (unit_id for finding in advice.problems for unit_id in finding.units if unit_id != ROSTER)
    rows = dict.fromkeys(row_of(report, report.unit(unit_id))[0] for unit_id in islice(ids, 2 * LINKS))
    links = [(unit.id, told_apart(report, unit)) for unit in islice(rows, LINKS)]
    return Note([(message, count, page) for (message, page), count in counts.items()], links, advice.fixes, advice.cuts)


def notices(report: Report) -> list[Note]:
    """Like models give one notice."""
    first = {notice.message: notice for notice in reversed(report.notices) if not notice.gap and notice.rule != DOUBT}
    return [note(report, Advice([notice], [])) for notice in islice(reversed(first.values()), NOTICES)]


def fields_of(roster: Roster) -> tuple[object, ...]:
    return roster.name, roster.player, roster.limit, roster.notes, roster.game, roster.faction, roster.ruleset


def editor_context(report: Report, before: Report | None = None, touched: str = "") -> dict[str, Any]:
    advice, game, limit = advise(report), report.catalogue.game, report.roster.limit
    is_stuck = report.total > limit or not report.root.units
    return {
        "report": report,
        "roster": report.roster,
        "game": game,
        "faction": report.faction,
        "root": Panels(report, before, touched).panel((report.root,), [report.root]),
        "total": amount(report.root.price),
        "left": limit - report.total,
        "too_small": too_small(report.catalogue, report.faction, limit) if is_stuck and limit < game.size else "",
        "set_limit": SetField(field="limit"),
        "problems": [note(report, one) for one in advice],
        "same_fields": before is not None and fields_of(before.roster) == fields_of(report.roster),
        "opens_settings": touched == ROSTER and before is None,
        "more_problems": len(report.problems) - sum(len(one.problems) for one in advice),
        "doubts": [Settle(doubt=doubt) for doubt in report.roster.doubts],
        "gaps": [notice for notice in report.notices if notice.gap],
        "notices": notices(report),
        "typed": [(card.name, card_in_words(report, card)) for card in report.shelf.cards.values()],
        "weapon_columns": list(map(game.heading, game.weapon_stats)),
        "rule_base": pattern("rules", 1).format(report.catalogue.address),
    }
