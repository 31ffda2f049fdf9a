"""What every page of an event shows at its top."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from django.http import HttpRequest

from builder.common.pages import Look, Page
from builder.owners.visitors import owner_of
from factions.catalogue import Catalogue
from rosters.events.lists import rules_of
from rosters.models import Event


@dataclass
class EventPage(Page):
    """Its template extends events/event.jinja."""

    tab: ClassVar[str] = ""

    event: Event
    is_organiser: bool

    @cached_property
    def catalogue(self) -> Catalogue | None:
        """An event outlives its game."""
        return rules_of(self.event)

    @property
    def currency(self) -> str:
        return self.catalogue.game.currency if self.catalogue else ""

    @property
    def score_word(self) -> str:
        return self.catalogue.game.play.score_word if self.catalogue else ""

    @property
    def look(self) -> Look:
        return self.catalogue.game if self.catalogue else None


def organises(request: HttpRequest, event: Event) -> bool:
    return event.is_held_by(owner_of(request))


def is_a_refresh(request: HttpRequest) -> bool:
    """It takes only the live parts of the page, so the rest need not be worked out."""
    return "HX-Request" in request.headers
