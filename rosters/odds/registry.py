"""The dice that Muster knows, by the name that a game's `odds` gives. factions/dice.yaml has the same names."""

from factions.catalogue import Catalogue
from rosters.odds import star_breach
from rosters.odds.protocol import Dice

DICE: dict[str, Dice] = {star_breach.ODDS: star_breach.StarBreachDice()}


def dice_of(catalogue: Catalogue) -> Dice | None:
    return DICE.get(catalogue.game.odds)
