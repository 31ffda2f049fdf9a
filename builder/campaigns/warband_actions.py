"""What the buttons of a warband's page do."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from builder.campaigns.access import player_action, warband_or_404
from builder.campaigns.forms import WarbandForm
from builder.common import rates
from builder.events.access import organised
from builder.events.forms import score_in
from builder.owners.visitors import ensure_owner
from rosters.campaigns import challenges, corrections, warbands
from rosters.engine.edits import new_roster
from rosters.engine.evaluate import evaluate
from rosters.engine.roster import RosterError
from rosters.events.changes import check_open
from rosters.events.lists import rules_of
from rosters.models import EventEntry


def to_the_editor(request: HttpRequest, entry: EventEntry) -> HttpResponse:
    return redirect(warbands.let_edit(warband_or_404(entry), ensure_owner(request)).members_url())


edit = player_action(to_the_editor)


@player_action
def found(request: HttpRequest, entry: EventEntry) -> HttpResponse:
    """A second tap leads to the first's."""
    check_open(entry.event)
    catalogue, known = rules_of(entry.event), warbands.warband_of(entry)
    faction = catalogue.factions.get(WarbandForm(request.POST).cleaned_data["faction"]) if catalogue else None
    if not (catalogue and faction):
        raise RosterError("Choose a faction.")
    if not (known and known.roster_id and known.faction == faction.name):
        rates.spend(request, "new rosters")
        warbands.found(entry, evaluate(catalogue, new_roster(catalogue, faction, entry.event.limit)))
    return to_the_editor(request, entry)


@player_action
def bench(request: HttpRequest, entry: EventEntry) -> None:
    sent = WarbandForm(request.POST).cleaned_data
    fighters, shown = (
        [unit for unit in sent[name] if unit.isalnum() and len(unit) <= 16] for name in ("fights", "shown")
    )
    warbands.bench(warband_or_404(entry), fighters, shown)


@player_action
def sell(request: HttpRequest, entry: EventEntry) -> None:
    sent = WarbandForm(request.POST).cleaned_data
    warbands.sell(warband_or_404(entry), sent["thing"], token_in(sent["once"]))


def token_in(sent: str) -> str:
    return sent[:32] if sent.isalnum() else ""


@player_action
def advance(request: HttpRequest, entry: EventEntry) -> None:
    unit_id, _, mark = WarbandForm(request.POST).cleaned_data["thing"].partition(" ")
    warbands.advance(warband_or_404(entry), unit_id, mark)


@player_action
def give(request: HttpRequest, entry: EventEntry) -> None:
    organised(request, entry.event_id)
    sent = WarbandForm(request.POST).cleaned_data
    amount = score_in(sent["amount"]) if sent["amount"].strip() else 0
    warbands.give(
        warband_or_404(entry), sent["what"], amount, sent["unit"], sent["thing"], sent["why"], token_in(sent["once"])
    )


@player_action
def unsettle(request: HttpRequest, entry: EventEntry, table_id: int) -> None:
    check_open(organised(request, entry.event_id))
    if aftermath := warband_or_404(entry).aftermaths.filter(table=table_id, is_applied=True).first():
        corrections.take_back(aftermath, "The organiser took it back.")


@player_action
def challenge(request: HttpRequest, entry: EventEntry) -> None:
    sent, event = WarbandForm(request.POST).cleaned_data, entry.event
    target, territory = event.entries.filter(pk=sent["target"]), event.territories.filter(pk=sent["territory"])
    challenges.challenge(entry, target.first(), territory.first())


@player_action
def accept(request: HttpRequest, entry: EventEntry, challenge_id: int) -> None:
    challenges.accept(entry, challenge_id)


@player_action
def decline(request: HttpRequest, entry: EventEntry, challenge_id: int) -> None:
    challenges.challenges_of(entry).filter(pk=challenge_id).delete()


@player_action
def call_off(request: HttpRequest, entry: EventEntry, table_id: int) -> None:
    challenges.call_off(entry, table_id)
