"""The figures that a paste states for the whole list: which is its limit, and which what it spent."""

import re
from typing import NamedTuple

from factions.schema import GameSpec
from rosters.engine import bounds
from rosters.engine.report import Report
from rosters.formats.pasted.rows import Row
from rosters.formats.pasted.tokens import NUMBER, Token, having

OUT_OF = re.compile(rf"(?<![0-9/.])({NUMBER})\+?\s*(?:uc|pts?|points)?\s*(?:/|of|out of)\s*({NUMBER})(?![0-9/])", re.I)


class Figure(NamedTuple):
    row: Row
    value: int
    means: str  # "limit", "total", or where it is open "title", "(title)" or "[title]".


def number(text: str) -> int:
    return Token("number", text, 0, 0).value


def stated(row: Row, kind: str, value: str) -> list[Figure]:
    """After a label: `Total: 65/60`, `Points: 57`."""
    if both := OUT_OF.search(value):
        return [Figure(row, number(both[1]), "total"), Figure(row, number(both[2]), "limit")]
    found = [number(text) for text in re.findall(NUMBER, value)[:1]]
    limits = re.findall(rf"(?:limit|max)\W*({NUMBER})", value, re.I)[:1]
    return [Figure(row, n, kind) for n in found] + [Figure(row, number(text), "limit") for text in limits]


def is_round(game: GameSpec, value: int) -> bool:
    return value in game.sizes or (
        value >= min(game.sizes, default=game.size) // 2 and value % (10 if game.size < 200 else 50) == 0
    )


def in_title(row: Row, tokens: list[Token], game: GameSpec) -> list[Figure]:
    """A number with no currency counts only beside the faction's name, and only if it is round."""
    both = OUT_OF.search(row.text)
    if both and is_round(game, number(both[2])):
        return stated(row, "total", both[0])
    is_named = bool(having(tokens, "faction", "game")) or len(tokens) == 1
    found = []
    for token in having(tokens, "price", "number"):
        if token.kind == "price" or (is_named and len(token.text) < 10 and is_round(game, token.value)):
            opened = re.search(r"([(\[])[^()\[\]]*$", row.text[max(0, token.start - 40) : token.start])
            found.append(Figure(row, token.value, {"(": "(title)", "[": "[title]"}[opened[1]] if opened else "title"))
    return found


def could_be_limit(figure: Figure, report: Report) -> bool:
    """Other builders put what was spent in brackets."""
    game = report.catalogue.game
    if figure.means == "[title]" or (figure.means == "(title)" and figure.value == report.total):
        return figure.value in game.sizes
    return is_round(game, figure.value) or (figure.means == "title" and figure.value != report.total)


def settle(figures: list[Figure], report: Report, has_header: bool) -> int:
    """The limit. `report` is the list at its header's limit, or else at the game's usual one."""
    figures = [figure for figure in figures if figure.value <= bounds.POINTS]
    limits = [figure for figure in figures if figure.means == "limit" and figure.value]
    open_ones = [figure for figure in figures if "title" in figure.means]
    likely = sorted(
        (f for f in open_ones if f.value and could_be_limit(f, report)), key=lambda f: f.value == report.total
    )
    chosen = None if has_header else next(iter(limits + likely), None)
    limit = chosen.value if chosen else report.roster.limit

    for figure in limits:
        if figure.value != limit:
            figure.row.notice(f"it gives a limit of {figure.value}, and the list is judged at {limit}.", "stated-limit")
    for figure in open_ones:
        if figure is chosen:
            figure.row.became = f"The limit: {limit}"
            if re.search("[a-z]{7}|[(\\[]", figure.row.text, re.I) or figure.value == report.total:
                figure.row.notice(f"{limit} was read as the limit.", "stated-limit")
        elif figure.value == report.total != limit and not (has_header or chosen):
            figure.row.notice(
                f"{figure.value} was read as what was spent. The list is judged at {limit}.", "stated-limit"
            )
        elif figure.value not in (limit, report.total):
            ours = f"{what_it_costs(report)}, and is judged at {limit}"
            figure.row.notice(f"it says {figure.value}; {ours}.", "stated-total")
    totals = [figure for figure in figures if figure.means == "total"]
    # Of several totals, the others may be those of its parts.
    if totals and report.total not in (totals[0].value, totals[-1].value, sum(figure.value for figure in totals)):
        totals[-1].row.notice(f"it says {totals[-1].value}; {what_it_costs(report)}.", "stated-total")
    return limit


def what_it_costs(report: Report) -> str:
    currency = report.catalogue.game.currency
    if isinstance(report.root.price, int):
        return f"the list costs {report.total} {currency}"
    known = f", but comes to {report.total} {currency} without them" if report.total else ""
    return f"the list has models whose price is not known{known}"
