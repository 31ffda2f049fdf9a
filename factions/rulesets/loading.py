"""From a ruleset's text to its Catalogue, or to a refusal with the line of the mistake."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from factions.catalogue import OWN_GAME, Catalogue, Ruleset
from factions.files import Misplaced, validated
from factions.loader import CatalogueBuilder
from factions.names import did_you_mean, words
from factions.prices import charge_own_prices
from factions.rulesets import workload
from factions.rulesets.differences import differences, entries_in, mark_entries, repriced
from factions.rulesets.text import NAME, Place, RulesetError, Written
from factions.schema import GameSpec
from factions.specs import File, Specs, laid_over

STEPS = 3_000_000  # About a second; the largest of our own games takes a third of them.
OWN_KEYS = ("name", "summary", "game", "id")
GAME = Path("game")


class Games(Protocol):
    def find(self, name: str) -> Catalogue | None: ...
    def specs(self, game: str) -> Specs: ...
    @property
    def games(self) -> list[Catalogue]: ...


def tidy(text: str) -> str:
    """One text, whatever saved it."""
    return re.sub(r"\r\n?", "\n", text).strip("\ufeff\x1a\n") + "\n"


def digest_of(text: str) -> str:
    """The id of a version that came as a file."""
    return hashlib.sha256(tidy(text).encode(errors="replace")).hexdigest()[:24]


def slug(name: str) -> str:
    plain = "-".join(word for word in words(name) if word.isascii())[:40].strip("-")
    return plain or f"n-{digest_of(name)[:8]}"


def book_of(games: Games, written: Written) -> Catalogue | None:
    if "game" not in written.data:
        return None
    name = str(written.data["game"])
    if book := games.find(name):
        return book
    hint = did_you_mean(name, [game.id for game in games.games])
    raise written.error(("game",), f"there is no game '{name}'.{hint}")


def check_factions(written: Written, book: Catalogue | None) -> None:
    factions, known = written.data.get("factions", {}), book.factions if book else {}
    if not (book or factions):
        raise written.error((), "a ruleset needs a 'game' to lie over, or 'factions' of its own")
    if not isinstance(factions, Mapping):
        raise written.error(("factions",), "this holds each faction's changes under its id")
    if len({*factions, *known}) > workload.FACTIONS:
        raise written.error(("factions",), f"a game may have {workload.FACTIONS} factions")
    for name, changes in factions.items():
        if name not in known and not (isinstance(changes, Mapping) and "name" in changes):
            hint = did_you_mean(name, known) or " A new one needs a name."
            raise written.error(("factions", name), f"there is no faction '{name}'.{hint}")
        if not re.fullmatch("[a-z0-9][a-z0-9-]*", name):
            raise written.error(("factions", name), f"write the id '{name}' in small letters, digits and hyphens")


def check_entries(written: Written, book: Catalogue | None) -> None:
    """An entry with no name means to change one of the book's, so say where that one is."""
    known = book.entries if book else {}
    listed = list(entries_in(written.data))
    if len({*known, *(one.id for one in listed)}) > workload.ENTRIES:
        raise written.error((), f"a game may have {workload.ENTRIES:,} entries")
    for one in listed:
        *_, list_id, local_id = one.place
        there = known.get(one.id) or known.get(local_id)
        if not one.changes:
            raise written.error(one.place, f"'{local_id}' has no keys; to take an entry away, list it under banned")
        if "name" in one.changes or (there and (there.id, there.list) == (one.id, list_id)):
            continue
        if there:
            where = f"factions.{there.faction}.entries" if there.faction else "the top level's entries"
            raise written.error(one.place, f"'{local_id}' stands in {where}, in the list {there.list}")
        near = [entry.id.rpartition("/")[2] for entry in known.values() if entry.faction in ("", one.faction)]
        hint = did_you_mean(local_id, near) or " A new one needs a name."
        raise written.error(one.place, f"there is no entry '{local_id}'.{hint}")


def specs_of(games: Games, written: Written, book: Catalogue | None) -> Specs:
    """No file is named by its path, which is the server's own affair."""
    layer = {key: value for key, value in written.data.items() if key not in OWN_KEYS}
    if book:
        under = games.specs(book.id)
        shared = tuple(file._replace(path=GAME) for file in under.shared)
        factions = tuple(file._replace(path=Path(f"factions.{file.faction}")) for file in under.factions)
        return laid_over(replace(under, shared=shared, factions=factions), layer, GAME)
    factions_only = {"factions": layer.pop("factions")}
    about = {key: written.data[key] for key in ("name", "summary") if key in written.data}
    game = validated(GAME, layer | about, GameSpec)
    game_id = OWN_GAME + slug(told(written, "id") or game.name)
    return laid_over(Specs(game_id, (File(GAME, game),), ()), factions_only, GAME)


def place_of(error: Misplaced) -> Place:
    faction = re.search(r"factions\.(.+)", str(error.path))
    return (*(("factions", faction[1]) if faction else ()), *error.place.split("."))


def told(written: Written, key: str) -> str:
    value: Any = written.data.get(key, "")
    if not isinstance(value, str | int) or (key == "name" and not str(value).strip()):
        raise written.error((key,), f"a ruleset needs a '{key}' that is text, of up to {NAME} characters")
    return " ".join(str(value).split())


def load_ruleset(games: Games, text: str, version_id: str = "") -> Catalogue:
    text = tidy(text)
    written = Written(text)
    book = book_of(games, written)
    name, summary = told(written, "name"), told(written, "summary")
    check_factions(written, book)
    check_entries(written, book)
    try:
        builder = CatalogueBuilder(specs_of(games, written, book), STEPS)
        catalogue = builder.catalogue()
        workload.check_workload(catalogue, builder.places)
    except Misplaced as error:
        raise written.error(place_of(error), error.problem) from None
    except RecursionError:
        raise RulesetError("A formula, or a chain of grants or values, is nested too deeply.") from None
    if lost := sorted(book.entries.keys() - catalogue.entries.keys()) if book else []:
        empty = next((at for at, (_, line) in written.lines.items() if "entries" in at and line.endswith(" ")), ())
        raise written.error(empty, f"an empty key takes away {lost[0]}; to forbid an entry, list it under banned")
    if book and catalogue.game.odds != book.game.odds:
        raise written.error(("odds",), "house rules cannot choose the dice")
    if book:
        charge_own_prices(catalogue, repriced(book, catalogue, written.data))
    changes = tuple(differences(book, catalogue, written.data)) if book else ()
    if book:
        mark_entries(book, catalogue, written.data)
    ruleset = Ruleset(version_id or digest_of(text), name, summary, text, book is None, changes)
    warnings = [
        re.sub(r"^(game: )?(factions\.[\w-]+)?(: )?", r"\2 ", warning).strip() for warning in catalogue.warnings
    ]
    return replace(catalogue, ruleset=ruleset, warnings=tuple(warnings))


def load_stored(games: Games, text: str, version_id: str) -> Catalogue:
    """If the game's data has since changed under it, its rosters open by the book, with a problem that says so."""
    try:
        return load_ruleset(games, text, version_id)
    except RulesetError as error:
        data = Written(text).data
        if "game" not in data:
            raise
        reason = re.sub("[{}]", "", f"These house rules no longer fit the game’s data. {error}")[:1000]
        broken = {"measure": 1, "max": 0, "message": reason}
        stand_in = {"name": data["name"], "game": data["game"], "limits": {"broken-rules": broken}}
        catalogue = load_ruleset(games, json.dumps(stand_in, ensure_ascii=False), version_id)
        assert catalogue.ruleset
        return replace(catalogue, ruleset=catalogue.ruleset._replace(text=text))
