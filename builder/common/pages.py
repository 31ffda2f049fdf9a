"""A page is a dataclass and a Jinja template, in which its fields and properties are the names."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from builder.common.roster_urls import RosterUrls
from builder.help.topics import help_for
from factions.catalogue import Catalogue, Faction
from factions.meanings import Meaning, meanings_of
from factions.schema import GameSpec
from rosters.engine.report import Report
from rosters.sheets.model import Sheet

Look = Faction | GameSpec | Sheet | None  # What gives a page its style and colour.


@dataclass
class Page:
    TEMPLATE: ClassVar[str]

    @property
    def look(self) -> Look:
        return None

    @property
    def help_url(self) -> str:
        return help_for(self.TEMPLATE)

    def names(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in dir(self) if name[0].islower()}


@dataclass
class PlainPage(Page):
    """Its template extends plain.jinja."""

    title: str


@dataclass
class GamePage(Page):
    catalogue: Catalogue

    @property
    def look(self) -> Look:
        return self.catalogue.game

    @property
    def meanings(self) -> list[Meaning]:
        return meanings_of(self.catalogue)


@dataclass
class FactionPage(GamePage):
    faction: Faction | None

    @property
    def look(self) -> Look:
        return self.faction or self.catalogue.game


@dataclass
class RosterPage(Page):
    """Its template extends roster.jinja."""

    report: Report
    urls: RosterUrls
    can_edit: bool = field(default=True, kw_only=True)

    @property
    def catalogue(self) -> Catalogue:
        return self.report.catalogue

    @property
    def game(self) -> GameSpec:
        return self.report.catalogue.game

    @property
    def faction(self) -> Faction:
        return self.report.faction

    @property
    def look(self) -> Look:
        return self.report.faction

    @property
    def meanings(self) -> list[Meaning]:
        return meanings_of(self.catalogue)


@dataclass
class SheetPage(Page):
    """Like a RosterPage, but it shows only the sheet, since a frozen copy outlives its game."""

    sheet: Sheet
    urls: RosterUrls
    can_edit: bool

    @property
    def weapon_columns(self) -> list[str]:
        return self.sheet.weapon_columns

    @property
    def look(self) -> Look:
        return self.sheet

    @property
    def meanings(self) -> list[Meaning]:
        return self.sheet.meanings


def drawn(request: HttpRequest | None, page: Page, part: str = "") -> str:
    """`part` is another template, which draws a piece of the page for a script."""
    return render_to_string(part or page.TEMPLATE, page.names(), request, using="jinja2")


def show(request: HttpRequest, page: Page, status: int = 200) -> HttpResponse:
    return HttpResponse(drawn(request, page), status=status)
