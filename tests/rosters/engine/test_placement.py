import random
from itertools import product
from types import SimpleNamespace

import pytest

from factions.catalogue import Entry, Stock
from rosters.engine.placement import Fit, place
from rosters.engine.stats import plus


class Slot(SimpleNamespace):
    __hash__, __eq__, prefer = object.__hash__, object.__eq__, None


def score(placed, room):
    """Left over, required slots empty, price; None if it overfills a slot."""
    held = {slot: sum(fit is not None and fit.slot is slot for fit in placed) for slot in room}
    if all(held[slot] <= room[slot] for slot in room):
        empty = sum(slot.required and not held[slot] for slot in room)
        return placed.count(None), empty, sum(fit.stock.price for fit in placed if fit)
    return None


def test_placing_agrees_with_trying_every_way():
    chance = random.Random(1)
    for _ in range(300):
        room = {Slot(required=chance.random() < 0.4): chance.randint(1, 2) for _ in range(3)}
        choices = [Entry(str(n), str(n), str(n), cost=chance.randint(0, 3)) for n in range(chance.randint(0, 5))]
        fits = [
            [
                Fit(slot, Stock(choice, chance.randint(0, 3), frozenset(), None))
                for slot in room
                if chance.random() < 0.5
            ]
            for choice in choices
        ]
        ways = (score(list(way), room) for way in product(*([None, *options] for options in fits)))
        assert score(place(choices, fits, room), room) == min(way for way in ways if way is not None)


@pytest.mark.parametrize(
    ("stat", "more", "expected"),
    [
        ("5", 1, "6"),
        ("4+", 1, "5+"),
        ("+2", 2, "+4"),
        ("6*", -1, "5*"),
        ("D6", 1, "D6+1"),
        ("2xD10+1", 1, "2xD10+2"),
        ("*", 1, "*+1"),
    ],
)
def test_a_change_works_on_the_number_in_a_stat(stat, more, expected):
    assert plus(stat, more) == expected
