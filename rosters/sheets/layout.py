"""What goes to Typst, as JSON. The files in typst/ read just these keys."""

from typing import Literal, NamedTuple, TypedDict


class Cell(NamedTuple):
    label: str
    value: str
    is_changed: bool


class Named(NamedTuple):
    name: str
    uses: int


class TextPart(TypedDict):
    kind: Literal["text"]
    head: str
    body: str
    boxes: int
    tick: bool


class HeadingPart(TypedDict):
    kind: Literal["heading"]
    title: str
    aside: str
    boxes: int


class NamesPart(TypedDict):
    kind: Literal["names"]
    head: str
    items: list[Named]
    more: bool  # The next part carries on the list.


class StatsPart(TypedDict):
    kind: Literal["stats"]
    cells: list[Cell]


class HealthPart(TypedDict):
    kind: Literal["health"]
    rows: list[int]


class WeaponPart(TypedDict):
    kind: Literal["weapon"]
    name: str
    boxes: int
    cells: list[Cell]
    note: str


class QrPart(TypedDict):
    kind: Literal["qr"]
    svg: str


AnyPart = TextPart | HeadingPart | NamesPart | StatsPart | HealthPart | WeaponPart | QrPart


class PrintedCard(TypedDict):
    title: str
    subtitle: str
    cost: str
    parts: list[AnyPart]


class Deck(TypedDict):
    title: str
    colour: str
    paper: str
    size: str
    ink: str
    cards: list[PrintedCard]


class Block(TypedDict):
    """One unit on a sheet."""

    title: str
    role: str
    cost: str
    group: bool
    parts: list[AnyPart]


class SheetPages(TypedDict):
    title: str
    subtitle: str
    qr: str
    summary: list[AnyPart]
    blocks: list[Block]
    rules: list[AnyPart]
    credit: str


class Sheets(TypedDict):
    paper: str
    sheets: list[SheetPages]
