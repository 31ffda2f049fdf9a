"""What restoring a version would change, in the words of the text list."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from factions.names import counted, tallied
from rosters.engine.actions import name_of
from rosters.engine.report import Report
from rosters.sheets.build import card_in_words


class Differences(NamedTuple):
    come: list[str]
    go: list[str]


def facts(report: Report) -> Iterator[str]:
    roster = report.roster
    own = {"Name": roster.name, "Player": roster.player, "Limit": roster.limit, "Notes": roster.notes}
    yield from (f"{label}: {value}" for label, value in own.items() if value)
    yield from (name_of(report, option) for option in roster.options)
    yield from (f"The card of {card_in_words(report, card)}" for card in roster.cards)
    for *above, unit in report.paths.values():
        if above:
            chosen = unit.selection
            gear = tallied(sorted(name_of(report, choice) for choice in chosen.choices))
            gear += [f"the note “{chosen.notes}”"] if chosen.notes else []
            where = f" in {report.called(above[-1])}" if len(above) > 1 else ""
            yield unit.label + where + (f": {', '.join(gear)}" if gear else "")


def photos(report: Report) -> Counter[tuple[str, str]]:
    return Counter((unit.label, unit.selection.photo) for unit in report.root.walk() if unit.selection.photo)


def only_in(one: Report, other: Report) -> list[str]:
    lines = [counted(count, fact) for fact, count in (Counter(facts(one)) - Counter(facts(other))).items()]
    return lines + [f"the photo of {name}" for name, _ in photos(one) - photos(other)]


def differences(then: Report, now: Report) -> Differences:
    return Differences(only_in(then, now), only_in(now, then))
