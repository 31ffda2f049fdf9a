"""The one function that scores a battle. For play with no signal, static/battle/score.js adds up the same tables."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from factions.names import listing
from factions.scenarios import FATES
from factions.schema import ObjectiveSpec, ScenarioSpec, ScoringSpec
from rosters.battles.conflicts import conflicts
from rosters.battles.marks import CHECKING, END, PLACED, State
from rosters.battles.rules import Rules
from rosters.battles.standing import Side, Standing

ASK_PLACES = "A mission gives points for where units ended the game. Confirm where each unit is."


class ScoreLine(NamedTuple):
    label: str
    points: int


@dataclass
class Score:
    mission: str | None
    lines: list[ScoreLine]

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)


@dataclass
class Outcome:
    turns: int  # The game's length, without a turn that an army may roll for. 0 is until the players end it.
    scores: list[Score]
    winners: list[int]  # The sides' places. None wins a draw.
    margin: int
    words: str  # Such as "Sam, by 105 (Decisive Blow)".
    teams: dict[int, int]  # Each one's total. A side on its own is a team.
    has_ended: bool
    unsettled: list[str]  # What the players must put right or answer before there is a result.

    @property
    def is_final(self) -> bool:
        return self.has_ended and not self.unsettled


def fates_of(unit: Standing) -> Counter[str]:
    """Each full unit's worth of losses in one that recycles is a unit wiped out, and the rest are a new unit's."""
    wiped, lost = divmod(unit.lost, unit.size)
    fates = Counter(wiped=wiped)
    if lost or not wiped:
        fates["broken" if 2 * lost > unit.size else "half" if 2 * lost == unit.size else "fit"] += 1
    return +fates


def scored_fates(rules: Rules, unit: Standing, is_own: bool) -> Counter[str]:
    """Where units that came back score only by their losses, one more kill can never cost the killer."""
    fates = fates_of(unit)
    if fates["wiped"] and rules.play.returned == "losses":
        return +Counter(wiped=fates["wiped"], broken=0 if is_own else fates["broken"])
    return fates


def line_for(whose: str, unit: Standing, words: str, factor: int) -> ScoreLine:
    return ScoreLine(f"{unit.name} ({whose}) {words}: {factor} × {unit.worth}", factor * unit.worth)


def scenery_lines(owner: Side) -> Iterator[ScoreLine]:
    """They score the same in every mission."""
    for unit in owner.units:
        if unit.is_closed:
            yield line_for(owner.name, unit, "closed by its owner", 1)
        elif unit.is_scenery and unit.lost:
            yield line_for(owner.name, unit, "destroyed", unit.bounty)


def unit_lines(rules: Rules, scoring: ScoringSpec, owner: Side, is_own: bool) -> Iterator[ScoreLine]:
    whose = "own" if is_own else owner.name
    factors = (scoring.own if is_own else scoring.enemy).factors()
    areas = {"own": scoring.at_home, "enemy": scoring.invaders} if is_own else {"enemy": scoring.intruders}
    places = {"own": "in its own area", "enemy": "in the enemy’s area" if is_own else "in your area"}
    for unit in (unit for unit in owner.units if not unit.is_scenery):
        for fate, count in scored_fates(rules, unit, is_own).items():
            if factor := factors[fate] * count * (unit.bounty if fate == "wiped" else 1):
                yield line_for(whose, unit, FATES[fate], factor)
        if unit.is_alive and (factor := areas.get(unit.area, 0)):
            yield line_for(whose, unit, places[unit.area], factor)


def times_met(name: str, objective: ObjectiveSpec, side: Side, enemies: list[Side]) -> int:
    if by := objective.met_by:
        count = side.claims.get(by.objective, 0)
        is_ahead = all(count > enemy.claims.get(by.objective, 0) for enemy in enemies)
        if count >= by.least and (is_ahead or not by.ahead):
            return 1
    return side.claims.get(name, 0)


def level_of(rules: Rules, side: Side) -> int:
    return max(1, min(side.level, len(rules.scenario.missions) or 30))


def mission_of(rules: Rules, side: Side, enemies: list[Side]) -> ScenarioSpec:
    if not rules.scenario.missions:
        return rules.scenario
    highest = max((level_of(rules, enemy) for enemy in enemies), default=1)
    return rules.missions[rules.scenario.missions[level_of(rules, side) - 1][highest - 1]]


def enemies_of(side: Side, sides: list[Side]) -> list[Side]:
    return [other for other in sides if other.team != side.team]


def score_of(rules: Rules, side: Side, enemies: list[Side]) -> Score:
    scenario, mission = rules.scenario, mission_of(rules, side, enemies)
    lines: list[ScoreLine] = []
    for enemy in enemies:
        lines += [*unit_lines(rules, mission.scoring, enemy, is_own=False), *scenery_lines(enemy)]
    lines += unit_lines(rules, mission.scoring, side, is_own=True)
    for name, objective in scenario.objectives.items():
        count = times_met(name, objective, side, enemies)
        if count > 0 and objective.points:
            working = f": {count} × {objective.points}" if count > 1 else ""
            lines.append(ScoreLine(objective.name + working, count * objective.points))
    lines += [ScoreLine(name, scenario.secrets.points) for name in side.secrets if scenario.secrets]
    if side.typed_points:
        lines.append(ScoreLine("Other points", side.typed_points))
    total, bonus = sum(line.points for line in lines), mission.scoring.alive_bonus
    if bonus and total > 0 and (any(unit.is_alive for unit in side.units) or not side.units):
        lines.append(ScoreLine(f"A unit is still alive: {bonus}% of {total}", total * bonus // 100))
    return Score(mission.name if scenario.level else None, lines)


def scores_the_end(rules: Rules) -> bool:
    """Whether units score by how they stand, so that a total says little until the game is over."""
    tables = [one.scoring for one in rules.missions.values() or [rules.scenario]]
    return any(one.scores_areas or one.enemy.fit or one.own.fit for one in tables)


def has_ended(rules: Rules, sides: list[Side], state: State, turns: int) -> bool:
    last = turns + any(side.extra_turn for side in sides)
    is_met = any(count > 0 and rules.scenario.objectives[name].ends for s in sides for name, count in s.claims.items())
    return not state.number(CHECKING) and (is_met or bool(state.number(END)) or 0 < turns <= last < state.turn)


def lacks_places(rules: Rules, sides: list[Side], state: State) -> bool:
    missions = (mission_of(rules, side, enemies_of(side, sides)) for side in sides)
    matters = any(mission.scoring.scores_areas for mission in missions)
    has_survivors = any(unit.is_alive for side in sides for unit in side.units)
    return rules.play.asks_places and matters and has_survivors and not state.number(PLACED)


def score(rules: Rules, sides: list[Side], state: State) -> Outcome:
    scores = [score_of(rules, side, enemies_of(side, sides)) for side in sides]
    teams: Counter[int] = Counter()
    for side, one in zip(sides, scores, strict=True):
        teams[side.team] += one.total
    ranked = teams.most_common()
    leader, most = ranked[0]
    margin = most - ranked[1][1] if len(ranked) > 1 else 0
    ahead = [at for at, side in enumerate(sides) if side.team == leader]
    result = next((name for least, name in sorted(rules.play.results.items(), reverse=True) if margin >= least), "")
    words = f"{listing(sides[at].name for at in ahead)}, by {margin}" if margin else "level"
    turns = rules.scenario.turns + (max(level_of(rules, side) for side in sides) if rules.scenario.level else 0)
    is_ended = has_ended(rules, sides, state, turns)
    unsettled = list(conflicts(rules, sides, [one.total for one in scores]))
    if is_ended and lacks_places(rules, sides, state):
        unsettled.append(ASK_PLACES)
    has_winner = margin >= max(1, rules.play.draw_under) and not unsettled
    return Outcome(
        turns=turns,
        scores=scores,
        winners=ahead if has_winner else [],
        margin=margin,
        words=f"{words} ({result})" if result else words,
        teams=teams,
        has_ended=is_ended,
        unsettled=unsettled,
    )


def verdict(outcome: Outcome) -> str:
    if outcome.unsettled:
        return "No result yet"
    if outcome.winners:
        return f"Winner: {outcome.words}"
    return f"A draw. Ahead: {outcome.words}" if outcome.margin else "A draw: the scores are level"
