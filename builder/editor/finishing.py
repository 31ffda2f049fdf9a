"""The page for "Finish my list"."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from builder.common import rates
from builder.common.opponents import Rival, opponent
from builder.common.pages import RosterPage, show
from builder.common.roster_urls import RosterUrls
from builder.owners.visitors import owner_of
from factions.names import listing, plural, tallied
from rosters.card_library.saved_cards import saved_cards
from rosters.collection import store as collection_store
from rosters.engine.actions import name_of, with_saved_cards
from rosters.engine.edits import new_roster
from rosters.engine.evaluate import reevaluate
from rosters.engine.finish import Reason, finish
from rosters.engine.intents import Finish
from rosters.engine.report import Report, Unit
from rosters.engine.roster import Roster
from rosters.engine.trim import trim
from rosters.formats.roster_json import dump
from rosters.lists import store
from rosters.owners import access

TICKS = 300


class Addition(NamedTuple):
    depth: int
    name: str
    choices: str
    cost: str
    is_new: bool
    copies: int


class Proposal(NamedTuple):
    report: Report
    reason: Reason
    lines: list[Addition]
    document: str


@dataclass
class FinishPage(RosterPage):
    TEMPLATE = "editor/finish.jinja"

    rival: Rival
    accept: Finish
    proposals: list[Proposal]
    cards: Collection[str]
    obstacles: Collection[str]
    trims: bool
    ticks: list[tuple[str, str]]
    ticked: list[str]
    has_collection: bool
    takes_any: bool


def gained(before: Report, after: Report, unit: Unit) -> Counter[str]:
    """The choices that a unit gets; for a squad, its new models and their choices too."""
    old = before.unit(unit.id).selection.choices if unit.id in before.paths else ()
    found = Counter(name_of(after, c) for c in (Counter(unit.selection.choices) - Counter(old)).elements())
    if unit.entry.kind != "squad":
        return found
    models = Counter(model.entry.name for model in unit.units if model.id not in before.paths)
    return sum((gained(before, after, model) for model in unit.units), models + found)


def gear_in(unit: Unit) -> set[str]:
    return {item.name for one in unit.walk() for item in one.kit.items if item.stats or item.entry.grants}


def additions(before: Report, after: Report, unit: Unit, copies: int = 1, depth: int = -1) -> list[Addition]:
    """What a proposal adds to a unit and inside it, a line for each model or squad."""
    old = before.unit(unit.id) if unit.id in before.paths else None
    is_group, inner = unit.entry.kind == "group", []
    for same in unit.alike() if is_group else ():
        new = [other for other in same if other.id not in before.paths]
        for other in [other for other in same if other.id in before.paths] + new[:1]:
            inner += additions(before, after, other, 1 if other.id in before.paths else len(new), depth + 1)
    taken = gained(before, after, unit)
    if old and not taken and (not inner or unit is after.root):
        return inner
    choices = ", ".join(tallied(taken.elements()))
    if old and not is_group and (lost := gear_in(old) - gear_in(unit)):
        choices += f"; in place of {listing(sorted(lost))}"
    name = "Options" if unit is after.root else before.called(old) if old else unit.label
    cost = "" if is_group else f"{(unit.cost - (old.cost if old else 0)) * copies:+d}"
    return [Addition(max(depth, 0), name, choices, cost, old is None, copies), *inner]


def paid_for(unit: Unit, choice: str) -> int:
    """Nothing, if the choice found no place."""
    return sum(unit.cost_of(item) for item in unit.kit.items if item.choice == choice)


def removals(before: Report, after: Report) -> list[Addition]:
    """What a trimmed list has lost, with like losses together. The lines add up to the change in its total."""
    lost: Counter[tuple[str, str, int]] = Counter()
    for *above, unit in before.paths.values():
        if above and unit.id in after.paths and (holder := after.paths[unit.id][-2]).id != above[-1].id:
            lost[f"{unit.label} moves to {before.called(before.unit(holder.id))}", "", -unit.cost] += 1
        name = f"{unit.label} from {before.called(above[-1])}" if len(above) > 1 else unit.label
        if above and unit.id not in after.paths and above[-1].id in after.paths:
            lost[name, plural(len(unit.models()), "model") if unit.units else "", unit.cost] += 1
        elif unit.id in after.paths:
            had = Counter(unit.selection.choices)
            for choice in (had - Counter(after.unit(unit.id).selection.choices)).elements():
                price = paid_for(unit, choice) // had[choice]
                lost[name_of(before, choice), f"from {before.called(unit)}", price] += 1
    lines = [
        Addition(0, name, where, f"{-cost * copies:+d}", True, copies) for (name, where, cost), copies in lost.items()
    ]
    if rest := after.total - before.total + sum(cost * copies for (_, _, cost), copies in lost.items()):
        lines.append(Addition(0, "The price of what stays changes.", "", f"{rest:+d}", False, 1))
    return lines


def without_defaults(report: Report) -> Roster:
    """A roster that is still as Muster began it has gear that nobody chose."""
    begun = new_roster(report.catalogue, report.faction, report.roster.limit)
    if [unit.likeness() for unit in report.roster.units] != [unit.likeness() for unit in begun.units]:
        return report.roster
    return replace(report.roster, units=tuple(replace(unit, choices=()) for unit in report.roster.units))


def with_needed_cards(before: Report, proposal: Report) -> Roster:
    """The proposal, less the saved cards that it did not come to use."""
    needed = {unit.entry.key for unit in proposal.root.walk()}
    cards = [c for c in proposal.roster.cards if c in before.roster.cards or proposal.shelf.model_key(c.name) in needed]
    return replace(proposal.roster, cards=tuple(cards))


@require_http_methods(["GET", "HEAD", "POST"])
def finishing(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = owner_of(request)
    revision = access.editable(owner, roster_id)
    if request.method == "POST":  # The ticks share a form with the proposals, so that accepting one can heed them.
        query = {name: request.POST.getlist(name) for name in ("without", "models", "keep", "against")}
        return redirect(reverse("finish", args=[roster_id], query=query))
    report = store.report_of(revision)
    rates.spend(request, "finished lists")
    start = reevaluate(report, without_defaults(report))
    start = reevaluate(start, with_saved_cards(start, saved_cards(owner, report)))
    rival, trims = opponent(request, owner, report), report.total > report.roster.limit
    ticked = request.GET.getlist("keep" if trims else "without")
    owned, takes_any = collection_store.owned_for(owner, report), request.GET.get("models") == "any"
    if trims:
        finished = trim(report, ticked, rival.enemy)
        units = [unit for *above, unit in report.paths.values() if above and above[-1].entry.kind == "group"]
        ticks = [("" if unit.selection.nickname else unit.id, report.called(unit)) for unit in units[:TICKS]]
    else:
        finished = finish(start, ticked, None if takes_any else owned, rival.enemy)
        ticks = [(entry.id, entry.name) for entry in (*report.faction.fielded, *start.shelf.added.things)]
    proposals = [
        Proposal(
            one,
            why,
            removals(report, one) if trims else additions(report, one, one.root),
            dump(with_needed_cards(report, one)),
        )
        for one, why in zip(finished.proposals, finished.reasons, strict=True)
    ]
    page = FinishPage(
        rival=rival,
        report=report,
        accept=Finish(revision=revision.number),
        urls=RosterUrls(revision.roster_id),
        proposals=[one for one in proposals if one.lines],
        cards=finished.cards,
        obstacles=finished.obstacles,
        trims=trims,
        ticks=ticks,
        ticked=[value for value, _ in ticks if value in ticked],
        has_collection=owned is not None and not trims,
        takes_any=takes_any,
    )
    return show(request, page)
