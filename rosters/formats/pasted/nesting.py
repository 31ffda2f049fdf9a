"""Puts each unit under what holds it, where the indentation does not say."""

from dataclasses import dataclass, field, replace

from factions.catalogue import Entry
from factions.ranges import ANY, low
from rosters.engine.cards import Shelf
from rosters.engine.evaluate import Builder
from rosters.engine.measures import Place
from rosters.engine.roster import Selection
from rosters.formats.lookup import find_unit
from rosters.formats.pasted.draft import UnitLine
from rosters.formats.pasted.lexicon import shortened


@dataclass
class Holder:
    entry: Entry
    indent: int
    is_implied: bool = False  # No line names it.
    held: list[tuple[Entry, UnitLine]] = field(default_factory=list)


def squad_for(shelf: Shelf, model: Entry) -> Entry | None:
    return next((one for one in shelf.faction.fielded if one.kind == "squad" and model.id in one.holds), None)


def size_range(shelf: Shelf, squad: Entry) -> tuple[int, int]:
    """A squad starts at its smallest. It has a largest size if the game has a value for that."""
    unit = Builder(shelf).build(Selection("", squad.id), None, (), ())
    return len(squad.starts), low(Place(shelf.faction, 0, (unit,)).value("most")) or ANY


def implied(line: UnitLine, entry: Entry, count: int, indent: int) -> UnitLine:
    return UnitLine(line.number, indent, "", entry.name, count, row=line.row, is_counted=True, is_implied=True)


def joins_squad(shelf: Shelf, squad: Holder, entry: Entry, line: UnitLine) -> bool:
    """A squad that no line names ends when it is full, at a second leader, or at a line that is a squad by itself."""
    starts, (least, most) = squad.entry.starts, size_range(shelf, squad.entry)
    size, alike = sum(one.count for _, one in squad.held), [one for held, one in squad.held if held is entry]
    has_leader = bool(starts) and starts[0] is not starts[-1]
    if line.starts_a_squad or size + line.count > most or (has_leader and alike and entry is starts[0]):
        return False
    if not alike or line.count == 1:
        return True
    is_apart = not has_leader and min(size, line.count) >= least
    is_armed_alike = any(sorted(one.choices) == sorted(line.choices) for one in alike)
    if is_apart and not is_armed_alike:
        line.row.doubt(f"this was read as a unit of its own, and not as part of line {alike[0].number}’s.")
    elif not is_apart and (is_armed_alike or not has_leader):
        apart = line.row.reworded("A unit of its own", f"Unit of {line.row.text}")
        line.row.doubt(f"these were put into one unit with those of line {alike[0].number}.", apart)
    return not is_apart


def has_room(shelf: Shelf, holder: Holder, line: UnitLine) -> bool:
    entry = holder.entry.held.find_short(line.name)
    if entry is None or holder.entry.kind != "squad":
        return entry is not None
    if holder.is_implied:
        return joins_squad(shelf, holder, entry, line)
    return line.indent > holder.indent or not (line.starts_a_squad or any(one.is_implied for _, one in holder.held))


def way_down(holder: Entry, name: str) -> list[Entry]:
    """The holders between one and a unit that it holds only through them."""
    inner = [hold.entry for hold in holder.holds.values() if hold.entry.kind != "model"]
    for entry in inner:
        if entry.held.find_short(name):
            return [entry]
    return next(([entry, *way] for entry in inner if (way := way_down(entry, name))), [])


def models_called(typed: str, entries: tuple[Entry, ...]) -> list[Entry]:
    return [entry for entry in shortened(typed, entries) if entry.kind == "model"]


def spell_out(shelf: Shelf, line: UnitLine, stack: list[Holder]) -> None:
    """`5 Troopers` are those of the squad above, or else the only ones of such a name."""
    is_known = shelf.knows(line.name)
    for holder in reversed(stack[1:]):
        if holder.entry.held.find_short(line.name) or (
            is_known and line.indent > holder.indent and not holder.is_implied
        ):
            return
        if len(found := models_called(line.name, holder.entry.held.things)) == 1:
            break
    else:
        found = [] if is_known else models_called(line.name, shelf.faction.fielded)
    if len(found) == 1:
        line.row.notice(f"“{line.name}” was read as {found[0].name}.")
        line.name = found[0].name
    else:
        line.row.rewordings += [
            line.row.reworded(one.name, line.text.replace(line.name, one.name)) for one in found[:3]
        ]


def nest(shelf: Shelf, lines: list[UnitLine]) -> list[UnitLine]:
    """The lines with their depth as indent, and with a line for each holder that they imply."""
    root = Holder(shelf.faction.roster, -1)
    stack, nested = [root], []
    for line in (replace(line, choices=list(line.choices)) for line in lines):
        spell_out(shelf, line, stack)
        indented = max(at for at, h in enumerate(stack) if h.indent < line.indent and not h.is_implied)
        depth = next((at for at in range(len(stack) - 1, indented - 1, -1) if has_room(shelf, stack[at], line)), None)
        if depth is None:
            ways = ((at, way_down(stack[at].entry, line.name)) for at in range(len(stack) - 1, indented - 1, -1))
            depth, way = next(((at, way) for at, way in ways if way), (indented, []))
            del stack[depth + 1 :]
            for holder in way:
                nested.append(implied(line, holder, 1, len(stack)))
                stack.append(Holder(holder, line.indent, is_implied=True))
        else:
            del stack[depth + 1 :]
        entry = shelf.unit(find_unit(shelf, stack[-1].entry if len(stack) > 1 else None, line.name))
        nested.append(replace(line, indent=len(stack)))
        if entry:
            stack[-1].held.append((entry, line))
        if entry is None or entry.kind != "model":
            stack.append(Holder(entry or Entry("", line.name, ""), line.indent))
    return nested
