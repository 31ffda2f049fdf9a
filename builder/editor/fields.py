"""Names, notes and the limit. `was` is what a field held before the player typed."""

from dataclasses import replace

from factions.catalogue import ROSTER
from rosters.engine import bounds, edits
from rosters.engine.actions import Edit
from rosters.engine.intents import SetField
from rosters.engine.merging import merge_text
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.formats.header import read_limit


def tidy(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def stored_text(report: Report, intent: SetField) -> str:
    match intent.field, intent.unit == ROSTER:
        case "name" | "player" | "limit" | "notes", True:
            return tidy(str(getattr(report.roster, intent.field)))
        case "nickname" | "notes", False:
            return tidy(getattr(report.unit(intent.unit).selection, intent.field))
    raise RosterError("Muster does not know that field. Reload the page and try again.")


def as_meant(report: Report, intent: SetField, was: str | None) -> SetField:
    """A name for "one of them" goes to another of the row, if someone else has named this one meanwhile."""
    if intent.field != "nickname" or was is None or stored_text(report, intent) == tidy(was):
        return intent
    unit = report.unit(intent.unit)
    as_seen = replace(unit.selection, nickname=tidy(was)).likeness()
    fellows = report.paths[unit.id][-2].units if unit.entry.kind == "model" else ()
    return next((replace(intent, unit=one.id) for one in fellows if one.selection.likeness() == as_seen), intent)


def set_field(report: Report, intent: SetField, text: str, was: str | None) -> Edit:
    if stored_text(report, intent) != tidy(text):
        intent = as_meant(report, intent, was)
    roster, unit = report.roster, report.unit(intent.unit)
    text, now = tidy(text), stored_text(report, intent)
    if intent.field == "notes" and was is not None:
        bounds.check_text(text, bounds.NOTES)
        text = merge_text(tidy(was)[: bounds.NOTES], now, text)
    match intent.field:
        case "limit":
            limit = read_limit(report.catalogue.game, text)
            return Edit(replace(roster, limit=limit), f"Set the limit to {limit}")
        case "name":
            return Edit(replace(roster, name=text), f"Named the roster “{text}”")
        case "player":
            return Edit(replace(roster, player=text), f"Set the player to “{text}”")
        case "nickname":
            return Edit(edits.amend(roster, unit.id, nickname=text), f"Named {unit.entry.name} “{text}”")
    if unit.id == ROSTER:
        return Edit(replace(roster, notes=text), "Changed the roster’s notes")
    return Edit(edits.amend(roster, unit.id, notes=text), f"Changed the notes of {unit.label}")


def overwritten(before: Report, intent: SetField, was: str) -> str:
    """Says what an edit of a one-line field replaced, if the player had not seen it."""
    old = stored_text(before, as_meant(before, intent, was))
    if intent.field == "notes" or old in ("", tidy(was)):
        return ""
    return f"yours replaced “{old}”, which was typed in another tab or on another device. The history has both."
