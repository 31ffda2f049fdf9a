"""All that a battle needs of its game. It is stored with the battle, so errata never change an old score."""

from pydantic import BaseModel

from factions.catalogue import Catalogue
from factions.names import did_you_mean
from factions.schema import FatesSpec, PlaySpec, ScenarioSpec, ScoringSpec, SecretCardSpec
from factions.table import ConditionSpec, TableSpec
from rosters.engine.roster import RosterError


class Rules(BaseModel):
    id: str
    game: str  # Its title.
    scenario: ScenarioSpec
    missions: dict[str, ScenarioSpec]
    cards: dict[str, SecretCardSpec]
    options: dict[str, str]  # The names of those that decide the deployment.
    conditions: dict[str, ConditionSpec]
    play: PlaySpec
    most_score: int = 0  # That one side can have; 0 is no limit.
    table: TableSpec = TableSpec()


def plain_scenario(catalogue: Catalogue) -> ScenarioSpec:
    """For a game that names none."""
    kills = ScoringSpec(enemy=FatesSpec(wiped=1))
    turns = max(0, min(catalogue.game.play.turns, 30))
    return ScenarioSpec(name="Open battle", also_for=[3, 4, 5, 6], teams=True, turns=turns, scoring=kills)


def rules_for(catalogue: Catalogue, scenario_id: str = "") -> Rules:
    scenario_id = scenario_id or catalogue.game.play.scenario
    if scenario_id and scenario_id not in catalogue.scenarios:
        hint = did_you_mean(scenario_id[:80], catalogue.scenarios)
        raise RosterError(f"{catalogue.name} has no scenario “{scenario_id[:80]}”.{hint}")
    scenario = catalogue.scenarios[scenario_id] if scenario_id else plain_scenario(catalogue)
    return Rules(
        id=scenario_id,
        game=catalogue.title,
        scenario=scenario,
        missions={name: catalogue.scenarios[name] for row in scenario.missions for name in row},
        cards=catalogue.decks[scenario.secrets.deck].cards if scenario.secrets else {},
        options={name: catalogue.entries[name].name for name in scenario.deployments},
        conditions=dict(catalogue.conditions),
        play=catalogue.game.play,
        most_score=catalogue.game.events.most_score,
        table=catalogue.table,
    )


def can_roll(catalogue: Catalogue) -> bool:
    """For its scenario. A game with missions takes them from the lists."""
    return bool(catalogue.scenarios) and not rules_for(catalogue).missions
