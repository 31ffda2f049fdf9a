"""Two saves of one thing. A form carries what it showed, so only the fields that its sender changed are written."""

import hashlib
from collections.abc import Callable, Mapping

from rosters.engine.roster import RosterError

Values = Mapping[str, str]  # By field. An empty one is the same as none.
CLASHES_NAMED = 10


class Clash(RosterError):
    """Both changed one field. A save that comes back with `token` has seen both values, and goes ahead."""

    def __init__(self, lines: list[str]) -> None:
        more = [f"{len(lines) - CLASHES_NAMED} more values differ too."] if len(lines) > CLASHES_NAMED else []
        words = ["Someone else saved a change while you were typing.", *lines[:CLASHES_NAMED], *more]
        super().__init__(" ".join([*words, "Nothing was changed. Save again to use your value."]))
        self.token = hashlib.sha256(" ".join(lines).encode(errors="replace")).hexdigest()[:16]


def in_quotes(value: str) -> str:
    return f"“{value}”" if value else "empty"


def changed_fields(
    was: Values, now: Values, sent: Values, told: str = "", label: Callable[[str], str] = str
) -> list[str]:
    """`was` is what the form showed, `now` what is stored, and `told` the token of a clash that the sender saw."""
    changed, lines = [], []
    for name in dict.fromkeys([*sent, *was]):
        shown, stored, typed = (values.get(name, "") for values in (was, now, sent))
        if typed in (shown, stored):
            continue
        changed.append(name)
        if stored != shown:
            lines.append(f"{label(name)} is now {in_quotes(stored)}, and yours is {in_quotes(typed)}.")
    if lines and (clash := Clash(lines)).token != told:
        raise clash
    return changed
