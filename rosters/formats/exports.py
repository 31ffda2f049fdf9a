"""Every export must import again, so a roster may not outgrow what a list may be."""

import json

from rosters.engine import bounds
from rosters.engine.report import Report
from rosters.formats.card_lines import write_card
from rosters.formats.lines import LONGEST_LINE
from rosters.formats.text_writer import write_text

# The text of a roster is at most a few times its file, so most need no look.
SURELY_FITS = bounds.LIST_BYTES // 10


def roster_file(document: str) -> str:
    """Indented for people to read, unless that makes it too large."""
    indented = json.dumps(json.loads(document), ensure_ascii=False, indent=2) + "\n"
    return indented if len(indented.encode()) <= bounds.LIST_BYTES else document


def check_exports(report: Report, document: str) -> None:
    if len(document) > LONGEST_LINE // 4:
        for card in report.roster.cards:
            line = "**Card:** " + write_card(report.catalogue.game, card, markdown=True) + "  "
            bounds.check_count(
                len(line), LONGEST_LINE, "The card of {name} can have at most {most} characters.", name=card.name
            )
    if len(document.encode()) > SURELY_FITS:
        rules = report.catalogue.ruleset
        document += json.dumps({"ruleset_text": rules.text}, ensure_ascii=False) if rules else ""
        size = max(len(text.encode()) for text in (document, write_text(report, markdown=True)))
        bounds.check_count(
            size, bounds.LIST_BYTES, "A roster, with its names and notes, can have at most {most} bytes."
        )
