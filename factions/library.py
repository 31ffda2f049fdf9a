"""Every game that this process offers, each loaded once, when it is first needed."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path

from django.conf import settings

from factions.catalogue import Catalogue
from factions.files import FixtureError
from factions.loader import load_game
from factions.names import NameIndex, key


class Library(Mapping[str, Catalogue]):
    """Games by id. A later folder replaces an earlier one's game of the same id."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self._folders: dict[str, Path] = {}
        self._loaded: dict[str, Catalogue] = {}
        for folder in folders:
            files = sorted(folder.glob("*/game.yaml"))
            if not files:
                raise FixtureError(f"{folder}: no game here; each game is a folder with a game.yaml")
            self._folders |= {file.parent.name: file.parent for file in files}

    def __getitem__(self, game: str) -> Catalogue:
        if game not in self._loaded:
            self._loaded.setdefault(game, load_game(self._folders[game]))
        return self._loaded[game]

    def __iter__(self) -> Iterator[str]:
        return iter(self._folders)

    def __len__(self) -> int:
        return len(self._folders)

    @cached_property
    def games(self) -> list[Catalogue]:
        return sorted(self.values(), key=lambda catalogue: (catalogue.game.order, catalogue.name))

    def find(self, name: str) -> Catalogue | None:
        # A name usually spells its folder, which spares loading the other games.
        for game in self:
            if key(game) == key(name):
                return self[game]
        return NameIndex(self.games).find(name)


@cache
def library() -> Library:
    return Library(settings.GAME_FOLDERS)
