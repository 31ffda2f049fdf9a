"""Lets the prices say whether a number is a count or a price, and whether gear is for each model or for all."""

from collections import defaultdict
from dataclasses import replace
from itertools import groupby, permutations
from typing import NamedTuple

from factions.catalogue import Entry
from factions.names import key
from rosters.engine import bounds
from rosters.engine.cards import Shelf
from rosters.engine.kit import equip
from rosters.engine.report import Unit
from rosters.formats.lookup import find_choices
from rosters.formats.pasted.nesting import largest
from rosters.formats.pasted.phrases import UnitLine
from rosters.formats.syntax import COUNT_AFTER

A_HANDFUL = 12  # More models than this on one line are unusual,
A_CROWD = 40  # and more than this unheard of.
WHERE = {"before": "before a name", "after": "after a name", "brackets": "in brackets"}


class Doubt(NamedTuple):
    line: UnitLine
    number: int
    price: int | None  # Of one, with its gear.


def is_numbering(place: str, doubts: list[Doubt]) -> bool:
    """`1 Sergeant, 2 Medic, 3 Scout`; or `Private 1, Private 2`."""
    if place == "before":
        return len(doubts) > 2 and [doubt.number for doubt in doubts] == list(range(1, len(doubts) + 1))
    by_name = defaultdict(list)
    for doubt in doubts:
        by_name[key(doubt.line.name)].append(doubt.number)
    return len(by_name) < len(doubts) and all(ns == list(range(1, len(ns) + 1)) for ns in by_name.values())


def are_prices(place: str, doubts: list[Doubt], agreeing: int, totals: list[int]) -> bool:
    """People keep to one habit through a list. `agreeing` is how many settled lines have their price there."""
    if len(doubts) > 1 and sum(doubt.number for doubt in doubts) in totals:
        return True
    fitting = [doubt for doubt in doubts if doubt.number == doubt.price != 1]
    if place == "before":
        singular = [doubt for doubt in fitting if not doubt.line.is_plural]
        is_clear = len(singular) > 1 or any(doubt.number > A_HANDFUL for doubt in singular)
        return is_clear and len(singular) * 2 >= len(doubts)
    too_low = [d for d in doubts if d.number != d.price and 0 < d.number <= max(1, (d.price or 2 * A_HANDFUL) // 2)]
    too_low = [doubt for doubt in too_low if doubt.price != 0 or doubt.number == 1]
    return len(too_low) <= len(fitting) + agreeing or any(doubt.number > A_CROWD for doubt in doubts)


def count(line: UnitLine, number: int, place: str) -> None:
    line.count, line.is_counted, line.is_counted_after = max(1, number), True, place != "before"


def settle_pair(line: UnitLine, price: int | None) -> None:
    """Of several numbers on a line, one is the count and one the price."""
    if line.is_counted:
        fitting = [number for number in line.numbers if price and number.value in (price, price * line.count)]
        line.cost = line.cost if line.cost is not None else (fitting or line.numbers)[-1].value
    elif line.cost is not None:
        first = next((n for n in line.numbers if n.value * (price or 0) == line.cost), line.numbers[0])
        if first.value != line.cost or line.cost != price:
            count(line, *first)
    else:
        pairs = list(permutations(line.numbers[:4], 2))
        exact = [(n, cost) for n, cost in pairs if n.value * (price or 0) == cost.value]
        each = [(n, cost) for n, cost in pairs if cost.value == price]
        number, cost = (exact + each + [min(pairs, key=lambda pair: pair[0].value > pair[1].value)])[0]
        count(line, *number)
        line.cost = cost.value


def is_in_a_squad(shelf: Shelf, entry: Entry) -> bool:
    return any(holder.kind == "squad" and entry.id in holder.holds for holder in shelf.faction.fielded)


def settle_numbers(shelf: Shelf, lines: list[tuple[UnitLine, Unit]], totals: list[int]) -> None:
    """Each line comes with one unit as it is, priced."""
    doubts: dict[str, list[Doubt]] = defaultdict(list)
    agreeing: dict[str, int] = defaultdict(int)
    for line, unit in lines:
        price = unit.price if isinstance(unit.price, int) and unit.known else None
        is_squad = unit.entry.kind == "squad" or is_in_a_squad(shelf, unit.entry)
        sizes = [n for n in line.numbers if n.place == "brackets" and 1 < n.value <= A_HANDFUL and n.value != price]
        if is_squad and line.is_counted and sizes:  # `3x Squad (10)`
            line.size, line.is_counted_after = sizes[0].value, False
            line.numbers.remove(sizes[0])
        if len(line.numbers) == 1 and not line.is_counted and line.cost is None:
            doubts[line.numbers[0].place].append(Doubt(line, line.numbers[0].value, price))
        elif line.numbers:
            was_counted = line.is_counted
            settle_pair(line, price)
            agreeing[line.numbers[0].place] += was_counted and line.cost in (price, (price or 0) * line.count)
    for place, found in doubts.items():
        example = max(found, key=lambda doubt: doubt.number).line.row
        if is_numbering(place, found):
            example.notice(f"a number {WHERE[place]} was read as numbering, not as a count.")
        elif are_prices(place, found, agreeing[place], totals):
            for line, number, price in found:
                line.cost = number
                if line.is_plural and price and number > price and number % price == 0:
                    line.count = number // price
                    line.row.notice(f"at that price it is {line.count} of them.")
            if place == "before":
                example.notice("a number before a name was read as its price, not as a count.")
        else:
            for line, number, price in found:
                count(line, number, place)
                if number == 0 or (place == "before" and number == price != 1 and not line.is_plural):
                    line.row.notice(f"this was read as {line.count} of them, though {number} could be the price.")
            if place != "before":
                example.notice(f"a number {WHERE[place]} was read as a count, not as a price.")


def models_of(line: UnitLine, models: list[tuple[Entry, int]]) -> list[UnitLine]:
    return [
        UnitLine(line.number, line.indent + 1, "", m.name, n, row=line.row, is_counted=True) for m, n in models if n
    ]


def in_squads(shelf: Shelf, line: UnitLine, entry: Entry) -> list[UnitLine]:
    """A model's line with a size: `Gunner (3 models)`, or `2 units of 10 Gunners`."""
    if not line.is_counted:
        return [replace(line, count=line.size)]
    if is_in_a_squad(shelf, entry):
        bounds.check_count(line.count * line.size, "units and models", bounds.UNITS)
        return [replace(line, count=line.size, cost=None, starts_a_squad=True) for _ in range(line.count)]
    return [line] if line.size == line.count else [replace(line, cost=line.size)]


def size_from_count(shelf: Shelf, line: UnitLine, unit: Unit) -> None:
    """`Squad x10` is ten models in one squad, if a squad can be that large."""
    entry = unit.entry
    filler = entry.holds[entry.starts[-1].id]
    each = filler.cost or filler.entry.cost or 0
    as_models = unit.cost + (line.count - len(entry.starts)) * each
    is_models = len(entry.starts) <= line.count <= largest(shelf, entry)
    if line.cost == each:
        is_models, line.cost = True, None
    elif line.cost in (as_models, unit.cost * line.count):
        is_models = line.cost == as_models
    line.row.notice(
        f"this was read as one unit of {line.count} models." if is_models else f"this was read as {line.count} units."
    )
    if is_models:
        line.size, line.count = line.count, 1


def settle_squad_counts(lines: list[tuple[UnitLine, Unit]]) -> None:
    """With five models under it, `Squad x5` is one squad, unless the list counts its other squads that way."""
    counted = [
        (line, line.count == len(unit.units))
        for line, unit in lines
        if unit.entry.kind == "squad" and unit.entry.starts and line.is_counted_after and line.count > 1
    ]
    are_sizes = all(is_its_size for _, is_its_size in counted)
    for line in (line for line, is_its_size in counted if is_its_size):
        if line.cost is None:
            reading = f"one unit of {line.count} models" if are_sizes else f"{line.count} units"
            line.row.notice(f"this was read as {reading}.")
        line.count = 1 if are_sizes else line.count


def sized(shelf: Shelf, line: UnitLine, unit: Unit, has_lines_under: bool) -> list[UnitLine]:
    """The line, and lines for the models that its size implies."""
    entry = unit.entry
    if entry.kind == "model" and line.size:
        return in_squads(shelf, line, entry)
    if entry.kind != "squad" or not entry.starts:
        if line.more:
            line.row.notice(f"“+{line.more}” was left out.")
        return [line]
    filler = entry.starts[-1]
    if has_lines_under:
        return [line]
    if not line.size and line.is_counted_after and line.count > 1:
        size_from_count(shelf, line, unit)
    size = line.size or (len(entry.starts) + line.more if line.more else 0)
    leaders = [(model, 1) for model in entry.starts if model is not filler][: max(0, size - 1)]
    return [line, *models_of(line, [*leaders, (filler, size - len(leaders))])]


def fits(shelf: Shelf, entry: Entry, names: list[str]) -> bool:
    gear = [gear for reference in sorted(find_choices(shelf, entry, names)) if (gear := shelf.gear(reference))]
    return not equip(entry, tuple(gear)).left_over


def dealt(line: UnitLine, unnumbered: int) -> list[list[str]]:
    """The gear handed out to the models in turn."""
    hands: list[list[str]] = [[] for _ in range(line.count)]
    turn = 0
    for stated, name in line.gear:
        for _ in range(stated or unnumbered):
            hands[turn % line.count].append(name)
            turn += 1
    return hands


def shared_out(shelf: Shelf, line: UnitLine, entry: Entry) -> list[UnitLine]:
    """`3x Private: 3x Bolt Rifle` is a rifle each, as none can carry three."""
    if not any(stated for stated, _ in line.gear):
        return [line]
    is_too_much = not fits(shelf, entry, line.choices)
    if is_too_much and not line.is_counted and len(line.gear) == 1 and COUNT_AFTER.search(line.text):
        line.count = len(line.choices)
    # In a squad, `1x Flamer` is for one of its models; elsewhere builders write so what each has.
    is_for_some = is_in_a_squad(shelf, entry) and any(stated and stated < line.count for stated, _ in line.gear)
    if not 1 < line.count <= A_CROWD or not (is_too_much or is_for_some or line.is_shared):
        return [line]
    for unnumbered in (line.count, 1):
        kinds = [(hand, len(list(same))) for hand, same in groupby(dealt(line, unnumbered))]
        if all(fits(shelf, entry, hand) for hand, _ in kinds):
            if not line.is_shared:
                line.row.notice(f"the gear was shared among the {line.count}.")
            cost = line.cost if len(kinds) == 1 else None
            return [replace(line, count=n, choices=hand, cost=cost) for hand, n in kinds]
    return [line]
