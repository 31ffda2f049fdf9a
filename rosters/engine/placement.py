"""Puts a bag of choices into slots: as many as fit, then required slots filled, then cheapest, then by id."""

from typing import NamedTuple

from factions.catalogue import Entry, Slot, Stock
from factions.ranges import ANY


class Fit(NamedTuple):
    """A slot that would take a choice."""

    slot: Slot
    stock: Stock


class Bid(NamedTuple):
    """A choice as the search sees it."""

    weight: int  # What leaving it over costs; more for an earlier id.
    prices: tuple[tuple[int, int], ...]  # The position of each slot that would take it, and its price there.


class Score(NamedTuple):
    """Less is better, field by field."""

    left_over: int
    price: int
    by_id: int
    order: tuple[int, ...]


def place(choices: list[Entry], fits: list[list[Fit]], room: dict[Slot, int]) -> list[Fit | None]:
    """Where each choice goes, or None if it is left over. `choices` are sorted by id."""
    placed: list[Fit | None] = [None] * len(choices)
    for slots, rivals in contests_among(tuple([tuple([fit.slot for fit in options]) for options in fits])):
        if len(slots) == 1 and len(rivals) <= room[slots[0]]:
            for i in rivals:
                placed[i] = fits[i][0]
            continue
        slots = [slot for slot in room if slot in slots]
        rivals = sorted(rivals, key=lambda i: precedence(choices[i], slots[0]))
        for i, position in zip(rivals, best_order(rivals, fits, slots, room), strict=True):
            placed[i] = next((f for f in fits[i] if position < len(slots) and f.slot is slots[position]), None)
    return placed


def contests(fits: list[list[Fit]]) -> list[tuple[list[Slot], list[int]]]:
    """Groups the choices that compete for the same slots, so that each search stays tiny."""
    return contests_among(tuple(tuple(fit.slot for fit in options) for options in fits))


def contests_among(wanted: tuple[tuple[Slot, ...], ...]) -> list[tuple[list[Slot], list[int]]]:
    """The same for each choice's slots, which a picker's offers have in common."""
    groups: list[tuple[set[Slot], list[int]]] = []
    for i, options in enumerate(wanted):
        slots, rivals = set(options), [i]
        for group in [group for group in groups if not slots.isdisjoint(group[0])]:
            groups.remove(group)
            slots, rivals = slots | group[0], rivals + group[1]
        if slots:
            groups.append((slots, rivals))
    return [(list(slots), sorted(rivals)) for slots, rivals in groups]


def precedence(entry: Entry, first: Slot) -> tuple[bool, int]:
    """Among equal placings, the first slot gets what it prefers, and then the dearest."""
    return not (first.prefer and first.prefer.matches(entry.tags)), -(entry.cost or 0)


def best_order(rivals: list[int], fits: list[list[Fit]], slots: list[Slot], room: dict[Slot, int]) -> tuple[int, ...]:
    """The slot's position for each rival."""
    bids = [Bid(2 ** (len(fits) - i), tuple([(slots.index(s), stock.price) for s, stock in fits[i]])) for i in rivals]
    return settle(tuple(bids), tuple([room[slot] for slot in slots]), tuple([slot.required for slot in slots]))


def settle(bids: tuple[Bid, ...], room: tuple[int, ...], required: tuple[bool, ...]) -> tuple[int, ...]:
    """Keeps only the best way to each state of fullness. A picker's choices of one price all ask the same."""
    ways = {(0,) * len(room): Score(0, 0, 0, ())}
    for weight, prices in bids:
        longer: dict[tuple[int, ...], Score] = {}
        for used, (left_over, price, by_id, order) in ways.items():
            steps = [(used, Score(left_over + 1, price, by_id + weight, (*order, len(room))))]
            for at, more in prices:
                if used[at] < room[at]:
                    now = (*used[:at], 1 if room[at] >= ANY else used[at] + 1, *used[at + 1 :])
                    steps.append((now, Score(left_over, price + more, by_id, (*order, at))))
            for state, score in steps:
                longer[state] = min(score, longer.get(state, score))
        ways = longer

    def rank(used: tuple[int, ...]) -> tuple[int, int, Score]:
        empty = sum(must and not n for must, n in zip(required, used, strict=True))
        return ways[used].left_over, empty, ways[used]

    return ways[min(ways, key=rank)].order
