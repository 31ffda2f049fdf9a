"""All of a game's rules as plain rows, which static/battle/search.js ranks with no signal."""

from collections.abc import Iterator
from typing import NamedTuple

from factions.catalogue import Catalogue, Entry
from factions.names import listing
from factions.reference import reminders


class Row(NamedTuple):
    name: str
    aliases: tuple[str, ...]
    heading: str
    text: str
    page: str
    is_core: bool = False
    ids: tuple[str, ...] = ()  # Of the entries that it stands for.


def entry_row(catalogue: Catalogue, entry: Entry) -> Row:
    stats = ", ".join(f"{catalogue.game.heading(name)} {value}" for name, value in entry.stats.items())
    has = listing(grant.name for grant in (*entry.keywords, *entry.grants))
    text = " ".join(filter(None, [stats and f"{stats}.", has and f"{has}.", entry.text]))
    printed = [entry.form.replace("{x}", "")] if entry.form else []
    return Row(entry.name, (*entry.aliases, *printed), entry.group, text, catalogue.cite(entry.page), ids=(entry.id,))


def every_row(catalogue: Catalogue) -> Iterator[Row]:
    for one, aliases in reminders(catalogue):
        yield Row(one.name, tuple(aliases), one.heading, one.text, one.page, one.heading in catalogue.guide.terms)
    yield from (entry_row(catalogue, entry) for entry in catalogue.entries.values())
    yield from (Row(one.name, (), "Conditions", one.text, "") for one in catalogue.conditions.values())


def rows_of(catalogue: Catalogue) -> list[Row]:
    """What several factions have alike is one row."""
    rows: dict[tuple[str, str], Row] = {}
    for row in every_row(catalogue):
        if row.text:
            first = rows.get((row.name, row.text))
            rows[row.name, row.text] = first._replace(ids=first.ids + row.ids) if first else row
    return list(rows.values())
