"""Tells the talk around a list (a greeting, a title, a sign-off) from the list itself."""

import re
from collections.abc import Callable

from factions.names import key
from rosters.engine.cards import Shelf
from rosters.formats.lines import LINE_END, LONGEST_LINE, NOISE, Line, Outline, read_header, undressed

GREETING = re.compile(r"(hi|hiya|hello|hey|dear|good (morning|afternoon|evening)|here('s|’s| is| are))\b", re.I)
SIGN_OFF = re.compile(
    r"((many )?thanks|thank you|cheers|(kind |best )?regards|best wishes|see you|good luck|sent from)\b", re.I
)
SIZE = re.compile(r"\b[0-9][0-9,]* ?(?:uc|pts|points)\b", re.I)


def talk_in(shelf: Shelf, found: Outline) -> list[Line]:
    """The lines that are no part of the list. One that names a unit always is a part of it."""
    lines = found.lines
    units = [i for i, line in enumerate(lines) if shelf.listed(line.name) or shelf.added.find(line.name)]
    known = set(units)
    if found.headers:
        title = [line for i, line in enumerate(lines) if line.number < found.headers[0].number and i not in known]
    else:
        names = (key(shelf.faction.name), key(shelf.catalogue.name))
        opening = lines[: units[0]] if units else []
        title = [line for line in opening if GREETING.match(line.text) or any(n in key(line.text) for n in names)]
    after = lines[units[-1] + 1 :] if units else []
    return title + next((after[i:] for i, line in enumerate(after) if SIGN_OFF.match(line.text)), [])


def split_lists(text: str, is_unit: Callable[[str], bool]) -> list[str]:
    """Several lists pasted together. A header after unit lines starts the next, with any greeting above it."""
    lists: list[list[str]] = [[]]
    seen_header = seen_units = False
    for raw in LINE_END.split(text):
        line = undressed(raw[:LONGEST_LINE])[1]
        header = read_header(0, line)
        if header and header.word not in ("total", "card", "options"):
            if seen_units:
                start = opening_of_next(lists[-1], is_unit)
                lists[-1:] = lists[-1][:start], lists[-1][start:]
            seen_header, seen_units = True, False
        elif seen_header and not header and not NOISE.fullmatch(line):
            seen_units = True
        lists[-1].append(raw)
    return ["\n".join(rows) for rows in lists if any(row.strip() for row in rows)]


def opening_of_next(rows: list[str], is_unit: Callable[[str], bool]) -> int:
    """Where the closing rows that lead in to another list begin."""
    start = len(rows)
    for at in reversed(range(max(1, len(rows) - 6), len(rows))):
        line = undressed(rows[at][:LONGEST_LINE])[1]
        if read_header(0, line) or SIGN_OFF.match(line) or (line and is_unit(line)):
            break
        if GREETING.match(line) or (not rows[at - 1].strip() and (line.endswith(":") or len(line.split()) > 2)):
            start = at
    return start
