"""The home page, and the button that starts a roster."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.views.decorators.http import require_POST, require_safe

from builder.common.games import faction_or_404, game_or_404
from builder.common.pages import Page, show
from builder.common.starting import start_editing
from builder.home.example import example_of
from builder.home.forms import SizeForm
from builder.my_rosters.summaries import Summary, summaries
from builder.owners.visitors import owner_of
from factions.catalogue import Catalogue
from rosters.engine.edits import new_roster
from rosters.engine.evaluate import evaluate
from rosters.models import StoredRoster
from rosters.rulesets.games import library
from rosters.sheets.model import Sheet

RECENT = 3


@dataclass
class HomePage(Page):
    TEMPLATE = "home/home.jinja"

    games: list[Catalogue]
    recent: list[Summary]
    example: Sheet | None
    weapon_columns: list[str]
    rule_base: str = "#"


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    rosters = StoredRoster.objects.live().held_by(owner_of(request))
    example = next(filter(None, map(example_of, library().games)), None)
    columns = example.weapon_columns if example else []
    response = show(request, HomePage(library().games, summaries(rosters, RECENT), example, columns))
    response["Speculation-Rules"] = f'"{static("home/next.rules")}"'  # The browser fetches the games' pages ahead.
    return response


@require_POST
def new(request: HttpRequest, game: str, faction: str) -> HttpResponse:
    catalogue = game_or_404(game)
    limit = SizeForm(request.POST).chosen(catalogue.game)
    roster = new_roster(catalogue, faction_or_404(game, faction), limit)
    return start_editing(request, evaluate(catalogue, roster), "Started the roster")
