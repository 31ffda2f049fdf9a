"""What a ruleset changes in a game, in plain words."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from factions.catalogue import Catalogue, Difference, Entry
from factions.names import in_currency, in_sentence, listing
from factions.prices import charges, starting_cost, surcharges
from factions.rulesets.text import Place

SAID_IN_FULL = ("name", "cost", "stats", "text")
WORDS = {
    "slots": "choices",
    "grants": "fixed gear and rules",
    "holds": "the units that it holds",
    "starts": "starting units",
    "only": "who may take it",
    "changes": "effects",
    "roster": "roster’s options and rules",
    "play": "settings of play mode",
    "stats": "columns of stats",
}


class Listed(NamedTuple):
    """An entry as a layer names it."""

    id: str
    faction: str
    place: Place
    changes: Mapping[str, Any]


def mapping(value: Any) -> Mapping[str, Any]:
    return value if isinstance(value, Mapping) else {}


def parts_of(layer: Mapping[str, Any]) -> Iterator[tuple[str, Place, Mapping[str, Any]]]:
    """The top level, and then each faction's."""
    yield "", (), layer
    for faction, changes in mapping(layer.get("factions")).items():
        yield faction, ("factions", faction), mapping(changes)


def entries_in(layer: Mapping[str, Any]) -> Iterator[Listed]:
    for faction, above, part in parts_of(layer):
        for list_id, entries in mapping(part.get("entries")).items():
            for local_id, changes in mapping(entries).items():
                place = (*above, "entries", list_id, local_id)
                yield Listed(f"{faction}/{local_id}" if faction else local_id, faction, place, mapping(changes))


def called(catalogue: Catalogue, faction: str, local_id: str) -> list[Entry]:
    """What a ban or cap means by an id."""
    if faction:
        return [catalogue.entries.get(f"{faction}/{local_id}") or catalogue.entries[local_id]]
    return [entry for entry in catalogue.entries.values() if entry.id.rpartition("/")[2] == local_id]


def price(catalogue: Catalogue, entry: Entry) -> str:
    return "what its card says" if entry.cost is None else in_currency(entry.cost, catalogue.game.currency)


def repriced(book: Catalogue, now: Catalogue, layer: Mapping[str, Any]) -> Iterator[Entry]:
    for one in entries_in(layer):
        old, new = book.entries.get(one.id), now.entries[one.id]
        if "cost" in one.changes and new.cost != (old.cost if old else 0):
            yield new


def amounts(catalogue: Catalogue, prices: set[int]) -> str:
    return in_currency(listing(map(str, sorted(prices)), "or"), catalogue.game.currency)


def exceptions(catalogue: Catalogue, entry: Entry) -> str:
    """A sentence on where a roster pays something else than its price, if anywhere."""
    paid = charges(catalogue, entry)
    if entry.starts:
        return (
            f" That is on top of what it holds, so a new one costs {amounts(catalogue, {starting_cost(entry) or 0})}."
        )
    if entry.cost and not paid:
        return " No list pays that, as it is only ever part of a profile."
    said = ""
    if others := paid - {entry.cost}:
        said += f" Some profiles have their own price for it, which stays: {amounts(catalogue, others)}."
    if more := surcharges(catalogue, entry):
        said += f" Other rules still change it by {listing((f'{amount:+d}' for amount in sorted(more)), 'or')}."
    return said


def about_price(book: Catalogue, now: Catalogue, old: Entry, new: Entry) -> str:
    was = charges(book, old)
    before = amounts(book, was) if was and not (old.cost or old.is_unit) else price(book, old)
    return f"{new.name} costs {price(now, new)}, not {before}.{exceptions(now, new)}"


def about_entry(book: Catalogue, now: Catalogue, one: Listed) -> Iterator[tuple[str, Place]]:
    old, new = book.entries.get(one.id), now.entries[one.id]
    if old is None:
        stats = "".join(f", {now.game.heading(name)} {value}" for name, value in new.stats.items())
        note = exceptions(now, new)
        yield f"{new.name} is new among the {in_sentence(new.group)}: {price(now, new)}{stats}.{note}", one.place
        return
    if new.name != old.name:
        yield f"{old.name} is called {new.name}.", (*one.place, "name")
    if new.cost != old.cost and "cost" in one.changes:
        yield about_price(book, now, old, new), (*one.place, "cost")
    for stat in mapping(one.changes.get("stats")):
        if new.stats.get(stat) != old.stats.get(stat):
            heading, value = now.game.heading(stat), new.stats.get(stat, "–")
            if stat in old.stats:
                yield f"{new.name} has {heading} {value}, not {old.stats[stat]}.", (*one.place, "stats", stat)
            else:
                yield f"{new.name} has {heading} {value}.", (*one.place, "stats", stat)
    if new.text != old.text:
        yield f"{new.name} reads: “{new.text}”", (*one.place, "text")
    for key in (key for key in one.changes if key not in SAID_IN_FULL):
        yield f"{new.name} differs in its {WORDS.get(key, key).removeprefix('the ')}.", (*one.place, key)


def about_limit(book: Catalogue, faction: str, name: str, changes: Mapping[str, Any] | None) -> str:
    if changes is None:
        return f"The rule “{name.replace('-', ' ')}” does not apply."
    factions = [one for one in book.factions.values() if faction in ("", one.id)]
    is_known = any(limit.id == name for one in factions for limit in one.limits)
    terms = {"for": "for", "when": "when", "measure": "it counts", "min": "at least", "max": "at most"}
    said = ", ".join(f"{word} {changes[key]}" for key, word in terms.items() if key in changes)
    message = f" It says: “{re.sub(r'[{][^}]*[}]', '…', str(changes['message']))}”" if "message" in changes else ""
    rule = name.replace("-", " ")
    news = f"The rule “{rule}” is changed." if is_known else f"The rule “{rule}” is new."
    return news + (f" Its terms are: {said}." if said else "") + message


def about_key(book: Catalogue, now: Catalogue, faction: str, key: str, value: Any) -> Iterator[tuple[str, Place]]:
    currency = now.game.currency
    if value is None:
        yield f"It takes away the {WORDS.get(key, key.replace('_', ' '))}.", (key,)
    elif key == "banned":
        yield from ((f"{called(now, faction, str(name))[0].name} is banned.", (key, str(name))) for name in value)
    elif key == "caps":
        for name, most in value.items():
            yield (
                f"A {now.game.roster_word} may have at most {most} × {called(now, faction, name)[0].name}.",
                (key, name),
            )
    elif key == "limits":
        yield from ((about_limit(book, faction, name, changes), (key, name)) for name, changes in value.items())
    elif key == "size":
        yield f"The standard size is {now.game.size} {currency}, not {book.game.size}.", (key,)
    elif key == "sizes":
        yield f"The sizes are {listing(f'{size} ({label})' for size, label in now.game.sizes.items())}.", (key,)
    elif key in ("lists", "slots", "values", "states", "scenarios", "decks", "conditions"):
        for name, changes in value.items():
            title = mapping(changes).get("name") or name.replace("-", " ")
            yield f"It adds or changes the {key[:-1]} “{title}”.", (key, name)
    elif key == "campaign" and now.game.campaign:
        yield f"It has the campaign rules “{now.game.campaign.name}”, which are no book’s.", (key,)
    elif key != "entries":
        yield f"It changes the {WORDS.get(key, key.replace('_', ' '))}.", (key,)


def differences(book: Catalogue, now: Catalogue, layer: Mapping[str, Any]) -> Iterator[Difference]:
    entries = list(entries_in(layer))
    for faction, above, part in parts_of(layer):
        where = now.factions[faction].name if faction else ""
        if faction and faction not in book.factions:
            yield Difference(where, f"{where} is a new faction.", above)
            continue
        for one in (one for one in entries if one.faction == faction):
            yield from (Difference(where, words, place) for words, place in about_entry(book, now, one))
        for key, value in part.items():
            if faction or key not in ("name", "summary", "game", "factions"):
                for words, place in about_key(book, now, faction, key, value):
                    yield Difference(where, words, (*above, *place))


def mark_entries(book: Catalogue, now: Catalogue, layer: Mapping[str, Any]) -> None:
    """A list's defaults change its entries too, so their values are compared."""
    named = {one.id for one in entries_in(layer) if one.changes.keys() - set(SAID_IN_FULL)}
    for faction, _, part in parts_of(layer):
        names = [*map(str, part.get("banned") or ()), *(part.get("caps") or ())]
        named |= {entry.id for name in names for entry in called(now, faction, name)}
    for entry in now.entries.values():
        old = book.entries.get(entry.id)
        differs = old is None or any(getattr(old, key) != getattr(entry, key) for key in SAID_IN_FULL)
        entry.is_house_rule = differs or entry.id in named
