"""A collection, as a table or a text list. A line may be a suit or a mount alone, and say how many are painted."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from factions.catalogue import Catalogue, Entry, Faction
from factions.library import Library
from factions.names import NameIndex, did_you_mean, key, listing, words
from rosters.engine import bounds
from rosters.engine.miniatures import miniatures_of, on_the_table
from rosters.engine.roster import RosterError
from rosters.formats.lines import LINE_END, NOISE, read_header, undressed
from rosters.formats.pasted import english
from rosters.formats.pasted.numbers import A_CROWD
from rosters.formats.pasted.rules import is_counted
from rosters.formats.reading import JSON, read
from rosters.formats.syntax import counted
from rosters.formats.tables.cells import whole
from rosters.formats.tables.reader import IGNORED, Column, Table, read_table, table_text

PAINTED = re.compile(
    r"[\s,;:(\[–—-]*(?:(?:([0-9]{1,7}|all|none)\s+)?(un)?painted(?::?\s*([0-9]{1,7}))?)[\s)\]]*$", re.I
)
NONE_OF = re.compile(r"0\s*[x×]?\s", re.I)
NUMBER_BEHIND = re.compile(r"(?P<name>.*?[^\W\d]\)?)[\s:=(–—-]+(?P<count>[0-9]{1,7})\s*(?:x|owned|models?)?\)?", re.I)
MODEL, OWNED, DONE, FACTION = "Model", "Owned", "Painted", "Faction"
COLUMNS = [
    Column(MODEL, ("name", "unit", "miniature", "mini", "figure", "model name", "unit name"), is_key=True),
    Column(OWNED, ("own", "have", "qty", "quantity", "count", "number", "amount", "total"), is_loose=True),
    Column(DONE, ("done", "number painted", "total painted", "qty painted"), is_loose=True),
    Column(FACTION, ("army",)),
    Column(IGNORED, ("not painted", "to paint", "total cost", "total points"), is_loose=True),
]


class Count(NamedTuple):
    key: str
    name: str
    owned: int
    painted: int | None = None  # None if the list does not say.


def has_prices(index: NameIndex[Entry], lines: list[str]) -> bool:
    """In an army list, the number behind a name is what it costs."""
    found = [
        (index.find_short(one["name"]), int(one["count"]))
        for line in lines
        if (one := NUMBER_BEHIND.fullmatch(line[:200]))
    ]
    fitting = [count for entry, count in found if entry and (entry.cost or 0) > 1 and count % (entry.cost or 1) == 0]
    return len(fitting) * 2 > len(found) and (len(fitting) > 2 or max(fitting) > A_CROWD)


def plain_line(index: NameIndex[Entry], text: str, is_priced: bool) -> Count | None:
    """`20x Cap Trooper (8 painted)`."""
    said = PAINTED.search(text[:200])
    rest = text[: said.start()] if said else text
    with suppress(RosterError):
        count, name = (0, NONE_OF.sub("", rest, 1)) if NONE_OF.match(rest) else counted(rest.strip())
        if (
            not (is_priced or index.find_short(name))
            and name == rest.strip()
            and (behind := NUMBER_BEHIND.fullmatch(name[:200]))
        ):
            count, name = int(behind["count"]), behind["name"]
        if (entry := index.find_short(name)) is None:
            return None
        figure = (said[1] or said[3] or "all").lower() if said else ""
        part = int(figure) if figure.isdecimal() else count if figure == "all" else 0
        return Count(entry.key, entry.name, count, None if not said else min(count, count - part if said[2] else part))
    return None


def unknown(faction: Faction, index: NameIndex[Entry], name: str) -> str:
    stems = sorted((word.rstrip("s") for word in words(name) if len(word) > 3), key=len, reverse=True)
    found = ([e.name for e in index.things if stem in words(" ".join([e.name, *e.aliases]))] for stem in stems[:5])
    akin = list(dict.fromkeys(next(filter(None, found), [])))[:3]
    hint = did_you_mean(name, (entry.name for entry in index.things))
    hint = hint or (f" Did you mean {listing(akin, 'or')}?" if akin else "")
    return f"{faction.name} has no model “{name[:60]}”.{hint}"


def painted_in(cell: str, owned: int) -> int | None:
    if key(cell) in ("yes", "y", "all", "true", "x", "no", "n", "none", "false"):
        return 0 if key(cell)[0] in "nf" else owned
    return whole(cell, DONE)


def from_table(catalogue: Catalogue, faction: Faction, index: NameIndex[Entry], table: Table) -> list[Count]:
    """Rows of another faction, and rows that give no count, are passed over."""
    if OWNED not in table.taken:
        raise table.refusal(f"No column is taken for {OWNED}.")
    counts = []
    for number, row in table.rows(bounds.UNITS):
        is_anothers = catalogue.faction_names.find(row[FACTION]) not in (None, faction)
        if is_anothers or key(row[MODEL]) in ("", "total") or not row[OWNED]:
            continue
        try:
            if (entry := index.find_short(row[MODEL])) is None:
                raise RosterError(unknown(faction, index, row[MODEL]))
            owned = whole(row[OWNED], OWNED) or 0
            if (painted := painted_in(row[DONE], owned)) and painted > owned:
                raise RosterError(f"{painted} are painted, but only {owned} owned.")
            counts.append(Count(entry.key, entry.name, owned, painted))
        except RosterError as error:
            raise table.refusal(f"Row {number}: {error}") from None
    if not counts:
        raise table.refusal("No row gives a model and how many of it you own.")
    return summed(counts)


def table_in(text: str, chosen: Sequence[str] = ()) -> Table | None:
    """One with headings, unless it is an army list with its gear; or else rows of a name and numbers."""
    table = read_table(text, COLUMNS, chosen) if not JSON.match(text) else None
    if table and table.heading:
        return table if len(table.taken) > 1 and not english.GEAR_LABELS & set(map(key, table.heading.cells)) else None
    is_numbers = table and all(len(one.cells) > 1 and one.cells[1].isdecimal() for one in table.records)
    return table if table and table.records and is_numbers else None


def read_owned(
    library: Library,
    catalogue: Catalogue,
    faction: Faction,
    source: bytes | str,
    more: Iterable[Entry] = (),
    chosen: Sequence[str] = (),
) -> list[Count]:
    """`more` are models that the player's cards add, and `chosen` the player's choice of a table's columns."""
    text, index = table_text(source, COLUMNS), NameIndex([*miniatures_of(faction), *more])
    if table := table_in(text, chosen):
        return from_table(catalogue, faction, index, table)
    rows = [(raw, undressed(raw)[1]) for raw in LINE_END.split(text)]
    bounds.check_count(len(rows), bounds.UNITS, "A list can have at most {most} lines.")
    is_priced = has_prices(index, [line for _, line in rows])
    body = [
        (raw, line, plain_line(index, line, is_priced))
        for raw, line in rows
        if not (NOISE.fullmatch(line) or read_header(0, line))
    ]
    headers = {header.word: header.value for _, line in rows if (header := read_header(0, line))}
    if "faction" in headers and catalogue.faction_names.find(headers["faction"]) is not faction:
        raise RosterError(f"This collection is of “{headers['faction'][:60]}”, not of {faction.name}.")
    counts = [count for _, _, count in body if count]
    if len(counts) < len(body):  # It is a whole list, whose squads and gear only the full reader knows.
        gear = {entry.key for entry in index.things if entry.miniature}
        apart = {raw for raw, _, n in body if n and raw == raw.lstrip() and (n.painted is not None or n.key in gear)}
        counts = [count for raw, _, count in body if count and raw in apart]
        rest = "\n".join("" if raw in apart else raw for raw, _ in rows)
        named = "" if "faction" in headers or JSON.match(text) else f"\nFaction: {faction.name}"
        reading = read(library, rest + named, catalogue)
        report = reading.report
        if (report.catalogue.id, report.faction.id) != (catalogue.id, faction.id):
            raise RosterError(f"This collection is of {report.faction.name}, not of {faction.name}.")
        strangers = [unit.entry.name for unit in report.root.walk() if not unit.known]
        strangers += [
            counted(row.text)[1] for row in reading.rows if row.doubts and not row.is_fielded and is_counted(row.tokens)
        ]
        if strangers:
            raise RosterError(" ".join(unknown(faction, index, name) for name in [*dict.fromkeys(strangers)][:10]))
        for row in (row for row in reading.rows if row.doubts):
            raise RosterError(row.quoted(row.doubts[0]))
        counts += [Count(entry.key, entry.name, 1) for entry in on_the_table(report)]
    if not counts:
        raise RosterError("This names no model. Write a line for each, such as “12x Name (8 painted)”.")
    return summed(counts)


def summed(counts: list[Count]) -> list[Count]:
    owned: Counter[str] = Counter()
    painted: dict[str, int] = {}
    for count in counts:
        owned[count.key] += count.owned
        if count.painted is not None:
            painted[count.key] = painted.get(count.key, 0) + max(0, count.painted)
    names = {count.key: count.name for count in counts}
    return [Count(key, name, owned[key], painted.get(key)) for key, name in names.items()]
