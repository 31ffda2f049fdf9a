"""The size of a new roster."""

from builder.common.forms import LenientForm, Text
from factions.schema import GameSpec
from rosters.formats.header import read_limit


class SizeForm(LenientForm):
    limit = Text()
    other = Text()

    def chosen(self, game: GameSpec) -> int:
        return read_limit(game, self.cleaned_data["other"] or self.cleaned_data["limit"] or str(game.size))
