"""Sign-up sheets: a row for each player, with or without a list; or one table of everyone's units."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from factions.catalogue import Catalogue
from factions.names import key
from rosters.engine.roster import RosterError
from rosters.formats.lines import read_header
from rosters.formats.pasted.lexicon import game_lexicon
from rosters.formats.pasted.rows import Row, without_stamp
from rosters.formats.pasted.table import list_columns
from rosters.formats.pasted.tokens import having
from rosters.formats.tables.cells import Record, likely_delimiter, records_in
from rosters.formats.tables.reader import IGNORED, Column, Table, heading_row, read_table, table_of
from rosters.formats.tables.writing import write_pasted

PLAYER, FIRST, LAST, CLUB, LIST, FACTION = "Player", "First name", "Last name", "Club", "List", "Faction"
OTHER_NAMES = ("army name", "list name", "warband name", "force name", "user name", "nickname", "event name")
COLUMNS = [
    Column(PLAYER, ("name", "your name", "full name", "player name", "attendee", "who"), is_key=True, is_loose=True),
    Column(CLUB, ("club name", "team", "team name", "gaming group"), is_loose=True),
    Column(FIRST, ("given name", "forename"), is_key=True, is_loose=True),
    Column(LAST, ("surname", "family name"), is_loose=True),
    Column(LIST, ("army list", "roster", "link", "url", "paste your"), is_loose=True),
    Column(FACTION, ("army", "warband"), is_loose=True),
    Column(IGNORED, (*OTHER_NAMES, "mail", "email", "email address", "timestamp", "phone"), is_loose=True),
]
LINK = re.compile(r"https?://\S+|/[rf]/[a-z0-9]{16}\S*")
MOST_LINES = 500  # Of one cell.


class Part(NamedTuple):
    """One player's. The text is empty if they have no list yet."""

    player: str
    text: str
    club: str = ""


class Sheet(NamedTuple):
    parts: list[Part]
    table: Table
    lines: int  # How many of the text it takes up.


def is_a_list(cell: str) -> bool:
    return "\n" in cell or LINK.fullmatch(cell) is not None


def is_chat_line(line: str) -> bool:
    row = Row(0, line[:200])
    return without_stamp(row) != row.raw and bool(row.speaker) and not re.search(r"[\t;]|,\S", row.speaker)


def rows_of_sheet(records: list[Record], lines: list[str]) -> list[Record]:
    """A sheet ends at a line of chat, or at one that has no cells."""
    ends = (at for at, one in enumerate(records) if not one.is_blank and len(one.cells) < 2)
    chats = (at for at, one in enumerate(records) if is_chat_line(lines[one.first - 1]))
    return records[: min(next(ends, len(records)), next(chats, len(records)))]


def parts_of(catalogue: Catalogue | None, table: Table) -> list[Part]:
    if not {PLAYER, FIRST, LAST, LIST} & set(table.taken):
        raise table.refusal("No column is taken for the player.")
    parts = []
    for record in table.records:
        first = table.cell_of(record, FIRST) or " ".join("".join(table.cells_of(record, PLAYER)[:1]).split())
        text, faction = max(table.cells_of(record, LIST), key=len, default=""), table.cell_of(record, FACTION)
        is_unsaid = not any((header := read_header(0, line)) and header.word == "faction" for line in text.splitlines())
        if (
            is_unsaid
            and "\n" in text
            and not text.startswith("{")
            and catalogue
            and catalogue.faction_names.find(faction)
        ):
            text = f"{text}\nFaction: {faction}"
        parts.append(Part(f"{first} {table.cell_of(record, LAST)}".strip(), text, table.cell_of(record, CLUB)))
    return [part for part in parts if part.player or part.text]


def by_player(table: Table) -> list[Part]:
    """A blank in the players' column means the one above."""
    assert table.heading
    player, rows = "", dict[str, list[list[str]]]()
    for record in table.records:
        player = table.cell_of(record, PLAYER) or player
        rows.setdefault(player, [table.heading.cells]).append(record.cells)
    mine = [at for at, column in enumerate(table.taken) if column == PLAYER]
    own = {name: [[c for at, c in enumerate(cells) if at not in mine] for cells in one] for name, one in rows.items()}
    return [Part(name, write_pasted(cells)) for name, cells in own.items()]


def guessed(record: Record) -> list[str]:
    """With no headings: the list is the longest cell, and the player the first that is no date."""
    lists = max(record.cells, key=lambda cell: (is_a_list(cell), len(cell)))
    names = [cell for cell in record.cells if cell != lists and not re.search(r"[0-9][:/-][0-9]|^\W*$", cell)]
    return [LIST if cell == lists else PLAYER if cell in names[:1] else IGNORED for cell in record.cells]


def sheet_at(catalogue: Catalogue, text: list[str], at: int, chosen: Sequence[str]) -> Sheet | None:
    """The sheet that starts at a line of the text, if one does."""
    lines = text[at : at + 1]
    if not re.search(r"[,;|\t]", lines[0]) or not re.search(r'(?i)name|player|attendee|who|[,;\t]"|/[rf]/', lines[0]):
        return None
    known, delimiter = heading_row(lines[0], COLUMNS)
    of_units, unit_delimiter = heading_row(lines[0], list_columns([catalogue]))
    is_of_units = of_units > 1 and "player" in map(key, lines[0].split(unit_delimiter))
    is_answer = re.search(r'[,;\t](?:"[^"]*$|(?:https?://\S+|/[rf]/\S+)$)', lines[0][:1000]) is not None
    is_answer = is_answer and (
        LINK.search(lines[0]) is not None or any('"' in line for line in text[at + 1 : at + MOST_LINES])
    )
    is_answer = is_answer and not having(
        game_lexicon(catalogue).names_in(re.split('[,;\t]"', lines[0][:1000])[0]), "UNIT"
    )
    if not (is_of_units or (known > 1 and of_units < known) or is_answer) or is_chat_line(lines[0]):
        return None
    delimiter = unit_delimiter if is_of_units else delimiter if known > 1 else likely_delimiter(lines[0])
    lines = text[at:]
    try:
        records = rows_of_sheet(records_in("\n".join(lines), delimiter), lines)
    except RosterError:
        return None
    if not records or records[0].last > MOST_LINES:
        return None
    if is_of_units or known > 1:
        table = table_of(records[0], records[1:], COLUMNS, chosen)
    else:
        table = table_of(None, records, COLUMNS, chosen)
        table.taken = table.taken if chosen else [*guessed(records[0]), *[IGNORED] * 100][: len(table.taken)]
    if is_of_units:
        table.taken = [PLAYER if key(heading) == "player" else LIST for heading in records[0].cells]
    return Sheet(by_player(table) if is_of_units else parts_of(catalogue, table), table, records[-1].last)


def read_names(catalogue: Catalogue | None, text: str, chosen: Sequence[str]) -> Sheet:
    """All of the text is one sheet. With no headings, a name comes first and then a club."""
    table = read_table(text, COLUMNS, chosen)
    if not (table.heading or chosen):
        table.taken = [column if column in (PLAYER, CLUB) else IGNORED for column in table.taken]
    return Sheet(parts_of(catalogue, table), table, 0)
