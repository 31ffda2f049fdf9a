"""The page for "Finish my list"."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rosters import access, rates, store
from rosters.engine.actions import name_of, with_saved_cards
from rosters.engine.evaluate import reevaluate
from rosters.engine.finish import finish
from rosters.engine.report import Report, Unit
from rosters.engine.roster import Roster
from rosters.formats.roster_json import dump
from rosters.saved_cards import saved_cards


class Addition(NamedTuple):
    depth: int
    name: str
    choices: str
    cost: int
    is_new: bool
    copies: int


def additions(before: Report, after: Report, unit: Unit, copies: int = 1, depth: int = -1) -> list[Addition]:
    """What a proposal adds to a unit and inside it."""
    old = before.unit(unit.id) if unit.id in before.paths else None
    taken = Counter(unit.selection.choices) - Counter(old.selection.choices if old else ())
    inner = []
    for same in unit.alike():
        new = [other for other in same if other.id not in before.paths]
        for other in [other for other in same if other not in new] + new[:1]:
            inner += additions(before, after, other, len(new) if other in new else 1, depth + 1)
    if old and not taken and (not inner or unit is after.root):
        return inner
    choices = ", ".join(f"{n}x " * (n > 1) + name_of(after, choice) for choice, n in taken.items())
    name = "Options" if unit is after.root else unit.label
    cost = 0 if unit is after.root else (unit.cost - (old.cost if old else 0)) * copies
    return [Addition(max(depth, 0), name, choices, cost, old is None, copies), *inner]


def with_needed_cards(before: Report, proposal: Report) -> Roster:
    """The proposal, less the saved cards that it did not come to use."""
    needed = {unit.entry.key for unit in proposal.root.walk()}
    cards = [c for c in proposal.roster.cards if c in before.roster.cards or proposal.shelf.model_key(c.name) in needed]
    return replace(proposal.roster, cards=tuple(cards))


@require_safe
def finishing(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = access.owner_of(request)
    revision = access.editable(owner, roster_id)
    rates.spend(request, "finished lists")
    report = store.report_of(revision)
    start = reevaluate(report, with_saved_cards(report, saved_cards(owner, report)))
    excluded = request.GET.getlist("without")
    finished = finish(start, excluded)
    proposals = [
        (proposal, additions(report, proposal, proposal.root), dump(with_needed_cards(report, proposal)))
        for proposal in finished.proposals
    ]
    context = {
        "report": report,
        "faction": report.faction,
        "game": report.catalogue.game,
        "revision": revision,
        "home": revision.roster.get_absolute_url(),
        "proposals": [proposal for proposal in proposals if proposal[1]],
        "obstacles": finished.obstacles,
        "units": [(e, e.id in excluded) for e in (*report.faction.fielded, *start.shelf.added.things)],
        "excluded": excluded,
    }
    return render(request, "editor/finish.html", context)
