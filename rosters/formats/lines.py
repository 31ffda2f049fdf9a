"""Splits a text list into header values and unit lines, as people send it. It knows no game."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.formats.syntax import (
    HEADER_WORDS,
    QUOTED,
    bare,
    counted,
    is_quoted,
    split,
    unescape,
    unquote,
    whole_number,
)

LONGEST_LINE = 20_000
INVISIBLE = "\ufeff\u200b\u200e\u200f"
MOST_LINES = 4 * bounds.UNITS
LINE_END = re.compile(r"\r\n|[\n\r\u2028\u2029]")
CHAT_QUOTE = re.compile(r"(?:\s*>)+\s?")
BULLET = re.compile(r"(?:[-*+–—]\s+|[•◦▪‣·]\s*|[0-9]{1,3}[.)](?![0-9])\s*)+")
FENCE = re.compile(r"^(```|~~~)(\w*$)?|```$")
EMPHASIS = r"\*{1,3}|__"
HEADER = re.compile(
    rf"(?P<open>{EMPHASIS})?(?P<word>{'|'.join(HEADER_WORDS)})(?P<close>\s*(?P=open)\s*:|\s*:(?P=open)|\s*:)(?P<value>.*)",
    re.I,
)
NOISE = re.compile(r"#.*|[-=_*~\s]*|[*_]*total( cost| points)?[\s:=*]*[0-9].*", re.I)
COST = re.compile(r"\[\s*([0-9][0-9,]*)\s*\]")
SAME_WORD = {"option": "options"}


@dataclass
class Header:
    number: int
    word: str
    value: str
    markdown: bool


@dataclass
class ListLine:
    number: int
    indent: int
    text: str
    name: str = ""
    count: int = 1
    nickname: str = ""
    cost: int | None = None
    choices: list[str] = field(default_factory=list)


@dataclass
class Outline:
    headers: list[Header] = field(default_factory=list)
    lines: list[ListLine] = field(default_factory=list)

    @property
    def first_line(self) -> int:
        """The number of its first header's, or 0."""
        return self.headers[0].number if self.headers else 0

    def all(self, word: str) -> list[Header]:
        return [header for header in self.headers if header.word == word]

    def one(self, word: str) -> Header | None:
        found = self.all(word)
        for other in found[1:]:
            if word == "game" or other.value != found[0].value:
                raise RosterError(f"Line {other.number}: a second {word.title()} line. Send one list at a time.")
        return found[0] if found else None


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except RosterError as error:
        raise RosterError(f"Line {number}: {error}") from None


def read_header(number: int, text: str) -> Header | None:
    match = HEADER.fullmatch(text)
    if not match:
        return None
    word, value, mark = match["word"].lower(), match["value"].strip(), match["open"]
    markdown = bool(mark and mark in match["close"])
    if mark and not markdown:  # The whole line is bold.
        value = value.removesuffix(mark).strip()
    if word in ("name", "player", "doubt"):
        value = unescape(value) if markdown else value
    return Header(number, SAME_WORD.get(word, word), value, markdown)


def undressed(raw: str) -> tuple[int, str]:
    """A line's indentation, and its text without chat quoting or bullets."""
    raw = raw.lstrip(INVISIBLE)
    if quoting := CHAT_QUOTE.match(raw):
        raw = raw[quoting.end() :]
    text = raw.lstrip()
    indent = len(raw[: len(raw) - len(text)].expandtabs(4))
    text = FENCE.sub("", text.rstrip()).lstrip(INVISIBLE + " ")
    if bullet := BULLET.match(text):
        text = text[bullet.end() :]
    return indent, text.rstrip()


def outline(text: str) -> Outline:
    found = Outline()
    rows = LINE_END.split(text)
    bounds.check_count(len(rows), MOST_LINES, "A list can have at most {most} lines.")
    for number, raw in enumerate(rows, 1):
        with on_line(number):
            bounds.check_text(raw.replace("\x0c", "").replace("\x1a", ""), LONGEST_LINE)
        indent, line = undressed(raw.replace("\x1a", ""))
        if header := read_header(number, line):
            found.headers.append(header)
        elif not NOISE.fullmatch(line):
            found.lines.append(ListLine(number, indent, line))
    return found


def without_cost(text: str) -> tuple[str, int | None]:
    """Takes a stated cost out. A bracket at the very start is a count."""
    for cost in reversed([cost for cost in COST.finditer(text) if cost.start()]):
        return text[: cost.start()] + text[cost.end() :], whole_number(cost[1].replace(",", ""))
    return text, None


def read_choices(text: str, markdown: bool = False) -> list[str]:
    choices: list[str] = []
    for part in split(text, ",;"):
        count, name = counted(part if '"' in part else without_cost(part.replace("**", ""))[0].strip())
        bounds.check_choices(len(choices) + count)
        choices += [bare(name, markdown)] * count
    return choices


def parse_unit(line: ListLine) -> None:
    """Fills in a line from `3x Name "nickname" [cost]: choice, choice`."""
    head: list[str] = []
    tail = ""
    text = line.text
    for token in re.finditer(rf"{QUOTED}|\[[^\[\]]*\]|[\w ]+|.", text):
        if token[0] == ":":
            tail = text[token.end() :]
            break
        head.append(token[0])
    # A NUL, which no line may hold, stands for each quoted part, so that nothing below can alter one.
    plain = "".join("\0" if is_quoted(token) else token for token in head)
    markdown = plain.count("**") == 2
    quoted = [unquote(token, markdown) for token in head if is_quoted(token)]
    if "*" in plain or "__" in plain:
        plain, tail = re.sub(EMPHASIS, "", plain), tail if markdown else tail.strip("*_ ")
    plain, line.cost = without_cost(plain.strip())
    line.count, plain = counted(plain.strip())
    if plain.startswith("\0"):
        line.name = quoted.pop(0)
    else:
        name = plain.split("\0")[0].strip()
        if line.count == 1:  # A count may also stand between the name and the nickname.
            line.count, name = counted(name)
        line.name = bare(name)
    if len(quoted) > 1 or ("\0" in plain and plain.rpartition("\0")[2].strip()):
        raise RosterError(f"put a colon before the choices in “{line.text[:200]}”.")
    if not line.name:
        raise RosterError(f"“{line.text[:200]}” names no unit.")
    line.nickname = quoted[0] if quoted else ""
    line.choices = read_choices(tail, markdown)
    for name in (line.name, line.nickname, *line.choices):
        bounds.check_text(name)
