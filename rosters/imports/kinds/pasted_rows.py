"""Rows from a spreadsheet, for a game of one's own. They are laid over the game as it is when they are accepted."""

from django.db import connection
from pydantic import BaseModel

from factions.rulesets.loading import tidy
from factions.rulesets.text import RulesetError
from rosters.engine.roster import RosterError
from rosters.imports.kind import SAME, Comparison, Kind, State
from rosters.imports.kinds.rulesets import what_differs
from rosters.models import StoredRuleset, public_id
from rosters.rulesets import own_games, versions
from rosters.rulesets.amending import Draft
from rosters.rulesets.games import library

Table = list[tuple[str, dict[str, str]]]  # Each row with where it stood.


class Pasted(BaseModel):
    name: str
    units: Table = []
    gear: Table = []
    text: str = ""  # The whole game's.
    problem: str = ""


def with_rows(text: str, pasted: Pasted) -> str:
    """It is loaded, so that a mistake in the rows is named."""
    draft, now = Draft(text), library().load(text)
    units = own_games.pasted_rows(now, True, list(pasted.units))
    own_games.fill(draft, now, units, own_games.pasted_rows(now, False, list(pasted.gear)))
    library().load(draft.text())
    return tidy(draft.text())


class PastedRows(Kind[Pasted]):
    NAME, ONE, MANY = "pasted-rows", "set of rows", "sets of rows"
    record = Pasted

    def here(self, key: str) -> Pasted | None:
        """While the rows are being applied, it locks the game, so that no save comes between this and `put`."""
        games = StoredRuleset.objects.filter(pk=key)
        stored = (games.select_for_update() if connection.in_atomic_block else games).first()
        return (
            Pasted(name=stored.name, text=versions.find(key).text) if stored and stored.is_held_by(self.owner) else None
        )

    def title(self, record: Pasted) -> str:
        return record.name

    def if_new(self, key: str, offered: Pasted) -> Comparison:
        return SAME  # The game was deleted meanwhile.

    def merged(self, here: Pasted, offered: Pasted) -> Pasted:
        try:
            return Pasted(name=here.name, text=with_rows(here.text, offered))
        except (RosterError, RulesetError) as error:
            return Pasted(name=here.name, problem=f"The game has changed, and the rows no longer fit. {error}")

    def compare(self, key: str, here: Pasted, offered: Pasted) -> Comparison:
        if offered.problem:
            return Comparison(State.DIFFERS, [offered.problem])
        if offered.text == here.text:
            return SAME
        return Comparison(State.DIFFERS, what_differs(here.text, offered.text), is_ticked=True)

    def put(self, key: str, record: Pasted) -> None:
        if record.problem:
            raise RosterError(record.problem)
        stored, number = StoredRuleset.objects.get(pk=key), versions.find(key).number
        versions.add_version(stored, number + 1, library().load(record.text, public_id()), self.label)

    def remove(self, key: str) -> None:
        raise RosterError("The game is no longer there.")
