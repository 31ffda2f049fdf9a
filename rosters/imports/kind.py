"""What the review, the apply and the undo need to know of a kind of thing."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from rosters.formats.tables.reader import Layout
from rosters.models import Owner

Record = TypeVar("Record", bound=BaseModel)


class State(Enum):
    NEW = auto()
    DIFFERS = auto()
    SAME = auto()


class Comparison(NamedTuple):
    state: State
    details: Sequence[str] = ()
    is_ticked: bool = False  # Only where taking it loses nothing.
    photos: Sequence[str] = ()


SAME = Comparison(State.SAME)


class Age(Enum):
    """Of what is offered, beside the player's own."""

    NEWER = "This is newer than yours."
    OLDER = "This is older: your history has it already."
    APART = "This and yours were changed apart."


def age_of(offered: Sequence[Hashable], own: Sequence[Hashable]) -> Age:
    """Each is a thing's states, the present one last."""
    builds_on_own, is_in_own_history = own[-1] in offered, offered[-1] in own
    if builds_on_own == is_in_own_history:
        return Age.APART
    return Age.NEWER if builds_on_own else Age.OLDER


class Kind(ABC, Generic[Record]):
    """One player's things of one kind, each under a key."""

    NAME: ClassVar[str]  # Stored with each step, so it never changes.
    ONE: ClassVar[str]
    MANY: ClassVar[str]
    HEADING: ClassVar[str] = ""  # Over the new ones in a review, if "New" and MANY would mislead.
    IS_LISTED: ClassVar[bool] = True  # Or else the review only counts them.
    record: type[Record]

    def __init__(self, owner: Owner, label: str = "") -> None:
        self.owner = owner
        self.label = label  # For the history of what it writes.

    @abstractmethod
    def here(self, key: str) -> Record | None: ...

    @abstractmethod
    def put(self, key: str, record: Record) -> None: ...

    @abstractmethod
    def remove(self, key: str) -> None: ...

    @abstractmethod
    def title(self, record: Record) -> str: ...

    def if_new(self, key: str, offered: Record) -> Comparison:
        return Comparison(State.NEW, is_ticked=True)

    def compare(self, key: str, here: Record, offered: Record) -> Comparison:
        """`offered` is merged already. A thing that never changes needs no more than this."""
        return SAME

    def merged(self, here: Record, offered: Record) -> Record:
        """What taking the offer would leave."""
        return offered


class Offer(NamedTuple):
    kind: type[Kind[Any]]
    key: str
    record: BaseModel
    is_meant: bool = False  # The player typed it to replace what is there, so it starts ticked.


class Resend(NamedTuple):
    """The form that a batch came from, to be sent again with other columns chosen."""

    action: str
    fields: dict[str, list[str]]
    layouts: dict[str, Layout]  # By the name of the field that chooses a table's columns.


@dataclass
class Batch:
    """What was read from one source. Nothing of it is stored as a thing yet."""

    title: str
    back: str  # The page to return to.
    offers: list[Offer] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # What was not understood, each with its reason.
    notes: list[str] = field(default_factory=list)  # What was left out on purpose.
    resend: Resend | None = None
