"""Splits what an organiser pastes into its lists, each with the player whose name stands by it."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from factions.catalogue import Catalogue
from factions.names import key, words
from rosters.engine import bounds
from rosters.formats.lines import LINE_END, LONGEST_LINE, MOST_LINES, read_header
from rosters.formats.pasted import talk
from rosters.formats.pasted.labels import split_label
from rosters.formats.pasted.phrases import A_SLIP, likeness
from rosters.formats.pasted.rows import Row, undress, without_stamp
from rosters.formats.pasted.tables import Table, split
from rosters.formats.pasted.tokens import game_lexicon, having
from rosters.formats.prose import split_lists

LINK = re.compile(r"https?://\S+|/[rf]/[a-z0-9]{16}\S*")
RULE = re.compile(r"\s*(?:-{3,}|={3,}|_{3,}|\*{3,}|(?:[-*] ){2,}[-*]|—+)\s*")
JSON_START = re.compile(r'^([^\n{}"]{0,60}?)[ \t]*(?=\{\s*"|\[\s*\{)', re.M)
NAMED = re.compile(r"[*_]*(?P<name>[^\W\d_][^:|\t(\[]{0,39}?)[*_]*(?:\s*[:|\t(\[,]|\s[-–—]\s|['’]s\s|\s*$)(?P<rest>.*)")
LONGEST = 300


class Part(NamedTuple):
    player: str
    text: str


def column_of(heading: list[str], wanted: tuple[str, ...]) -> list[int]:
    return [at for word in wanted for at, cell in enumerate(heading) if word in words(cell) and len(cell) < 200]


def form_answers(text: str) -> list[Part]:
    """A form's CSV, or its rows pasted: a name and a whole list in each."""
    for delimiter in ",;\t":
        with suppress(csv.Error):
            rows = [
                row
                for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
                if any(map(str.strip, row))
            ]
            answers = [
                row
                for row in rows
                if len(row) > 1 and any(cell.count("\n") > 1 or LINK.fullmatch(cell.strip()) for cell in row[1:])
            ]
            if not answers or len(answers) * 2 < len(rows) - 3:
                continue
            first = rows.index(answers[0])
            heading = next((row for row in rows[:first] if len(list(filter(None, row))) > 1), [])
            lists = max(range(len(answers[0])), key=lambda at: sum(len("".join(row[at : at + 1])) for row in answers))
            others = column_of(heading, ("list", "army", "faction", "warband", "club", "team"))
            names = [at for at in column_of(heading, ("player", "name")) if at != lists and at not in others]
            names += [
                at
                for at, cell in enumerate(answers[0])
                if at != lists and not re.search(r"@|[0-9][:/-][0-9]|^\W*$", cell)
            ]
            start = rows.index(heading) + 1 if heading and column_of(heading, ("player", "name", "list")) else 0
            cells = (row + [""] * len(answers[0]) for row in rows[start:] if len(row) > 1)
            return [Part(" ".join(row[names[0]].split())[: bounds.NAME] if names else "", row[lists]) for row in cells]
    return []


def by_player(text: str) -> list[Part]:
    """One table of units for everyone, with a column for the player. A blank there means the one above."""
    lines = LINE_END.split(text)
    for at, heading in enumerate(lines[:10]):
        if (table := Table.headed_by(heading)) and "player" in table.columns:
            column, player = table.columns.index("player"), ""
            rows: dict[str, list[str]] = {}
            for line in filter(lambda line: line.strip(" ,;\t"), lines[at + 1 :]):
                player = "".join(split(line, table.delimiter)[column : column + 1]).strip()[: bounds.NAME] or player
                rows.setdefault(player, [*lines[:at], heading]).append(line)
            return [Part(name, "\n".join(own)) for name, own in rows.items()]
    return []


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
        is_name = (
            named and not named["rest"].strip() and (last.endswith(":") or not earlier.rpartition("\n")[2].strip("` "))
        )
        yield earlier if is_name else before
        for one in data if isinstance(data, list) else [data]:
            yield Part(named["name"] if named and is_name else "", json.dumps(one))
        at = end
    yield text[at:]


@dataclass
class Line:
    raw: str
    kind: str  # blank, rule, link, side (a game or faction), header, unit, name or other.
    name: str = ""  # Of a player.
    speaker: str = ""


@dataclass
class Chunk:
    player: str = ""
    rows: list[str] = field(default_factory=list)
    kinds: set[str] = field(default_factory=set)

    @property
    def is_whole(self) -> bool:
        return "unit" in self.kinds or "link" in self.kinds


class Classifier:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.lexicon = catalogue, game_lexicon(catalogue)

    def is_name(self, text: str) -> bool:
        tokens, label = self.lexicon.scan(text), talk.label_key(text)
        is_label = label in talk.headings(self.catalogue) or label in talk.gear_labels(self.catalogue)
        is_unit = (
            self.catalogue.units.find(text)
            or (len(tokens) == 1 and "gear" in tokens[0].meanings)
            or self.catalogue.faction_names.find(text)
            or key(text) == key(self.catalogue.name)
        )
        is_chat = talk.is_chat(text, tokens) and not (
            text.istitle() and len(tokens) <= 2 and not talk.is_courtesy(text)
        )
        return len(tokens) <= 4 and not (is_label or is_unit or is_chat or split_label(f"{text}: 1").kind)

    def kind_of(self, text: str) -> str:
        header = read_header(0, text)
        word, tokens = header.word if header else split_label(text).kind, self.lexicon.scan(text[:LONGEST])
        if word in ("game", "faction"):
            return "side"
        if having(tokens, "faction", "game") and not having(tokens, "count") and (word == "army" or not word):
            return "unit" if "unit" in tokens[0].meanings and not self.catalogue.faction_names.exact(text) else "side"
        if word or Table.headed_by(text):
            return "header"
        return "link" if LINK.search(text) else "unit" if having(tokens, "unit", "gear", "count") else "other"

    def classify(self, raw: str) -> Line:
        row = Row(0, raw[:LONGEST_LINE])
        unstamped = without_stamp(row)
        undress(row, unstamped)
        if not row.text:
            return Line(unstamped, "rule" if RULE.fullmatch(raw[:LONGEST]) else "blank", speaker=row.speaker)
        kind = self.kind_of(row.text)
        if (
            kind == "link"
            and (after := re.fullmatch(r"<?\S*/[rf]/\S+\s+[-–—(]*\s*([^()]{1,40})\)?", row.text))
            and self.is_name(after[1])
        ):
            return Line(unstamped, "link", after[1], row.speaker)
        named = NAMED.fullmatch(LINK.sub(lambda link: f"| {link[0]}", row.text[:LONGEST], count=1))
        if named and self.is_name(name := named["name"].strip(" -–—<")) and not row.is_comment:
            rest = named["rest"].strip(" *_|<")
            is_misspelt_unit = likeness(self.catalogue.units, name) >= A_SLIP
            if not rest and (row.text.rstrip("*_").endswith(":") or not is_misspelt_unit):
                return Line(unstamped, "name", name, row.speaker)
            if rest and (inner := self.kind_of(rest)) in ("side", "link"):
                return Line(rest if read_header(0, rest) else unstamped, inner, name, row.speaker)
        return Line(unstamped, kind, speaker=row.speaker)


class Chunks:
    """Gathers classified lines, and starts anew wherever another list plainly begins."""

    def __init__(self, lines: list[Line]) -> None:
        self.found = [Chunk()]
        self.is_set_off = True  # Whether a gap stands above the next line.
        self.speaker = ""
        after = ["end"] * len(lines)  # The kind of the next line that says something.
        for at in reversed(range(len(lines) - 1)):
            after[at] = after[at + 1] if lines[at + 1].kind == "blank" else lines[at + 1].kind
        for line, kind in zip(lines, after, strict=True):
            self.add(line, kind)

    def heads_a_list(self, line: Line, after: str) -> bool:
        """A bare name could also be an unknown unit, or a heading."""
        last, is_the_habit = self.found[-1], bool(self.found[0].player)
        if after in ("side", "link", "header"):
            return self.is_set_off or ":" in line.raw or is_the_habit
        return after == "unit" and self.is_set_off and "side" not in last.kinds and (is_the_habit or not last.is_whole)

    def starts_a_list(self, line: Line, after: str) -> bool:
        last = self.found[-1]
        if line.kind == "rule":
            return after in ("side", "link", "name") or (after == "unit" and "side" not in last.kinds)
        if line.kind == "side":
            return "link" in last.kinds or (self.is_set_off and not read_header(0, line.raw.strip()))
        if line.kind == "link":
            return "link" in last.kinds or LINK.fullmatch(line.raw.strip(" <>*-")) is not None
        return line.kind != "blank" and "link" in last.kinds and "unit" not in last.kinds

    def add(self, line: Line, after: str) -> None:
        is_name = line.kind == "name" and self.heads_a_list(line, after)
        player = line.name if is_name or line.kind != "name" else ""
        is_new_speaker = line.speaker not in ("", self.speaker)
        if is_new_speaker or (self.found[-1].is_whole and (player or self.starts_a_list(line, after))):
            self.found.append(Chunk())
        self.speaker = line.speaker or self.speaker
        last = self.found[-1]
        last.player = last.player or player or self.speaker
        if not is_name:
            last.rows.append(line.raw)
            last.kinds.add(line.kind)
        self.is_set_off = line.kind in ("blank", "rule", "link")


def split_batch(catalogue: Catalogue, text: str, is_unit: Callable[[str], bool]) -> list[Part]:
    if answers := by_player(text) or form_answers(text):
        return answers
    classifier, parts = Classifier(catalogue), []
    for piece in around_json(text):
        if isinstance(piece, Part):
            parts.append(piece)
            continue
        rows = LINE_END.split(piece)
        bounds.check_count(len(rows), "lines in one batch", 4 * MOST_LINES)
        chunks = Chunks([classifier.classify(raw) for raw in rows]).found
        for chunk in chunks:
            # Talk between lists is none; but what stands alone is read, to say what is wrong with it.
            if chunk.kinds & {"side", "unit", "link", "header"} or (len(chunks) == 1 and piece == text):
                lists = split_lists("\n".join(chunk.rows), is_unit)
                parts += [Part(chunk.player if n == 0 else "", one) for n, one in enumerate(lists)]
    return parts
