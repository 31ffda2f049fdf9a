"""Which judgements of an earlier report still stand after an edit. It halves the time of an army's picker."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from factions.ranges import Number
from factions.selectors import Tags
from rosters.engine.measures import Place
from rosters.engine.report import Judgement, Unit


class Earlier:
    """The judgements that the units inside one holder had before."""

    def __init__(self, place: Place, judgement: Judgement | None) -> None:
        self.place = place
        self.inner = judgement.inner if judgement else {}
        self.touched = touched_in(place.path[-1], judgement)
        self.answers: dict[Hashable, tuple[int, Number]] = {}

    def still_standing(self, unit: Unit) -> Judgement | None:
        """Its judgement, if the edit left it alone and all that it read outside itself is the same."""
        judgement = self.inner.get(unit)
        if judgement is None or not all(self.is_as_read(*pair) for pair in judgement.reads.items()):
            return None
        return judgement

    def before_the_edit(self, unit: Unit) -> Judgement | None:
        """It no longer stands, but those of some units inside it may."""
        return next((judgement for was, judgement in self.inner.items() if was.id == unit.id), None)

    def is_as_read(self, question: Any, read: tuple[int, Number]) -> bool:
        is_a_count_in_the_holder = read[0] == len(self.place.path) - 1
        selector = question[1] if is_a_count_in_the_holder else None
        if selector and self.touched is not None and not selector.is_within(self.touched):
            return True
        if question not in self.answers:
            self.answers[question] = replace(self.place, reads={}).again(question)
        return self.answers[question] == read


def touched_in(holder: Unit, earlier: Judgement | None) -> Tags | None:
    """The tags of all that came or went in a holder. A count of anything else is as it was."""
    if earlier is None or earlier.kit is not holder.kit:
        return None
    reaches = [unit.reach for unit in earlier.inner.keys() ^ holder.units]
    return None if None in reaches else holder.kit.reach.union(*filter(None, reaches))
