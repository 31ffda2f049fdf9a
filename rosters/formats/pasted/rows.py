"""The lines of a paste, without what chats, forums and word processors dress them in. It knows no game."""

import html
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from rosters.engine import bounds
from rosters.engine.report import Finding
from rosters.formats.addresses import without_addresses
from rosters.formats.lines import LINE_END, LONGEST_LINE, MOST_LINES, on_line, read_header, undressed
from rosters.formats.pasted.tokens import Token
from rosters.formats.syntax import QUOTED
from rosters.formats.tables.cells import WIDE_DIGITS

TIME = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:\s?[ap]\.?m\.?)?"
DATE = r"(?:[0-9]{1,4}[./-][0-9]{1,2}(?:[./-][0-9]{1,4})?|today|yesterday|[0-9]{1,2} \w{3,9}(?: [0-9]{4})?)"
WHEN = rf"(?:(?:{DATE},? (?:at )?)?{TIME}(?:,? {DATE})?)"
STAMP = re.compile(
    rf"\W?(?:\[(?:{WHEN}|{DATE})\]|{WHEN}(?: [-–])?)(?:\s+|$)(?:<(?P<nick>[^<>]{{1,40}})>|(?P<who>[^:\[\]]{{1,40}}):)?",
    re.I,
)
BYLINE = re.compile(rf"(?P<who>[^:\[\]]{{1,40}}?)[ ,—–-]+\[?{WHEN}\]?", re.I)
TAG = re.compile(
    r"\[/?(?:[biu*]|color|size|font|url|list|li|ul|ol|center|code|quote|spoiler|indent|h[1-6])(?:=[^\[\]]{0,200})?\]"
    r"|</?(?:[biup]|strong|em|li|ul|ol|br ?/?|h[1-6])>|(?<!\S):[a-z_]{2,30}:(?!\S)",
    re.I,
)
STRUCK = re.compile(r"~~([^~]+)~~|(?<!\S)~([^~\s][^~]*)~(?!\w)|[\[<](?:s|del|strike)[\]>]([^\[<]+)[\[<]/\w+[\]>]", re.I)
CROSSED = re.compile("^[❌✗✘☒🚫]|\u0336")
COMMENT = re.compile(r"#(?![#0-9])|//")
NUMBERING = re.compile(r"(?:#\s?[0-9]{1,3}[.):]?|\([a-z]\)|[a-z]\)|\[[ xX]\]|[o§](?=\t))\s+")
LINK_LABEL = re.compile(r"\[([^\[\]]{0,200})\]\((https?://[^\s()]{0,2000})\)")
ENTITY = re.compile(r"&#?\w{1,8};")
TALK = "Not used, as it looks like a message"
MARKS = set("#.+*=_-–—·•>|`\ufe0f\u200d \t")


class Rewording(NamedTuple):
    """A likely reading of a line, and the line as it would be written to say so."""

    label: str
    line: str


@dataclass(eq=False)
class Row:
    """One line as it was sent, and what became of it."""

    number: int
    raw: str
    indent: int = 0
    text: str = ""
    speaker: str = ""  # Who a chat says wrote it.
    struck: str = ""
    is_comment: bool = False
    is_quoted: bool = False  # As in a reply.
    is_framed: bool = False  # Set off as a heading is.
    bullet: str = ""  # Its first sign, or 1 for any number.
    other_cells: str = ""  # Those of a table's row whose columns were not taken for anything.
    tokens: list[Token] = field(default_factory=list)
    claimed: set[Token] = field(default_factory=set)  # Those that a rule has given a meaning.
    is_remark: bool = False  # It may name what the list has anyway.
    denied: list[str] = field(default_factory=list)  # The units that it says are not taken.
    is_fielded: bool = False
    became: str = ""
    notices: list[Finding] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    rewordings: list[Rewording] = field(default_factory=list)

    def quoted(self, what: str) -> str:
        return f"Line {self.number}, “{' '.join(without_addresses(self.raw[:1000]).split())[:200]}”: {what}"

    def notice(self, what: str, rule: str = "reading") -> None:
        """For a reading that is sound, but that the player may want to see."""
        if (notice := Finding(rule, self.quoted(without_addresses(what)))) not in self.notices:
            self.notices.append(notice)

    def doubt(self, what: str, *rewordings: Rewording) -> None:
        """For a guess. It keeps the list unverified until the player settles it."""
        if what not in self.doubts:
            self.doubts.append(what)
            self.rewordings += rewordings

    def claim(self, *tokens: Token) -> None:
        self.claimed.update(tokens)

    def reworded(self, label: str, text: str, token: Token | None = None) -> Rewording:
        """With `text` in the place of one token, or of all that the line says."""
        said = self.text[: token.start] + text + self.text[token.end :] if token else text
        line = self.raw.replace(self.text, said, 1) if self.text in self.raw else " " * self.indent + said
        return Rewording(label, line)


def outside_quotes(change: Callable[[str], str], text: str) -> str:
    """A nickname may hold anything."""
    parts = re.split(f"({QUOTED})", text)
    return "".join(part if at % 2 else change(part) for at, part in enumerate(parts))


def without_markup(text: str) -> str:
    text = LINK_LABEL.sub(r"\1 \2", TAG.sub("", text))
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), text).translate(WIDE_DIGITS)


def is_mark(character: str) -> bool:
    return character in MARKS or unicodedata.category(character) in ("So", "Sm", "Sk", "Co", "Me") and character != "×"


def unframe(row: Row) -> None:
    """Takes off bullets of any shape, emoji, and the signs around a heading."""
    text = row.text
    start = next((at for at, character in enumerate(text) if not is_mark(character)), len(text))
    lead = text[:start]
    if lead.endswith("**") and "**" in text[start:]:  # The own form's bold name.
        start -= 2
    elif lead.strip() == "=":  # A sum.
        start = 0
    row.text = text[start:]
    if closing := re.search(r"\s[+=#-]+$", row.text[-80:]):
        row.text = row.text[: -len(closing[0])].rstrip()
    row.is_framed = "##" in lead or bool(closing and closing[0].strip()[0] in row.raw[: row.raw.find(row.text[:1])])
    row.bullet = row.bullet or ("" if row.is_framed else lead.strip("*_ ")[:1])
    row.indent += 2 * len(re.match(r"(?:\. )*", lead)[0].split())  # type: ignore[index]  # BattleScribe's ". . "


def strike(row: Row) -> None:
    if CROSSED.search(row.text):
        row.struck, row.text = row.text.replace("\u0336", ""), ""
        return
    masked = re.sub(QUOTED, lambda quoted: "x" * len(quoted[0]), row.text)
    for span in reversed(list(STRUCK.finditer(masked))):
        row.struck = f"{row.text[span.start() : span.end()]} {row.struck}".strip()
        row.text = row.text[: span.start()] + row.text[span.end() :]
    row.text = row.text.strip()


def without_stamp(row: Row) -> str:
    line = row.raw.replace("\x1a", "").replace("\u202f", " ")
    if stamp := STAMP.match(line):
        speaker = stamp["nick"] or stamp["who"] or ""
        if read_header(0, f"{speaker}:"):  # A stamp with no name, before a header.
            return line[stamp.start("who") :]
        row.speaker = speaker.strip()
        return line[stamp.end() :].lstrip()
    if len(line) < 80 and not read_header(0, line) and (byline := BYLINE.fullmatch(line.strip())):
        row.speaker = byline["who"].strip()
        return ""
    return line


def undress(row: Row, line: str) -> None:
    row.indent, row.text = undressed(line)
    plain = line.strip(" \t>")
    row.bullet = "" if row.text == plain else re.sub("[0-9]", "1", plain[:1])
    if read_header(0, row.text):
        return
    row.indent, row.text = undressed(outside_quotes(without_markup, line))
    strike(row)
    row.is_comment = bool(COMMENT.match(row.text))
    if numbering := NUMBERING.match(row.text):
        row.text, row.is_comment = row.text[numbering.end() :], False
    if not read_header(0, row.text):
        unframe(row)
        row.text = undressed(row.text)[1]


def rows_of(text: str) -> list[Row]:
    lines = LINE_END.split(text)
    bounds.check_count(len(lines), MOST_LINES, "A list can have at most {most} lines.")
    rows = [Row(number, line) for number, line in enumerate(lines, 1)]
    depth = 0
    for row in rows:
        depth += row.raw.lower().count("[quote")
        row.is_quoted = depth > 0 or row.raw.lstrip().startswith(">")
        depth = max(0, depth - row.raw.lower().count("[/quote]"))
        with on_line(row.number):
            bounds.check_text(row.raw.replace("\x0c", "").replace("\x1a", ""), LONGEST_LINE)
        undress(row, without_stamp(row))
    return rows
