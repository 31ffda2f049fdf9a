"""PDFs. A large one is typeset in pieces and joined, so that its memory does not grow with it."""

import base64
import io
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import chain, islice
from types import MappingProxyType
from typing import NamedTuple, TypeVar

import segno
from PIL import Image
from pypdf import PdfWriter

from factions.names import counted
from rosters.engine.bounds import check_count
from rosters.engine.progress import Progress, reported, unwatched
from rosters.engine.roster import RosterError
from rosters.sheets.cards import count_cards, each_card
from rosters.sheets.layout import AnyPart, Block, Deck, Look, PhotoPart, PrintedCard, SheetPages, Sheets
from rosters.sheets.model import Profile, Sheet
from rosters.sheets.options import Options, printable
from rosters.sheets.parts import PartWriter
from rosters.sheets.small_parts import cost_of, name_of, text
from rosters.sheets.typesetting import typeset

MOST_CARDS = 500
MOST_BLOCKS = 5000
PREVIEWED = 24
PARTS_PER_PIECE = 700
PARTS_PREVIEWED = 300

MadeOfParts = TypeVar("MadeOfParts", PrintedCard, Block)


class Printed(NamedTuple):
    sheet: Sheet
    url: str = ""  # For the QR code. A list that is only a file has none.
    frozen_on: datetime | None = None
    photos: Mapping[str, bytes] = MappingProxyType({})  # JPEGs by id.
    card_photos: Mapping[str, tuple[str, ...]] = MappingProxyType({})  # The ids of the reader's own, by model.


def look_of(sheet: Sheet) -> Look:
    return Look(colour=sheet.colour, emblem=sheet.emblem, style=sheet.style)


def qr_svg(url: str) -> str:
    if not url:
        return ""
    # A link's id is random, so one mask is as good as the best of eight, which takes eight times as long to find.
    svg = str(segno.make(url, error="m", micro=False, mask=3).svg_inline(border=4, omitsize=True))
    return svg.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ')


def in_pieces(things: Iterable[MadeOfParts], most: int = PARTS_PER_PIECE) -> Iterator[list[MadeOfParts]]:
    """Cards or blocks, in runs of at most so many parts. One that has more by itself is cut."""
    piece: list[MadeOfParts] = []
    used = 0
    for thing in things:
        for start in range(0, max(1, len(thing["parts"])), most):
            parts = thing["parts"][start : start + most]
            if piece and used + len(parts) + 2 > most:
                yield piece
                piece, used = [], 0
            piece.append(thing | {"parts": parts})
            used += len(parts) + 2
    yield piece


def joined(pdfs: Iterator[bytes], title: str) -> bytes:
    first, second = next(pdfs), next(pdfs, None)
    if second is None:
        return first
    writer, output = PdfWriter(), io.BytesIO()
    for pdf in chain([first, second], pdfs):
        writer.append(io.BytesIO(pdf), import_outline=False)
    writer.add_metadata({"/Title": title})
    writer.write(output)
    return output.getvalue()


def blocks(cutter: PartWriter, units: list[Profile]) -> Iterator[Block]:
    for unit in units:
        title, cost = counted(unit.count, name_of(unit)), cost_of(cutter.sheet, unit, unit.count)
        is_group = unit.kind == "group"
        yield Block(id=unit.ids[0], title=title, role=unit.role, cost=cost, group=is_group, parts=cutter.unit(unit))
        if unit.kind != "squad":
            yield from blocks(cutter, unit.units)


def sheet_data(printed: Printed, options: Options) -> SheetPages:
    sheet = printable(printed.sheet, options)
    writer = PartWriter(sheet, reminders=False)
    cited = [(rule.name, f"{rule.text} ({rule.page})" if rule.page else rule.text) for rule in sheet.rules.values()]
    if sheet.rules and sheet.meanings:
        cited.append(
            (
                "Short names",
                " · ".join(f"{one.sign}: {one.name}" for one in sheet.meanings if one.name.lower() != one.sign.lower()),
            )
        )
    return SheetPages(
        **look_of(sheet),
        title=sheet.title,
        subtitle=" · ".join(filter(None, [sheet.player, sheet.game, sheet.faction, sheet.spent])),
        qr=qr_svg(printed.url),
        summary=writer.summary(printed.frozen_on),
        blocks=list(blocks(writer, [*sheet.units, *sheet.arrivals])),
        rules=[part for name, words in cited for part in text(words, name)],
        credit=sheet.credit,
    )


def count_blocks(units: list[Profile]) -> int:
    return sum(1 + (count_blocks(unit.units) if unit.kind != "squad" else 0) for unit in units)


def sheet_pieces(printed: Printed, options: Options) -> list[SheetPages]:
    """Usually one. The pieces of a huge sheet are numbered, as each counts its own pages."""
    sheet = sheet_data(printed, options)
    summary, blocks = sheet["summary"], sheet["blocks"]
    if len(summary) > PARTS_PER_PIECE // 2:
        cut = PARTS_PER_PIECE // 2
        title = "Problems and notices, continued"
        more = Block(id="", title=title, role="", cost="", group=False, parts=summary[cut:])
        summary, blocks = summary[:cut], [more, *blocks]
    pieces = list(in_pieces(blocks))
    if len(pieces) == 1:
        return [sheet | {"summary": summary, "blocks": pieces[0]}]
    return [
        sheet
        | {
            "title": f"{sheet['title']} ({number} of {len(pieces)})",
            "summary": summary if number == 1 else [],
            "blocks": piece,
            "rules": sheet["rules"] if number == len(pieces) else [],
        }
        for number, piece in enumerate(pieces, 1)
    ]


def sheets_in_turn(
    printed: Iterable[Printed], count: int, options: Options, progress: Progress = unwatched
) -> Iterator[bytes]:
    """Small sheets share a document, and so its fonts."""
    waiting: list[SheetPages] = []
    used = 0
    for done, one in enumerate(printed):
        pieces = sheet_pieces(one, options)
        for at, piece in enumerate(pieces):
            size = (
                30 + len(piece["summary"]) + len(piece["rules"]) + sum(len(block["parts"]) for block in piece["blocks"])
            )
            if waiting and used + size > PARTS_PER_PIECE:
                yield typeset("sheet.typ", Sheets(sheets=waiting, paper=options.paper))[0]
                progress(*((done, count) if count > 1 else (at, len(pieces))))
                waiting, used = [], 0
            waiting.append(piece)
            used += size
    yield typeset("sheet.typ", Sheets(sheets=waiting, paper=options.paper))[0]


def check_sheets(sheets: Iterable[Sheet]) -> None:
    """Stops at the sheet that passes the limit."""
    blocks = 0
    for sheet in sheets:
        blocks += count_blocks(sheet.units)
        check_count(blocks, MOST_BLOCKS, "A PDF can have at most {most} profiles.")


def sheets_pdf(printed: list[Printed], options: Options, progress: Progress = unwatched) -> bytes:
    check_sheets(one.sheet for one in printed)
    return joined(sheets_in_turn(printed, len(printed), options, progress), printed[0].sheet.title)


def photo_part(photo_id: str, jpeg: bytes) -> PhotoPart:
    width, height = Image.open(io.BytesIO(jpeg)).size
    return PhotoPart(kind="photo", photo=photo_id, is_wide=width > height)


def cards_one_by_one(printed: Printed, options: Options) -> Iterator[PrintedCard]:
    sheet = printable(printed.sheet, options)
    summary = PartWriter(sheet, reminders=True).summary(printed.frozen_on)
    units = {unit_id: unit for top in (*sheet.units, *sheet.arrivals) for unit in top.walk() for unit_id in unit.ids}
    waiting = dict(printed.card_photos)
    for card in each_card(sheet, summary, qr_svg(printed.url), options.each == "model", options.only):
        photos = waiting.pop(units[card["id"]].model, ()) if card["id"] in units else ()
        parts: list[AnyPart] = [photo_part(one, printed.photos[one]) for one in photos if one in printed.photos]
        yield card | {"parts": [*card["parts"], *parts]}


def deck(printed: Printed, options: Options) -> list[PrintedCard]:
    count = count_cards(printed.sheet, options.each == "model", options.only)
    check_count(count, MOST_CARDS, "A PDF can have at most {most} cards.")
    if not count:
        raise RosterError("None of the chosen cards is in the roster any more. Choose again.")
    return list(cards_one_by_one(printed, options))


def card_data(printed: Printed, options: Options, cards: list[PrintedCard]) -> Deck:
    shown = {card["photo"] for card in cards} & printed.photos.keys() if options.ink == "colour" else set()
    shown |= {part["photo"] for card in cards for part in card["parts"] if part["kind"] == "photo"}
    return Deck(
        **look_of(printed.sheet),
        title=printed.sheet.title,
        faction=printed.sheet.faction,
        photos={photo: base64.b64encode(printed.photos[photo]).decode() for photo in shown},
        paper=options.paper,
        size=options.size,
        ink=options.ink,
        backs=options.backs,
        cards=cards,
    )


def cards_pdf(printed: Printed, options: Options, progress: Progress = unwatched) -> bytes:
    pieces = reported(list(in_pieces(deck(printed, options))), progress)
    pages = (typeset("cards.typ", card_data(printed, options, piece))[0] for piece in pieces)
    return joined(pages, printed.sheet.title)


def card_images(printed: Printed, options: Options) -> tuple[list[bytes], int]:
    """The first cards just as they will print, a PNG each, and how many more the PDF has."""
    cards = next(in_pieces(islice(cards_one_by_one(printed, options), PREVIEWED), PARTS_PREVIEWED))
    images = typeset("cards.typ", card_data(printed, options, cards) | {"paper": "card"}, "png") if cards else []
    return images, max(0, count_cards(printed.sheet, options.each == "model", options.only) - len(cards))
