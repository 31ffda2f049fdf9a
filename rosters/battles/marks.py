"""The log of a battle. Logs merge by union, so a mark arrives once and in any order."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictBool

from rosters.engine import bounds

TEXT = r"^[^\x00-\x1f]*$"
Figure = Annotated[int, Field(strict=True, ge=-bounds.POINTS, le=bounds.POINTS)]
Words = Annotated[str, Field(max_length=bounds.NAME, pattern=TEXT)]
Typed = tuple[Words, Figure, Annotated[int, Field(ge=1, le=bounds.UNITS)]]  # A unit's name, worth and models.
Value = StrictBool | Figure | Words | Typed
TURN, END = "turn", "end"
PLACED = "placed"  # The players have said where each unit ended.


class Mark(BaseModel):
    """`add` counts up, as wounds do. Of two `set`s the later wins. `undo` takes back the mark whose id is its key."""

    id: Annotated[str, Field(pattern=r"^[a-z0-9-]{1,32}$")]
    at: Annotated[int, Field(ge=0, le=2**52)]  # The device's clock, and later than any mark that it had seen.
    kind: Literal["add", "set", "undo"]
    key: Annotated[str, Field(max_length=300, pattern=TEXT)]
    value: Value = 0
    label: Annotated[str, Field(max_length=300, pattern=TEXT)] = ""


@dataclass
class State:
    turn: int = 1
    sums: Counter[str] = field(default_factory=Counter)
    values: dict[str, Value] = field(default_factory=dict)

    @property
    def has_begun(self) -> bool:
        """Choices that are made before the battle do not count."""
        scoring = {END, "claim", "secret", "shown", "points"}
        has_scored = any(value and scoring.intersection(key.split(" ")[:2]) for key, value in self.values.items())
        return self.turn > 1 or any(self.sums.values()) or has_scored

    def number(self, key: str) -> int:
        value = self.values.get(key, 0)
        return int(value) if isinstance(value, int) else 0


def fold(marks: Iterable[Mark]) -> State:
    """Two players who both move on from turn 2 both mean turn 3."""
    state, ordered = State(), sorted(marks, key=lambda mark: (mark.at, mark.id))
    undone = {mark.key for mark in ordered if mark.kind == "undo"}
    for mark in (mark for mark in ordered if mark.id not in undone):
        number = int(mark.value) if isinstance(mark.value, int) else 0
        if mark.kind == "add":
            state.sums[mark.key] += number
        elif mark.kind == "set" and mark.key == TURN:
            state.turn = max(state.turn, number)
        elif mark.kind == "set":
            state.values[mark.key] = mark.value
    return state
