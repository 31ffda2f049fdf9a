"""Tells the talk around a list (a greeting, a title, a sign-off) from the list itself."""

import re
from collections.abc import Callable
from itertools import takewhile

from factions.names import key
from rosters.engine.cards import Shelf
from rosters.formats.lines import LINE_END, LONGEST_LINE, NOISE, Line, Outline, read_header, undressed

GREETING = re.compile(r"(hi|hiya|hello|hey|dear|good (morning|afternoon|evening)|here('s|’s| is| are))\b", re.I)
SIGN_OFF = re.compile(
    r"((many )?thanks|thank you|cheers|(kind |best )?regards|best wishes|see you|good luck|sent from)\b", re.I
)
SIZE = re.compile(r"\b[0-9][0-9,]* ?(?:uc|pts|points)\b", re.I)


def is_like_a_unit(shelf: Shelf, line: Line) -> bool:
    near = shelf.faction.fielded_names.nearest(line.name) and key(line.name) not in key(shelf.faction.name)
    return bool(near or any(map(shelf.faction.gear.find, line.choices)))


def talk_in(shelf: Shelf, found: Outline) -> list[Line]:
    """The lines that are no part of the list. One that names a unit always is a part of it."""
    lines = found.lines
    units = [i for i, line in enumerate(lines) if shelf.knows(line.name)]
    opening = lines[: units[0]] if units else lines
    if found.headers:
        above = [line for line in opening if line.number < found.headers[0].number]
        title = [line for line in above if GREETING.match(line.text) or not is_like_a_unit(shelf, line)]
    else:
        names = (key(shelf.faction.name), key(shelf.catalogue.name))
        title = [line for line in opening if GREETING.match(line.text) or any(n in key(line.text) for n in names)]
    after = lines[units[-1] + 1 :] if units else []
    return title + next((after[i:] for i, line in enumerate(after) if SIGN_OFF.match(line.text)), [])


def word_of(row: str) -> str:
    """A header's word; `unit` for any other line that says something."""
    line = undressed(row[:LONGEST_LINE])[1]
    header = read_header(0, line)
    return header.word if header else "" if NOISE.fullmatch(line) else "unit"


def split_lists(text: str, is_unit: Callable[[str], bool]) -> list[str]:
    """Several lists pasted together. A header that a list already has starts the next, with what leads up to it."""
    lists: list[list[str]] = [[]]
    words: dict[str, None] = {}  # What the current list has, in order.
    for row in LINE_END.split(text):
        word = word_of(row)
        again = word in words and word in ("player", "name", "limit")
        if "unit" in words and len(words) > 1 and (again or word in ("game", "faction")):
            rows = lists[-1]
            start = headers_of_next(rows, list(takewhile(lambda w: w not in ("game", "faction"), words)))
            start = opening_of_next(rows[:start], is_unit)
            lists[-1:] = rows[:start], rows[start:]
            words = dict.fromkeys(w for w in map(word_of, lists[-1]) if w not in ("", "unit"))
        if word and (words or word != "unit"):
            words[word] = None
        lists[-1].append(row)
    return ["\n".join(rows) for rows in lists if any(row.strip() for row in rows)]


def headers_of_next(rows: list[str], leading: list[str]) -> int:
    """Closing headers are the next list's if a blank line sets them off, or if this list also led with them."""
    start = len(rows)
    while start and word_of(rows[start - 1]) not in ("", "unit", "total", "points"):
        start -= 1
    if start and not word_of(rows[start - 1]):
        return start
    return next((at for at in range(start, len(rows)) if word_of(rows[at]) in leading), len(rows))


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
