"""How long "Finish my list" takes."""

import time
from collections.abc import Iterator

from bench.heavy import Figure
from builder.commands.lists import games
from rosters.engine.edits import new_roster
from rosters.engine.evaluate import evaluate
from rosters.engine.finish import finish


def figures() -> Iterator[Figure]:
    seconds = {}
    for catalogue in games().games:
        for faction in catalogue.factions.values():
            start, began = evaluate(catalogue, new_roster(catalogue, faction, catalogue.game.size)), time.process_time()
            finish(start)
            seconds[f"{faction.name}, {catalogue.name}"] = time.process_time() - began
    slowest = max(seconds, key=seconds.__getitem__)
    yield "Finishing an empty list, the slowest faction", seconds[slowest], 1, "s", f"CPU; {slowest}"
