"""A warband's ledger. Its treasury, experience and all that it owns are sums of the lines, and are never stored."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple


class Kind(StrEnum):
    INCOME = "income"  # Money or experience, and nothing else.
    PAY = "pay"  # Each battle has one.
    RENT = "rent"
    HIRED = "hired"
    REPRICED = "repriced"
    DISMISSED = "dismissed"
    BOUGHT = "bought"
    SOLD = "sold"
    GAINS = "gains"  # An advance or an injury.
    LOSES = "loses"
    RESTS = "rests"
    DIED = "died"
    LIVES = "lives"


@dataclass(frozen=True)
class Line:
    kind: str
    cause: str
    money: int = 0
    xp: int = 0
    unit: str = ""  # A selection's id.
    name: str = ""  # Of the unit or the gear, as it was then.
    thing: str = ""  # An entry's id. For the dead, their selection and its holder, as JSON.
    figure: int = 0  # A price; or the battles to sit out.
    round: int = 0  # The last that it follows.


class Owned(NamedTuple):
    name: str
    price: int


def ids_in(unit: dict[str, Any]) -> Iterator[str]:
    yield unit["id"]
    for inner in unit.get("units", ()):
        yield from ids_in(inner)


class Book:
    """What the lines come to."""

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self.treasury = self.battles = self.round = 0
        self.units: dict[str, Owned] = {}
        self.gear: dict[str, list[Owned]] = defaultdict(list)
        self.xp: Counter[str] = Counter()
        self.marks: dict[str, dict[str, int]] = defaultdict(dict)  # By unit and entry, what it adds to the rating.
        self.rests: Counter[str] = Counter()
        self.dead: dict[str, Line] = {}
        self.buried: dict[str, dict[str, Owned]] = {}  # By the dead, what was paid for each and its models.
        for line in lines:
            self.add(line)

    def add(self, line: Line) -> None:
        self.treasury += line.money
        self.xp[line.unit] += line.xp
        self.round = max(self.round, line.round)
        match line.kind:
            case Kind.PAY:
                self.battles += 1
                self.rests -= Counter(self.rests.keys())
            case Kind.HIRED | Kind.REPRICED:
                self.units[line.unit] = Owned(line.name, line.figure)
            case Kind.DISMISSED:
                self.units.pop(line.unit, None)
            case Kind.BOUGHT:
                self.gear[line.thing].append(Owned(line.name, line.figure))
            case Kind.SOLD:
                del self.gear[line.thing][-1:]
            case Kind.GAINS:
                self.marks[line.unit][line.thing] = line.figure
            case Kind.LOSES:
                self.marks[line.unit].pop(line.thing, None)
            case Kind.RESTS:
                self.rests[line.unit] = line.figure
            case Kind.DIED:
                self.dead[line.unit] = line
                ids = ids_in(json.loads(line.thing)["unit"])
                self.buried[line.unit] = {one: self.units.pop(one) for one in ids if one in self.units}
            case Kind.LIVES:
                self.dead.pop(line.unit, None)
                self.units |= self.buried.pop(line.unit, {})

    @property
    def wealth(self) -> int:
        """The treasury and all that the warband has, at the prices paid."""
        things = (*self.units.values(), *(one for copies in self.gear.values() for one in copies))
        advances = sum(sum(self.marks[unit].values()) for unit in self.units if unit in self.marks)
        return self.treasury + sum(one.price for one in things) + advances


def growth(lines: Iterable[Line], rounds: int) -> list[int]:
    """The wealth at the start, and after each round."""
    book, by_round = Book(), defaultdict(list)
    for line in lines:
        by_round[line.round].append(line)
    found = []
    for number in range(rounds + 1):
        for line in by_round[number]:
            book.add(line)
        found.append(book.wealth)
    return found
