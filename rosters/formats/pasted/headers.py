"""The lines that say which game, faction and player a list is for. It knows no game."""

import re

from factions.library import Library
from factions.names import words
from rosters.formats.header import plain
from rosters.formats.lines import Header, Outline, read_header
from rosters.formats.pasted import english
from rosters.formats.pasted.rows import Row

LABEL = re.compile(r"[*_]*([^\W\d_](?:[^\W\d_]|[ .'-]){0,40}?)[*_\s]*(?:[:=|]|\s[-–—]\s)(.*)")
KIND_OF = {label: kind for kind, labels in english.LABELS.items() for label in labels}


def split_label(text: str) -> tuple[str, str]:
    found = LABEL.match(text)
    return (found[1], found[2].strip("*_:| \t")) if found else ("", "")


def header_of(library: Library, row: Row) -> Header | None:
    """A figure is left to the rules, unless it is the own form's limit."""
    if header := read_header(row.number, row.text):
        is_figure = header.word in ("total", "points") or (header.word == "limit" and re.search("/| of ", header.value))
        return None if is_figure else header
    label, value = split_label(row.text)
    kind = KIND_OF.get(" ".join(words(label)), "")
    if kind == "army" or (kind == "game" and "game" not in words(label) and not library.find(value)):
        kind = "faction" if any(game.faction_names.find(value) for game in library.games) else ""
    return Header(row.number, kind, value, False) if kind else None


def is_a_name(row: Row) -> bool:
    return words(split_label(row.text)[0]) == ["name"]


def split_headers(library: Library, rows: list[Row]) -> tuple[Outline, list[Row]]:
    """The headers, and the rows that are none."""
    found, body = Outline(), []
    headers = {row: None if row.is_comment else header_of(library, row) for row in rows if row.text}
    names_its_units = len({one.value for row, one in headers.items() if one and is_a_name(row)}) > 1
    for row, header in headers.items():
        if header and not (names_its_units and is_a_name(row)):
            found.headers.append(header)
            row.became = f"{header.word.title()}: {plain(header)[:200]}"
        else:
            body.append(row)
    return found, body
