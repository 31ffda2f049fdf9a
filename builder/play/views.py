"""The page of play mode."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.common.roster_urls import RosterUrls
from builder.play.pieces import Table, arrivals
from rosters import access, store
from rosters.sheets.profiles import Describer


@require_safe
def play(request: HttpRequest, roster_id: str) -> HttpResponse:
    revision = access.readable(roster_id)
    report = store.report_of(revision)
    describer = Describer(report, with_picks=True)
    table, game = Table(report, describer), report.catalogue.game
    own = describer.profile((report.root,)).gear
    context: dict[str, Any] = {
        "report": report,
        "faction": report.faction,
        "game": game,
        "urls": RosterUrls(revision.roster_id),
        "can_edit": access.may_edit(access.owner_of(request), revision.roster),
        "own": own,
        "own_once": [(line, range(line.uses)) for group in own for line in group.lines if line.uses],
        "pieces": table.pieces((report.root,)),
        "arrivals": arrivals(report, describer),
        "specials": table.value((report.root,), "specials", 0),
        "results": json.dumps(sorted(game.play.results.items(), reverse=True)),
        "rules": describer.rules,
        "weapon_columns": list(map(game.heading, game.weapon_stats)),
        "rule_base": "#rule-",
    }
    return render(request, "play/play.html", context)
