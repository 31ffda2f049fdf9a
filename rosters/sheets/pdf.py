"""PDFs, drawn by Typst. Everything goes in as JSON and never as markup, so a player's text stays text."""

import json
import threading
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from typing import Any, Literal, NamedTuple

import segno
import typst

from rosters.engine.bounds import check_count
from rosters.sheets.cards import Card, cards_of
from rosters.sheets.fonts import FOLDER, fonts
from rosters.sheets.model import Profile, Sheet
from rosters.sheets.options import Options, printable
from rosters.sheets.parts import Cutter, name_of, text

MOST_CARDS = 500
MOST_BLOCKS = 5000
PREVIEWED = 24
AGEING = 11

# One at a time keeps a worker's memory flat; Typst uses several cores for each.
TYPESETTING = threading.Lock()


class Printed(NamedTuple):
    sheet: Sheet
    url: str = ""  # For the QR code. A list that is only a file has none.
    frozen_on: datetime | None = None


def qr_svg(url: str) -> str:
    return (
        str(segno.make(url, error="m", micro=False).svg_inline(border=2, omitsize=True)).replace(
            "<svg ", '<svg xmlns="http://www.w3.org/2000/svg" '
        )
        if url
        else ""
    )


def typeset(layout: str, data: dict[str, Any], form: Literal["pdf", "png"] = "pdf") -> list[bytes]:
    with TYPESETTING:
        made = typst.compile(
            str(FOLDER / layout),
            font_paths=fonts(),
            format=form,
            ppi=200,
            sys_inputs={"data": json.dumps(data)},
            pdf_tags=False,
        )
        # Typst keeps what its last ten documents used, some 10 MB each. Empty ones push ours out.
        for _ in range(AGEING):
            typst.compile(b"", font_paths=fonts(), format="svg")
    assert made
    return made if isinstance(made, list) else [made]


def blocks(cutter: Cutter, units: list[Profile]) -> Iterator[dict[str, Any]]:
    for unit in units:
        cost = f"{unit.cost} {cutter.sheet.currency}" + " each" * (unit.count > 1) if unit.cost else ""
        title = f"{unit.count}x " * (unit.count > 1) + name_of(unit)
        yield {
            "title": title,
            "role": unit.role,
            "cost": cost,
            "group": unit.kind == "group",
            "parts": cutter.unit(unit),
        }
        if unit.kind != "squad":
            yield from blocks(cutter, unit.units)


def sheet_data(printed: Printed, options: Options) -> dict[str, Any]:
    sheet = printable(printed.sheet, options)
    cutter = Cutter(sheet, reminders=False)
    return {
        "title": sheet.title,
        "subtitle": " · ".join(filter(None, [sheet.player, sheet.game, sheet.faction, sheet.spent])),
        "qr": qr_svg(printed.url),
        "summary": cutter.summary(printed.frozen_on),
        "blocks": list(blocks(cutter, sheet.units)),
        "rules": [part for r in sheet.rules.values() for part in text(r.text + f" ({r.page})" * bool(r.page), r.name)],
        "credit": sheet.credit,
    }


def sheets_pdf(printed: list[Printed], options: Options) -> bytes:
    sheets = [sheet_data(one, options) for one in printed]
    check_count(sum(len(sheet["blocks"]) for sheet in sheets), "profiles in one PDF", MOST_BLOCKS)
    return typeset("sheet.typ", {"sheets": sheets, "paper": options.paper})[0]


def deck(printed: Printed, options: Options) -> list[Card]:
    sheet = printable(printed.sheet, options)
    summary = Cutter(sheet, reminders=True).summary(printed.frozen_on)
    return cards_of(sheet, summary, qr_svg(printed.url), options.each == "model")


def card_data(printed: Printed, options: Options, cards: list[Card]) -> dict[str, Any]:
    return asdict(options) | {"title": printed.sheet.title, "colour": printed.sheet.colour, "cards": cards}


def cards_pdf(printed: Printed, options: Options) -> bytes:
    cards = deck(printed, options)
    check_count(len(cards), "cards in one PDF", MOST_CARDS)
    return typeset("cards.typ", card_data(printed, options, cards))[0]


def card_images(printed: Printed, options: Options) -> tuple[list[bytes], int]:
    """The first cards just as they will print, a PNG each, and how many more the PDF has."""
    cards = deck(printed, options)
    data = card_data(printed, options, cards[:PREVIEWED]) | {"paper": "card"}
    return typeset("cards.typ", data, "png"), max(0, len(cards) - PREVIEWED)
