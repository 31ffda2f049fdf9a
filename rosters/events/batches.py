"""Reads what an organiser brings to the desk into players and their lists. It stores nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from factions.catalogue import Catalogue
from rosters.engine.roster import RosterError
from rosters.formats.addresses import without_addresses
from rosters.formats.battlescribe import is_xml
from rosters.formats.pasted.table import list_columns
from rosters.formats.sign_ups.batches import Split, split_batch
from rosters.formats.sign_ups.sheets import COLUMNS, Part, read_names
from rosters.formats.tables.reader import Layout, table_text

PASTED = "Pasted list"
SHEET_ENDINGS = (".csv", ".tsv", ".xlsx", ".ods")


class Upload(NamedTuple):
    name: str  # A file's, or nothing.
    content: bytes | str
    is_of_names: bool = False


class Source(NamedTuple):
    """One player as they came. The label stands for them if their list names nobody."""

    label: str
    text: str = ""
    club: str = ""
    file: bytes = b""


@dataclass
class Brought:
    sources: list[Source] = field(default_factory=list)
    texts: list[Upload] = field(default_factory=list)  # The uploads that are text, with no mail address left in them.
    remarks: list[Part] = field(default_factory=list)
    layout: Layout | None = None  # Of the first sheet.
    had_addresses: bool = False


def split_upload(catalogue: Catalogue, upload: Upload, text: str, chosen: Sequence[str]) -> Split:
    found = Split() if upload.is_of_names else split_batch(catalogue, text, chosen)
    if upload.is_of_names or (upload.name.lower().endswith(SHEET_ENDINGS) and not found.parts):
        sheet = read_names(catalogue, text, chosen)
        return Split(sheet.parts, [], [sheet.table])
    if not (found.parts or found.remarks or found.tables) and text.strip():
        return Split([Part("", text)])  # It is read all the same, to say what is wrong with it.
    return found


def as_text(catalogue: Catalogue, upload: Upload) -> str | None:
    """None for a file that only the list reader can open, or say what it is."""
    try:
        text = table_text(upload.content, [*COLUMNS, *list_columns([catalogue])])
    except RosterError:
        if upload.is_of_names or upload.name.lower().endswith(SHEET_ENDINGS):
            raise
        return None
    return None if is_xml(text) else text


def read_uploads(catalogue: Catalogue, uploads: list[Upload], chosen: Sequence[str] = ()) -> Brought:
    """`chosen` are the columns of the first sheet."""
    brought = Brought()
    for upload in uploads:
        label = without_addresses(PurePath(upload.name).stem[:100]) or (upload.name and "File") or PASTED
        sent = as_text(catalogue, upload)
        if sent is None:
            content = upload.content
            brought.sources.append(
                Source(label, file=content) if isinstance(content, bytes) else Source(label, content)
            )
            continue
        text = without_addresses(sent)
        brought.had_addresses |= text != sent
        brought.texts.append(
            Upload(label + PurePath(upload.name).suffix if upload.name else "", text, upload.is_of_names)
        )
        found = split_upload(catalogue, upload, text, () if brought.layout else chosen)
        for number, part in enumerate(found.parts, 1):
            unnamed = f"{label} {number}" if len(found.parts) > 1 else label
            brought.sources.append(Source(part.player or unnamed, part.text, part.club))
        brought.remarks += found.remarks
        brought.layout = brought.layout or next((table.layout for table in found.tables), None)
    return brought
