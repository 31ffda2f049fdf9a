"""Models that something in a roster can bring in play."""

from collections.abc import Iterator
from dataclasses import replace

from factions.catalogue import Entry
from rosters.engine import edits
from rosters.engine.evaluate import reevaluate
from rosters.engine.report import Path, Report


def arriving(report: Report) -> Iterator[tuple[Report, Path]]:
    """Each as it would stand in the roster."""
    units = list(report.root.walk())
    items = {item.entry: None for unit in units for item in unit.kit.items}
    sources = [*(unit.entry for unit in units), *items, *(keyword.entry for e in items for keyword in e.keywords)]
    for entry, gear, _ in dict.fromkeys(summons for source in sources for summons in source.summons):
        yield arrived(report, entry, gear)


def arrived(report: Report, entry: Entry, gear: str = "") -> tuple[Report, Path]:
    model = replace(edits.recruit(entry), id="new" + entry.key[:13])
    model = replace(model, choices=(gear,)) if gear else model
    after = reevaluate(report, replace(report.roster, units=(*report.roster.units, model)))
    return after, (after.root, after.root.units[-1])
