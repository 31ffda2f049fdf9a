"""Takes what a player wrote out of a stored roster, sheet or army. All three are JSON, with the same field names."""

import json
from copy import copy as shallow_copy
from typing import Any

from rosters.formats import roster_json
from rosters.models import FrozenCopy

NOTES = ("notes",)
PERSONAL = ("notes", "player", "nickname", "photo")


def blanked(document: str, fields: tuple[str, ...], **top_level: str) -> str:
    """Empties those fields at any depth, and sets others at the top."""

    def blank(part: dict[str, Any]) -> dict[str, Any]:
        emptied = {name: type(part[name])() for name in fields if isinstance(part.get(name), str | list)}
        return part | emptied

    if not document:
        return ""
    return json.dumps(json.loads(document, object_hook=blank) | top_level, ensure_ascii=False, separators=(",", ":"))


def without_notes(copy: FrozenCopy) -> FrozenCopy:
    """To show; the stored one is left as it is."""
    shown = shallow_copy(copy)
    shown.sheet = blanked(copy.sheet, NOTES)
    shown.document = roster_json.dump(roster_json.load(blanked(copy.document, NOTES)))
    return shown
