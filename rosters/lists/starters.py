"""The starter lists of the fixtures. Each reads like a stored roster, and nothing is stored for it."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

from factions.catalogue import Catalogue
from factions.schema import StarterSpec
from rosters.engine.roster import Selection
from rosters.formats import roster_json
from rosters.formats.text_reader import read_text
from rosters.rulesets.games import library

MODEL_MADE = "An AI model wrote this starter list and its advice. Nobody has tested it in play."


class Starter(NamedTuple):
    catalogue: Catalogue
    faction: str
    list_id: str

    @property
    def id(self) -> str:
        return f"{self.catalogue.id}_{self.faction}_{self.list_id}"

    @property
    def spec(self) -> StarterSpec:
        return self.catalogue.guide.on(self.faction).lists[self.list_id]

    @property
    def document(self) -> str:
        """Its units are numbered, as a choice of cards to print names them from one request to the next."""
        spec, numbers = self.spec, count(1)

        def numbered(unit: Selection) -> Selection:
            return replace(unit, id=str(next(numbers)), units=tuple(map(numbered, unit.units)))

        header = f"Game: {self.catalogue.name}\nFaction: {self.catalogue.factions[self.faction].name}\n"
        roster = read_text(library(), f"{header}Limit: {spec.size}\n{spec.units}").roster
        units = tuple(map(numbered, roster.units))
        return roster_json.dump(replace(roster, name=spec.name, notes=f"{spec.how}\n{MODEL_MADE}", units=units))


def starters_of(catalogue: Catalogue, faction: str) -> list[Starter]:
    """They are legal by the book, so house rules have none."""
    lists = () if catalogue.ruleset else catalogue.guide.on(faction).lists
    return [Starter(catalogue, faction, list_id) for list_id in lists]


def find_starter(starter_id: str) -> Starter | None:
    game, _, rest = starter_id.partition("_")
    found = starters_of(library().book(game), rest.partition("_")[0]) if library().has_book(game) else []
    return next((one for one in found if one.id == starter_id), None)
