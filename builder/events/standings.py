"""What spectators follow: the standings, the bracket and the projector."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe
from markupsafe import Markup

from builder.common.pages import drawn, show
from builder.events.pages import EventPage, answers_refreshes, is_a_refresh
from builder.events.showing import ShownRound, shown
from builder.owners.visitors import owner_of
from rosters.competition import knockout
from rosters.events.changes import current_round, open_tables
from rosters.events.ranking import Ranking
from rosters.models import Event

SCREEN = (96 * 16, 68 * 9)  # What a wide screen has below the banner. static/events.css has the same shares.
CELL_WIDTH = 13  # In letter heights.


class Wall(NamedTuple):
    """A grid whose cells all fit one screen."""

    columns: int
    rows: int
    cell_height: float


def wall_for(cells: int, cell_height: float) -> Wall:
    """The one with the largest letters."""
    walls = (Wall(columns, ceil(max(1, cells) / columns), cell_height) for columns in range(1, 17))
    return max(walls, key=lambda one: min(SCREEN[0] / one.columns / CELL_WIDTH, SCREEN[1] / one.rows / cell_height))


@dataclass
class RankedPage(EventPage):
    tab = "standings"

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.event)

    @cached_property
    def rounds(self) -> list[ShownRound]:
        return [shown(self.event, self.catalogue, *one) for one in self.ranking.rounds]

    @property
    def now(self) -> ShownRound | None:
        return next(iter(self.rounds), None)

    @cached_property
    def seeds(self) -> list[int]:
        """Until the knockout begins, as the standings would give them."""
        return self.ranking.seeds or self.ranking.would_be_seeds

    @property
    def stages(self) -> list[tuple[str, list[knockout.Match]]]:
        stages = knockout.bracket(self.seeds, self.ranking.knockout_rounds)
        return [(knockout.stage_name(len(matches)), matches) for matches in stages]

    @property
    def tie_rule(self) -> str:
        return knockout.TIE_RULE


@dataclass
class Board(RankedPage):
    TEMPLATE = "events/board.jinja"


@dataclass
class BracketPage(RankedPage):
    TEMPLATE = "events/bracket.jinja"


@dataclass
class ProjectorPage(RankedPage):
    TEMPLATE = "events/projector.jinja"

    @property
    def shows_tables(self) -> bool:
        return bool(self.now and self.now.missing and not self.event.is_closed)

    @property
    def wall(self) -> Wall:
        if self.now and self.shows_tables:
            return wall_for(len(self.now.tables), cell_height=3.2)
        return wall_for(len(self.ranking.lines), cell_height=2)


@dataclass
class StandingsPage(EventPage):
    TEMPLATE = "events/standings.jinja"
    tab = "standings"

    board: Markup
    in_play: ShownRound | None


@lru_cache(maxsize=8)
def board(event_id: str, stamp: str) -> tuple[Markup, ShownRound | None]:
    """All spectators see the same, so it is drawn once for each change. With the round that is being played."""
    event = get_object_or_404(Event, pk=event_id)
    now = None if event.is_closed else current_round(event)
    in_play = shown(event, None, now, []) if now and open_tables(event).filter(round=now).exists() else None
    return Markup(drawn(None, Board(event, None))), in_play


@require_safe
@answers_refreshes
def standings(request: HttpRequest, event_id: str) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    if is_a_refresh(request):
        page = StandingsPage(event, None, *board(event.pk, event.stamp))
        return HttpResponse(drawn(None, page, "events/scoreboard.jinja"))
    return show(request, StandingsPage(event, owner_of(request), *board(event.pk, event.stamp)))


@require_safe
@answers_refreshes
def ranked(request: HttpRequest, event_id: str, page: type[RankedPage]) -> HttpResponse:
    return show(request, page(get_object_or_404(Event, pk=event_id), owner_of(request)))
