"""From a paste to a Report, with what became of each line."""

import re
from collections.abc import Collection, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

from factions.catalogue import Catalogue
from factions.library import Library
from factions.names import counted, listing
from rosters.engine import bounds
from rosters.engine.cards import shelf_for
from rosters.engine.evaluate import evaluate, reevaluate
from rosters.engine.report import Finding, Report, Unit
from rosters.engine.roster import Roster, RosterError, spelt_out
from rosters.formats import text_reader
from rosters.formats.addresses import without_addresses
from rosters.formats.header import Side
from rosters.formats.lines import ListLine, Outline, on_line, read_choices
from rosters.formats.lookup import find_choices
from rosters.formats.pasted import figures, gear, hindsight, rules, sizes
from rosters.formats.pasted.accounting import account_for
from rosters.formats.pasted.draft import Draft, Means, UnitLine
from rosters.formats.pasted.figures import Made
from rosters.formats.pasted.headers import split_headers
from rosters.formats.pasted.lexicon import faction_lexicon
from rosters.formats.pasted.nesting import nest
from rosters.formats.pasted.numbers import prices_of, settle_numbers
from rosters.formats.pasted.rows import TALK, Rewording, Row, rows_of
from rosters.formats.pasted.side import find_sides
from rosters.formats.pasted.table import list_columns, read_rows
from rosters.formats.pasted.tokens import having
from rosters.formats.tables.reader import Layout
from rosters.formats.text_writer import choices_of

MOST_NOTICES = 100


@dataclass(frozen=True)
class Reading:
    """`notices` are about the reading, and are among the report's too. Its doubts are the roster's."""

    report: Report
    rows: tuple[Row, ...] = ()
    notices: tuple[Finding, ...] = ()
    layout: Layout | None = None  # Of the table in it.


@dataclass(frozen=True)
class Answers:
    """What the player has said on the review page."""

    settled: Collection[str] = ()  # Lines that are right as they were read.
    columns: Sequence[str] = ()


UNASKED = Answers()


@dataclass
class Attempt:
    """The paste as a list of one faction, in one edition."""

    report: Report
    rows: list[Row]
    talk: list[Row]
    evidence: tuple[int, int] = (0, 0)  # Its unknown names, below zero; the stated prices that it confirms.


def pairs(branches: list[text_reader.Branch], units: tuple[Unit, ...]) -> Iterator[tuple[UnitLine, Unit]]:
    at = 0
    for branch in branches:
        yield gear.line_of(branch), units[at]
        yield from pairs(branch.branches, units[at].units)
        at += branch.line.count


def build(draft: Draft, roster: Roster, lines: list[UnitLine]) -> tuple[Report, Made]:
    """The report, and each line with the first unit that it made."""
    branches = text_reader.grow(draft.shelf, list[ListLine](nest(draft.shelf, lines)))
    gear.place_gear(draft.shelf, branches)
    roster = replace(roster, units=text_reader.selections(draft.shelf, branches, {}))
    bounds.check_bounds(roster)
    report = evaluate(draft.shelf.catalogue, roster)
    return report, list(pairs(branches, report.root.units))


def worked_out(draft: Draft, roster: Roster) -> list[UnitLine]:
    """The lines, once a trial has priced them and so settled their numbers. What the trial doubts is not kept."""
    _, trial = build(draft, roster, [replace(line, row=Row(line.number, "")) for line in draft.units])
    units = {line.serial: unit for line, unit in trial}
    below = zip(trial, trial[1:], strict=False)
    holders = {line.serial for (line, _), (later, _) in below if later.indent > line.indent and not later.is_implied}
    priced = [(line, units[line.serial]) for line in draft.units]
    settle_numbers(draft, priced)
    sizes.settle_squad_counts([(line, unit) for line, unit in priced if line.serial in holders])
    sized = (
        (one, unit) for line, unit in priced for one in sizes.sized(draft.shelf, line, unit, line.serial in holders)
    )
    return [
        one for line, unit in sized for one in gear.shared_out(draft.shelf, line, draft.entry(line.name) or unit.entry)
    ]


def describe(report: Report, made: Made) -> None:
    said: dict[Row, list[str]] = {}
    for line, unit in made:
        row, choices = line.row, choices_of(report, unit, False)
        price = f" [{unit.cost * line.count}]" if prices_of(unit) else ""
        name = counted(line.count, unit.label if unit.known else f"{unit.label} (not known)")
        said.setdefault(row, []).append(name + price + (f": {choices}" if choices else ""))
        row.became, row.is_fielded = "; ".join(said[row][:20]), True
        is_base = not line.is_literal and line.cost in (unit.entry.cost, (unit.entry.cost or 0) * line.count, unit.base)
        is_base = is_base or (line.cost == unit.base and any(not one.is_literal for one, _ in made[:50]))
        row.notices += [] if line.cost is None or is_base else text_reader.cost_notices(report, {unit.id: line})
        for problem in (one for one in unit.problems if one.suggestion and not line.is_literal and not row.rewordings):
            typed = spelt_out(problem.choice) if problem.choice else line.name
            row.rewordings += [
                row.reworded(one.name, row.text.replace(typed, one.name))
                for one in [problem.suggestion]
                if one and typed in row.text
            ]
        if line.is_implied and unit.entry.kind != "model":
            row.notice(f"no line says what holds this, so it was put into a {unit.entry.name}.")


def stated_options(draft: Draft, found: Outline) -> Iterator[str]:
    for header in found.all("options"):
        with on_line(header.number):
            for name in read_choices(header.value, header.markdown):
                tokens = [] if draft.shelf.faction.roster.on_sale.find(name) else draft.lexicon.scan(name)
                is_names = tokens and all(token.fits("NAME|JOIN|PLUS|STOP|HEADING") for token in tokens)
                yield from [token.text for token in having(tokens, "NAME")] if is_names else [name]


def drafted(side: Side, found: Outline, rows: list[Row], body: list[Row]) -> tuple[Draft, Roster]:
    catalogue, faction = side
    roster = text_reader.headed_roster(catalogue, faction, found)
    cards = (replace(card, name=faction_lexicon(catalogue, faction).unit_called(card.name)) for card in roster.cards)
    roster = replace(roster, cards=tuple(cards))
    shelf = shelf_for(catalogue, roster)
    draft = Draft(shelf, faction_lexicon(catalogue, faction, shelf.added.things), found.first_line)
    named = (row for row in body[:200] if having(draft.lexicon.names_in(row.text[:200]), "UNIT"))
    draft.is_a_reply = any(not row.is_quoted for row in named)
    for header in found.headers:
        if header.word in ("game", "faction") and header.number:  # It may say more, as a title does.
            row = rows[header.number - 1]
            row.tokens = draft.lexicon.scan(row.text[:1000].partition(header.value)[2].rjust(len(row.text[:1000])))
            figures.take_figures(draft, row, row.tokens)
            draft.hinted += [(row, token) for token in having(row.tokens, "OPTION")]
    rules.apply_rules(draft, body)
    hindsight.drop_pointers(draft)
    hindsight.drop_sentences(draft)
    hindsight.drop_strangers(draft)
    options = hindsight.chosen_options(draft, list(stated_options(draft, found)))
    roster = replace(roster, options=find_choices(shelf, faction.roster, options))
    roster = replace(roster, name=roster.name or hindsight.name_in_title(draft))
    bounds.check_bounds(roster)
    draft.shelf = shelf_for(catalogue, roster)  # The options decide which models a name means.
    return draft, roster


def attempt(side: Side, found: Outline, rows: list[Row], body: list[Row]) -> Attempt:
    draft, roster = drafted(side, found, rows, body)
    report, made = build(draft, roster, worked_out(draft, roster))
    chosen = None if found.all("limit") else figures.limit_in(draft.figures, report)
    report = reevaluate(report, replace(report.roster, limit=chosen.value)) if chosen else report
    is_stated = bool(found.all("limit") or (chosen and chosen.means is Means.LIMIT))
    describe(report, made)
    figures.check_figures(draft.figures, report, made, chosen, is_stated)
    account_for(draft, rows, report, made, is_stated or bool(chosen))
    unknown = sum(problem.rule == "unknown-name" for problem in report.problems)
    confirmed = sum(line.cost in {*prices_of(unit), unit.cost * line.count} for line, unit in made if prices_of(unit))
    confirmed += any(figure.value == report.root.price and figure is not chosen for figure in draft.figures)
    return Attempt(report, rows, draft.talk, (-unknown, confirmed))


def likeliest(attempts: list[Attempt], is_named: bool, has_header: bool) -> Attempt:
    """Of one faction's editions, the one whose units and prices the list has."""
    best, *others = sorted(attempts, key=lambda one: one.evidence, reverse=True)
    if not others:
        return best
    row, name = next(row for row in best.rows if row.text), best.report.catalogue.name
    rivals = [one.report.catalogue.name for one in others if one.evidence == best.evidence and not is_named]
    if rivals and has_header:
        could_be = listing((f"{one.report.faction.name} ({one.report.catalogue.name})" for one in attempts), "or")
        raise RosterError(f"The list needs a Game line: it could be {could_be}.")
    if rivals:
        ways = (Rewording(game, f"Game: {game}\n{row.raw}") for game in rivals)
        row.doubt(
            f"no line says which edition this is for. It is judged as {name}, not {listing(rivals, 'or')}.", *ways
        )
    else:
        instead = listing((one.report.catalogue.name for one in others), "or")
        row.notice(f"by its name, units and prices, the list is judged as {name}, not {instead}.", "edition")
    return best


def concluded(report: Report, rows: list[Row], talk: list[Row], settled: Collection[str]) -> Reading:
    for row in rows:
        if row.struck:
            row.became = row.became or "Struck out"
            row.notice("what is struck out was left out." if row.text else "this is struck out, and was not fielded.")
        if row.raw.strip() in settled:
            row.doubts, row.rewordings = [], []
    doubts = [row.quoted(without_addresses(doubt))[: bounds.DOUBT] for row in rows for doubt in row.doubts]
    doubts = [*report.roster.doubts, *doubts]
    if len(doubts) > bounds.DOUBTS:
        doubts[bounds.DOUBTS - 1 :] = [f"{len(doubts) - bounds.DOUBTS + 1:,} more lines were in doubt."]
    report = reevaluate(report, replace(report.roster, doubts=tuple(bounds.UNPRINTABLE.sub("", one) for one in doubts)))
    notices = [notice for row in rows for notice in row.notices]
    if len(notices) > MOST_NOTICES:
        notices[MOST_NOTICES:] = [Finding("reading", f"There are {len(notices) - MOST_NOTICES:,} more such notices.")]
    if quoted := without_addresses(" / ".join(row.text[:300] for row in talk[:100]))[:200]:
        notices.append(Finding("title", f"This was read as talk around the list, not as units: “{quoted}”."))
    return Reading(replace(report, notices=(*report.notices, *notices)), tuple(rows), tuple(notices))


def read_pasted(library: Library, text: str, expected: Catalogue | None = None, answers: Answers = UNASKED) -> Reading:
    rows = rows_of(text)
    layout = read_rows(rows, list_columns([*library.games, *filter(None, [expected])]), answers.columns)
    found, body = split_headers(library, rows)
    if not found.headers and not body:
        raise RosterError("This is not a list: it is empty.")
    sides, is_named = find_sides(library, found, body, expected)
    copies = [(rows, body), *(deepcopy((rows, body)) for _ in sides[1:])]
    best = likeliest(
        [attempt(side, found, *copy) for side, copy in zip(sides, copies, strict=True)],
        is_named,
        bool(found.all("faction")),
    )
    return replace(concluded(best.report, best.rows, best.talk, answers.settled), layout=layout)


def around_a_link(report: Report, text: str, answers: Answers) -> Reading:
    """`report` is the linked roster. What the words beside the link say is not added to it."""
    rows, lexicon = rows_of(text), faction_lexicon(report.catalogue, report.faction)
    for row in rows[:MOST_NOTICES]:
        row.became = report.title if "/r/" in row.raw or "/f/" in row.raw else TALK
        names = having(lexicon.names_in(re.sub(r"\S*/[rf]/\S+", "", row.text[:1000])), "UNIT")
        if names := [token for token in names if not token.fits("FACTION")]:
            row.doubt(f"it names {listing(token.text for token in names[:5])}, but only the link was read.")
    return concluded(report, rows, [], answers.settled)
