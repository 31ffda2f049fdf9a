"""The punctuation of the text list: quotes, counts and comma-separated parts."""

import re
import unicodedata

from rosters.engine.roster import RosterError

# Straight quotes close with straight ones, so that a curly quote inside a nickname is kept.
# No quote can open inside another, which keeps the search linear on a line of unclosed ones.
QUOTED = r'(?<!\\)(?:"(?:[^"\\]|\\.)*+"|[“„](?:[^"”“„\\]|\\.)*+["”“])'
COUNT_BEFORE = re.compile(r"(?:\[([0-9]+)\]\s*|([0-9]+)(?:[xX×]|\s*×|\s+[xX](?=\s)|(?=\s))\s*|[xX×]([0-9]+)\s+)(?=\S)")
COUNT_AFTER = re.compile(r"(?:(?<=\s)[xX]|×)\s?([0-9]+)$|\([xX×]([0-9]+)\)$")
PLAIN = re.compile(r"(?:[^\W\d_]|'|[0-9]+[a-wyz])(?:[^\W_]|[ '.!&/()-])*(?<! )")
HEADER_WORDS = ("game", "faction", "limit", "points", "name", "player", "options", "option", "card", "doubt", "total")
MARKUP = re.compile(r"([*_~`|\[\]<>#@])")


def quote(text: str, markdown: bool = False) -> str:
    inner = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + (MARKUP.sub(r"\\\1", inner) if markdown else inner) + '"'


def unquote(text: str, markdown: bool = False) -> str:
    return unescape(text[1:-1]) if markdown else re.sub(r'\\(["\\])', r"\1", text[1:-1])


def escape(text: str) -> str:
    return MARKUP.sub(r"\\\1", text.replace("\\", "\\\\"))


def unescape(text: str) -> str:
    return re.sub(r"\\([^\w\s]|_)", r"\1", text)


def is_quoted(text: str) -> bool:
    return re.fullmatch(QUOTED, text) is not None


def bare(text: str, markdown: bool = False) -> str:
    """A name without the quotes that it may have needed."""
    text = text.strip()
    return unquote(text, markdown) if is_quoted(text) else unicodedata.normalize("NFC", " ".join(text.split()))


def guarded(name: str, markdown: bool = False) -> str:
    """A name as it must be written to be read back whole."""
    plain = (
        PLAIN.fullmatch(name)
        and "  " not in name
        and unicodedata.is_normalized("NFC", name)
        and re.fullmatch(r"[^()]*(\([^()]*\)[^()]*)*", name)
        and name.lower() not in HEADER_WORDS
        and not (COUNT_BEFORE.match(name) or COUNT_AFTER.search(name))
    )
    return name if plain else quote(name, markdown)


def split(text: str, separators: str) -> list[str]:
    """Splits at separators that are outside quotes and brackets, and drops empty parts."""
    parts = [""]
    for token in re.findall(rf"{QUOTED}|\([^()]*\)|\[[^\[\]]*\]|[\w ]+|.", text):
        if len(token) == 1 and token in separators:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts if part.strip()]


def whole_number(digits: str) -> int:
    if len(digits) > 12:
        raise RosterError(f"{digits[:12]}… is too large a number.")
    return int(digits)


def counted(text: str) -> tuple[int, str]:
    """Takes the count off `3x Private`, `3 Privates`, `[3] Private` or `Private x3`."""
    if match := COUNT_BEFORE.match(text):
        rest = text[match.end() :]
    elif (match := COUNT_AFTER.search(text)) and match.start():
        rest = text[: match.start()].rstrip()
    else:
        return 1, text
    count = whole_number(next(filter(None, match.groups())))
    if count == 0:
        raise RosterError("a count must be 1 or more.")
    return count, rest
