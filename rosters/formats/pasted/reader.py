"""From a paste to a Report, with what became of each line."""

import re
from dataclasses import dataclass, replace

from factions.catalogue import Catalogue, Faction
from factions.library import Library
from factions.names import listing
from rosters.engine import bounds
from rosters.engine.cards import Shelf, shelf_for
from rosters.engine.evaluate import evaluate, reevaluate
from rosters.engine.report import Finding, Report, Unit
from rosters.engine.roster import Card, Roster, RosterError
from rosters.formats import text_reader
from rosters.formats.header import plain
from rosters.formats.lines import Header, Line, Outline, on_line, read_choices, read_header
from rosters.formats.lookup import find_choices
from rosters.formats.pasted import arithmetic, figures
from rosters.formats.pasted.labels import split_label
from rosters.formats.pasted.nesting import nest
from rosters.formats.pasted.phrases import UnitLine
from rosters.formats.pasted.rows import Row, rows_of
from rosters.formats.pasted.side import find_side
from rosters.formats.pasted.sorting import Sorter
from rosters.formats.pasted.tables import read_tables
from rosters.formats.pasted.tokens import faction_lexicon, having, keys_of
from rosters.formats.text_writer import choices_of, times

MOST_NOTICES = 100


@dataclass(frozen=True)
class Reading:
    """`notices` are about the reading, and are among the report's too."""

    report: Report
    rows: tuple[Row, ...] = ()
    notices: tuple[Finding, ...] = ()


def header_of(library: Library, row: Row) -> Header | None:
    if row.is_comment:
        return None
    if header := read_header(row.number, row.text):
        return header
    kind, _, value = split_label(row.text)
    if kind == "army":
        kind = "faction" if any(game.faction_names.find(value) for game in library.games) else ""
    if kind == "limit" and not figures.OUT_OF.search(value) and (found := figures.stated(row, kind, value)):
        value = str(found[0].value)
    return Header(row.number, kind, value, False) if kind else None


def split_headers(library: Library, rows: list[Row]) -> tuple[Outline, list[Row], list[figures.Figure]]:
    """The headers, the rows that are none, and the figures that headers state."""
    found, body, stated = Outline(), [], []
    for row in (row for row in rows if row.text):
        header = header_of(library, row)
        if header is None:
            body.append(row)
        elif header.word == "aside":
            row.became = "A remark"
        elif header.word in ("total", "points") or (header.word == "limit" and figures.OUT_OF.search(header.value)):
            is_open = header.word == "points" and not body
            with on_line(row.number):
                stated += figures.stated(row, "title" if is_open else "total", header.value)
            row.became = "A stated total"
        else:
            found.headers.append(header)
            row.became = f"{header.word.title()}: {plain(header)[:200]}"
    return found, body, stated


def in_full(catalogue: Catalogue, faction: Faction, card: Card) -> Card:
    """The card of "St. John" is not for a new model."""
    name = faction_lexicon(catalogue, faction).exact.get(keys_of(card.name)[0], "")
    return replace(card, name=name) if faction.units.find(name) and not faction.units.find(card.name) else card


def options_of(sorter: Sorter, found: Outline) -> list[str]:
    names = []
    for header in found.all("options"):
        with on_line(header.number):
            for name in read_choices(header.value, header.markdown):
                tokens = [] if sorter.option(name) else sorter.lexicon.scan(name)
                names += [t.text for t in having(tokens, "name")] if tokens and not having(tokens, "word") else [name]
    if names := names + sorter.options or list(dict.fromkeys(sorter.titled_options)):
        return names
    # With no header to declare it in, a model that a sub-faction is named after stands for both.
    for line in () if sorter.first_header else sorter.units:
        if sorter.option(line.name):
            line.row.notice("no line names an option, so this was read as one too.")
            return [line.name]
    return []


def build(shelf: Shelf, roster: Roster, lines: list[UnitLine]) -> tuple[Report, list[tuple[UnitLine, Unit]]]:
    """The report, and each line with the first unit that it made."""
    nested = nest(shelf, lines)
    branches = text_reader.grow(shelf, list[Line](nested))
    roster = replace(roster, units=text_reader.selections(shelf, branches, {}))
    bounds.check_bounds(roster)
    report = evaluate(shelf.catalogue, roster)
    made: list[tuple[UnitLine, Unit]] = []

    def pair(branches: list[text_reader.Branch], units: tuple[Unit, ...]) -> None:
        at = 0
        for branch in branches:
            assert isinstance(branch.line, UnitLine)
            made.append((branch.line, units[at]))
            pair(branch.branches, units[at].units)
            at += branch.line.count

    pair(branches, report.root.units)
    return report, made


def worked_out(shelf: Shelf, made: list[tuple[UnitLine, Unit]], totals: list[int]) -> list[UnitLine]:
    """The lines again, once arithmetic has settled their numbers. Holders that they imply are left to be found anew."""
    lines = []
    arithmetic.settle_numbers(shelf, made, totals)
    under = [at + 1 < len(made) and made[at + 1][0].indent > line.indent for at, (line, _) in enumerate(made)]
    arithmetic.settle_squad_counts([pair for pair, has_lines in zip(made, under, strict=True) if has_lines])
    for (line, unit), has_lines_under in zip(made, under, strict=True):
        if line.text:
            for one in arithmetic.sized(shelf, line, unit, has_lines_under):
                lines += arithmetic.shared_out(shelf, one, unit.entry)
    return lines


def describe(report: Report, made: list[tuple[UnitLine, Unit]]) -> None:
    said: dict[int, list[str]] = {}
    for line, unit in made:
        choices = choices_of(report, unit, False)
        price = f" [{unit.cost * line.count}]" if unit.known and isinstance(unit.price, int) else ""
        name = times(line.count, unit.label if unit.known else f"{unit.label} (not known)")
        said.setdefault(line.number, []).append(name + price + (f": {choices}" if choices else ""))
        line.row.became, line.row.is_fielded = "; ".join(said[line.number]), True
        line.row.notices += text_reader.cost_notices(report, {unit.id: line} if line.cost is not None else {})
        if not line.text and unit.entry.kind != "model":
            line.row.notice(f"no line says what holds this, so it was put into a {unit.entry.name}.")


def note_unfielded(sorter: Sorter, rows: list[Row], used: set[int]) -> None:
    for row in rows:
        if row.struck:
            row.became = row.became or "Struck out"
            row.notice("what is struck out was left out." if row.text else "this is struck out, and was not fielded.")
        elif row.number not in used and row.text and not row.became.startswith(("For line", "Options")):
            names = [
                token.text
                for token in having(list(sorter.lexicon.names_in(row.text[:1000])), "unit")
                if "faction" not in token.meanings
            ]
            if names:
                row.notice(f"it names {listing(dict.fromkeys(names[:5]))}, but was not read as a unit.", "not-fielded")


def read_pasted(library: Library, text: str, expected: Catalogue | None = None) -> Reading:
    rows = rows_of(text)
    read_tables(rows)
    found, body, stated = split_headers(library, rows)
    if not found.headers and not body:
        raise RosterError("This is not a list: it is empty.")
    headers = [replace(header) for header in found.headers]
    catalogue, faction = find_side(library, found, body, expected)
    roster = text_reader.headed_roster(catalogue, faction, found)
    roster = replace(roster, cards=tuple(in_full(catalogue, faction, card) for card in roster.cards))
    sorter = Sorter(shelf_for(catalogue, roster), headers[0].number if headers else 0)
    for header, trimmed in zip(headers, found.headers, strict=False):
        if header != trimmed:  # It says more than its game or faction.
            row = rows[header.number - 1]
            sorter.title(row, sorter.lexicon.scan(row.text))
    sorter.sort(body)
    roster = replace(roster, options=find_choices(sorter.shelf, faction.roster, options_of(sorter, found)))
    bounds.check_bounds(roster)
    shelf = shelf_for(catalogue, roster)  # The options decide which models a name means.

    stated += sorter.figures
    report, made = build(shelf, roster, sorter.units)
    lines = worked_out(shelf, made, [figure.value for figure in stated])
    report, made = build(shelf, roster, lines)
    limit = figures.settle(stated, report, bool(found.all("limit")))
    report = reevaluate(report, replace(report.roster, limit=limit))

    describe(report, made)
    note_unfielded(sorter, rows, {line.number for line in lines} | {header.number for header in headers})
    notices = [notice for row in rows for notice in row.notices]
    if len(notices) > MOST_NOTICES:
        notices[MOST_NOTICES:] = [Finding("reading", f"{len(notices) - MOST_NOTICES:,} more lines were open to doubt.")]
    notices += text_reader.talk_notices([Line(row.number, 0, row.text) for row in sorter.talk])
    return Reading(replace(report, notices=(*report.notices, *notices)), tuple(rows), tuple(notices))


def around_a_link(report: Report, text: str) -> Reading:
    """`report` is the linked roster. What the words beside the link say is not added to it."""
    rows = rows_of(text)
    for row in rows:
        row.text = re.sub(r"\S*/[rf]/\S+", "", row.text[:1000])
        row.became = report.title if "/r/" in row.raw or "/f/" in row.raw else "Talk"
    note_unfielded(Sorter(report.shelf, 0), rows[:MOST_NOTICES], set())
    notices = tuple(notice for row in rows for notice in row.notices)
    return Reading(replace(report, notices=(*report.notices, *notices)), tuple(rows), notices)
