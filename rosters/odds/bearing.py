"""How an entry bears on the dice, in any game. docs/odds.md explains the keys."""

from collections.abc import Collection, Iterable

from factions.catalogue import Entry
from rosters.odds.protocol import NoFigure, Odds


def in_use(entries: Iterable[Entry], using: Collection[str]) -> list[Entry]:
    return [entry for entry in entries if entry.odds and (not entry.odds.get("switch") or entry.key in using)]


def switches_in(entries: Iterable[Entry]) -> dict[str, Entry]:
    return {entry.key: entry for entry in entries if entry.odds.get("switch")}


def left_out_of(entries: Iterable[Entry]) -> set[str]:
    names = ((entry, f"{entry.name}’s own rule" if entry.is_unit else entry.name) for entry in entries)
    return {name for entry, name in names if entry.odds.get("left_out")}


def uncounted(name: str, odds: Odds | NoFigure) -> NoFigure:
    return odds if isinstance(odds, NoFigure) else NoFigure(f"Muster cannot count {name}", odds)


def unless_withheld(odds: Odds | NoFigure, attacking: Iterable[Entry], defending: Iterable[Entry]) -> Odds | NoFigure:
    for entries, key in ((attacking, "withholds"), (defending, "withholds_against")):
        for entry in entries:
            if entry.odds.get(key):
                return uncounted(entry.name, odds)
    return odds


def roughly(odds: Odds | NoFigure) -> Odds | None:
    return odds.rough if isinstance(odds, NoFigure) else odds
