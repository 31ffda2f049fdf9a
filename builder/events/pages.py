"""What every page of an event shows at its top."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, ClassVar

from django.http import HttpRequest, HttpResponse

from builder.common.pages import Look, Page
from factions.catalogue import Catalogue
from rosters.events.lists import rules_of
from rosters.models import Club, Event, EventEntry, Owner


@dataclass
class EventPage(Page):
    """Its template extends events/event.jinja."""

    tab: ClassVar[str] = ""

    event: Event
    viewer: Owner | None

    @cached_property
    def is_organiser(self) -> bool:
        return self.event.is_held_by(self.viewer)

    @cached_property
    def own(self) -> list[EventEntry]:
        """The viewer's places in it."""
        return list(EventEntry.objects.held_by(self.viewer).filter(event=self.event).defer("source").order_by("pk"))

    @cached_property
    def club(self) -> Club | None:
        """If the viewer may see it."""
        club = self.event.club
        return club if club and (club.is_public or club.is_held_by(self.viewer)) else None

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


def answers_refreshes(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A page asks for news with the stamp that it has. If nothing has changed, the answer takes one query."""

    @wraps(view)
    def unless_unchanged(request: HttpRequest, event_id: str, **named: Any) -> HttpResponse:
        seen = request.GET.get("seen", "") if request.method == "GET" and is_a_refresh(request) else ""
        if seen.isalnum() and Event.objects.filter(pk=event_id, stamp=seen).exists():
            return HttpResponse(status=204)
        return view(request, event_id, **named)

    return unless_unchanged


def is_a_refresh(request: HttpRequest) -> bool:
    """It takes only the live parts of the page, so the rest need not be worked out."""
    return "HX-Request" in request.headers
