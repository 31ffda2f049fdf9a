"""A player's own game: who may take what, its leaders and squads, and further factions and stats."""

from collections.abc import Callable
from dataclasses import dataclass

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from builder.common.pages import show
from builder.common.versioned import VersionedForm
from builder.rulesets.own_forms import GameForm, UnitForm
from builder.rulesets.saving import RulesetPage, amend, opened
from factions.catalogue import Catalogue, Entry
from factions.reference import Described, described
from factions.rulesets.text import RulesetError
from rosters.engine.roster import RosterError
from rosters.models import RulesetVersion
from rosters.rulesets import own_games, own_rules
from rosters.rulesets.amending import Draft


@dataclass
class OverviewPage(RulesetPage):
    TEMPLATE = "rulesets/own_rules.jinja"

    form: GameForm
    units: list[tuple[Described, own_rules.Squad | None]]


@dataclass
class UnitPage(RulesetPage):
    TEMPLATE = "rulesets/own_unit.jinja"

    form: UnitForm
    unit: Entry


def own_game(request: HttpRequest, ruleset_id: str) -> tuple[RulesetVersion, Catalogue, Draft]:
    version, _, catalogue = opened(request, ruleset_id)
    if not own_games.has_grids(catalogue):
        raise Http404
    return version, catalogue, Draft(version.text)


def is_saved(
    request: HttpRequest, version: RulesetVersion, form: VersionedForm, change: Callable[[Draft, Catalogue], str]
) -> bool:
    try:
        if form.is_valid():
            amend(request, version, change)
            messages.success(request, "Your change is saved.")
            return True
    except (RulesetError, RosterError) as refusal:
        form.refuse(refusal)
    return False


@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    version, catalogue, draft = own_game(request, ruleset_id)
    form = GameForm(request.POST if request.method == "POST" else None, catalogue, draft)

    def change(newest: Draft, now: Catalogue) -> str:
        form.save(newest)
        return "Changed the factions, stats or leaders"

    if is_saved(request, version, form, change):
        return redirect("own-rules", ruleset_id)
    units = [(described(catalogue, one), own_rules.squad_of(draft, one)) for one in own_games.in_grid(catalogue, True)]
    return show(request, OverviewPage(catalogue, version, form, units), 400 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def unit(request: HttpRequest, ruleset_id: str, entry_id: str) -> HttpResponse:
    version, catalogue, draft = own_game(request, ruleset_id)
    entry = catalogue.entries.get(entry_id)
    if entry is None or entry.list != own_rules.UNITS:
        raise Http404
    form = UnitForm(request.POST if request.method == "POST" else None, catalogue, draft, entry)

    def change(newest: Draft, now: Catalogue) -> str:
        if entry_id not in now.entries:
            raise RosterError("Someone has just removed this unit, or moved it to another faction.")
        form.save(newest, now, now.entries[entry_id])
        return f"Changed the rules of {entry.name}"

    if is_saved(request, version, form, change):
        return redirect("own-rules", ruleset_id)
    return show(request, UnitPage(catalogue, version, form, entry), 400 if form.errors else 200)
