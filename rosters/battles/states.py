"""A model's stats in every mix of its states, so that the script looks them up and works nothing out."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from factions.catalogue import Change
from factions.schema import StateSpec
from rosters.engine.stats import changed, number_in


def in_states(stat: str, start: str, states: Sequence[StateSpec]) -> str:
    changes = [Change(None, tuple(s.add.items()), tuple(s.set.items()), 0, frozenset(), s.name) for s in states]
    value = changed({stat: start}, changes)[stat].value
    number = number_in(value) or 0
    return value.replace(str(number), "0", 1) if number < 0 and start[:1].isdigit() else value


def stats_by_states(stats: Mapping[str, str], states: Sequence[StateSpec]) -> dict[str, dict[str, str]]:
    """For each stat that a state changes, its value by the places of those states that are on, such as "0 2"."""
    found: dict[str, dict[str, str]] = {}
    for stat, start in stats.items():
        places = [at for at, state in enumerate(states) if stat in state.add or stat in state.set]
        for size in range(1, len(places) + 1):
            for mix in combinations(places, size):
                value = in_states(stat, start, [states[at] for at in mix])
                found.setdefault(stat, {})[" ".join(map(str, mix))] = value
    return found
