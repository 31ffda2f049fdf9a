"""From what was sent to text."""

import re

import chardet

from rosters.engine import bounds
from rosters.engine.roster import RosterError

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def decode(data: bytes) -> str:
    try:
        return data.decode(chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"] or "")
    except (LookupError, UnicodeError):
        raise RosterError("This is not a list: it is not text in UTF-8, UTF-16 or Windows-1252.") from None


def as_text(source: bytes | str) -> str:
    if len(source) > bounds.LIST_BYTES:
        raise RosterError(f"This is too large for a list. The limit is {bounds.LIST_BYTES:,} bytes.")
    if isinstance(source, bytes):
        source = decode(re.sub(COLOUR_CODE.pattern.encode(), b"", source))
    return COLOUR_CODE.sub("", source).lstrip("\ufeff")
