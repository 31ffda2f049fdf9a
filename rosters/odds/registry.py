"""The dice that Muster knows, by the name that a game's `odds` gives. factions/dice.yaml has the same names."""

from factions.catalogue import Catalogue
from rosters.odds import dark_age, star_breach, starship_troopers
from rosters.odds.protocol import Dice

DICE: dict[str, Dice] = {
    star_breach.ODDS: star_breach.StarBreachDice(),
    "starship-troopers": starship_troopers.TrooperDice(),
    "dark-age": dark_age.DarkAgeDice(),
}


def dice_of(catalogue: Catalogue) -> Dice | None:
    return DICE.get(catalogue.game.odds)
