"""Writes the text list, plain or as Markdown for chat. Either reads back to the same roster."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from factions.names import counted
from rosters.engine.report import Report, Unit
from rosters.engine.roster import spelt_out
from rosters.formats import house_rules
from rosters.formats.card_lines import write_card
from rosters.formats.lookup import always_has
from rosters.formats.syntax import escape, guarded, quote

CHAT_HEADING = re.compile(r"\*\*[^\n]{1,400}\*\* https?://\S{1,200}/r/\w{16}/ *\r?\n(?=\*\*Game:\*\*)")


def choices_of(report: Report, unit: Unit, markdown: bool) -> str:
    entries = {reference: report.shelf.gear(reference) for reference in unit.selection.choices}
    # A name matches the profile's own gear first, so a second one is named once more.
    free = always_has(unit.entry if unit.known else None, filter(None, entries.values()))
    placed = [item.choice for item in unit.kit.items if item.choice]
    names: Counter[str] = Counter()
    for reference in sorted(unit.selection.choices, key=lambda r: placed.index(r) if r in placed else len(placed)):
        entry = entries[reference]
        names[entry.name if entry else spelt_out(reference)] += 1 + (free.pop(entry.key, 0) if entry else 0)
    return ", ".join(counted(count, guarded(name, markdown)) for name, count in names.items())


def unit_lines(report: Report, holder: Unit, depth: int, markdown: bool) -> Iterator[str]:
    for _, alike in groupby(holder.units, key=lambda unit: unit.selection.likeness()):
        unit, *others = alike
        name = guarded(unit.entry.name, markdown)
        parts = [counted(1 + len(others), f"**{name}**" if markdown else name)]
        if unit.selection.nickname:
            parts.append(quote(unit.selection.nickname, markdown))
        if unit.known and isinstance(unit.price, int):
            parts.append(f"[{unit.cost}]")
        choices = choices_of(report, unit, markdown)
        bullet = "- " if markdown else ""
        yield "  " * depth + bullet + " ".join(parts) + (f": {choices}" if choices else "")
        yield from unit_lines(report, unit, depth + 1, markdown)


def write_text(report: Report, markdown: bool = False) -> str:
    roster, game = report.roster, report.catalogue.game
    rules = house_rules.line_for(report)
    headers = [
        ("Game", game.name),
        (house_rules.WORD, escape(rules) if markdown else rules),
        ("Faction", report.faction.name),
        ("Limit", str(roster.limit)),
        ("Name", escape(roster.name) if markdown else roster.name),
        ("Player", escape(roster.player) if markdown else roster.player),
        ("Options", choices_of(report, report.root, markdown)),
        *(("Card", write_card(game, card, markdown)) for card in roster.cards),
        *(("Doubt", escape(doubt) if markdown else doubt) for doubt in roster.doubts),
    ]
    # Two closing spaces keep Markdown from running the header into one paragraph.
    form = "**{}:** {}  " if markdown else "{}: {}"
    lines = [form.format(word, value) for word, value in headers if value]
    lines += ["", *unit_lines(report, report.root, 0, markdown), ""]
    total = f"{report.total} of {roster.limit} {game.currency}, {report.verdict}"
    return "\n".join([*lines, form.format("Total", total).rstrip()]) + "\n"


def write_for_chat(report: Report, link: str) -> str:
    return f"**{escape(report.title)}** {link}  \n{write_text(report, markdown=True)}"


def without_chat_heading(text: str) -> str:
    """The list below it is what was sent, so its link must not count as another."""
    return CHAT_HEADING.sub("\n", text) if "**Game:**" in text else text
