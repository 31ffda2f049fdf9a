"""The names that a game's fixtures define, so that a misspelt one is refused at load."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from factions.catalogue import BORROWED, CHOSEN, ROSTER
from factions.formulas import Formula, parse_formula, set_measures_aside
from factions.names import did_you_mean
from factions.selectors import SAME, Selector, parse_selector

BUILT_IN_TAGS = (ROSTER, CHOSEN, BORROWED, SAME, "gear", "model", "squad", "group")
BUILT_IN_VALUES = ("limit", "total", "price", "base")
ARGUMENT = "x"  # The stat that stands for the number in a name such as Jump/12.


def require(name: str, known: Iterable[str], what: str) -> None:
    if name not in known:
        raise ValueError(f"there is no {what} '{name}'.{did_you_mean(name, known)}")


@dataclass
class Vocabulary:
    tags: dict[str, str] = field(default_factory=lambda: {tag: tag for tag in BUILT_IN_TAGS})
    values: set[str] = field(default_factory=lambda: set(BUILT_IN_VALUES))
    stats: set[str] = field(default_factory=lambda: {ARGUMENT})
    read: set[str] = field(default_factory=set)  # The values that some formula or message reads.
    steps_left: float = math.inf  # For building the game; a stranger's has a bound.

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise ValueError("this is too much work to load; use fewer entries, or fewer slots and rules for each")

    def learn_tags(self, tags: Iterable[str]) -> None:
        for tag in tags:
            self.tags.setdefault(tag, tag.replace("-", " "))

    def selector(self, text: str) -> Selector:
        selector = parse_selector(text)
        self.spend(len(text) + 5 * len(selector.clauses))
        for word in sorted(selector.words):
            require(word, self.tags, "tag, list or entry")
        return selector

    def optional_selector(self, text: str) -> Selector | None:
        return self.selector(text) if text else None

    def formula(self, source: str | int) -> Formula:
        self.spend(100 + 10 * len(str(source)))
        arithmetic, _ = set_measures_aside(str(source))
        for name in re.findall(r"\w+(?:-\w+)+", arithmetic):
            if name in self.values:
                raise ValueError(f"a formula reads the hyphen in '{name}' as a minus; use {name.replace('-', '_')}.")
        formula = parse_formula(source)
        self.read.update(formula.values, (m.word for m in formula.measures if m.kind == "sum"))
        for name in formula.values:
            require(name, self.values, "value")
        for measure in formula.measures:
            if measure.selector:
                self.selector(measure.word)
            if measure.scope:
                self.selector(measure.scope)
            if measure.kind == "stat":
                require(measure.word, self.stats, "stat")
            if measure.kind == "sum":
                require(measure.word, self.values, "value")
        return formula

    def check_stats(self, names: Iterable[str]) -> None:
        for name in names:
            require(name, self.stats, "stat")
