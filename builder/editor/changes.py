"""Turns what a form sent into a step for the store."""

from dataclasses import replace

from builder.editor.fields import set_field
from builder.editor.forms import EditForm
from builder.editor.senders import Sender
from factions.names import listing
from rosters.card_library.saved_cards import compared, saved_cards
from rosters.engine.actions import Edit, apply, with_saved_cards
from rosters.engine.intents import (
    Add,
    Choose,
    ChooseForAll,
    Finish,
    Intent,
    Place,
    Redo,
    Restore,
    SetField,
    Undo,
    UseRules,
    UseSavedCard,
    UseSavedCards,
)
from rosters.engine.offers import pickers
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.formats.reading import read_list
from rosters.lists import store
from rosters.models import Owner, Revision
from rosters.rulesets import versions
from rosters.rulesets.games import library


class RuledOut(RosterError):
    """A proposal adds a unit that the player has since ruled out, or cuts one that they have locked."""


def use_saved_cards(report: Report, owner: Owner | None) -> Edit:
    cards = tuple(one.saved for one in compared(owner, report) if one.saved and not one.own)
    return Edit(with_saved_cards(report, cards), "Used saved cards")


def use_saved_card(report: Report, owner: Owner | None, model: str) -> Edit:
    card = next((one.saved for one in compared(owner, report) if one.model == model), None)
    if card is None:
        return Edit(report.roster, "")
    others = tuple(one for one in report.roster.cards if report.shelf.model_key(one.name) != model)
    return Edit(replace(report.roster, cards=(*others, card)), f"Took the library’s card of {card.name}")


def use_rules(report: Report, version_id: str) -> Edit:
    rules, roster = versions.moved(report.roster, version_id)
    return Edit(roster, f"Moved to {rules.ruleset.name}" if rules.ruleset else "Moved to the book’s rules")


def typing(intent: SetField, text: str, was: str | None, sender: Sender) -> store.Step:
    """A field is saved many times as it is typed into, and one undo takes all of that back."""

    def step(current: Revision, report: Report) -> store.Move:
        move = store.editing(lambda now: set_field(now, intent, text, was))(current, report)
        return move._replace(undo=current.undo) if sender.continues(current) else move

    return step


def tapping(intent: Intent, sender: Sender) -> store.Step:
    def step(current: Revision, report: Report) -> store.Move:
        return store.editing(lambda now: apply(now, intent, seen=sender.saw(current)))(current, report)

    return step


def choosing(intent: Choose, slot_id: str, sender: Sender) -> store.Step:
    """Of two quick taps in a picker for one thing, the second replaces the first, which its button could not know."""

    def step(current: Revision, report: Report) -> store.Move:
        meant, is_there = intent, intent.unit in report.paths
        picker = (
            next((one for one in pickers(report.unit(intent.unit)) if one.id == slot_id), None) if is_there else None
        )
        if intent.take and picker and picker.room == 1 and sender.tab and sender.has_seen(current):
            meant = replace(intent, drop=picker.swaps)
        return tapping(meant, sender)(current, report)

    return step


def accept(report: Report, proposal: Report, ruled_out: list[str], locked: list[str]) -> Edit:
    added = {unit.entry for unit in proposal.root.walk() if unit.id not in report.paths}
    if unwanted := sorted(entry.name for entry in added if entry.id in ruled_out):
        raise RuledOut(f"That proposal adds {listing(unwanted)}, which you have ruled out. Here are new ones.")
    for unit in (report.unit(unit_id) for unit_id in locked if unit_id in report.paths):
        if unit.id not in proposal.paths or proposal.unit(unit.id).selection != unit.selection:
            raise RuledOut(f"That proposal cuts {report.called(unit)}, which you have locked. Here are new ones.")
    return Edit(proposal.roster, "Trimmed the list" if proposal.total < report.total else "Finished the list")


def step_for(intent: Intent, form: EditForm, owner: Owner | None) -> store.Step:
    sent, sender = form.cleaned_data, form.sender
    match intent:
        case Undo():  # Never of an edit from elsewhere that the player has not seen.
            return store.only_if(store.undo, sender.has_seen)
        case Redo():
            return store.only_if(store.redo, sender.has_seen)
        case Restore():
            return store.restoring(intent.revision)
        case SetField():
            return typing(intent, sent["value"], sent["was"], sender)
        case Choose():
            # The picker's switch may be newer than its buttons.
            kind = {"all": ChooseForAll, "one": Choose}.get(sent["scope"], type(intent))
            return choosing(kind(intent.unit, intent.take, intent.drop), sent["picker"], sender)
        case Place() if sent["target"]:
            return tapping(Place(intent.unit, sent["target"], sent["side"]), sender)
        case UseSavedCards():
            return store.editing(lambda report: use_saved_cards(report, owner))
        case UseSavedCard(model=model):
            return store.editing(lambda report: use_saved_card(report, owner, model))
        case UseRules(version=version_id):
            return store.editing(lambda report: use_rules(report, version_id))
        case Finish(revision=proposed_for):
            proposal = read_list(library(), sent["value"])
            step = store.editing(lambda report: accept(report, proposal, sent["without"], sent["keep"]))
            return store.only_if(step, lambda now: now.number == proposed_for)
        case Add():
            return store.editing(lambda report: apply(report, intent, saved_cards(owner, report)))
    return tapping(intent, sender)
