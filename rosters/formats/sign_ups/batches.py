"""Splits what an organiser pastes into its lists, each with the player whose name stands by it."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from factions.catalogue import Catalogue
from factions.names import A_SLIP, likeness, words
from rosters.engine import bounds
from rosters.formats.lines import LINE_END, LONGEST_LINE, MOST_LINES, read_header
from rosters.formats.pasted import english, rules
from rosters.formats.pasted.headers import KIND_OF, split_label
from rosters.formats.pasted.lexicon import game_lexicon
from rosters.formats.pasted.rows import Row, undress, without_stamp
from rosters.formats.pasted.table import list_columns
from rosters.formats.pasted.tokens import NUMERIC, Token, having
from rosters.formats.sign_ups.sheets import LINK, Part, sheet_at
from rosters.formats.tables.reader import Table, heading_row
from rosters.formats.text_writer import without_chat_heading

RULE = re.compile(r"\s*(?:-{3,}|={3,}|_{3,}|\*{3,}|(?:[-*] ){2,}[-*]|—+)\s*")
JSON_START = re.compile(r'^([^\n{}"]{0,60}?)[ \t]*(?=\{\s*"|\[\s*\{)', re.M)
NAMED = re.compile(r"[*_]*(?P<name>[^\W\d_][^:|\t(\[]{0,39}?)[*_]*(?:\s*[:|\t(\[,]|\s[-–—]\s|['’]s\s|\s*$)(?P<rest>.*)")
LONGEST = 300
MOST_SHEETS = 20
ONE_OF_EACH = ("game", "player")  # Headers that no list has twice.


class Kind(Enum):
    BLANK = auto()
    RULE = auto()
    LINK = auto()
    SIDE = auto()  # It names a game or a faction.
    HEADER = auto()
    UNIT = auto()
    NAME = auto()
    REMARK = auto()  # Chat that names a unit.
    OTHER = auto()


@dataclass
class Said:
    raw: str
    kind: Kind
    name: str = ""  # Of a player.
    speaker: str = ""
    word: str = ""  # A header's.
    value: str = ""  # A header's.


@dataclass
class Chunk:
    player: str = ""
    lines: list[Said] = field(default_factory=list)
    kinds: set[Kind] = field(default_factory=set)

    @property
    def is_whole(self) -> bool:
        return bool(self.kinds & {Kind.UNIT, Kind.LINK})


@dataclass
class Split:
    parts: list[Part] = field(default_factory=list)
    remarks: list[Part] = field(default_factory=list)  # Talk that names a unit, and is in no list.
    tables: list[Table] = field(default_factory=list)

    def take_remark(self, remark: Part) -> None:
        """One that may correct its speaker's list joins it, where it will be accounted for or doubted."""
        own = [at for at, part in enumerate(self.parts) if part.player == remark.player != ""]
        if own and (english.HEDGES | english.TAKING | english.ADDING).intersection(words(remark.text)):
            earlier = self.parts[own[-1]]
            self.parts[own[-1]] = earlier._replace(text=f"{earlier.text}\n{remark.text}")
        else:
            self.remarks.append(remark)


class Classifier:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.lexicon, self.columns = catalogue, game_lexicon(catalogue), list_columns([catalogue])

    def scan(self, text: str) -> list[Token]:
        return self.lexicon.scan(text[:LONGEST], with_slips=False)

    def is_name(self, text: str) -> bool:
        tokens, said = self.scan(text), words(text)
        is_label = all(one.fits("HEADING|NUMBER") and not one.fits("OPTION") for one in tokens)
        is_label |= " ".join(said) in KIND_OF or bool(english.NOTE_LABELS.intersection(said))
        is_ours = self.catalogue.units.find(text) or (len(tokens) == 1 and tokens[0].fits("GEAR|FACTION|GAME"))
        is_chat = rules.is_chat(text, tokens) and (rules.is_courtesy(text) or not text.istitle() or len(said) > 2)
        return len(said) <= 4 and not (is_label or is_ours or is_chat)

    def kind_of(self, text: str) -> Kind:
        header, tokens = read_header(0, text), self.scan(text)
        word = header.word if header else KIND_OF.get(" ".join(words(split_label(text)[0])), "")
        units = rules.units_in(tokens)
        is_chat = bool(having(tokens[: tokens.index(units[0]) + 2] if units else tokens, "CHAT"))
        if word in ("game", "faction"):
            return Kind.SIDE
        if having(tokens, "FACTION|GAME") and not having(tokens, "COUNT") and word in ("army", ""):
            is_unit = tokens[0].fits("UNIT") and not self.catalogue.faction_names.exact(text)
            return Kind.UNIT if is_unit or len(units) > 1 else Kind.OTHER if is_chat else Kind.SIDE
        if word or heading_row(text, self.columns)[0] > 1:
            return Kind.HEADER
        if LINK.search(text):
            return Kind.LINK
        if units and is_chat and not (len(units) > 1 and having(tokens, NUMERIC)):
            return Kind.REMARK
        return Kind.UNIT if units or (having(tokens, "GEAR|COUNT") and not is_chat) else Kind.OTHER

    def classify(self, raw: str) -> Said:
        row = Row(0, raw[:LONGEST_LINE])
        unstamped = without_stamp(row)
        undress(row, unstamped)
        if not row.text:
            return Said(unstamped, Kind.RULE if RULE.fullmatch(raw[:LONGEST]) else Kind.BLANK, speaker=row.speaker)
        kind, header = self.kind_of(row.text), read_header(0, row.text)
        after = re.fullmatch(r"<?\S*/[rf]/\S+\s+[-–—(]*\s*([^()]{1,40})\)?", row.text[:LONGEST])
        if kind is Kind.LINK and after and self.is_name(after[1]):
            return Said(unstamped, kind, after[1], row.speaker)
        named = NAMED.fullmatch(LINK.sub(lambda link: f"| {link[0]}", row.text[:LONGEST], count=1))
        if named and not (header or row.is_comment) and self.is_name(name := named["name"].strip(" -–—<")):
            rest = named["rest"].strip(" *_|<")
            if not rest and (row.text.rstrip("*_").endswith(":") or likeness(self.catalogue.units, name) < A_SLIP):
                return Said(unstamped, Kind.NAME, name, row.speaker)
            if rest and (inner := self.kind_of(rest)) in (Kind.SIDE, Kind.LINK):
                header = read_header(0, rest)
                return Said(rest if header else unstamped, inner, name, row.speaker, header.word if header else "")
        if header:
            return Said(unstamped, kind, speaker=row.speaker, word=header.word, value=header.value)
        return Said(unstamped, kind, speaker=row.speaker)


class Chunks:
    """Gathers classified lines, and starts anew wherever another list plainly begins."""

    def __init__(self, lines: list[Said]) -> None:
        self.found = [Chunk()]
        self.is_set_off = True  # Whether a gap stands above the next line.
        self.speaker = ""
        after = [Kind.BLANK] * len(lines)  # The kind of the next line that says something.
        for at in reversed(range(len(lines) - 1)):
            after[at] = after[at + 1] if lines[at + 1].kind is Kind.BLANK else lines[at + 1].kind
        for at, (line, below) in enumerate(pairwise(lines)):
            if line.word == "player" and below.kind is Kind.LINK and not below.name:  # A link has no headers.
                lines[at] = Said(line.raw, Kind.NAME, line.value, line.speaker)
        for line, kind in zip(lines, after, strict=True):
            self.add(line, kind)

    def heads_a_list(self, line: Said, after: Kind) -> bool:
        """A bare name could also be an unknown unit, or a heading."""
        last, is_the_habit = self.found[-1], bool(self.found[0].player)
        if after in (Kind.SIDE, Kind.LINK, Kind.HEADER):
            return self.is_set_off or ":" in line.raw or is_the_habit
        is_due = is_the_habit or not last.is_whole
        return after is Kind.UNIT and self.is_set_off and Kind.SIDE not in last.kinds and is_due

    def starts_a_list(self, line: Said, after: Kind) -> bool:
        last = self.found[-1]
        if line.kind is Kind.RULE:
            return after in (Kind.SIDE, Kind.LINK, Kind.NAME) or (after is Kind.UNIT and Kind.SIDE not in last.kinds)
        is_header = line.word in ("game", "faction", "player", "limit") or (
            line.word == "name" and after is not Kind.UNIT
        )
        if is_header and any(o.word == line.word for o in last.lines):
            return True
        if line.kind is Kind.SIDE:
            return Kind.LINK in last.kinds or (self.is_set_off and (not line.word or Kind.SIDE in last.kinds))
        if line.kind is Kind.LINK:
            return Kind.LINK in last.kinds or LINK.fullmatch(line.raw.strip(" <>*-")) is not None
        return line.kind is not Kind.BLANK and Kind.LINK in last.kinds and Kind.UNIT not in last.kinds

    def lead_in(self) -> list[Said]:
        """Takes back the closing lines that lead in to the next list: headers and talk that a gap sets off."""
        lines = self.found[-1].lines
        start = len(lines)
        for at in reversed(range(max(1, len(lines) - 8), len(lines))):
            if (
                lines[at].kind in (Kind.UNIT, Kind.LINK)
                or lines[at].word == "total"
                or english.SIGN_OFF.match(lines[at].raw)
            ):
                break
            is_opening = lines[at].word or lines[at].raw.endswith(":") or len(lines[at].raw.split()) > 2
            if english.GREETING.match(lines[at].raw) or (lines[at - 1].kind is Kind.BLANK and is_opening):
                start = at
        taken, lines[start:] = lines[start:], []
        return taken

    def add(self, line: Said, after: Kind) -> None:
        is_name = line.kind is Kind.NAME and self.heads_a_list(line, after)
        player = line.name if is_name or line.kind is not Kind.NAME else ""
        if line.speaker not in ("", self.speaker) or (player and self.found[-1].is_whole):
            self.found.append(Chunk())
        elif self.found[-1].is_whole and self.starts_a_list(line, after):
            self.found.append(Chunk(lines=self.lead_in() if line.word else []))
        elif line.word in ONE_OF_EACH and any(other.word == line.word for other in self.found[-1].lines):
            self.found.append(Chunk(lines=self.lead_in()))  # The last list names no unit that is known.
        self.speaker = line.speaker or self.speaker
        last = self.found[-1]
        last.player = last.player or player or self.speaker
        if not is_name:
            last.lines.append(line)
            last.kinds.add(line.kind)
        self.is_set_off = line.kind in (Kind.BLANK, Kind.RULE, Kind.LINK)


def around_json(text: str) -> Iterator[str | Part]:
    """Each JSON roster as a part, and the text between them."""
    at, decoder = 0, json.JSONDecoder()
    while start := JSON_START.search(text, at):
        try:
            data, end = decoder.raw_decode(text, start.end())
        except (ValueError, RecursionError):
            break
        before = text[at : start.end()].rstrip().removesuffix("```json").removesuffix("```").rstrip()
        earlier, _, last = before.rpartition("\n")
        named = NAMED.fullmatch(last.strip()) if len(last) < 60 else None
        stands_apart = last.endswith(":") or not earlier.rpartition("\n")[2].strip("` ")
        name = named["name"] if named and not named["rest"].strip() and stands_apart else ""
        yield earlier if name else before
        yield from (Part(name, json.dumps(one)) for one in (data if isinstance(data, list) else [data]))
        at = end
    yield text[at:]


def split_prose(catalogue: Catalogue, text: str, found: Split) -> None:
    classifier = Classifier(catalogue)
    for piece in around_json(text):
        if isinstance(piece, Part):
            found.parts.append(piece)
            continue
        for chunk in Chunks([classifier.classify(raw) for raw in LINE_END.split(piece)]).found:
            has_header = any(line.word in ("game", "faction") for line in chunk.lines)
            if chunk.is_whole or has_header or {Kind.SIDE, Kind.REMARK} <= chunk.kinds:
                found.parts.append(Part(chunk.player, "\n".join(line.raw for line in chunk.lines)))
            else:
                for line in (line for line in chunk.lines if line.kind is Kind.REMARK):
                    found.take_remark(Part(chunk.player, line.raw))


def split_batch(catalogue: Catalogue, text: str, chosen: Sequence[str] = ()) -> Split:
    """Sheets may stand anywhere among the rest. `chosen` are the columns of the first."""
    lines, found, start, at = re.split(r"\r\n|[\r\n]", without_chat_heading(text)), Split(), 0, 0
    bounds.check_count(len(lines), 4 * MOST_LINES, "At most {most} lines can be read at once.")
    while at < len(lines) and len(found.tables) < MOST_SHEETS:
        if sheet := sheet_at(catalogue, lines, at, () if found.tables else chosen):
            split_prose(catalogue, "\n".join(lines[start:at]), found)
            found.parts += sheet.parts
            found.tables.append(sheet.table)
            start = at + sheet.lines
        at = max(start, at + 1)
    split_prose(catalogue, "\n".join(lines[start:]), found)
    return found
