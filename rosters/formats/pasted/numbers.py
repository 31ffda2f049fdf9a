"""Lets the prices say whether a number is a count or a price. Where they cannot, the line is in doubt."""

from collections import defaultdict
from itertools import permutations
from typing import NamedTuple

from factions.names import key
from factions.schema import GameSpec
from rosters.engine.report import Unit
from rosters.formats.pasted.draft import Draft, Number, Place, UnitLine
from rosters.formats.pasted.nesting import squad_for

A_HANDFUL = 12  # More models than this on one line are unusual,
A_CROWD = 40  # and more than this unheard of.


class Open(NamedTuple):
    """A line with one number, and the prices of one such unit: with its gear, and without."""

    line: UnitLine
    number: Number
    prices: tuple[int, ...]

    @property
    def fits(self) -> bool:
        return self.number.value in self.prices and self.number.value != 1

    @property
    def is_too_low(self) -> bool:
        value, price = self.number.value, max(self.prices, default=2 * A_HANDFUL)
        return value not in self.prices and 0 < value <= max(1, price // 2)


def prices_of(unit: Unit) -> tuple[int, ...]:
    return (unit.price, unit.base) if unit.known and isinstance(unit.price, int) and isinstance(unit.base, int) else ()


def is_numbering(place: Place, found: list[Open]) -> bool:
    """`1 Leader, 2 Gunner, 3 Rider`; or `Gunner 1, Gunner 2`."""
    by_name = defaultdict(list)
    for line, number, _ in found:
        by_name["" if place is Place.BEFORE else key(line.name)].append(number.value)
    is_long = len(found) > (2 if place is Place.BEFORE else len(by_name)) and not any(o.line.is_plural for o in found)
    return is_long and all(numbers == list(range(1, len(numbers) + 1)) for numbers in by_name.values())


def are_prices(place: Place, found: list[Open], agreeing: int, totals: list[int]) -> bool:
    """People keep to one habit through a list. `agreeing` is how many settled lines have their price there."""
    if len(found) > 1 and sum(one.number.value for one in found) in totals:
        return True
    if place is Place.BEFORE:
        singular = [one for one in found if one.fits and not one.line.is_plural]
        is_clear = len(singular) > 1 or any(one.number.value > A_HANDFUL for one in singular)
        return is_clear and len(singular) * 2 >= len(found)
    is_too_many = any(one.number.value > A_CROWD for one in found)
    return is_too_many or sum(one.is_too_low for one in found) <= sum(one.fits for one in found) + agreeing


def count(line: UnitLine, number: Number) -> None:
    line.count, line.is_counted, line.is_counted_after = max(1, number.value), True, number.place is not Place.BEFORE


def doubt_count(line: UnitLine, number: Number, doubt: str) -> None:
    as_count = line.row.reworded(f"{number.value}x {line.name}", f"{number.value}x", number.token)
    line.row.doubt(doubt, as_count)


def read_as_prices(found: list[Open]) -> None:
    for one in found:
        line, value, price = one.line, one.number.value, max(one.prices, default=0)
        line.cost = value
        if line.is_plural and price and value > price and value % price == 0:
            line.count = value // price
            line.row.notice(f"at that price it is {line.count} of them.")
        elif not (one.fits or line.is_literal) and 1 < value <= A_HANDFUL and (one.is_too_low or line.is_plural):
            doubt_count(line, one.number, f"{one.number.value} was read as a price, but could be a count.")


def read_as_counts(game: GameSpec, found: list[Open]) -> None:
    is_a_habit = sum(one.is_too_low for one in found) >= (1 if found[0].number.place is Place.BEFORE else 2)
    for one in found:
        line, number, price = one.line, one.number, max(one.prices, default=0)
        count(line, number)
        is_clear = number.place is Place.BEFORE or number.value == 1 or is_a_habit or number.value * 4 <= price
        if number.value == 0 or not (line.is_plural or (is_clear and (is_a_habit or not one.fits)) or not one.prices):
            price_text = f"{number.value} {game.currency}"
            as_price = line.row.reworded(f"One {line.name}, for {price_text}", price_text, number.token)
            line.row.doubt(
                f"this was read as {line.count} of them, though {number.value} could be the price.", as_price
            )


def settle_pair(line: UnitLine, prices: tuple[int, ...]) -> None:
    """Of several numbers on a line, one is the count and one the price."""
    numbers, price = line.numbers[:4], max(prices, default=0)
    if line.is_counted:
        fitting = [one for one in numbers if one.value in (*prices, *(each * line.count for each in prices))]
        line.cost = line.cost if line.cost is not None else (fitting or numbers)[-1].value
    elif line.cost is not None:
        first = next((one for one in numbers if one.value * price == line.cost), numbers[0])
        if first.value not in prices or first.value * price == line.cost:
            count(line, first)
    else:
        pairs = list(permutations(numbers, 2))
        exact = [(one, cost) for one, cost in pairs if one.value * price == cost.value]
        each = [(one, cost) for one, cost in pairs if cost.value in prices and one.value not in prices]
        if not (exact or each) and all(one.value in prices for one in numbers):  # `Gunner (8) - 10`
            line.cost = price
            return
        number, cost = (exact + each + [min(pairs, key=lambda pair: pair[0].value > pair[1].value)])[0]
        count(line, number)
        line.cost = cost.value
        if prices and line.count > 1 and not (exact or each or line.cost % line.count == 0):
            line.row.doubt(f"this was read as {line.count} of them, but neither number is their price.")
    meant = {line.count, line.cost, *prices, *(each * line.count for each in prices)}
    for number in (one for one in line.numbers if one.value not in meant):
        line.row.doubt(f"{number.value} is neither its count nor its price, and was left out.")


def settle_numbers(draft: Draft, priced: list[tuple[UnitLine, Unit]]) -> None:
    """Each line comes with one unit as it is."""
    open_ones: dict[Place, list[Open]] = defaultdict(list)
    agreeing: dict[Place, int] = defaultdict(int)
    for line, unit in priced:
        prices = prices_of(unit)
        is_squad = unit.entry.kind == "squad" or squad_for(draft.shelf, unit.entry)
        sizes = [one for one in line.numbers if one.place is Place.BRACKETS and 1 < one.value <= A_HANDFUL]
        if is_squad and line.is_counted and sizes and sizes[0].value not in prices:  # `3x Squad (10)`
            line.size, line.is_counted_after, line.counts_squads = sizes[0].value, False, True
            line.numbers.remove(sizes[0])
        if len(line.numbers) == 1 and not line.is_counted and line.cost is None:
            open_ones[line.numbers[0].place].append(Open(line, line.numbers[0], prices))
        elif line.numbers:
            was_counted = line.is_counted
            settle_pair(line, prices)
            agreeing[line.numbers[0].place] += was_counted and line.cost in (*prices, unit.cost * line.count)
    for place, found in open_ones.items():
        example = max(found, key=lambda one: one.number.value)
        if is_numbering(place, found):
            example.line.row.notice(f"a number {place.value} was read as numbering, not as a count.")
            if place is Place.BEFORE and len(found) < 4:
                doubt = f"{example.number.value} was read as numbering, but could be a count."
                doubt_count(example.line, example.number, doubt)
        elif are_prices(place, found, agreeing[place], [figure.value for figure in draft.figures]):
            read_as_prices(found)
            if place is Place.BEFORE:
                example.line.row.notice("a number before a name was read as its price, not as a count.")
        else:
            read_as_counts(draft.game, found)
            if place is not Place.BEFORE and not example.line.row.doubts:
                example.line.row.notice(f"a number {place.value} was read as a count, not as a price.")
