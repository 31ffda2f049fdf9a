"""What each stat, currency and sign on a game's pages means."""

from typing import NamedTuple

from factions.catalogue import HOUSE_MARK, Catalogue
from factions.schema import MeaningSpec


class Meaning(NamedTuple):
    sign: str  # As a page shows it.
    name: str
    text: str


SIGNS = [
    Meaning("[2]", "A price", "A number in square brackets is what that item costs. The unit’s price includes it."),
    Meaning(
        "†", "A changed stat", "Gear or a rule has changed this stat. The number that you see has the change in it."
    ),
    Meaning(HOUSE_MARK, "A house rule", "A player’s house rules have added or changed this. The book differs."),
]


def meanings_of(catalogue: Catalogue) -> list[Meaning]:
    """A game with no `meanings.yaml` still has the long names of its stats."""
    game = catalogue.game
    found = {stat: MeaningSpec(name=name) for stat, name in (game.stats | game.weapon_stats).items() if name != stat}
    found[game.currency] = MeaningSpec(name="The currency", text="Units and gear are paid for with this.")
    found |= catalogue.guide.meanings
    return [Meaning(game.heading(sign), one.name, one.text) for sign, one in found.items()]
