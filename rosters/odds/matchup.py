"""Every weapon of one list against every model of another."""

from dataclasses import dataclass
from fractions import Fraction

from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.odds.star_breach import Fighter, Odds, Switches, cast, fighter, fire, has_odds

MOST_FIGHTERS = 60


@dataclass(frozen=True)
class Row:
    attacker: Fighter
    weapon: str
    odds: list[Odds | None]  # One for each target.


@dataclass(frozen=True)
class Matchup:
    targets: list[Fighter]
    rows: list[Row]
    casts: list[tuple[Fighter, list[tuple[str, Fraction | None]]]]
    left_out: list[str]


def fighters(report: Report) -> list[Fighter]:
    """One for each distinct model."""
    if not has_odds(report):
        raise RosterError(f"Muster has no odds for {report.catalogue.name}; it has them for Star Breach.")
    units = {(m.entry, tuple(sorted(m.selection.choices))): m for m in report.root.models() if m.known}
    if len(units) > MOST_FIGHTERS:
        raise RosterError(f"That list has {len(units)} different models; a match-up takes {MOST_FIGHTERS}.")
    return [fighter(report, unit) for unit in units.values()]


def matchup(attacking: Report, defending: Report, switches: Switches) -> Matchup:
    attackers, targets = fighters(attacking), fighters(defending)
    return Matchup(
        targets=targets,
        rows=[
            Row(attacker, weapon.name, [fire(attacker, weapon, target, switches) for target in targets])
            for attacker in attackers
            for weapon in attacker.weapons
        ],
        casts=[(a, [(item.name, cast(a, item, switches)) for item in a.abilities]) for a in attackers if a.abilities],
        left_out=sorted({name for model in attackers + targets for name in model.left_out}),
    )


def percent(chance: Fraction) -> str:
    """Rounded for display, but never to a certainty that it is not."""
    rounded = round(chance * 100)
    return "<1%" if rounded == 0 < chance else ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


def in_words(odds: Odds) -> str:
    return f"Hits {percent(odds.hit)}, takes {float(odds.wounds):.1f} H, kills {percent(odds.kill)}"
