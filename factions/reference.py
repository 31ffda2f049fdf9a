"""Entries as the reference pages and the API describe them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from factions.catalogue import Catalogue, Entry, Faction, Grant, Slot, describe
from factions.names import in_currency, in_sentence, key, listing, loose_key, tallied, words
from factions.prices import holders_with_own_price, starting_cost
from factions.ranges import ANY

NAMED_AT_MOST = 6
WITH_FIGURE = re.compile(r"(.+?) ?(?:/.+|\(.+\)|[0-9]+[\"”]?)")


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
    if not sold or not slot.max:
        return ""
    prices, currency = {stock.price for stock in sold}, catalogue.game.currency
    if len(sold) <= NAMED_AT_MOST:
        names = [stock.entry.name + (f" [{stock.price}]" if stock.price else "") for stock in sold]
    else:
        names = list(dict.fromkeys(in_sentence(stock.entry.group) for stock in sold))
    offered = "any from their table" if list(map(key, names)) == [key(slot.name)] else listing(names, "or")
    sentences = [f"{slot.name}: {offered}.", how_many(slot)]
    if prices == {0}:
        sentences.append("They are free." if len(sold) > 1 else "It is free.")
    elif len(sold) > NAMED_AT_MOST:
        lowest = in_currency(min(prices), currency)
        sentences.append(f"Each costs {lowest}." if len(prices) == 1 else "Each has its own price.")
    if slot.each:
        sentences.append("Every model gets it, and pays for it.")
    if slot.default:
        sentences.append(f"With no other choice, it has {slot.default.entry.name}.")
    if slot.when:
        sentences.append(only_for(describe(slot.when, catalogue.labels), unit.kind))
    if slot.per:
        sentences.append(f"That number is for each of: {describe(slot.per, catalogue.labels)}.")
    return " ".join(sentences)


def only_for(whom: str, kind: str) -> str:
    """`whom` is a selector in words, which may begin with no noun."""
    if whom.startswith("other than ") and " or " not in whom:
        return f"It is not for {whom.removeprefix('other than ')}."
    return f"It is only for a {kind} {whom}." if whom.startswith(("with", "other than")) else f"It is only for {whom}."


def how_many(slot: Slot) -> str:
    if slot.max >= ANY:
        return "It must take one or more." if slot.required else "It may take any number."
    if slot.max == 1:
        return "It must take one." if slot.required else "It may take one."
    return f"It must take one, and may take up to {slot.max}." if slot.required else f"It may take up to {slot.max}."


def described(catalogue: Catalogue, entry: Entry, priced: bool = True) -> Described:
    game = catalogue.game
    columns = [name for name in (*game.stats, *game.weapon_stats) if name in entry.stats]
    defaults = [slot.default.entry for slot in entry.slots if slot.default]
    grants = Counter([*entry.grants, *(grant for default in defaults for grant in default.grants)])
    options = [text for slot in entry.slots if not slot.is_earned and (text := slot_text(catalogue, entry, slot))]
    if entry.starts:
        options.insert(0, "Starts with " + listing(tallied(inner.name for inner in entry.starts)) + ".")
    if entry.only and not entry.is_unit:
        options.append(only_for(describe(entry.only, catalogue.labels), "model"))
    options += [f"{tag.capitalize()}: {listing(link.label for link in links)}." for tag, links in entry.links.items()]
    for holder, hold in holders_with_own_price(catalogue, entry) if priced else ():
        options.insert(0, f"{in_currency(starting_cost(entry, hold) or 0, game.currency)} in a {holder.name}.")
    cost = starting_cost(entry)
    is_priced = priced and entry.kind != "group" and (cost != 0 or entry.is_unit)
    return Described(
        entry=entry,
        cost="" if not is_priced else "On its card" if cost is None else in_currency(cost, game.currency),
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


def is_printed_as(entry: Entry, query: str) -> bool:
    """As a card has it, with its figure: Jump/12, or Upgrade (2)."""
    match = WITH_FIGURE.fullmatch(query.strip())
    return bool(match and not entry.is_unit and key(match[1]) in (entry.key, key(entry.form.replace("{x}", ""))))


def search(games: Iterable[Catalogue], query: str) -> list[tuple[Catalogue, Entry]]:
    """Whole names first, then parts of names, then rule texts. A misspelt name finds its nearest."""
    wanted, games = key(query), list(games)
    terms = words(query)
    ranked = []
    for catalogue in games:
        for entry in catalogue.entries.values():
            names = [entry.key, *map(key, entry.aliases)]
            names += [wanted] if is_printed_as(entry, query) else []
            if any(wanted in name for name in names) or all(term in entry.key for term in terms or [wanted]):
                ranked.append((wanted not in names, 0, catalogue, entry))
            elif terms and all(term in entry.text.casefold() for term in terms):
                ranked.append((True, 1, catalogue, entry))
    found = [(catalogue, entry) for _, _, catalogue, entry in sorted(ranked, key=lambda row: row[:2])]
    nearest = ((c, index.nearest(query)) for c in games for index in (c.units, c.gear))
    meant = [] if found else [(catalogue, entry.key) for catalogue, entry in nearest if entry]
    return found or [(c, entry) for c, name in meant for entry in c.entries.values() if entry.key == name]


class Reminder(NamedTuple):
    """A core rule or a scenario that a search found."""

    catalogue: Catalogue
    name: str
    heading: str
    text: str
    page: str
    scenario: str = ""


def reminders(catalogue: Catalogue) -> Iterator[tuple[Reminder, list[str]]]:
    """Each with its other names."""
    for heading, terms in catalogue.guide.terms.items():
        for term in terms.values():
            yield Reminder(catalogue, term.name, heading, term.text, catalogue.cite(term.page)), term.aliases
    for name, one in catalogue.scenarios.items():
        yield Reminder(catalogue, one.name, "Scenarios", one.summary, catalogue.cite(one.page), name), []
    for deck in catalogue.decks.values():
        for card in deck.cards.values():
            yield Reminder(catalogue, card.name, deck.name, card.victory, catalogue.cite(deck.page)), []


def search_reminders(games: Iterable[Catalogue], query: str) -> tuple[list[Reminder], list[Reminder]]:
    """Those that it names, whole names first; and those whose text has it."""
    wanted, terms = loose_key(query), words(query)
    named, mentioning = [], []
    for reminder, aliases in (pair for catalogue in games for pair in reminders(catalogue)):
        names = [loose_key(name) for name in (reminder.name, *aliases)]
        if wanted in names or (len(wanted) > 2 and any(wanted in name for name in names)):
            named.append((wanted not in names, reminder))
        elif terms and " ".join(terms) in " ".join(words(reminder.text)):
            mentioning.append(reminder)
    return [reminder for _, reminder in sorted(named, key=lambda pair: pair[0])], mentioning


def by_name(found: Iterable[tuple[Catalogue, Entry]]) -> list[tuple[Catalogue, list[Entry]]]:
    """What several factions have under one name is one result."""
    groups: dict[tuple[Catalogue, str, bool], list[Entry]] = {}
    for catalogue, entry in found:
        groups.setdefault((catalogue, entry.key, entry.is_unit), []).append(entry)
    return [(catalogue, entries) for (catalogue, _, _), entries in groups.items()]


def variants(catalogue: Catalogue, entries: list[Entry]) -> list[tuple[Described, list[Faction]]]:
    """Entries of one name, with those that read alike together."""
    alike: dict[str, tuple[Described, list[Faction]]] = {}
    for entry in entries:
        item = described(catalogue, entry)
        looks = repr(
            (item.cost, item.stats, entry.text, [k.name for k in entry.keywords], [g.name for g, _ in item.has])
        )
        alike.setdefault(looks, (item, []))[1].extend([catalogue.factions[entry.faction]] if entry.faction else [])
    return list(alike.values())


def binding(faction: Faction, abilities: Iterable[Entry]) -> list[Entry]:
    """Those that a verdict of this faction can depend on. A card's photo serves for all the others."""
    entries = (faction.roster, *faction.entries)
    formulas = [formula for one in faction.limits for formula in (one.when, one.measure, one.min, one.max) if formula]
    formulas += [value.formula for value in faction.values.values()]
    formulas += [formula for entry in entries for formula in entry.values.values()]
    selectors = [measure.selector for formula in formulas for measure in formula.measures]
    selectors += [limit.subject for limit in faction.limits] + [entry.only for entry in entries]
    selectors += [test for entry in entries for slot in entry.slots for test in (slot.when, slot.per)]
    read = {word for selector in selectors if selector for word in selector.words}
    return [entry for entry in abilities if entry.tags & read or entry.slots or entry.lends]
