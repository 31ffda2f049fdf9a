"""Setting battles up. Their marks are written in log.py."""

import random
from collections.abc import Container
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F

from factions.catalogue import Catalogue
from factions.scenarios import players_of
from rosters.battles.armies import ARMY, army_of
from rosters.battles.log import add_marks, append, is_about_secrets, locked, marks_of, reword
from rosters.battles.marks import Mark, fold
from rosters.battles.rules import Rules, rules_for
from rosters.battles.scored import ScoredBattle
from rosters.engine import bounds
from rosters.engine.evaluate import evaluate
from rosters.engine.intents import whole_number
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.formats import house_rules, roster_json
from rosters.models import Battle, BattleSide, Owner, StoredRoster, public_id
from rosters.models.write_lock import write_lock
from rosters.owners.personal import NOTES, blanked
from rosters.owners.saves import changed_fields
from rosters.rulesets import versions
from rosters.rulesets.games import library

MOST_MODELS = 600  # On one side.
ROLL = "roll"
SCENARIO, TEAMS = "The scenario", "The order of the teams"
DICE = random.SystemRandom()


def catalogue_of(battle: Battle) -> Catalogue:
    catalogue = library().at(battle.address)
    if catalogue is None:
        raise RosterError("This site no longer has the game of that battle.")
    return catalogue


def chosen_rules(catalogue: Catalogue, scenario_id: str, players: int) -> Rules:
    """A roll is among the book's own for so many. A game whose missions come from a table has nothing to roll."""
    if scenario_id == ROLL:
        plain = rules_for(catalogue)
        fitting = [name for name, one in catalogue.scenarios.items() if name != plain.id and players in players_of(one)]
        fitting = [name for name in fitting if catalogue.scenarios[name].players == players] or fitting
        scenario_id = DICE.choice(fitting) if fitting and not plain.missions else ""
    rules = rules_for(catalogue, scenario_id)
    if players not in players_of(rules.scenario):
        raise RosterError(f"{rules.scenario.name} is not for {players} players.")
    return rules


def prepare(side: BattleSide, catalogue: Catalogue, rules: Rules) -> None:
    """Gives a side its army for a scenario, and saves it."""
    if side.document:
        report = evaluate(catalogue, roster_json.load(side.document))
        side.army = ARMY.dump_json(army_of(report, rules.scenario)).decode()
    side.save()


def draw_secrets(side: BattleSide, rules: Rules, discarded: Container[str] = ()) -> None:
    """Discarded cards come back only when the deck has run out. Earlier marks would reveal the new ones, so they go."""
    deck = sorted(DICE.sample(sorted(rules.cards), len(rules.cards)), key=lambda card: card in discarded)
    side.secrets = deck[: rules.scenario.secrets.draw] if rules.scenario.secrets and side.holder_id else []
    if side.secrets:
        earlier = (mark for mark in marks_of(side.battle) if is_about_secrets(mark, side))
        label = f"{side.name} drew secret objectives"
        append(side.battle, [Mark(id=public_id(), at=m.at, kind="undo", key=m.id, label=label) for m in earlier])


@transaction.atomic
def create(owner: Owner | None, catalogue: Catalogue, scenario_id: str, players: int) -> Battle:
    rules = chosen_rules(catalogue, scenario_id, players)
    versions.keep(catalogue)
    battle = Battle.objects.create(owner=owner, address=catalogue.address, rules=rules.model_dump_json())
    BattleSide.objects.bulk_create(
        BattleSide(battle=battle, number=at, team=at, name=f"Player {at + 1}") for at in range(players)
    )
    return battle


@dataclass
class Seating:
    holder: Owner | None  # Who sees its secrets. With none, only its name and list are given.
    name: str
    report: Report | None
    is_own: bool  # The holder is this side's player, and not one who keeps it for another.
    roster: StoredRoster | None = None


@transaction.atomic
def seat(battle: Battle, number: int, seating: Seating) -> None:
    battle, catalogue = locked(battle), catalogue_of(battle)
    side = battle.sides.filter(number=number).first()
    if side is None or (side.is_taken and side.holder != seating.holder):
        raise RosterError("Someone else has just taken that side. Choose again.")
    has_begun = fold(marks_of(battle)).has_begun
    if seating.report and side.document and has_begun:
        raise RosterError(f"The battle has begun with the list of {side.name}, so it cannot be changed.")
    if report := seating.report:
        models = len(report.root.models())
        bounds.check_count(models, MOST_MODELS, "One side of a battle can have at most {most} models.")
        document = roster_json.dump(house_rules.judged_by(report, catalogue).roster)
        is_the_holders = seating.holder is not None and (seating.is_own or side.is_taken)
        side.document, side.roster = document if is_the_holders else blanked(document, NOTES), seating.roster
    bounds.check_text(seating.name)
    is_named = side.is_taken and side.name != f"Player {number + 1}"
    name = (
        seating.name
        or (side.name if is_named else "")
        or (report and (report.roster.player or report.faction.name))
        or side.name
    )
    is_doubled = battle.sides.exclude(pk=side.pk).filter(name=name).exists()
    side.name = f"{name[: bounds.NAME - 4]} ({number + 1})" if is_doubled else name
    rules, last_holder = Rules.model_validate_json(battle.rules), side.holder
    if last_holder and seating.holder not in (None, last_holder) and not seating.is_own:
        raise RosterError(
            f"The side of {side.name} is played on another phone. Only its own player can move it to this one."
        )
    side.holder, side.is_taken = seating.holder or last_holder, side.is_taken or seating.is_own
    if not side.secrets or (side.holder != last_holder and not has_begun):  # The last holder saw them.
        draw_secrets(side, rules)
    prepare(side, catalogue, rules)
    battle.members.add(*filter(None, [seating.holder]))
    Battle.objects.filter(pk=battle.pk).update(setup=F("setup") + 1)


@transaction.atomic
def start(
    catalogue: Catalogue, scenario_id: str, players: int, own: Seating, opponent: Seating, marks: list[Mark]
) -> Battle:
    """With no number of players, it has as many as the scenario. `marks` are of the game so far, on one device."""
    chosen = catalogue.scenarios.get(scenario_id)
    battle = create(own.holder, catalogue, scenario_id, players or (chosen.players if chosen else 2))
    seat(battle, 0, own)
    if opponent.report:
        seat(battle, 1, opponent)
    add_marks(battle, marks, own.holder)
    return battle


def hand_side(battle: Battle, number: int, holder: Owner, discarded: set[str]) -> None:
    """To a player who is known to be that side's."""
    side, rules = locked(battle).sides.get(number=number), Rules.model_validate_json(battle.rules)
    if side.holder != holder:
        side.holder = holder
        if not side.secrets:
            draw_secrets(side, rules, discarded)
        side.save()
        battle.members.add(holder)
        Battle.objects.filter(pk=battle.pk).update(setup=F("setup") + 1)


def rename_side(side: BattleSide, name: str) -> None:
    reword(locked(side.battle), {side.name: name})
    side.name, side.document = name, blanked(side.document, (), player=name)
    side.save()
    Battle.objects.filter(pk=side.battle_id).update(setup=F("setup") + 1)


def version_of(rules: Rules, sides: list[BattleSide]) -> str:
    """What the form for a scenario and teams shows."""
    return " ".join([rules.id, *(str(side.team) for side in sides)])


def wanted_changes(catalogue: Catalogue, seen: str, now: str, sent: str, told: str) -> list[str]:
    def values(version: str) -> dict[str, str]:
        scenario_id, _, teams = version.partition(" ")
        scenario = catalogue.scenarios.get(scenario_id)
        from_one = ", ".join(str(whole_number(team) + 1) for team in teams.split())
        return {SCENARIO: scenario.name if scenario else scenario_id, TEAMS: from_one}

    return changed_fields(values(seen or now), values(now), values(sent), told)


@transaction.atomic
def change_scenario(battle: Battle, scenario_id: str, teams: list[int], seen: str = "", told: str = "") -> None:
    """With no id, only the teams change. What is as the form showed it stays as it is now."""
    battle, catalogue = locked(battle), catalogue_of(battle)
    sides, rules = list(battle.sides.order_by("number")), Rules.model_validate_json(battle.rules)
    now = version_of(rules, sides)
    shown_scenario, *shown_teams = (seen or now).split(" ")
    sent = " ".join([scenario_id or shown_scenario, *(map(str, teams) if teams else shown_teams)])
    changed = wanted_changes(catalogue, seen, now, sent, told)
    scenario_id = scenario_id if SCENARIO in changed else ""
    teams = teams if TEAMS in changed else [side.team for side in sides]
    is_new = scenario_id not in ("", rules.id)
    state = fold(marks_of(battle))
    if state.has_begun and (is_new or ScoredBattle(battle).outcome.has_ended):
        raise RosterError(
            "The battle has begun, so you cannot change its scenario. Undo every change in it, or start another battle."
        )
    drawn = rules.scenario.secrets
    rules = chosen_rules(catalogue, scenario_id, len(sides)) if is_new else rules
    wanted = rules.scenario.secrets
    keeps_secrets = drawn and wanted and (drawn.deck, drawn.draw) == (wanted.deck, wanted.draw)
    has_teams = rules.scenario.teams and len(teams) == len(sides) > 2
    if has_teams and len(set(teams)) < 2:
        raise RosterError("A battle needs two teams at least.")
    for side in sides:
        side.team = teams[side.number] % 6 if has_teams else side.number
        if is_new and not keeps_secrets:
            draw_secrets(side, rules)
        prepare(side, catalogue, rules)
    Battle.objects.filter(pk=battle.pk).update(rules=rules.model_dump_json(), setup=F("setup") + 1)


@write_lock()
@transaction.atomic
def delete(battle: Battle) -> None:
    """Under its lock, so that no mark arrives half-way."""
    locked(battle).delete()
