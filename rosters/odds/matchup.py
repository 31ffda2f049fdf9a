"""Every weapon of one list against every model of another."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from factions.catalogue import Entry
from factions.ranges import low
from rosters.engine.measures import Place
from rosters.engine.report import Report, Unit
from rosters.engine.roster import RosterError
from rosters.odds.bearing import left_out_of, switches_in
from rosters.odds.protocol import Attack, Combatant, Dice, NoFigure, Odds
from rosters.odds.registry import dice_of

MOST_FIGHTERS = 60


@dataclass(frozen=True)
class Row:
    attacker: Combatant
    weapon: str
    odds: list[Odds | None]  # One for each target.
    attack: Attack
    remarks: list[str]  # For each target: why there is no figure, or what the figure took.


@dataclass(frozen=True)
class Matchup:
    targets: list[Combatant]
    rows: list[Row]
    casts: list[tuple[Combatant, list[tuple[str, Fraction | None]]]]
    left_out: list[str]


def dice_for(report: Report) -> Dice:
    if dice := dice_of(report.catalogue):
        return dice
    raise RosterError(f"Muster has no odds for {report.catalogue.name}.")


def make_up(unit: Unit) -> Hashable:
    """What like units share, whatever their nicknames."""
    held = frozenset(Counter(item.entry for item in unit.kit.items).items())
    return unit.entry, held, frozenset(Counter(map(make_up, unit.units)).items())


def told_apart(combatants: list[Combatant]) -> dict[str, str]:
    """By unit id: its name, with what tells it from others of that name."""
    names = {}
    for unit in (one.unit for one in combatants):
        others = [one.unit for one in combatants if one.unit.label == unit.label and one.unit is not unit]
        gear = [item.name for inner in unit.walk() for item in inner.kit.items if item.choice]
        shared = ({item.name for inner in other.walk() for item in inner.kit.items} for other in others)
        common = set(gear).intersection(*shared)
        own = [f"{len(unit.units)} models"] * bool(unit.units) + [
            name for name in dict.fromkeys(gear) if name not in common
        ]
        names[unit.id] = f"{unit.label} ({', '.join(own)})" if own else unit.label
    return names


def fighters(report: Report, using: frozenset[str] = frozenset()) -> list[Combatant]:
    """One for each distinct model, and where squads fight as one, for each distinct squad."""
    dice = dice_for(report)
    kinds = ("model", "squad") if dice.has_squads else ("model",)
    found = (unit for unit in report.root.walk() if unit.known and unit.entry.kind in kinds)
    units = {make_up(unit): unit for unit in found}
    if len(units) > MOST_FIGHTERS:
        raise RosterError(f"That list has {len(units)} different models; a match-up takes {MOST_FIGHTERS}.")
    return [dice.combatant(report, unit, using) for unit in units.values()]


def row_for(dice: Dice, attacker: Combatant, attack: Attack, targets: list[Combatant], situation: Any) -> Row:
    row = Row(attacker, attack.name, [], attack, [])
    for target in targets:
        odds = dice.attack(attacker, attack, target, situation)
        if isinstance(odds, NoFigure):
            row.odds.append(None)
            row.remarks.append(odds.reason)
        else:
            row.odds.append(odds)
            row.remarks.append(dice.remark(attacker, attack, target, situation))
    return row


def own_switches(report: Report) -> dict[str, Entry]:
    """The rules of a list that count only when its player says so."""
    return switches_in(rule for model in fighters(report) for rule in model.rules)


def used_by(side: str, switched_on: list[str]) -> frozenset[str]:
    """A list's own switch is named for its side, as in `a-shrooms`."""
    return frozenset(name.removeprefix(f"{side}-") for name in switched_on if name.startswith(f"{side}-"))


def matchup(
    attacking: Report,
    defending: Report,
    switches: Any = None,
    attacker_uses: frozenset[str] = frozenset(),
    defender_uses: frozenset[str] = frozenset(),
) -> Matchup:
    """`switches` is a `situation` of the game's dice; by default, the plainest. Each list uses its `own_switches`."""
    dice = dice_for(attacking)
    attackers, targets = fighters(attacking, attacker_uses), fighters(defending, defender_uses)
    if dice_for(defending) is not dice:
        raise RosterError(f"{attacking.catalogue.name} and {defending.catalogue.name} roll different dice.")
    switches = dice.situation(()) if switches is None else switches
    return Matchup(
        targets=targets,
        rows=[
            row_for(dice, attacker, attack, targets, switches)
            for attacker in attackers
            for attack in dice.attacks(attacker)
        ],
        casts=[
            (a, [(item.name, dice.cast(a, item, switches)) for item in a.abilities]) for a in attackers if a.abilities
        ],
        left_out=sorted(left_out_of(rule for model in attackers + targets for rule in model.rules)),
    )


def value_of(report: Report, unit: Unit, name: str, otherwise: int) -> int:
    place = Place(report.faction, report.roster.limit, report.paths[unit.id])
    return low(place.value(name)) if name in report.faction.values else otherwise


def best_shots(found: Matchup, defending: Report) -> list[tuple[Row, Combatant, Odds]]:
    """For each attacker, the attack and target that destroy most of what scores; the best first. None is of one use."""
    worths = [value_of(defending, target.unit, "vp", target.unit.cost) or 1 for target in found.targets]
    best: dict[str, tuple[float, Row, Combatant, Odds]] = {}
    for row in (row for row in found.rows if not row.attack.is_once):
        for target, worth, odds in zip(found.targets, worths, row.odds, strict=True):
            share = float(odds.wounds) / max(1, target.health or 1) if odds else 0
            points = share * worth
            if odds and points > best.get(row.attacker.unit.id, (0,))[0]:
                best[row.attacker.unit.id] = points, row, target, odds
    return [one[1:] for one in sorted(best.values(), key=lambda one: -one[0])]


def percent(chance: Fraction) -> str:
    """Rounded for display, but never to a certainty that it is not."""
    some, all_ = chance.numerator, chance.denominator
    rounded = round(100 * some / all_)
    return "<1%" if rounded == 0 < some else ">99%" if rounded == 100 and some < all_ else f"{rounded}%"


def in_words(odds: Odds, health_stat: str = "H") -> str:
    return f"Hits {percent(odds.hit)}, deals {float(odds.wounds):.1f} {health_stat}, kills {percent(odds.kill)}"
