"""Every game that this process offers, each loaded once, when it is first needed; and the rulesets last in use."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from functools import cached_property
from pathlib import Path

from factions.caches import empty_game_caches
from factions.catalogue import HOUSE, Catalogue
from factions.files import FixtureError
from factions.loader import load_game
from factions.names import NameIndex, key
from factions.rulesets.loading import digest_of, load_ruleset, load_stored, tidy
from factions.specs import Specs, read_folder

RULESETS_KEPT = 8  # Each takes up to some 5 MB.


class Library(Mapping[str, Catalogue]):
    """Games by id. A later folder replaces an earlier one's game of the same id."""

    def __init__(self, folders: Iterable[Path], stored_text: Callable[[str], str | None] = lambda _: None) -> None:
        """`stored_text` finds a version of a ruleset by its id."""
        self._folders: dict[str, Path] = {}
        self._loaded: dict[str, Catalogue] = {}
        self._specs: dict[str, Specs] = {}
        self._rulesets: OrderedDict[str, Catalogue] = OrderedDict()
        self._lock = threading.Lock()
        self._stored_text = stored_text
        self._chosen: Catalogue | None = None
        for folder in folders:
            files = sorted(folder.glob("*/game.yaml"))
            if not files:
                raise FixtureError(f"{folder}: no game here; each game is a folder with a game.yaml")
            self._folders |= {file.parent.name: file.parent for file in files}

    def __getitem__(self, game: str) -> Catalogue:
        if self._chosen and game == self._chosen.id:
            return self._chosen
        return self.book(game)

    def has_book(self, game: str) -> bool:
        return game in self._folders

    def book(self, game: str) -> Catalogue:
        if game not in self._loaded:
            self._loaded.setdefault(game, load_game(self._folders[game]))
        return self._loaded[game]

    def __iter__(self) -> Iterator[str]:
        return iter({self._chosen.id: None} | self._folders if self._chosen else self._folders)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    @cached_property
    def games(self) -> list[Catalogue]:
        return sorted(self.values(), key=lambda catalogue: (catalogue.game.order, catalogue.name))

    def find(self, name: str) -> Catalogue | None:
        if self._chosen and key(name) == key(self._chosen.name):
            return self._chosen
        # A name usually spells its folder, which spares loading the other games.
        for game in self:
            if key(game) == key(name):
                return self[game]
        return NameIndex(self.games).find(name)

    def data_version(self, game: str) -> str:
        """A digest of a book's files, so that a report of a mistake says which data it was about."""
        files = sorted(self._folders[game].rglob("*.yaml"))
        return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]

    def specs(self, game: str) -> Specs:
        if game not in self._specs:
            self._specs[game] = read_folder(self._folders[game])
        return self._specs[game]

    def under(self, catalogue: Catalogue | None) -> "Library":
        """These games, with a ruleset's in the place of the book's; or with none."""
        view = copy(self)
        view._chosen = catalogue
        view.__dict__.pop("games", None)
        return view

    def _kept(self, version_id: str) -> Catalogue | None:
        with self._lock:
            if version_id in self._rulesets:
                self._rulesets.move_to_end(version_id)
            return self._rulesets.get(version_id)

    def _keep(self, catalogue: Catalogue) -> Catalogue:
        with self._lock:
            kept = self._rulesets.setdefault(catalogue.ruleset_id, catalogue)
            if len(self._rulesets) > RULESETS_KEPT:
                self._rulesets.popitem(last=False)
                empty_game_caches()
            return kept

    def ruleset(self, version_id: str) -> Catalogue | None:
        """The game as a version that this site knows makes it."""
        if self._chosen and version_id == self._chosen.ruleset_id:
            return self._chosen
        if kept := self._kept(version_id):
            return kept
        text = self._stored_text(version_id)
        return None if text is None else self._keep(load_stored(self.under(None), text, version_id))

    def load(self, text: str, version_id: str = "") -> Catalogue:
        """A text with no id is known by its digest. An id must be new, or this very text's."""
        version_id = version_id or digest_of(text)
        return self._kept(version_id) or self._keep(load_ruleset(self.under(None), text, version_id))

    def carried(self, text: str, claimed_id: str) -> Catalogue:
        """For a text in a file. It is this site's own version only if it has that one's text."""
        is_ours = tidy(text) == (self._stored_text(claimed_id) if claimed_id else None)
        return (is_ours and self.ruleset(claimed_id)) or self.load(text)

    def at(self, address: str) -> Catalogue | None:
        if address in self._folders:
            return self[address]
        version_id = address.removeprefix(HOUSE)
        # One that was deleted may still be among those last in use.
        is_stored = address.startswith(HOUSE) and self._stored_text(version_id) is not None
        return self.ruleset(version_id) if is_stored else None
