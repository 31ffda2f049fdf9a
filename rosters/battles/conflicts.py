"""Claims that cannot all be true. No winner is named over one."""

from collections.abc import Iterator

from factions.schema import PoolSpec
from rosters.battles.rules import Rules
from rosters.battles.standing import Side


def weight(claimant: Side, weights: dict[str, int]) -> int:
    return sum(max(0, claimant.claims.get(name, 0)) * each for name, each in weights.items())


def is_overdrawn(pool: PoolSpec, side: Side, sides: list[Side]) -> bool:
    others = sum(weight(other, pool.others) for other in sides if other is not side)
    return weight(side, pool.own) + others > pool.most


def conflicts(rules: Rules, sides: list[Side], totals: list[int]) -> Iterator[str]:
    for name, objective in rules.scenario.objectives.items():
        teams = [side.team for side in sides if side.claims.get(name, 0) > 0]
        if objective.contested and len(teams) > 1:
            yield f"Only one side can have “{objective.name}”."
        elif objective.one_team and len(set(teams)) > 1:
            yield f"Opponents cannot both have “{objective.name}”."
    for pool in rules.scenario.pools:
        if any(is_overdrawn(pool, side, sides) for side in sides):
            yield pool.says
    for side, total in zip(sides, totals, strict=True):
        if rules.most_score and not 0 <= total <= rules.most_score:
            yield f"The score of {side.name} is {total}, but it must be from 0 to {rules.most_score}."
