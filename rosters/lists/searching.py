"""Finds a roster by what a player reads in it."""

from collections.abc import Iterator

from factions.catalogue import Catalogue
from factions.names import key, loose_key, stem, words
from rosters.engine.roster import Roster, spelt_out


def names_in(catalogue: Catalogue | None, roster: Roster) -> Iterator[str]:
    yield from (roster.name, roster.player, roster.notes, *(card.name for card in roster.cards))
    if catalogue and (faction := catalogue.factions.get(roster.faction)):
        yield from (catalogue.name, catalogue.ruleset.name if catalogue.ruleset else "", faction.name, *faction.aliases)
        yield "" if roster.name else catalogue.game.roster_word  # It stands in the title of a roster with no name.
    references = set(roster.options)
    for unit in (unit for top in roster.units for unit in top.walk()):
        yield from (unit.nickname, unit.notes)
        references.update(unit.choices, [unit.entry])
    for reference in references:
        entry = catalogue.entries.get(reference) if catalogue else None
        yield from (entry.name, *entry.aliases) if entry else (spelt_out(reference),)


def mentions(catalogue: Catalogue | None, roster: Roster, query: str, folder: str = "") -> bool:
    """Whether each word of the query is in one of its names or notes, in singular or plural."""
    names = set(filter(None, [folder, *names_in(catalogue, roster)]))
    exact = " ".join(map(key, names))
    stems = {stem(word) for name in names for word in words(name)} | set(map(loose_key, names))
    return all(word in exact or stem(word) in stems for word in words(query) or query.split())
