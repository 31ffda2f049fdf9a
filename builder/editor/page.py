"""What the editor shows."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from builder.common.pages import RosterPage
from builder.common.roster_urls import RosterUrls, url
from builder.editor.panels import Panel, Panels
from builder.editor.picker import UNITS
from factions.catalogue import ROSTER
from factions.ranges import amount
from rosters.card_library.saved_cards import Compared
from rosters.engine.advice import Advice, advise
from rosters.engine.fixes import Fix
from rosters.engine.intents import SetField, Settle
from rosters.engine.miniatures import Need
from rosters.engine.naming import told_apart
from rosters.engine.report import DOUBT, Finding, Report
from rosters.engine.roster import Roster
from rosters.engine.rows import row_of
from rosters.engine.smallest import too_small
from rosters.models import Revision, RulesetVersion, Warband
from rosters.sheets.build import card_in_words

NOTICES = 100
LINKS = 6


class Note(NamedTuple):
    """Findings that are told together, with the rows to link to and their fixes."""

    messages: list[tuple[str, int, str]]  # Each with how often it holds, and its page.
    links: list[tuple[str, str]]
    fixes: list[Fix]
    cuts: tuple[str, ...]


@dataclass
class EditorPage(RosterPage):
    TEMPLATE = "editor/editor.jinja"

    revision: Revision
    roster: Roster
    root: Panel
    total: str
    left: int
    too_small: str
    set_limit: SetField
    problems: list[Note]
    more_problems: int
    doubts: list[Settle]
    gaps: list[Finding]
    notices: list[Note]
    typed: list[tuple[str, str]]
    same_fields: bool  # The heading and the settings are as the screen has them.
    opens_settings: bool
    weapon_columns: list[str]
    rule_base: str
    add_url: str
    # What the viewer's own cards and collection say.
    saved: list[str] = field(default_factory=list)
    differing: list[Compared] = field(default_factory=list)
    not_in_library: list[str] = field(default_factory=list)
    lacking: list[Need] = field(default_factory=list)
    warband: Warband | None = None
    stash: list[str] = field(default_factory=list)
    # What is told when the page is opened.
    repriced: str = ""
    newer: RulesetVersion | None = None
    # What is told after an edit.
    said: str = ""
    refusal: str = ""
    joined: str = ""  # The row of like models that the touched one is now in.
    arrived: str = ""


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


def editor_page(revision: Revision, report: Report, before: Report | None = None, touched: str = "") -> EditorPage:
    """It asks nothing of the database or the request."""
    advice, game, limit = advise(report), report.catalogue.game, report.roster.limit
    is_stuck = report.total > limit or not report.root.units
    urls = RosterUrls(revision.roster_id)
    return EditorPage(
        revision=revision,
        urls=urls,
        add_url=urls.pick(ROSTER, UNITS),
        report=report,
        roster=report.roster,
        root=Panels(report, before, touched).panel((report.root,), [report.root]),
        total=amount(report.root.price),
        left=limit - report.total,
        too_small=too_small(report.catalogue, report.faction, limit) if is_stuck and limit < game.size else "",
        set_limit=SetField(field="limit"),
        problems=[note(report, one) for one in advice],
        same_fields=before is not None and fields_of(before.roster) == fields_of(report.roster),
        opens_settings=touched == ROSTER and before is None,
        more_problems=len(report.problems) - sum(len(one.problems) for one in advice),
        doubts=[Settle(doubt=doubt) for doubt in report.roster.doubts],
        gaps=[notice for notice in report.notices if notice.gap],
        notices=notices(report),
        typed=[(card.name, card_in_words(report, card)) for card in report.shelf.cards.values()],
        weapon_columns=list(map(game.heading, game.weapon_stats)),
        rule_base=url("rules", report.catalogue.address),
    )
