"""Scenarios and secret objectives as printed cards."""

from collections.abc import Iterable, Iterator

from factions.catalogue import Catalogue
from factions.maps import draw_map
from factions.scenarios import Section, about, card_sections, sections
from factions.schema import DeckSpec, ScenarioSpec
from rosters.sheets.layout import AnyPart, Deck, MapsPart, PrintedCard, TablePart
from rosters.sheets.options import Options
from rosters.sheets.pdf import in_pieces, joined
from rosters.sheets.small_parts import small_print, text
from rosters.sheets.typesetting import typeset


def parts_of(found: Iterable[Section]) -> Iterator[AnyPart]:
    for heading, lines, table in found:
        for at, line in enumerate(lines):
            yield from text(line, "" if at else f"{heading}:")
        yield from [TablePart(kind="table", rows=list(table))] if table else ()


def scenario_card(catalogue: Catalogue, spec: ScenarioSpec) -> PrintedCard:
    maps = spec.maps.values()
    parts: list[AnyPart] = [MapsPart(kind="maps", maps=[(draw_map(one), one.name) for one in maps])] if maps else []
    has_one_caption = len({one.text for one in maps}) == 1
    for caption in dict.fromkeys(one.text if has_one_caption else f"{one.name}: {one.text}" for one in maps):
        parts += small_print(caption)
    parts += parts_of(sections(catalogue, spec))
    return PrintedCard(id="", photo="", title=spec.name, subtitle=about(catalogue, spec), cost="", parts=parts)


def secret_cards(deck: DeckSpec) -> list[PrintedCard]:
    return [
        PrintedCard(
            id="", photo="", title=one.name, subtitle=deck.name, cost="", parts=list(parts_of(card_sections(one)))
        )
        for one in deck.cards.values()
    ]


def printed(catalogue: Catalogue, title: str, cards: list[PrintedCard], size: str, options: Options) -> bytes:
    game = catalogue.game
    plain = Deck(
        colour=game.colour,
        emblem=game.emblem,
        style=game.style,
        title=title,
        faction=title,
        photos={},
        paper=options.paper,
        size=size,
        ink=options.ink,
        backs=options.backs,
        cards=[],
    )
    return joined((typeset("cards.typ", plain | {"cards": piece})[0] for piece in in_pieces(cards)), title)
