"""Each kind of edit that a player can ask for, and the one codec that puts it on a button and reads it back."""

import json
from dataclasses import dataclass, fields
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from factions.catalogue import ROSTER
from rosters.engine.roster import RosterError

UNKNOWN = "Muster does not know that change. Reload the page and try again."
MOST_STEPS = 200
CODES = TypeAdapter(list[str])


class Action(NamedTuple):
    """An intent on the wire. Pages that are open, and edits that wait on a phone, hold these codes for good."""

    verb: str
    unit: str = ROSTER
    entry: str = ""
    other: str = ""  # Last, because a name as typed may hold the separator.

    @classmethod
    def parse(cls, code: str) -> "Action":
        return cls(*code.split("|", 3))

    def __str__(self) -> str:
        return "|".join(self).rstrip("|") if not self.other else "|".join(self)


@dataclass(frozen=True)
class Intent:
    unit: str = ROSTER

    def __str__(self) -> str:
        return str(encode(self))


@dataclass(frozen=True)
class Choose(Intent):
    """Takes a choice, drops one, or swaps one for another."""

    take: str = ""
    drop: str = ""


class ChooseForAll(Choose):
    """For every model in the unit's row."""


@dataclass(frozen=True)
class Resize(Intent):
    """Sets how many models a squad or a row has. 0 removes a row."""

    size: int = 0


@dataclass(frozen=True)
class Place(Intent):
    """Moves a row `before` or `after` the target's, or `into` the target."""

    target: str = ""
    side: str = "into"


@dataclass(frozen=True)
class Several(Intent):
    """Intents that are one step in the history."""

    steps: tuple[Intent, ...] = ()


@dataclass(frozen=True)
class Add(Intent):
    """`unit` is the holder."""

    recruit: str = ""


@dataclass(frozen=True)
class Become(Intent):
    """Corrects a unit's name to that of a known entry."""

    into: str = ""


@dataclass(frozen=True)
class SetField(Intent):
    """The text travels beside it."""

    field: str = ""


@dataclass(frozen=True)
class Restore(Intent):
    revision: int = 0


@dataclass(frozen=True)
class Finish(Intent):
    """Accepts a proposal that was made for this revision. The proposal travels beside it."""

    revision: int = 0


@dataclass(frozen=True)
class UseRules(Intent):
    """Moves the roster to a version of a ruleset; with none, back to the book."""

    version: str = ""


@dataclass(frozen=True)
class UseSavedCard(Intent):
    """Takes the library's card of one model, in the place of the roster's own."""

    model: str = ""


@dataclass(frozen=True)
class Settle(Intent):
    """The player says that the roster is right, despite a line of the paste that it came from."""

    doubt: str = ""


class Remove(Intent): ...


class Duplicate(Intent): ...


class MoveUp(Intent): ...


class MoveDown(Intent): ...


class RowUp(Intent): ...


class RowDown(Intent): ...


class OneFewer(Intent):
    """Takes the last model off a row, so that the row keeps its id."""


class Grow(Intent):
    """One model more in a squad."""


class Shrink(Intent): ...


class UseSavedCards(Intent): ...


class Undo(Intent): ...


class Redo(Intent): ...


class Layout(NamedTuple):
    """An intent's verb, and which of its fields goes in each of an Action's last two places."""

    verb: str
    entry: str = ""
    other: str = ""


LAYOUTS: dict[type[Intent], Layout] = {
    Choose: Layout("choose", "take", "drop"),
    ChooseForAll: Layout("choose-all", "take", "drop"),
    Resize: Layout("resize", "size"),
    Place: Layout("place", "target", "side"),
    Several: Layout("several", other="steps"),
    RowUp: Layout("row-up"),
    RowDown: Layout("row-down"),
    OneFewer: Layout("fewer"),
    Add: Layout("add", other="recruit"),
    Become: Layout("become", "into"),
    SetField: Layout("set", "field"),
    Restore: Layout("restore", "revision"),
    Finish: Layout("finish", "revision"),
    Remove: Layout("remove"),
    Duplicate: Layout("duplicate"),
    MoveUp: Layout("up"),
    MoveDown: Layout("down"),
    Grow: Layout("grow"),
    Shrink: Layout("shrink"),
    UseSavedCards: Layout("use-saved"),
    UseSavedCard: Layout("use-card", other="model"),
    UseRules: Layout("use-rules", "version"),
    Settle: Layout("settle", other="doubt"),
    Undo: Layout("undo"),
    Redo: Layout("redo"),
}
KINDS = {layout.verb: kind for kind, layout in LAYOUTS.items()}


def whole_number(text: str) -> int:
    """0 for anything else, which no revision or count is."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0


def encode(intent: Intent) -> Action:
    verb, entry, other = LAYOUTS[type(intent)]
    if isinstance(intent, Several):
        return Action(verb, other=json.dumps([str(step) for step in intent.steps]))
    return Action(verb, intent.unit, entry and str(getattr(intent, entry)), other and str(getattr(intent, other)))


def decode_steps(text: str) -> tuple[Intent, ...]:
    try:
        actions = [Action.parse(code) for code in CODES.validate_json(text)]
    except ValidationError:
        raise RosterError(UNKNOWN) from None
    if len(actions) > MOST_STEPS or any(KINDS.get(action.verb) is Several for action in actions):
        raise RosterError(UNKNOWN)
    return tuple(map(decode, actions))


def decode(code: str | Action) -> Intent:
    action = Action.parse(code) if isinstance(code, str) else code
    if action.verb not in KINDS:
        raise RosterError(UNKNOWN)
    kind = KINDS[action.verb]
    if kind is Several:
        return Several(steps=decode_steps(action.other))
    texts = {LAYOUTS[kind].entry: action.entry, LAYOUTS[kind].other: action.other}
    values = [whole_number(texts[f.name]) if f.type is int else texts[f.name] for f in fields(kind)[1:]]
    return kind(action.unit, *values)
