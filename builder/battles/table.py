"""What the table's page shows, and what its script is sent."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from factions.catalogue import Catalogue
from factions.scenarios import FATES, Section, sections
from factions.schema import ScenarioSpec, ScoringSpec
from rosters.battles.armies import Army, Piece, Tracker
from rosters.battles.rules import Rules
from rosters.battles.scoring import ASK_PLACES, scores_the_end
from rosters.card_library.saved_cards import photos_by_model
from rosters.models import Owner
from rosters.sheets.model import Rule

SHORT_NAME = 12


class Seat(NamedTuple):
    name: str
    team: int
    army: Army | None
    is_mine: bool  # This device may see and reveal its secrets.
    has_secrets: bool = False
    keeps_notes: bool = True  # This device may write and read its secret notes.


@dataclass
class Table:
    """What battles/table.jinja draws, on a battle's page and on a roster's."""

    rules: Rules
    scenario: ScenarioSpec
    sections: list[Section]
    missions: list[tuple[str, ScenarioSpec, list[Section]]]
    seats: list[Seat]
    short_names: list[str]
    has_areas: bool
    has_squads: bool
    scores_units: bool
    has_secret_tactics: bool
    in_use: dict[str, Rule]
    data: str
    weapon_columns: list[str]
    rule_base: str
    card_photos: dict[str, tuple[str, ...]]


def short_names(names: list[str]) -> list[str]:
    """For the tabs and the score bar. A number tells apart any that would be alike."""
    cut = [name if len(name) <= SHORT_NAME else f"{name[: SHORT_NAME - 1].rstrip()}…" for name in names]
    return [f"{short} {at}" if cut.count(short) > 1 else short for at, short in enumerate(cut, 1)]


def tracker_data(tracker: Tracker) -> dict[str, Any]:
    profile = tracker.profile
    return {
        "id": tracker.id,
        "name": profile.nickname or profile.title,
        "gear": profile.summary,
        "most": tracker.most,
        "models": tracker.counts_models,
        "states": tracker.states,
        "printed": {stat.label: stat.value for stat in profile.stats},
        "stats": tracker.stats,
        "uses": [{"key": use.key, "name": use.name} for use in tracker.uses],
        "arms": asdict(tracker.arms) if tracker.arms else None,
    }


def piece_data(piece: Piece) -> dict[str, Any]:
    costs = [{"keys": [use.key, *use.spent_by], "cost": use.cost} for use in piece.every_use if use.cost]
    names = ("id", "name", "worth", "size", "bounty", "recycles", "closes", "joins", "orders", "special", "parts")
    facts = {name: getattr(piece, name) for name in names}
    return facts | {"isScenery": piece.is_scenery, "trackers": list(map(tracker_data, piece.trackers)), "costs": costs}


def seat_data(seat: Seat, short_name: str) -> dict[str, Any]:
    army = seat.army
    return {
        "name": seat.name,
        "shortName": short_name,
        "team": seat.team,
        "isMine": seat.is_mine,
        "keepsNotes": seat.keeps_notes,
        "hasList": army is not None,
        "level": army.level if army else None,
        "options": army.options if army else [],
        "extraTurn": army.extra_turn if army else 0,
        "specials": army.specials if army else 0,
        "parts": army.parts if army else [],
        "pieces": [piece_data(piece) for piece in army.pieces] if army else [],
        "arrivals": [piece_data(piece) for piece in army.arrivals] if army else [],
    }


def script_data(rules: Rules, seats: list[Seat]) -> dict[str, Any]:
    return {
        "rules": rules.model_dump(exclude={"cards": True, "table": {"templates"}}),
        "sides": list(map(seat_data, seats, short_names([seat.name for seat in seats]))),
        "scoresTheEnd": scores_the_end(rules),
        "fates": FATES,
        "askPlaces": ASK_PLACES,
    }


def without_tactic(seat: Seat, rules: Rules) -> Seat:
    """One that is chosen in secret must not show through the list."""
    if seat.keeps_notes or seat.army is None:
        return seat
    names = rules.options.values()
    own = [replace(group, lines=[line for line in group.lines if line.name not in names]) for group in seat.army.own]
    army = replace(
        seat.army,
        options=[option for option in seat.army.options if option not in rules.options],
        own=[group for group in own if group.lines],
        rules={key: rule for key, rule in seat.army.rules.items() if rule.name not in names},
    )
    return seat._replace(army=army)


def table_for(catalogue: Catalogue, rules: Rules, seats: list[Seat], viewer: Owner | None, **more: Any) -> Table:
    """`more` goes to the script."""
    has_secret_tactics = any(note.choose == "deployment" for note in rules.table.notes.values())
    if has_secret_tactics:
        seats = [without_tactic(seat, rules) for seat in seats]
    scenario, armies = rules.scenario, [seat.army for seat in seats if seat.army]
    played = rules.missions.values() or [scenario]
    return Table(
        rules=rules,
        scenario=scenario,
        sections=sections(catalogue, scenario) if rules.id in catalogue.scenarios else [],
        missions=[(name, one, sections(catalogue, one)[-1:]) for name, one in rules.missions.items()],
        seats=seats,
        short_names=short_names([seat.name for seat in seats]),
        has_areas=any(one.scoring.scores_areas for one in played),
        has_squads=any(entry.kind == "squad" for entry in catalogue.entries.values()),
        scores_units=any(one.scoring != ScoringSpec() for one in played),
        has_secret_tactics=has_secret_tactics,
        in_use={key: rule for army in armies for key, rule in army.rules.items()},
        data=json.dumps(script_data(rules, seats) | more, separators=(",", ":")),
        weapon_columns=armies[0].weapon_columns if armies else [],
        rule_base="#rule-",
        card_photos=photos_by_model(viewer, catalogue.id) if catalogue.game.cards else {},
    )
