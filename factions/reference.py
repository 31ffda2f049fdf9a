"""Entries as the reference pages and the API describe them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from factions.catalogue import Catalogue, Entry, Faction, Grant, Slot, describe
from factions.names import in_sentence, key, listing, tallied, words
from factions.prices import holders_with_own_price, starting_cost
from factions.ranges import ANY

NAMED_AT_MOST = 6


@dataclass(frozen=True)
class Described:
    entry: Entry
    cost: str
    role: str
    page: str
    stats: list[tuple[str, str]]
    details: list[tuple[str, str]]
    has: list[tuple[Grant, int]]
    options: list[str]


def slot_text(catalogue: Catalogue, unit: Entry, slot: Slot) -> str:
    # What a unit carries or wears can change whom gear is for, so only a fixed profile is held to `only`.
    is_fixed = not any(other.default or other.when for other in unit.slots)
    sold = [
        stock for name, all_ in slot.stock.items() if (stock := slot.sells(name, unit.tags) if is_fixed else all_[0])
    ]
    prices = {stock.price for stock in sold}
    currency = catalogue.game.currency
    if len(sold) <= NAMED_AT_MOST:
        what = listing((s.entry.name + (f" ({s.price})" if s.price else "") for s in sold), "or")
    else:
        what = "from " + listing(dict.fromkeys(in_sentence(stock.entry.group) for stock in sold), "or")
    how_many = "any number" if slot.max >= ANY else "one" if slot.max == 1 else f"up to {slot.max}"
    terms = [how_many, what, "free" if prices == {0} else "at cost"]
    if len(prices) == 1 and prices != {0} and len(sold) > NAMED_AT_MOST:
        terms[-1] = f"{prices.pop()} {currency} each"
    terms += ["per model"] if slot.each else []
    terms += ["required"] if slot.required else []
    terms += [f"{slot.default.entry.name} unless another is chosen"] if slot.default else []
    terms += [f"only {describe(test, catalogue.labels)}" for test in [slot.when] if test]
    terms += [f"for each {describe(test, catalogue.labels)}" for test in [slot.per] if test]
    return f"{slot.name}: {', '.join(terms)}."


def described(catalogue: Catalogue, entry: Entry, priced: bool = True) -> Described:
    game = catalogue.game
    columns = [name for name in (*game.stats, *game.weapon_stats) if name in entry.stats]
    defaults = [slot.default.entry for slot in entry.slots if slot.default]
    grants = Counter([*entry.grants, *(grant for default in defaults for grant in default.grants)])
    options = [slot_text(catalogue, entry, slot) for slot in entry.slots]
    if entry.starts:
        options.insert(0, "Starts with " + listing(tallied(inner.name for inner in entry.starts)) + ".")
    if entry.only and not entry.is_unit:
        options.append(f"For: {describe(entry.only, catalogue.labels)}.".replace("For: other than", "Not for:"))
    options += [f"{tag.capitalize()}: {listing(link.label for link in links)}." for tag, links in entry.links.items()]
    for holder, hold in holders_with_own_price(catalogue, entry) if priced else ():
        options.insert(0, f"{starting_cost(entry, hold)} {game.currency} in a {holder.name}.")
    cost = starting_cost(entry)
    is_priced = priced and entry.kind != "group" and (cost != 0 or entry.is_unit)
    return Described(
        entry=entry,
        cost="" if not is_priced else "On its card" if cost is None else f"{cost} {game.currency}",
        role=catalogue.role(entry, entry.tags),
        page=catalogue.cite(entry.page),
        stats=[(game.heading(name), entry.stats[name]) for name in columns],
        details=[(name, value) for name, value in entry.stats.items() if name not in columns],
        has=list(grants.items()),
        options=options,
    )


def sections(catalogue: Catalogue, entries: Iterable[Entry]) -> list[tuple[str, list[Described]]]:
    groups: dict[str, list[Described]] = {}
    for entry in entries:
        groups.setdefault(entry.group, []).append(described(catalogue, entry))
    return list(groups.items())


def faction_entries(faction: Faction) -> list[Entry]:
    """Its rules, its units, and then its own gear."""
    rules = [grant.entry for grant in faction.roster.grants if grant.entry.faction]
    own = [entry for entry in faction.entries if entry.faction]
    return list(dict.fromkeys([*rules, *faction.fielded, *own]))


def search(games: Iterable[Catalogue], query: str) -> list[tuple[Catalogue, Entry]]:
    """Whole names first, then parts of names, then rule texts. A misspelt name finds its nearest."""
    wanted, games = key(query), list(games)
    terms = words(query)
    ranked = []
    for catalogue in games:
        for entry in catalogue.entries.values():
            names = [entry.key, *map(key, entry.aliases)]
            if any(wanted in name for name in names) or all(term in entry.key for term in terms or [wanted]):
                ranked.append((wanted not in names, 0, catalogue, entry))
            elif terms and all(term in entry.text.casefold() for term in terms):
                ranked.append((True, 1, catalogue, entry))
    found = [(catalogue, entry) for _, _, catalogue, entry in sorted(ranked, key=lambda row: row[:2])]
    nearest = ((c, index.nearest(query)) for c in games for index in (c.units, c.gear))
    meant = [] if found else [(catalogue, entry.key) for catalogue, entry in nearest if entry]
    return found or [(c, entry) for c, name in meant for entry in c.entries.values() if entry.key == name]
