"""The one door for writing battles, and a stored battle as its pages read it."""

import random
from dataclasses import dataclass
from functools import cached_property

from django.db import transaction
from django.db.models import F

from factions.catalogue import Catalogue
from factions.library import library
from factions.scenarios import players_of
from factions.schema import SecretCardSpec
from rosters import long_work
from rosters.battles import scoring
from rosters.battles.armies import ARMY, Army, army_of
from rosters.battles.marks import Mark, State, fold
from rosters.battles.rules import Rules, rules_for
from rosters.battles.standing import Side, side_of
from rosters.engine import bounds
from rosters.engine.evaluate import evaluate
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.formats import house_rules, roster_json
from rosters.models import Battle, BattleMark, BattleSide, Owner, StoredRoster
from rosters.rulesets import versions
from rosters.turns import turn_to_write

MOST_MARKS = 10_000
MOST_MODELS = 600  # On one side.
ROLL = "roll"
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


def prepare(side: BattleSide, catalogue: Catalogue, rules: Rules, draws: bool = True) -> None:
    """Gives a side its army and its secrets for a scenario, and saves it."""
    if side.document:
        side.army = ARMY.dump_json(
            army_of(evaluate(catalogue, roster_json.load(side.document)), rules.scenario)
        ).decode()
    if draws:
        secrets = rules.scenario.secrets
        side.secrets = DICE.sample(sorted(rules.cards), secrets.draw) if secrets and side.holder_id else []
    side.save()


def locked(battle: Battle) -> Battle:
    return Battle.objects.select_for_update().get(pk=battle.pk)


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
    holder: Owner | None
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
        bounds.check_count(len(report.root.models()), "models on one side of a battle", MOST_MODELS)
        side.document, side.roster = roster_json.dump(house_rules.judged_by(report, catalogue).roster), seating.roster
    bounds.check_text(seating.name, "The name")
    is_named = side.is_taken and side.name != f"Player {number + 1}"
    name = (
        seating.name
        or (side.name if is_named else "")
        or (report and (report.roster.player or report.faction.name))
        or side.name
    )
    is_doubled = battle.sides.exclude(pk=side.pk).filter(name=name).exists()
    side.name = f"{name[: bounds.NAME - 4]} ({number + 1})" if is_doubled else name
    draws = not side.secrets or (side.holder != seating.holder and not has_begun)  # The last holder saw them.
    side.holder, side.is_taken = seating.holder, side.is_taken or seating.is_own
    prepare(side, catalogue, Rules.model_validate_json(battle.rules), draws)
    battle.players.add(*filter(None, [seating.holder]))
    Battle.objects.filter(pk=battle.pk).update(setup=F("setup") + 1)


@transaction.atomic
def hand_side(battle: Battle, number: int, holder: Owner, discarded: set[str]) -> None:
    """To a player who is known to be that side's. Discarded cards come back only when the deck has run out."""
    side, rules = locked(battle).sides.get(number=number), Rules.model_validate_json(battle.rules)
    if rules.scenario.secrets and not side.secrets:
        deck = DICE.sample(sorted(rules.cards), len(rules.cards))
        side.secrets = sorted(deck, key=lambda card: card in discarded)[: rules.scenario.secrets.draw]
    if side.holder != holder:
        side.holder = holder
        side.save()
        battle.players.add(holder)
        Battle.objects.filter(pk=battle.pk).update(setup=F("setup") + 1)


@transaction.atomic
def change_scenario(battle: Battle, scenario_id: str, teams: list[int]) -> None:
    """With no id, only the teams change."""
    battle, catalogue = locked(battle), catalogue_of(battle)
    sides, rules = list(battle.sides.order_by("number")), Rules.model_validate_json(battle.rules)
    is_new = scenario_id not in ("", rules.id)
    state = fold(marks_of(battle))
    if state.has_begun and (is_new or Fought(battle).is_over):
        raise RosterError("The battle has begun, so its scenario stays. Take back its taps, or start another one.")
    rules = chosen_rules(catalogue, scenario_id, len(sides)) if is_new else rules
    has_teams = rules.scenario.teams and len(teams) == len(sides) > 2
    if has_teams and len(set(teams)) < 2:
        raise RosterError("A battle needs two teams at least.")
    for side in sides:
        side.team = teams[side.number] % 6 if has_teams else side.number
        prepare(side, catalogue, rules, is_new)
    Battle.objects.filter(pk=battle.pk).update(rules=rules.model_dump_json(), setup=F("setup") + 1)


def marks_of(battle: Battle) -> list[Mark]:
    return [Mark.model_validate_json(row.document) for row in battle.marks.all()]


@turn_to_write()
@transaction.atomic
def add_marks(battle: Battle, marks: list[Mark]) -> None:
    """One that is here already is passed over, so a phone may send anything twice."""
    locked(battle)
    known = set(battle.marks.filter(mark_id__in=[mark.id for mark in marks]).values_list("mark_id", flat=True))
    new, count = {mark.id: mark for mark in marks if mark.id not in known}.values(), battle.marks.count()
    bounds.check_count(count + len(new), "marks in one battle", MOST_MARKS)
    BattleMark.objects.bulk_create(
        BattleMark(battle=battle, number=number, mark_id=mark.id, document=mark.model_dump_json())
        for number, mark in enumerate(new, count + 1)
    )


class Fought:
    """A stored battle, scored as it stands."""

    def __init__(self, battle: Battle) -> None:
        self.battle, self.rules = battle, Rules.model_validate_json(battle.rules)
        self.seats = sorted(battle.sides.all(), key=lambda side: side.number)
        long_work.weigh(sum(len(side.army) for side in self.seats) // 30)

    @cached_property
    def armies(self) -> list[Army | None]:
        return [ARMY.validate_json(side.army) if side.army else None for side in self.seats]

    @cached_property
    def state(self) -> State:
        return fold(marks_of(self.battle))

    @cached_property
    def sides(self) -> list[Side]:
        draw = self.rules.scenario.secrets.draw if self.rules.scenario.secrets else 0
        unknown = ["A secret objective"] * draw
        return [
            side_of(
                self.rules,
                self.state,
                s.number,
                s.name,
                s.team,
                army,
                [self.rules.cards[c].name for c in s.secrets] or unknown,
            )
            for s, army in zip(self.seats, self.armies, strict=True)
        ]

    @cached_property
    def outcome(self) -> scoring.Outcome:
        return scoring.score(self.rules, self.sides)

    @property
    def is_over(self) -> bool:
        return scoring.is_over(self.rules, self.sides, self.state, self.outcome)

    def secrets_for(self, viewer: Owner | None) -> dict[str, SecretCardSpec]:
        """By side and place: the viewer's own, and those that their holder has revealed or that were met."""
        found = {}
        for side in self.seats:
            is_own = viewer is not None and side.holder_id == viewer.pk
            for at, card in enumerate(side.secrets):
                if is_own or any(self.state.number(f"{side.number} {what} {at}") for what in ("shown", "secret")):
                    found[f"{side.number} {at}"] = self.rules.cards[card]
        return found

    def may_mark(self, player: Owner, mark: Mark) -> bool:
        """Only a side's holder can bring its secrets to light."""
        words = mark.key.split(" ")
        sides = [side for side in self.seats if str(side.number) == words[0] and side.secrets]
        return words[1:2] not in (["shown"], ["secret"]) or all(side.holder_id == player.pk for side in sides)
