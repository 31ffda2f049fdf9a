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


class AsidePart(TypedDict):
    kind: Literal["aside"]
    body: str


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
    head: str  # What the boxes count, if not health.
    rows: list[int]  # A run of boxes for each model.


class WeaponPart(TypedDict):
    kind: Literal["weapon"]
    name: str
    boxes: int
    cells: list[Cell]
    note: str


class QrPart(TypedDict):
    kind: Literal["qr"]
    svg: str


class MapsPart(TypedDict):
    kind: Literal["maps"]
    maps: list[tuple[str, str]]  # Each as SVG, with its name.


class PhotoPart(TypedDict):
    """A photo of the game's own card, which fills a card of ours."""

    kind: Literal["photo"]
    photo: str
    is_wide: bool


class TablePart(TypedDict):
    kind: Literal["table"]
    rows: list[list[str]]  # The first row and the first column are headings.


AnyPart = (
    TablePart
    | PhotoPart
    | MapsPart
    | TextPart
    | AsidePart
    | HeadingPart
    | NamesPart
    | StatsPart
    | HealthPart
    | WeaponPart
    | QrPart
)


class PrintedCard(TypedDict):
    id: str
    photo: str  # An id in the deck's photos, or nothing.
    title: str
    subtitle: str
    cost: str
    parts: list[AnyPart]


class Look(TypedDict):
    colour: str
    emblem: str
    style: str


class Deck(Look):
    title: str
    faction: str
    photos: dict[str, str]  # In base 64.
    backs: str  # "yes", "no" or "only".
    paper: str
    size: str
    ink: str
    cards: list[PrintedCard]


class Block(TypedDict):
    """One unit on a sheet."""

    id: str
    title: str
    role: str
    cost: str
    group: bool
    parts: list[AnyPart]


class SheetPages(Look):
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


class Picture(Look):
    """What a chat shows of a link."""

    title: str
    subtitle: str
    spent: str
    verdict: str
    rows: list[tuple[str, str]]
    more: int


class CutOut(TypedDict):
    name: str
    text: str
    width: float  # In inches.
    length: float  # 0 is round.


class CutOuts(Look):
    title: str
    paper: str
    cut_outs: list[CutOut]
