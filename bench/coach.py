"""Finish my list: its first proposal against release 1's, and its time."""

import subprocess
import time
from collections.abc import Iterator
from statistics import mean

from bench import release
from bench.heavy import Figure
from builder.commands.lists import games
from rosters.engine.edits import new_roster
from rosters.engine.evaluate import evaluate
from rosters.engine.finish import finish
from rosters.engine.report import Report
from rosters.formats.reading import read_list
from rosters.formats.text_writer import write_text
from rosters.odds.matchup import dice_for


def released(start: Report) -> Report:
    command = [str(release.checkout() / "env" / "bin" / "muster"), "finish", "-"]
    text = subprocess.run(command, input=write_text(start), capture_output=True, text=True, check=True).stdout
    return read_list(games(), text)


def share_destroyed(attacking: Report, defending: Report) -> float:
    """Each model makes its best attack that is not of one use, averaged over the enemy's models."""
    dice = dice_for(attacking)
    own, targets = ([dice.combatant(one, unit) for unit in one.root.models()] for one in (attacking, defending))

    def best(attacker: object, target: object) -> float:
        found = (
            dice.attack(attacker, one, target, dice.situation(())) for one in dice.attacks(attacker) if not one.is_once
        )
        return max([0, *(float(odds.wounds) for odds in found if odds)])

    dealt = sum(mean(best(attacker, target) for target in targets) for attacker in own)
    return dealt / sum(target.health or 0 for target in targets)


def figures() -> Iterator[Figure]:
    seconds, ratios = {}, {}
    for catalogue in games().games:
        for faction in catalogue.factions.values():
            start, began = evaluate(catalogue, new_roster(catalogue, faction, catalogue.game.size)), time.process_time()
            proposals = finish(start).proposals
            seconds[f"{faction.name}, {catalogue.name}"] = time.process_time() - began
            if catalogue.id == "star-breach":
                old = released(start)
                ratios[faction.name] = share_destroyed(proposals[0], old) / share_destroyed(old, proposals[0])
    lost = [name for name, ratio in ratios.items() if ratio <= 1]
    note = f"of {len(ratios)}; the mean exchange is {mean(ratios.values()):.2f} to 1. {', '.join(lost)}"
    yield "Warbands whose proposal loses to release 1's", len(lost), 2, "lists", note
    slowest = max(seconds, key=seconds.__getitem__)
    yield "Finishing an empty list, the slowest faction", seconds[slowest], 1, "s", f"CPU; {slowest}"
