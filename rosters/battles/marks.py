"""The log of a battle. Logs merge by union, so a mark arrives once and in any order.

static/battle/marks.js folds a log in the same way.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictBool

from rosters.engine import bounds

Figure = Annotated[int, Field(strict=True, ge=-bounds.POINTS, le=bounds.POINTS)]
Words = Annotated[str, Field(max_length=bounds.NAME)]
Typed = tuple[Words, Figure, Annotated[int, Field(ge=1, le=bounds.UNITS)]]  # A unit's name, worth and models.
Value = StrictBool | Figure | Words | Typed
TURN, END = "turn", "end"
PLACED = "placed"  # The players have said where each unit ended.
CHECKING = "checking"  # They are going through what scores, so there is no result yet.
FINISHED = "finished"  # They have agreed it. Later marks count only if they open the game again.
SCORING = {END, "claim", "secret", "shown", "points"}
HIDDEN = re.compile(r"([0-9]) hidden ")  # A note that only that side may read.


class Mark(BaseModel):
    """`add` counts up, as wounds do. Of two `set`s the later wins. `undo` takes back the mark whose id is its key."""

    id: Annotated[str, Field(pattern=r"^[a-z0-9-]{1,32}$")]
    at: Annotated[int, Field(ge=0, le=2**52)]  # The device's clock, and later than any mark that it had seen.
    kind: Literal["add", "set", "undo"]
    key: Annotated[str, Field(max_length=300)]
    value: Value = 0
    label: Annotated[str, Field(max_length=300)] = ""
    once: Annotated[str, Field(max_length=300)] = ""  # Of marks that share it, such as one roll's wounds, one counts.

    @property
    def hidden_for(self) -> int | None:
        match = HIDDEN.match(self.key)
        return int(match[1]) if match else None

    @property
    def may_decide(self) -> bool:
        """Whether it could end a game or settle its end. An undo is asked by the mark that it takes back."""
        return not {*SCORING, TURN, PLACED, CHECKING, FINISHED}.isdisjoint(self.key.split(" ")[:2])

    @property
    def may_reveal(self) -> bool:
        return not {"secret", "shown", FINISHED}.isdisjoint(self.key.split(" ")[:2])


@dataclass
class State:
    turn: int = 1
    sums: Counter[str] = field(default_factory=Counter)
    values: dict[str, Value] = field(default_factory=dict)

    @property
    def has_begun(self) -> bool:
        """Choices that are made before the battle do not count."""
        has_scored = any(value and SCORING.intersection(key.split(" ")[:2]) for key, value in self.values.items())
        return self.turn > 1 or any(self.sums.values()) or has_scored

    def number(self, key: str) -> int:
        value = self.values.get(key, 0)
        return int(value) if isinstance(value, int) else 0

    def count(self, key: str, most: int) -> int:
        """Each step of a count is a mark of its own, so two phones that count one thing agree on the higher."""
        return sum(bool(self.values.get(f"{key} {step}", step <= self.number(key))) for step in range(1, most + 1))


def until_finished(ordered: list[Mark]) -> list[Mark]:
    """Up to the first agreement on the result since the game was last opened again."""
    last = None
    for at, mark in enumerate(ordered):
        if mark.kind == "set" and mark.key == FINISHED:
            last = (at if last is None else last) if mark.value else None
    return ordered if last is None else ordered[: last + 1]


def standing(marks: Iterable[Mark]) -> list[Mark]:
    """Those that count, oldest first."""
    ordered = until_finished(sorted({mark.id: mark for mark in marks}.values(), key=lambda mark: (mark.at, mark.id)))
    undone = {mark.key for mark in ordered if mark.kind == "undo"}
    return [mark for mark in ordered if mark.kind != "undo" and (mark.id not in undone or mark.key == FINISHED)]


def fold(marks: Iterable[Mark]) -> State:
    """Two players who both move on from turn 2 both mean turn 3."""
    state, seen = State(), set()
    for mark in standing(marks):
        if mark.once and mark.once in seen:
            continue
        seen.add(mark.once)
        number = int(mark.value) if isinstance(mark.value, int) else 0
        if mark.kind == "add":
            state.sums[mark.key] += number
        elif mark.key == TURN:
            state.turn = max(state.turn, number)
        else:
            state.values[mark.key] = mark.value
    return state
