"""Moving a roster to a ruleset, to a newer version, or back to the book."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.common.roster_urls import RosterUrls
from builder.owners.visitors import owner_of
from rosters.engine.evaluate import evaluate
from rosters.engine.intents import UseRules
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.lists import store
from rosters.lists.receipts import price_changes, write_receipt
from rosters.models import StoredRuleset
from rosters.owners import access
from rosters.rulesets import versions
from rosters.rulesets.differences import since, unit_changes

BOOK = "book"


def preview(report: Report, to: str) -> dict[str, Any]:
    version_id = "" if to == BOOK else versions.linked(to).pk
    catalogue, roster = versions.moved(report.roster, version_id)
    after = evaluate(catalogue, roster)
    then, now = ([*dict.fromkeys(problem.message for problem in one.problems)] for one in (report, after))
    return {
        "after": after,
        "move": UseRules(version=version_id),
        "prices": price_changes(write_receipt(report), after),
        "profiles": unit_changes(report, after),
        "new_problems": [message for message in now if message not in then],
        "mended": [message for message in then if message not in now],
        "since": since(report.catalogue, catalogue),
    }


@require_safe
def rules(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = owner_of(request)
    report = store.report_of(access.editable(owner, roster_id))
    ruleset, to = report.catalogue.ruleset, request.GET.get("to", "")
    context: dict[str, Any] = {
        "report": report,
        "faction": report.faction,
        "urls": RosterUrls(roster_id),
        "ruleset": ruleset,
        "newer": versions.newer_than(report.roster.ruleset),
        "mine": StoredRuleset.objects.held_by(owner)
        .filter(game=report.roster.game)
        .exclude(versions=report.roster.ruleset),
    }
    try:
        context |= preview(report, to) if to else {}
    except RosterError as error:
        context |= {"error": error, "link": to}
    return render(request, "rulesets/moving.html", context, status=400 if "error" in context else 200)
