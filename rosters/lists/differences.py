"""What one version of a list has and another lacks, in the words of the text list."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from factions.names import counted, tallied
from rosters.engine.actions import name_of
from rosters.engine.report import Report, Unit
from rosters.sheets.build import card_in_words

# How a unit is known again, the surest first. Its running number is no part of that.
IDENTITIES: list[Callable[[Unit], Hashable]] = [
    lambda unit: (unit.id, unit.selection.likeness()),
    lambda unit: unit.selection.likeness(),
    lambda unit: (unit.id, unit.entry.id),
    lambda unit: unit.label,
    lambda unit: unit.entry.id,
]


class Differences(NamedTuple):
    come: list[str]
    go: list[str]


def own_facts(report: Report) -> Iterator[str]:
    roster = report.roster
    own = {"Name": roster.name, "Player": roster.player, "Limit": roster.limit, "Notes": roster.notes}
    yield from (f"{label}: {value}" for label, value in own.items() if value)
    yield from (name_of(report, option) for option in roster.options)
    yield from (f"The card of {card_in_words(report, card)}" for card in roster.cards)


def carried(report: Report, unit: Unit) -> list[str]:
    chosen = unit.selection
    gear = tallied(sorted(name_of(report, choice) for choice in chosen.choices))
    return [*gear, f"the note “{chosen.notes}”"] if chosen.notes else gear


def in_words(report: Report, unit: Unit, *, with_units: bool) -> str:
    path, gear = report.paths[unit.id], carried(report, unit)
    where = f" in {report.called(path[-2])}" if len(path) > 2 else ""
    inside = ", ".join(tallied(contents(report, inner) for inner in unit.units)) if with_units else ""
    return unit.label + where + (f": {', '.join(gear)}" if gear else "") + (f" ({inside})" if inside else "")


def contents(report: Report, unit: Unit) -> str:
    parts = [*carried(report, unit), *tallied(contents(report, inner) for inner in unit.units)]
    return f"{unit.label} [{', '.join(parts)}]" if parts else unit.label


def paired(ones: list[Unit], others: list[Unit]) -> Iterator[tuple[Unit | None, Unit | None]]:
    """Each unit with its counterpart, or with None."""
    for identity in IDENTITIES:
        waiting: dict[Hashable, list[Unit]] = {}
        for other in reversed(others):
            waiting.setdefault(identity(other), []).append(other)
        unpaired = []
        for one in ones:
            if matches := waiting.get(identity(one)):
                yield one, matches.pop()
            else:
                unpaired.append(one)
        left = {other for matches in waiting.values() for other in matches}
        ones, others = unpaired, [other for other in others if other in left]
    yield from ((one, None) for one in ones)
    yield from ((None, other) for other in others)


def add_unit_differences(found: Differences, then: Report, now: Report, old: Unit, new: Unit) -> None:
    for one, other in paired(list(old.units), list(new.units)):
        if one and other:
            if (one.label, carried(then, one)) != (other.label, carried(now, other)):
                found.come.append(in_words(then, one, with_units=False))
                found.go.append(in_words(now, other, with_units=False))
            add_unit_differences(found, then, now, one, other)
        elif one:
            found.come.append(in_words(then, one, with_units=True))
        elif other:
            found.go.append(in_words(now, other, with_units=True))


def photos(report: Report) -> Counter[tuple[str, str]]:
    return Counter((unit.label, unit.selection.photo) for unit in report.root.walk() if unit.selection.photo)


def only_in(one: Report, other: Report, units: list[str]) -> list[str]:
    facts = Counter(own_facts(one)) - Counter(own_facts(other)) + Counter(units)
    lines = [counted(count, fact) for fact, count in facts.items()]
    return lines + [f"the photo of {name}" for name, _ in photos(one) - photos(other)]


def differences(then: Report, now: Report) -> Differences:
    """What comes and goes if `now` is made like `then`."""
    units = Differences([], [])
    add_unit_differences(units, then, now, then.root, now.root)
    return Differences(only_in(then, now, units.come), only_in(now, then, units.go))
