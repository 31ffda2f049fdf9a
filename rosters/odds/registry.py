"""The dice that Muster knows, by the name that a game's `odds` gives. factions/dice.yaml has the same names."""

from collections.abc import Callable

from factions.catalogue import Catalogue
from rosters.engine.report import Report, Unit
from rosters.odds import dark_age, star_breach, starship_troopers
from rosters.odds.arms import dark_age as dark_age_arms
from rosters.odds.arms import star_breach as star_breach_arms
from rosters.odds.arms import starship_troopers as starship_troopers_arms
from rosters.odds.arms.model import Arms
from rosters.odds.protocol import Dice

DICE: dict[str, Dice] = {
    star_breach.ODDS: star_breach.StarBreachDice(),
    "starship-troopers": starship_troopers.TrooperDice(),
    "dark-age": dark_age.DarkAgeDice(),
}
ARMS: dict[str, Callable[[Report, Unit], Arms]] = {
    star_breach.ODDS: star_breach_arms.arms_of,
    "starship-troopers": starship_troopers_arms.arms_of,
    "dark-age": dark_age_arms.arms_of,
}


def dice_of(catalogue: Catalogue) -> Dice | None:
    return DICE.get(catalogue.game.odds)


def arms_of(report: Report, model: Unit) -> Arms | None:
    find = ARMS.get(report.catalogue.game.odds)
    return find(report, model) if find and model.known else None
