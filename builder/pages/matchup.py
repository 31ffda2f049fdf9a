"""The match-up page: a heat map of each weapon against each enemy."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.editor.targets import switch_boxes, switches_from
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.events import look_up
from rosters.odds.matchup import matchup, percent
from rosters.odds.star_breach import Fighter, Odds, Switches

SHADES = 5


def cell(odds: Odds | None, target: Fighter) -> dict[str, Any] | None:
    if odds is None:
        return None
    share = odds.wounds / max(1, target.stat("H") or 1)
    return {
        "wounds": f"{float(odds.wounds):.1f}",
        "hit": percent(odds.hit),
        "kill": percent(odds.kill),
        "share": round(share * 100),
        "shade": min(SHADES - 1, int(share * SHADES * 3 / 2)),
    }


def heat_map(attacking: Report, defending: Report, switches: Switches) -> dict[str, Any]:
    found = matchup(attacking, defending, switches)
    return {
        "attacking": attacking,
        "defending": defending,
        "targets": [(t.unit.label, " ".join(f"{n}{t.unit.kit.stats[n].value}" for n in "IHA")) for t in found.targets],
        "rows": [(row, list(map(cell, row.odds, found.targets))) for row in found.rows],
        "casts": [
            (caster, [(name, "no figure" if chance is None else percent(chance)) for name, chance in casts])
            for caster, casts in found.casts
        ],
        "left_out": found.left_out,
    }


@require_safe
def matchup_page(request: HttpRequest) -> HttpResponse:
    links = [request.GET.get(name, "").strip() for name in "ab"]
    switches = switches_from(request.GET.getlist("switch"))
    context: dict[str, Any] = {"a": links[0], "b": links[1], "boxes": switch_boxes(switches)}
    try:
        if all(links):
            first, second = map(look_up, links)
            context["maps"] = [heat_map(first, second, switches), heat_map(second, first, switches)]
    except RosterError as error:
        context["error"] = str(error)
    return render(request, "matchup.html", context, status=400 if "error" in context else 200)
