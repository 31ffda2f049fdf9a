"""What the table's page shows, and what its script is sent."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from factions.catalogue import Catalogue
from factions.names import search_text
from factions.reference import Reminder, reminders
from factions.scenarios import FATES, Section, sections
from factions.schema import ScenarioSpec, ScoringSpec
from rosters.battles.armies import Army, Piece
from rosters.battles.rules import Rules
from rosters.battles.scoring import ASK_PLACES
from rosters.sheets.model import Rule


class Seat(NamedTuple):
    name: str
    team: int
    army: Army | None
    is_mine: bool  # This device may see and reveal its secrets.
    has_secrets: bool = False


@dataclass
class Table:
    """What battles/table.jinja draws, on a battle's page and on a roster's."""

    rules: Rules
    scenario: ScenarioSpec
    sections: list[Section]
    missions: list[tuple[str, ScenarioSpec, list[Section]]]
    seats: list[Seat]
    has_areas: bool
    has_squads: bool
    scores_units: bool
    in_use: list[tuple[str, Rule, str]]
    look_ups: list[tuple[Reminder, str, str]]
    data: str
    weapon_columns: list[str]
    rule_base: str


def piece_data(piece: Piece) -> dict[str, Any]:
    trackers = [
        {"id": t.id, "most": t.most, "models": t.counts_models, "states": t.states, "stats": t.stats}
        for t in piece.trackers
    ]
    costs = [{"keys": [use.key, *use.spent_by], "cost": use.cost} for use in piece.every_use if use.cost]
    names = ("id", "name", "worth", "size", "bounty", "recycles", "closes", "joins")
    facts = {name: getattr(piece, name) for name in names}
    return facts | {"isScenery": piece.is_scenery, "trackers": trackers, "costs": costs}


def seat_data(seat: Seat) -> dict[str, Any]:
    army = seat.army
    return {
        "name": seat.name,
        "team": seat.team,
        "isMine": seat.is_mine,
        "level": army.level if army else None,
        "options": army.options if army else [],
        "extraTurn": army.extra_turn if army else 0,
        "pieces": [piece_data(piece) for piece in army.pieces] if army else [],
        "arrivals": [piece_data(piece) for piece in army.arrivals] if army else [],
    }


def script_data(rules: Rules, seats: list[Seat]) -> dict[str, Any]:
    words = {"fates": FATES, "askPlaces": ASK_PLACES}
    return {"rules": rules.model_dump(exclude={"cards"}), "sides": list(map(seat_data, seats))} | words


def look_ups(catalogue: Catalogue) -> list[tuple[Reminder, str, str]]:
    """Each core rule, with the names by which a card's term opens it and the words that a search finds it by."""
    found = (
        (one, [one.name, *aliases])
        for one, aliases in reminders(catalogue)
        if one.heading in catalogue.guide.terms or one.scenario
    )
    return [(one, " ".join(map(search_text, names)), search_text(" ".join([*names, one.text]))) for one, names in found]


def table_for(catalogue: Catalogue, rules: Rules, seats: list[Seat], **more: Any) -> Table:
    """`more` goes to the script."""
    scenario, armies = rules.scenario, [seat.army for seat in seats if seat.army]
    played = rules.missions.values() or [scenario]
    used = {key: rule for army in armies for key, rule in army.rules.items()}
    return Table(
        rules=rules,
        scenario=scenario,
        sections=sections(catalogue, scenario) if rules.id in catalogue.scenarios else [],
        missions=[(name, one, sections(catalogue, one)[-1:]) for name, one in rules.missions.items()],
        seats=seats,
        has_areas=any(one.scoring.scores_areas for one in played),
        has_squads=any(entry.kind == "squad" for entry in catalogue.entries.values()),
        scores_units=any(one.scoring != ScoringSpec() for one in played),
        in_use=[
            (key, rule, search_text(f"{rule.name} {rule.text}"))
            for key, rule in sorted(used.items(), key=lambda pair: pair[1].name)
        ],
        look_ups=look_ups(catalogue),
        data=json.dumps(script_data(rules, seats) | more),
        weapon_columns=armies[0].weapon_columns if armies else [],
        rule_base="#rule-",
    )
