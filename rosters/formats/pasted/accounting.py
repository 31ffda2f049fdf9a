"""Holds the rules to account: a number or a name that none of them claimed puts its line in doubt."""

from itertools import pairwise

from factions.names import counted, key, listing
from rosters.engine.report import Report
from rosters.formats.pasted.draft import Draft
from rosters.formats.pasted.figures import Made, as_limit, is_round
from rosters.formats.pasted.rows import Rewording, Row
from rosters.formats.pasted.rules import units_in
from rosters.formats.pasted.tokens import NUMERIC, Token, having

NAMED = "UNIT|SOLD|OPTION|SLIP"


def names_in(report: Report) -> set[str]:
    entries = (entry for unit in report.root.walk() for entry in (unit.entry, *(item.entry for item in unit.kit.items)))
    return {key(name) for entry in entries for name in (entry.name, *entry.aliases)}


def picked_out(row: Row, names: list[Token]) -> Rewording:
    """The line with nothing but its names and their counts."""
    counts = {after: one.value for one, after in zip(row.tokens, row.tokens[1:], strict=False) if one.fits("AMOUNT")}
    text = ", ".join(counted(counts.get(name, 1), name.near[0] if name.near else name.text) for name in names)
    return Rewording(f"Add {text}", " " * row.indent + text)


def is_remark(row: Row, name: Token) -> bool:
    """Talk may name a unit that the list has. Gear that it names may be meant for one more."""
    return row.is_remark and (name.fits("UNIT|OPTION|SHORT") or ":" in row.text or bool(units_in(row.tokens)))


def check_tokens(draft: Draft, row: Row, report: Report, present: set[str]) -> None:
    joined = (after for one, after in pairwise(row.tokens) if one.fits("PLUS|JOIN") and after.fits("SHORT"))
    short = [*units_in(row.tokens), *(joined if row.is_fielded else ())]
    left = [token for token in row.tokens if token not in row.claimed]
    names = [one for one in left if (one.fits(NAMED) or one in short) and not one.fits("FACTION")]
    names = [
        one for one in names if not (is_remark(row, one) and present.intersection(map(key, (one.text, *one.near))))
    ]
    numbers = [
        one
        for one in having(left, NUMERIC)
        if (row.is_fielded or not one.fits("one|single")) and one.value != report.roster.limit
    ]
    if names or numbers:
        said = dict.fromkeys(
            f"“{row.text[one.start : one.end][:40]}”" for one in sorted(names + numbers, key=lambda t: t.start)
        )
        ways = [picked_out(row, names[:10])] if names and not row.is_fielded else []
        ways += [
            as_limit(row, one.value) for one in numbers[:2] if is_round(draft.game, one.value) and one.value < 10**6
        ]
        row.doubt(f"Muster could not place {listing(list(said)[:5])}, and left that out.", *ways)
    names = having(draft.lexicon.names_in(row.other_cells[:1000]), "UNIT|SOLD")
    if unused := [one.text for one in names if key(one.text) not in present and not one.fits("HEADING")]:
        row.doubt(f"{listing(unused[:5])} stands in a column that is not used.")


def check_lines(draft: Draft, report: Report, made: Made, is_stated: bool) -> None:
    """What a line says beside its count must agree with what it became."""
    for line, unit in made:
        fitting = {unit.cost, unit.cost * line.count} | ({unit.base} if not line.is_literal else set())
        if line.is_plural and not (line.is_counted or line.is_literal or line.count > 1 or line.cost in fitting):
            line.row.doubt("it does not say how many, so this was read as one.")
        if line.size and unit.entry.kind == "squad" and len(unit.units) != line.size:
            line.row.doubt(f"it says {line.size} models, and the lines under it have {len(unit.units)}.")
        if line.more and not any(one.is_implied and one.number == line.number for one, _ in made):
            line.row.doubt(f"“+{line.more}” was left out.")
        is_a_size = line.cost in draft.game.sizes and line.cost != report.roster.limit and line.cost not in fitting
        if line.cost and is_a_size and line.cost > 2 * unit.cost * line.count and not (is_stated or line.is_literal):
            line.row.doubt(f"{line.cost} is not its price, and could be the limit.", as_limit(line.row, line.cost))


def account_for(draft: Draft, rows: list[Row], report: Report, made: Made, is_stated: bool) -> None:
    """`is_stated` says that the limit is."""
    check_lines(draft, report, made, is_stated)
    present = names_in(report)
    for row in rows:
        check_tokens(draft, row, report, present)
        for line in (line for name in row.denied[:5] for line in draft.units if key(line.name) == key(name)):
            if line.row is not row:
                line.row.doubt(f"line {row.number} may take this out again.", Rewording("Leave it out", ""))
