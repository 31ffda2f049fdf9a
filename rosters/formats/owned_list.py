"""A collection, written as a text list. A line may also be a suit or a mount alone, and say how many are painted."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from factions.catalogue import Catalogue, Entry, Faction
from factions.library import Library
from factions.names import NameIndex, did_you_mean, listing, words
from rosters.engine import bounds
from rosters.engine.miniatures import miniatures_of, on_the_table
from rosters.engine.roster import RosterError
from rosters.formats.lines import LINE_END, NOISE, read_header, undressed
from rosters.formats.reading import JSON, as_text, read
from rosters.formats.syntax import counted

PAINTED = re.compile(
    r"[\s,;:(\[–—-]*(?:(?:([0-9]{1,7}|all|none)\s+)?(un)?painted(?::?\s*([0-9]{1,7}))?)[\s)\]]*$", re.I
)
COUNTED = re.compile(r"[0-9]+\s*[x×]?\s+[^\W\d]", re.I)
NONE_OF = re.compile(r"0\s*[x×]?\s", re.I)


class Count(NamedTuple):
    key: str
    name: str
    owned: int
    painted: int | None = None  # None if the list does not say.


def plain_line(index: NameIndex[Entry], text: str) -> Count | None:
    """`20x Cap Trooper (8 painted)`."""
    said = PAINTED.search(text[:200])
    rest = text[: said.start()] if said else text
    with suppress(RosterError):
        count, name = (0, NONE_OF.sub("", rest, 1)) if NONE_OF.match(rest) else counted(rest.strip())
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


def read_owned(
    library: Library, catalogue: Catalogue, faction: Faction, source: bytes | str, more: Iterable[Entry] = ()
) -> list[Count]:
    """`more` are models that the player's cards add."""
    text, index = as_text(source), NameIndex([*miniatures_of(faction), *more])
    rows = [(raw, undressed(raw)[1]) for raw in LINE_END.split(text)]
    bounds.check_count(len(rows), "lines", bounds.UNITS)
    body = [
        (raw, line, plain_line(index, line))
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
        strangers += [row.text for row in reading.rows if COUNTED.match(row.text) and not row.became]
        if strangers:
            raise RosterError(" ".join(unknown(faction, index, name) for name in [*dict.fromkeys(strangers)][:10]))
        counts += [Count(entry.key, entry.name, 1) for entry in on_the_table(report)]
    if not counts:
        raise RosterError("This names no model. Write lines such as “12x Private (8 painted)”.")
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
