"""The one function that scores a battle. For play with no signal, static/battle/score.js adds up the same tables."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from factions.names import listing
from factions.scenarios import FATES
from factions.schema import ScenarioSpec, ScoringSpec
from rosters.battles.marks import END, State
from rosters.battles.rules import Rules
from rosters.battles.standing import Side, Standing


class Line(NamedTuple):
    label: str
    points: int


@dataclass
class Score:
    mission: str | None
    lines: list[Line]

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


def fates_of(unit: Standing) -> Counter[str]:
    """Each full unit's worth of losses in one that recycles is a unit wiped out, and the rest are a new unit's."""
    wiped, lost = divmod(unit.lost, unit.size)
    fates = Counter(wiped=wiped)
    if lost or not wiped:
        fates["broken" if 2 * lost > unit.size else "fit"] += 1
    return +fates


def is_alive(unit: Standing) -> bool:
    return unit.recycles or unit.lost < unit.size


def unit_lines(scoring: ScoringSpec, owner: Side, is_own: bool) -> Iterator[Line]:
    whose = "Own" if is_own else f"{owner.name}’s"
    areas = {"own": scoring.at_home, "enemy": scoring.invaders} if is_own else {"enemy": scoring.intruders}
    places = {"own": "in its own area", "enemy": "in the enemy’s area" if is_own else "in your area"}
    for unit in owner.units:
        for fate, count in fates_of(unit).items():
            if factor := getattr(scoring.own if is_own else scoring.enemy, fate) * count:
                factor *= unit.bounty if fate == "wiped" else 1
                yield Line(f"{whose} {unit.name} {FATES[fate]}: {factor} × {unit.worth}", factor * unit.worth)
        if is_alive(unit) and (factor := areas.get(unit.area, 0)):
            yield Line(f"{whose} {unit.name} {places[unit.area]}: {factor} × {unit.worth}", factor * unit.worth)


def level_of(rules: Rules, side: Side) -> int:
    return max(1, min(side.level, len(rules.scenario.missions) or 30))


def mission_of(rules: Rules, side: Side, enemies: list[Side]) -> ScenarioSpec:
    if not rules.scenario.missions:
        return rules.scenario
    highest = max((level_of(rules, enemy) for enemy in enemies), default=1)
    return rules.missions[rules.scenario.missions[level_of(rules, side) - 1][highest - 1]]


def score_of(rules: Rules, side: Side, sides: list[Side]) -> Score:
    scenario, enemies = rules.scenario, [other for other in sides if other.team != side.team]
    mission = mission_of(rules, side, enemies)
    lines = [line for enemy in enemies for line in unit_lines(mission.scoring, enemy, False)]
    lines += unit_lines(mission.scoring, side, True)
    for name, count in side.claims.items():
        objective = scenario.objectives[name]
        if count > 0 and objective.points:
            working = f": {count} × {objective.points}" if count > 1 else ""
            lines.append(Line(objective.name + working, count * objective.points))
    lines += [Line(name, scenario.secrets.points) for name in side.secrets if scenario.secrets]
    lines += [Line("Typed points", side.typed_points)] if side.typed_points else []
    total, bonus = sum(line.points for line in lines), mission.scoring.alive_bonus
    if bonus and total > 0 and (any(map(is_alive, side.units)) or not side.units):
        lines.append(Line(f"A unit is still alive: {bonus}% of {total}", total * bonus // 100))
    return Score(mission.name if scenario.level else None, lines)


def score(rules: Rules, sides: list[Side]) -> Outcome:
    scores = [score_of(rules, side, sides) for side in sides]
    teams: Counter[int] = Counter()
    for side, one in zip(sides, scores, strict=True):
        teams[side.team] += one.total
    (best, most), (_, second) = (teams.most_common() * 2)[:2]
    margin, ahead = most - second, [at for at, side in enumerate(sides) if side.team == best]
    result = next((name for least, name in sorted(rules.play.results.items(), reverse=True) if margin >= least), "")
    words = f"{listing(sides[at].name for at in ahead)}, by {margin}" if margin else "level"
    turns = rules.scenario.turns + (max(level_of(rules, side) for side in sides) if rules.scenario.level else 0)
    is_draw = margin < max(1, rules.play.draw_under)
    return Outcome(turns, scores, [] if is_draw else ahead, margin, f"{words} ({result})" if result else words, teams)


def is_over(rules: Rules, sides: list[Side], state: State, outcome: Outcome) -> bool:
    last = outcome.turns + any(side.extra_turn for side in sides)
    is_met = any(count > 0 and rules.scenario.objectives[name].ends for s in sides for name, count in s.claims.items())
    return is_met or bool(state.number(END)) or 0 < outcome.turns <= last < state.turn


def verdict(outcome: Outcome) -> str:
    if outcome.winners:
        return f"Winner: {outcome.words}"
    return f"A draw. Ahead: {outcome.words}" if outcome.margin else "A draw: the scores are level"
