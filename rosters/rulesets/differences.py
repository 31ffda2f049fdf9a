"""A ruleset's changes, as its pages list them."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from factions.catalogue import Catalogue, Difference, Entry
from factions.names import listing
from factions.rulesets.differences import price
from rosters.engine.report import Report, Unit


class Since(NamedTuple):
    """Between two versions, or a version and the book."""

    come: list[str]
    go: list[str]


def by_faction(catalogue: Catalogue) -> list[tuple[str, list[Difference]]]:
    groups: dict[str, list[Difference]] = {}
    for change in catalogue.ruleset.changes if catalogue.ruleset else ():
        groups.setdefault(change.where or "Every faction", []).append(change)
    return list(groups.items())


def in_words(catalogue: Catalogue, entry: Entry) -> str:
    whose = f" ({catalogue.factions[entry.faction].name})" if entry.faction else ""
    stats = (f"{stat} {value}" for stat, value in entry.stats.items())
    gear = (f"has {grant.entry.name}" for grant in entry.grants)
    return ", ".join(filter(None, [f"{entry.name}{whose}: {price(catalogue, entry)}", *stats, *gear, entry.text]))


def sentences(catalogue: Catalogue) -> list[str]:
    """A whole game changes no book, so its entries stand for it."""
    if catalogue.ruleset and catalogue.ruleset.is_whole_game:
        return [in_words(catalogue, entry) for entry in catalogue.entries.values()]
    return [f"{where}: {change.words}" for where, changes in by_faction(catalogue) for change in changes]


def since(old: Catalogue, new: Catalogue) -> Since:
    then, now = dict.fromkeys(sentences(old)), dict.fromkeys(sentences(new))
    return Since([one for one in now if one not in then], [one for one in then if one not in now])


def profile_of(unit: Unit) -> list[str]:
    """Its rule, and all that it has with their stats and rules."""
    said = [f"the rule “{unit.entry.text}”"] if unit.entry.text else []
    for item in unit.kit.items:
        about = [f"{stat} {one.value}" for stat, one in item.stats.items()]
        about += [keyword.name for keyword in item.entry.keywords]
        about += [f"“{item.entry.text}”"] if item.entry.text else []
        said.append(f"{item.name} ({', '.join(about)})" if about else item.name)
    return said


def stat_changes(old: Unit, new: Unit) -> Iterator[str]:
    for stat in old.kit.stats | new.kit.stats:
        then, now = (one.kit.stats[stat].value if stat in one.kit.stats else "–" for one in (old, new))
        if now != then:
            yield f"{new.label} has {stat} {now}, not {then}."


def unit_changes(before: Report, after: Report) -> list[str]:
    """What a move between rules does to each unit, beside its price."""
    found: list[str] = []
    for unit in (unit for unit in after.root.walk() if unit.id in before.paths):
        found += stat_changes(before.unit(unit.id), unit)
        then, now = Counter(profile_of(before.unit(unit.id))), Counter(profile_of(unit))
        if gains := now - then:
            found.append(f"{unit.label} gains {listing(gains)}.")
        if losses := then - now:
            found.append(f"{unit.label} loses {listing(losses)}.")
    return list(dict.fromkeys(found))
