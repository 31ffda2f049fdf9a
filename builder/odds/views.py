"""The match-up page: a heat map of each weapon against each enemy."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.common.forms import LenientForm, Text, Texts
from builder.odds.targets import switch_boxes
from factions.library import library
from factions.names import listing
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.events.lists import look_up
from rosters.odds.matchup import dice_for, matchup, percent
from rosters.odds.protocol import Combatant, Dice, Odds
from rosters.odds.registry import DICE, dice_of

SHADES = 5


class MatchupForm(LenientForm):
    a = Text()
    b = Text()
    switch = Texts()


def cell(odds: Odds | None, target: Combatant) -> dict[str, Any] | None:
    if odds is None:
        return None
    share = odds.wounds / max(1, target.health or 1)
    return {
        "wounds": f"{float(odds.wounds):.1f}",
        "hit": percent(odds.hit),
        "kill": percent(odds.kill),
        "share": round(share * 100),
        "shade": min(SHADES - 1, int(share * SHADES * 3 / 2)),
    }


def defences(dice: Dice, target: Combatant) -> str:
    stats = target.unit.kit.stats
    return " ".join(name + stats[name].value for name in dice.defence_stats if name in stats)


def heat_map(attacking: Report, defending: Report, switched_on: list[str]) -> dict[str, Any]:
    dice = dice_for(attacking)
    found = matchup(attacking, defending, dice.situation(switched_on))
    return {
        "attacking": attacking,
        "defending": defending,
        "targets": [(target.unit.label, defences(dice, target)) for target in found.targets],
        "rows": [(row, list(map(cell, row.odds, found.targets))) for row in found.rows],
        "casts": [
            (caster, [(name, "no figure" if chance is None else percent(chance)) for name, chance in casts])
            for caster, casts in found.casts
        ],
        "left_out": found.left_out,
    }


@require_safe
def matchup_page(request: HttpRequest) -> HttpResponse:
    form = MatchupForm(request.GET).cleaned_data
    links, dice = [form["a"].strip(), form["b"].strip()], next(iter(DICE.values()))
    context: dict[str, Any] = {"a": links[0], "b": links[1]}
    try:
        if all(links):
            first, second = map(look_up, links)
            dice = dice_for(first)
            context["maps"] = [heat_map(first, second, form["switch"]), heat_map(second, first, form["switch"])]
    except RosterError as error:
        context["error"] = str(error)
    games = listing(catalogue.name for catalogue in library().games if dice_of(catalogue) is dice)
    context |= {"dice": dice, "games": games, "boxes": switch_boxes(dice, form["switch"])}
    return render(request, "odds/matchup.html", context, status=400 if "error" in context else 200)
