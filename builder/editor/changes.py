"""Turns what a form sent into a step for the store."""

import hashlib
from dataclasses import replace

from django.http import HttpRequest

from factions.catalogue import ROSTER
from factions.library import library
from rosters import store
from rosters.engine import edits
from rosters.engine.actions import Action, Edit, apply, with_saved_cards
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.formats.header import read_limit
from rosters.formats.reading import read_list
from rosters.models import Owner
from rosters.saved_cards import saved_cards


def number(text: str) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0


def token_of(request: HttpRequest) -> str:
    """The same for a double tap or a retry, and different for any other request."""
    once, code = request.POST.get("once"), request.POST.get("do", "")
    if code.startswith("set|"):  # A field's form stays on the page, and is sent for each new value.
        code += f" {request.POST.get('seen')} {request.POST.get('value')}"
    return hashlib.sha256(f"{once} {code}".encode()).hexdigest()[:32] if once else ""


def tidy(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def set_field(report: Report, action: Action, text: str, was: str | None) -> Edit:
    """`was` is what the field held when the player began to type."""
    roster, unit = report.roster, report.unit(action.unit)
    text, now = tidy(text), roster.notes if unit.id == ROSTER else unit.selection.notes
    if action.entry == "notes" and was is not None and now != tidy(was) and now not in text:
        text = f"{now}\n{text}".strip()  # Someone else wrote meanwhile; both are kept.
    match action.entry, unit.id == ROSTER:
        case "limit", True:
            limit = read_limit(text)
            return Edit(replace(roster, limit=limit), f"Set the limit to {limit}")
        case "name", True:
            return Edit(replace(roster, name=text), f"Named the roster “{text}”")
        case "player", True:
            return Edit(replace(roster, player=text), f"Set the player to “{text}”")
        case "notes", True:
            return Edit(replace(roster, notes=text), "Changed the roster’s notes")
        case "nickname", False:
            return Edit(edits.amend(roster, unit.id, nickname=text), f"Named {unit.entry.name} “{text}”")
        case "notes", False:
            return Edit(edits.amend(roster, unit.id, notes=text), f"Changed the notes of {unit.label}")
    raise RosterError("Muster does not know that field. Reload the page and try again.")


def use_saved_cards(report: Report, owner: Owner | None) -> Edit:
    wanted = {report.shelf.model_key(unit.entry.name) for unit in report.root.walk()}
    cards = tuple(card for card in saved_cards(owner, report) if report.shelf.model_key(card.name) in wanted)
    return Edit(with_saved_cards(report, cards), "Used saved cards")


def step_for(request: HttpRequest, action: Action, owner: Owner | None) -> store.Step:
    value = request.POST.get("value", "")
    seen = number(request.POST.get("seen", ""))
    match action.verb:
        case "undo" | "redo":  # Only what this page shows; never an edit from elsewhere that the player has not seen.
            return store.only_if(store.undo if action.verb == "undo" else store.redo, lambda now: now.number == seen)
        case "restore":
            return store.restoring(number(action.entry))
        case "set":
            return store.editing(lambda report: set_field(report, action, value, request.POST.get("was")))
        case "use-saved":
            return store.editing(lambda report: use_saved_cards(report, owner))
        case "finish":
            proposal = Edit(read_list(library(), value).roster, "Finished the list")
            return store.only_if(store.editing(lambda report: proposal), lambda now: now.number == number(action.entry))
        case "add":
            return store.editing(lambda report: apply(report, action, saved_cards(owner, report)))
    return store.editing(lambda report: apply(report, action))
