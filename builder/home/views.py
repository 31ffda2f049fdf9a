"""The home page, and the button that starts a roster."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from builder.common.starting import start_editing
from builder.home.example import example_of
from builder.home.forms import SizeForm
from builder.my_rosters.summaries import summaries
from builder.owners.visitors import owner_of
from builder.reference.views import faction_or_404, game_or_404
from factions.library import library
from rosters.engine.edits import new_roster
from rosters.engine.evaluate import evaluate
from rosters.models import StoredRoster

RECENT = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    rosters = StoredRoster.objects.live().held_by(owner_of(request))
    example = next(filter(None, map(example_of, library().games)), None)
    context = {"games": library().games, "recent": summaries(rosters, RECENT), "example": example}
    return render(request, "home/home.html", context)


@require_POST
def new(request: HttpRequest, game: str, faction: str) -> HttpResponse:
    catalogue = game_or_404(game)
    limit = SizeForm(request.POST).chosen(catalogue.game)
    roster = new_roster(catalogue, faction_or_404(game, faction), limit)
    return start_editing(request, evaluate(catalogue, roster), "Started the roster")
