"""Moving a roster to a ruleset, to a newer version, or back to the book."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from builder.common.pages import RosterPage, show
from builder.common.roster_urls import RosterUrls
from builder.owners.visitors import owner_of
from rosters.engine.evaluate import evaluate
from rosters.engine.intents import UseRules
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.lists import store
from rosters.lists.receipts import price_changes, write_receipt
from rosters.models import RulesetVersion, StoredRuleset
from rosters.owners import access
from rosters.rulesets import versions
from rosters.rulesets.differences import Since, since, unit_changes

BOOK = "book"


class Preview(NamedTuple):
    after: Report
    move: UseRules
    prices: list[str]
    profiles: list[str]
    new_problems: list[str]
    mended: list[str]
    since: Since


@dataclass
class MovingPage(RosterPage):
    TEMPLATE = "rulesets/moving.jinja"

    newer: RulesetVersion | None
    mine: Iterable[StoredRuleset]
    preview: Preview | None = None
    error: str = ""
    link: str = ""


def preview(report: Report, to: str) -> Preview:
    version_id = "" if to == BOOK else versions.linked(to).pk
    catalogue, roster = versions.moved(report.roster, version_id)
    after = evaluate(catalogue, roster)
    then, now = ([*dict.fromkeys(problem.message for problem in one.problems)] for one in (report, after))
    return Preview(
        after=after,
        move=UseRules(version=version_id),
        prices=price_changes(write_receipt(report), after),
        profiles=unit_changes(report, after),
        new_problems=[message for message in now if message not in then],
        mended=[message for message in then if message not in now],
        since=since(report.catalogue, catalogue),
    )


@require_safe
def rules(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = owner_of(request)
    report = store.report_of(access.editable(owner, roster_id))
    roster, to = report.roster, request.GET.get("to", "")
    mine = StoredRuleset.objects.held_by(owner).filter(game=roster.game).exclude(versions=roster.ruleset)
    page = MovingPage(report, RosterUrls(roster_id), versions.newer_than(roster.ruleset), mine)
    try:
        page.preview = preview(report, to) if to else None
    except RosterError as error:
        page.error, page.link = str(error), to
    return show(request, page, 400 if page.error else 200)
