"""The common wishes of a club, as changes to a ruleset's text."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from factions.catalogue import Catalogue, Entry
from factions.names import key
from factions.rulesets.loading import OWN_KEYS, slug
from factions.rulesets.text import Place, Written
from factions.specs import as_data, overlaid
from rosters.engine.roster import RosterError
from rosters.rulesets.amending import Draft
from rosters.rulesets.games import library


@dataclass(frozen=True)
class Values:
    """What an entry's form shows."""

    name: str
    cost: int | None
    stats: Mapping[str, str]
    text: str
    banned: bool = False
    cap: int | None = None


def local_id(entry: Entry) -> str:
    return entry.id.rpartition("/")[2]


def home_of(entry: Entry) -> Place:
    return ("factions", entry.faction) if entry.faction else ()


def place_of(entry: Entry) -> Place:
    return (*home_of(entry), "entries", entry.list, local_id(entry))


def book_of(catalogue: Catalogue) -> Catalogue | None:
    return library().book(catalogue.id) if library().has_book(catalogue.id) else None


def columns_of(catalogue: Catalogue, entry: Entry) -> list[str]:
    game = catalogue.game
    if entry.kind == "model":
        return list(dict.fromkeys([*game.stats, *entry.stats]))
    return list(dict.fromkeys([*(game.weapon_stats if game.weapon_stats.keys() & entry.stats else ()), *entry.stats]))


def values_of(catalogue: Catalogue, entries: Iterable[Entry]) -> Iterator[Values]:
    assert catalogue.ruleset
    layer = Written(catalogue.ruleset.text).data
    for entry in entries:
        home = at(layer, home_of(entry))
        stats = {name: entry.stats.get(name, "") for name in columns_of(catalogue, entry)}
        is_banned = any(local_id(entry) in map(str, part.get("banned") or ()) for part in (layer, home))
        caps = (layer.get("caps") or {}) | (home.get("caps") or {})
        yield Values(entry.name, entry.cost, stats, entry.text, is_banned, caps.get(local_id(entry)))


def namesakes(catalogue: Catalogue, entry: Entry) -> list[Entry]:
    """The same thing in other factions' lists."""
    return [e for e in catalogue.entries.values() if (e.key, e.kind) == (entry.key, entry.kind) and e is not entry]


def change_entry(draft: Draft, catalogue: Catalogue, entry: Entry, was: Values, now: Values) -> None:
    """Only what the player changed is written, and what is the book's again is taken out."""
    book = book_of(catalogue)
    printed, place, home = book and book.entries.get(entry.id), place_of(entry), home_of(entry)

    def put(at: Place, value: Any, in_the_book: Any) -> None:
        if printed and value == in_the_book:
            draft.drop(at)
        else:
            draft.set(at, value)

    for name in ("name", "cost", "text"):
        if (value := getattr(now, name)) != getattr(was, name):
            value = "unknown" if value is None else value
            put((*place, name), value, getattr(printed, name, None) if value != "unknown" else None)
    for stat, value in now.stats.items():
        if value != was.stats.get(stat, ""):
            put((*place, "stats", stat), value, printed.stats.get(stat, "") if printed else None)
    if now.banned and not was.banned:
        draft.include((*home, "banned"), local_id(entry))
    for where in (home, ()) if was.banned and not now.banned else ():
        draft.drop((*where, "banned", local_id(entry)))
    if now.cap is not None and now.cap != was.cap:
        draft.set((*home, "caps", local_id(entry)), now.cap)
    for where in (home, ()) if now.cap is None and was.cap is not None else ():
        draft.drop((*where, "caps", local_id(entry)))


def whole_game(catalogue: Catalogue) -> dict[str, Any]:
    """The book and the ruleset as one."""
    written = Written(catalogue.ruleset.text).data if catalogue.ruleset else {}
    layer = {name: value for name, value in written.items() if name not in OWN_KEYS}
    data: dict[str, Any] = overlaid(as_data(library().specs(catalogue.id)), layer) if book_of(catalogue) else layer
    return data


def at(data: Any, place: Place) -> Any:
    for name in place:
        data = data.get(name, {})
    return data


def free_id(catalogue: Catalogue, name: str) -> str:
    """An id is a tag too, so it may be no other word of the game."""
    stem = slug(name)
    return next(one for n in range(1, 9999) if (one := stem if n == 1 else f"{stem}-{n}") not in catalogue.labels)


def offer_beside(draft: Draft, data: dict[str, Any], entry: Entry, new_id: str, is_dearer: bool) -> None:
    """A slot that names the original names the copy too; unless its own price would give a dearer copy away."""
    homes = [home_of(entry)] if entry.faction else [(), *(("factions", one) for one in data["factions"])]
    for home in homes:
        part = at(data, home)
        holders = [home, (*home, "roster"), *((*home, "lists", name) for name in part.get("lists", ()))]
        holders += [(*home, "entries", name, one) for name, ids in part.get("entries", {}).items() for one in ids]
        for holder in holders:
            for slot, spec in at(data, (*holder, "slots")).items():
                is_given_away = is_dearer and spec.get("price", "listed") != "listed"
                if isinstance(spec.get("from"), list) and local_id(entry) in spec["from"] and not is_given_away:
                    draft.set((*holder, "slots", slot, "from"), [*spec["from"], new_id])


def copy_entry(draft: Draft, catalogue: Catalogue, entry: Entry, now: Values) -> None:
    """The copy has the original's id as a tag, so the rules about the one hold for the other."""
    if any(
        other.key == key(now.name)
        for other in catalogue.entries.values()
        if entry.faction in ("", other.faction) or not other.faction
    ):
        raise RosterError(f"There is a {now.name} already. Give the new one a name of its own.")
    data, new_id = whole_game(catalogue), free_id(catalogue, now.name)
    spec = {name: value for name, value in at(data, place_of(entry)).items() if name not in ("aliases", "page", "text")}
    spec |= {"name": now.name, "cost": "unknown" if now.cost is None else now.cost, "page": "House rule"}
    spec |= {"tags": [*spec.get("tags", ()), local_id(entry)]} | ({"text": now.text} if now.text else {})
    if stats := {name: value for name, value in now.stats.items() if value}:
        spec["stats"] = stats
    draft.set((*place_of(entry)[:-1], new_id), spec)
    offer_beside(draft, data, entry, new_id, (now.cost or 0) > (entry.cost or 0))
    plain = replace(now, banned=False, cap=None)
    change_entry(draft, catalogue, replace(entry, id=f"{entry.id.rpartition('/')[0]}/{new_id}"), plain, now)


def change_sizes(draft: Draft, catalogue: Catalogue, standard: int, sizes: Mapping[int, str]) -> None:
    """A size of the book's that is not wanted is taken away with a null."""
    book = book_of(catalogue)
    printed = book.game.sizes if book else {}
    sizes = {standard: "standard"} | dict(sizes) if standard not in sizes else sizes
    changed = {size: sizes.get(size) for size in (*sizes, *printed) if sizes.get(size) != printed.get(size)}
    for name, value, is_the_books in (
        ("size", standard, book and standard == book.game.size),
        ("sizes", changed, not changed),
    ):
        if is_the_books:
            draft.drop((name,))
        else:
            draft.set((name,), value)


def take_back(draft: Draft, catalogue: Catalogue, place: Place) -> None:
    """A new entry takes along its ban, its cap and its place in the slots that name it."""
    draft.drop(place)
    entry = next((entry for entry in catalogue.entries.values() if place_of(entry) == place), None)
    if entry and catalogue.ruleset:
        for at_place, (_, words) in Written(catalogue.ruleset.text).lines.items():
            is_near = not entry.faction or at_place[:2] == home_of(entry)
            if is_near and at_place[-2:-1] in (("from",), ("banned",), ("caps",)) and local_id(entry) in words.split():
                draft.drop((*at_place[:-1], local_id(entry)))
