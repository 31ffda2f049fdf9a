"""What an edited unit can keep of the counts that were made in it before."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import Any

from factions.caches import game_cache
from factions.ranges import Number
from factions.selectors import Tags
from rosters.engine.kit import Kit
from rosters.engine.report import Unit

UNPRICED = ("count", "has", "number")


@game_cache(256)
def census(kit: Kit) -> frozenset[tuple[tuple[Tags, str], int]]:
    return frozenset(Counter([(item.tags, item.argument) for item in kit.items]).items())


@game_cache(256)
def between_kits(old: Kit, new: Kit) -> Tags:
    if old is new:
        return frozenset()
    return (old.tags ^ new.tags).union(*[tags for (tags, _), _ in census(old) ^ census(new)])


def between(old: Unit, new: Unit, inside: Mapping[Unit, tuple[Unit, Tags | None]]) -> Tags | None:
    """The tags of all that came, went or changed in a unit. `inside` has the same for its edited units."""
    if old.entry is not new.entry or new.entry.unknown_tags:
        return None
    parts: list[Tags | None] = [between_kits(old.kit, new.kit)]
    others = set(old.units).symmetric_difference(new.units)
    for was, changed in [inside[unit] for unit in others if unit in inside]:
        others.remove(was)
        parts.append(changed)
    parts += [unit.reach for unit in others if unit not in inside]
    return None if None in parts else frozenset().union(*filter(None, parts))


def still_true(tallies: Mapping[Any, Number], changed: Tags) -> dict[Hashable, Number]:
    return {
        key: number
        for key, number in list(tallies.items())
        if key[0] in UNPRICED and key[1].reads is not None and key[1].reads.isdisjoint(changed)
    }
