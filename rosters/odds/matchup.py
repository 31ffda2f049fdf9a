"""Every weapon of one list against every model of another."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.odds.protocol import Combatant, Dice, Odds
from rosters.odds.registry import dice_of

MOST_FIGHTERS = 60


@dataclass(frozen=True)
class Row:
    attacker: Combatant
    weapon: str
    odds: list[Odds | None]  # One for each target.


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


def fighters(report: Report) -> list[Combatant]:
    """One for each distinct model."""
    dice = dice_for(report)
    units = {(m.entry, tuple(sorted(m.selection.choices))): m for m in report.root.models() if m.known}
    if len(units) > MOST_FIGHTERS:
        raise RosterError(f"That list has {len(units)} different models; a match-up takes {MOST_FIGHTERS}.")
    return [dice.combatant(report, unit) for unit in units.values()]


def matchup(attacking: Report, defending: Report, switches: Any = None) -> Matchup:
    """`switches` is a `situation` of the game's dice; by default, the plainest."""
    dice, attackers, targets = dice_for(attacking), fighters(attacking), fighters(defending)
    if dice_for(defending) is not dice:
        raise RosterError(f"{attacking.catalogue.name} and {defending.catalogue.name} roll different dice.")
    switches = dice.situation(()) if switches is None else switches
    return Matchup(
        targets=targets,
        rows=[
            Row(attacker, weapon.name, [dice.attack(attacker, weapon, target, switches) for target in targets])
            for attacker in attackers
            for weapon in attacker.weapons
        ],
        casts=[
            (a, [(item.name, dice.cast(a, item, switches)) for item in a.abilities]) for a in attackers if a.abilities
        ],
        left_out=sorted({name for model in attackers + targets for name in model.left_out}),
    )


def percent(chance: Fraction) -> str:
    """Rounded for display, but never to a certainty that it is not."""
    some, all_ = chance.numerator, chance.denominator
    rounded = round(100 * some / all_)
    return "<1%" if rounded == 0 < some else ">99%" if rounded == 100 and some < all_ else f"{rounded}%"


def in_words(odds: Odds, health_stat: str = "H") -> str:
    return f"Hits {percent(odds.hit)}, takes {float(odds.wounds):.1f} {health_stat}, kills {percent(odds.kill)}"
