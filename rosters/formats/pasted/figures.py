"""The figures that a paste states for more than one line: its limit, what it spent, and sums of its parts."""

import re
from collections.abc import Iterator
from itertools import accumulate

from rapidfuzz.distance import OSA

from factions.names import in_currency, words
from factions.schema import GameSpec
from rosters.engine import bounds
from rosters.engine.report import Report, Unit
from rosters.formats.pasted import english
from rosters.formats.pasted.draft import Draft, Figure, Means, UnitLine
from rosters.formats.pasted.rows import Rewording, Row
from rosters.formats.pasted.tokens import NUMERIC, Token, having

Made = list[tuple[UnitLine, Unit]]
LINES_IN_A_PART = 60
YEARS = range(2001, 2100)


def is_round(game: GameSpec, value: int) -> bool:
    least = min(game.sizes, default=game.size) // 2
    return value in game.sizes or (value >= least and value % (5 if game.size < 200 else 25) == 0)


def with_words(tokens: list[Token]) -> Iterator[tuple[set[str], Token, set[str]]]:
    """Each number, between the words since the number before and those that follow it directly."""
    before: set[str] = set()
    for at, token in enumerate(tokens):
        if token.fits(NUMERIC) and not token.fits("SPELT"):
            run = tokens[at + 1 : at + 5]
            end = next((n for n, one in enumerate(run) if not one.fits("WORD|NAME")), len(run))
            is_next_label = end < len(run) and run[end].fits(f"COLON|{NUMERIC}")
            after = {word for one in run[:end] for word in words(one.text)}
            yield before, token, after & english.LIST_WORDS if is_next_label else after
            before = set()
        else:
            before = set() if token.fits("STOP") and token.text != "|" else before | set(words(token.text))


def meaning(draft: Draft, tokens: list[Token], before: set[str], token: Token, after: set[str]) -> Means | None:
    said, is_price = before | after, token.fits("PRICE") or bool(before & draft.game.currency_words)
    is_of_the_list = bool(said & english.LIST_WORDS or having(tokens, "FACTION|GAME") or not draft.units)
    is_count = bool(said & english.COUNT or token.fits("SIZE")) and not is_price
    if said & english.LIMIT or (before & {"size", "value"} and before & english.LIST_WORDS):
        return Means.LIMIT
    if is_count:
        return Means.LIMIT if "size" in said and not draft.units else Means.MODELS if "units" not in said else None
    if said & english.TOTAL:
        return Means.TOTAL if "units" not in said or is_price else None
    if is_price or said & english.COST or (token.fits("NUMBER") and len(tokens) == 1):
        return Means.SIZE if is_of_the_list or "playing" in said else Means.SUM
    is_named = having(tokens, "FACTION|GAME") or after & english.LIST_WORDS or "playing" in said
    return Means.SIZE if is_named and is_round(draft.game, token.value) else None


def take_figures(draft: Draft, row: Row, tokens: list[Token], is_heading: bool = False) -> None:
    """Claims the numbers of a line that names no unit, where the words beside them say what they are."""
    for before, token, after in with_words(tokens):
        opened = re.search(r"([(\[])[^()\[\]]*$", row.text[max(0, token.start - 40) : token.start])
        is_year = token.fits("NUMBER") and token.value in YEARS and not is_round(draft.game, token.value)
        is_numbered = before & english.NUMBERED and not is_round(draft.game, token.value)
        is_aside = bool(is_year or is_numbered or "half" in before or (before | after) & english.REST)
        is_aside = is_aside and not (token.fits("PRICE") and not draft.units)
        means = None if is_aside and not before & english.LIMIT else meaning(draft, tokens, before, token, after)
        if token.fits("OUT_OF") and (is_round(draft.game, token.values[-1]) or means):
            spent, limit = token.values[0], token.values[-1]
            draft.figures += [Figure(row, spent, Means.TOTAL), Figure(row, limit, Means.LIMIT)]
        elif means:
            is_a_part = is_heading and means is not Means.MODELS and not after and not before & english.LIST_WORDS
            draft.figures.append(
                Figure(row, token.value, Means.SUM if is_a_part else means, opened[1] if opened else "")
            )
        elif not is_aside and not is_numbering(draft, row, before, token):
            continue
        row.claim(token)


def is_numbering(draft: Draft, row: Row, before: set[str], token: Token) -> bool:
    """A number that belongs to the words before it, as in `Drops: 2` or `Winter Clash 2026`, and can be no limit."""
    is_slip = any(OSA.distance(word, known) == 1 for word in before for known in english.LIMIT if len(known) > 3)
    is_labelled = row.text[: token.start].rstrip(" *_").endswith((":", "#", "="))
    is_free = not draft.units or is_labelled or all(one.fits("HEADING") for one in having(row.tokens, "WORD"))
    return (
        bool(before)
        and is_free
        and token.fits("NUMBER|OUT_OF")
        and not is_slip
        and not is_round(draft.game, token.value)
    )


def could_be_limit(figure: Figure, report: Report) -> bool:
    """Other builders put what was spent in brackets."""
    game = report.catalogue.game
    if figure.bracket == "[" or (figure.bracket and figure.value == report.total):
        return figure.value in game.sizes
    return is_round(game, figure.value) or (not figure.bracket and figure.value != report.total)


def limit_in(figures: list[Figure], report: Report) -> Figure | None:
    usable = [figure for figure in figures if 0 < figure.value <= bounds.POINTS]
    sizes = [figure for figure in usable if figure.means is Means.SIZE and could_be_limit(figure, report)]
    sizes.sort(key=lambda figure: figure.value == report.total)
    return next(iter([figure for figure in usable if figure.means is Means.LIMIT] + sizes), None)


def as_limit(row: Row, value: int) -> Rewording:
    return Rewording(f"The limit is {value}", f"{row.raw}\nLimit: {value}")


def sums_beside(figure: Figure, made: Made) -> set[int]:
    """What the lines just above it come to, or those just below, taking ever more of them."""
    sums = set()
    above = [pair for pair in made if pair[0].number < figure.row.number][::-1]
    for side in (above, [pair for pair in made if pair[0].number > figure.row.number]):
        near = side[:LINES_IN_A_PART]
        for depth in {line.indent for line, _ in near}:
            alike = [(line, unit) for line, unit in near if line.indent == depth]
            sums |= {alike[0][1].cost, *accumulate(unit.cost * line.count for line, unit in alike)}
    return sums


def check_figures(figures: list[Figure], report: Report, made: Made, chosen: Figure | None, is_stated: bool) -> None:
    """`chosen` gave the limit. `is_stated` says that a line calls it the limit."""
    limit, game = report.roster.limit, report.catalogue.game
    for figure in figures[: bounds.UNITS // 10]:
        row, value, means = figure.row, figure.value, figure.means
        if figure is chosen:
            is_a_title = report.roster.name and report.roster.name in row.text
            row.became = f"The name, and the limit: {limit}" if is_a_title else f"The limit: {limit}"
            if means is Means.SIZE and value not in game.sizes and having(row.tokens, "HEDGE"):
                row.doubt(
                    f"{limit} was read as the limit, but the line may be about something else.",
                    Rewording("Leave it out", ""),
                )
            elif means is Means.SIZE and (re.search("[a-z]{7}|[(\\[]", row.text, re.I) or value == report.total):
                row.notice(f"{limit} was read as the limit.", "stated-limit")
        elif means is Means.LIMIT and value != limit:
            say = row.doubt if chosen else row.notice
            say(f"it gives a limit of {value}, and the list is judged at {limit}.")
        elif means is Means.MODELS and value != len(report.root.models()):
            row.doubt(f"it counts {value} models, and the list was read with {len(report.root.models())}.")
        elif means is Means.SIZE and value == report.total != limit and not (is_stated or chosen):
            row.notice(f"{value} was read as what was spent. The list is judged at {limit}.", "stated-limit")
        elif means in (Means.LIMIT, Means.MODELS) or value == report.total or value in sums_beside(figure, made):
            continue
        elif means is not Means.TOTAL and not is_stated and value != limit and could_have_been(game, figure, report):
            row.doubt(f"{value} could be the limit, but the list is judged at {limit}.", as_limit(row, value))
        elif means is Means.SIZE and value * 2 < report.total and value != limit and not having(row.tokens, "FACTION"):
            row.doubt(f"this was read as a title, but {value} is neither the list’s total nor its limit.")
        elif means is Means.TOTAL or value != limit:
            row.notice(f"it says {value}. {what_it_costs(report)}", "stated-total")


def could_have_been(game: GameSpec, figure: Figure, report: Report) -> bool:
    """A stated price of one unit may be round too, but it is far from the whole list's."""
    return is_round(game, figure.value) and figure.value <= bounds.POINTS and figure.value * 2 >= report.total


def what_it_costs(report: Report) -> str:
    total = in_currency(report.total, report.catalogue.game.currency)
    if isinstance(report.root.price, int):
        return f"The list costs {total}."
    known = f" Without them, it comes to {total}." if report.total else ""
    return f"The list has models whose price is not known.{known}"
