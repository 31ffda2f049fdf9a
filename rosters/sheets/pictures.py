"""A roster as images: one for a chat to show with its link, and a deck for Tabletop Simulator."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from PIL import Image

from factions.names import counted
from rosters.engine.bounds import check_count
from rosters.engine.progress import Progress, reported, unwatched
from rosters.sheets.layout import Picture
from rosters.sheets.model import Sheet
from rosters.sheets.options import Options
from rosters.sheets.pdf import Printed, card_data, deck, in_pieces, look_of
from rosters.sheets.small_parts import nickname_of
from rosters.sheets.typesetting import typeset

ROWS_SHOWN = 14
# The most that Tabletop Simulator takes. It shows the last place of the grid for a hidden card.
ACROSS, DOWN = 10, 7
PER_IMAGE = ACROSS * DOWN - 1
PARTS_AT_ONCE = 300
HOW_TO = """In Tabletop Simulator, choose Objects, Components, Cards, Custom Deck.
Give a "faces" image as the face and back.png as the back, and copy the width, height and number from the image's name.
"""


def link_picture(sheet: Sheet) -> bytes:
    units = [inner for unit in sheet.units for inner in (unit.units if unit.kind == "group" else [unit])]
    copies = Counter((unit.name + nickname_of(unit), unit.cost) for unit in units for _ in unit.ids)
    rows = [(counted(n, name), str(int(cost) * n) if cost.isdigit() else cost) for (name, cost), n in copies.items()]
    shown = rows if len(rows) <= ROWS_SHOWN else rows[: ROWS_SHOWN - 1]
    data = Picture(
        **look_of(sheet),
        title=sheet.title,
        subtitle=" · ".join(filter(None, [sheet.player, sheet.game, sheet.faction])),
        spent=sheet.spent,
        verdict=sheet.verdict if sheet.units else "empty",
        rows=shown,
        more=len(rows) - len(shown),
    )
    return typeset("picture.typ", data, "png", ppi=72)[0]


def faces(printed: Printed, options: Options, ppi: int, progress: Progress) -> Iterator[bytes]:
    cards = deck(printed, options)
    check_count(len(cards), 2 * PER_IMAGE, "A deck can have at most {most} cards.")
    for piece in reported(list(in_pieces(cards, PARTS_AT_ONCE)), progress):
        yield from typeset("cards.typ", card_data(printed, options, piece), "png", ppi)


def grid(cards: list[bytes], back: bytes) -> tuple[str, bytes]:
    """With a name that has the three figures that the game asks for."""
    across = min(ACROSS, max(2, len(cards)))
    down = max(2, len(cards) // across + 1)
    width, height = Image.open(io.BytesIO(back)).size
    image, output = Image.new("RGB", (across * width, down * height), "white"), io.BytesIO()
    for place, png in [*enumerate(cards), (across * down - 1, back)]:
        image.paste(Image.open(io.BytesIO(png)), (place % across * width, place // across * height))
    image.save(output, "PNG", compress_level=3)
    return f"width-{across}-height-{down}-number-{len(cards)}.png", output.getvalue()


def tabletop_deck(printed: Printed, options: Options, progress: Progress = unwatched) -> bytes:
    """A zip of the faces, as one image for each 69, and the back."""
    options = replace(options, paper="card", backs="no", ink="colour")
    ppi = 160 if options.size == "poker" else 120  # A grid then stays within 4,096 pixels both ways.
    [back] = typeset("cards.typ", card_data(printed, replace(options, backs="only"), []), "png", ppi)
    output, waiting = io.BytesIO(), faces(printed, options, ppi, progress)
    with zipfile.ZipFile(output, "w") as archive:
        while cards := list(islice(waiting, PER_IMAGE)):
            name, image = grid(cards, back)
            archive.writestr(f"faces-{len(archive.namelist()) + 1}-{name}", image)
        archive.writestr("back.png", back)
        archive.writestr("how-to-import.txt", HOW_TO)
    return output.getvalue()
