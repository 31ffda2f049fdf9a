"""Reads the text list to the letter, as Muster writes it. `pasted/` reads what people write, and builds on this."""

from dataclasses import dataclass, field, replace

from factions.catalogue import Catalogue, Entry, Faction
from factions.library import Library
from factions.names import in_currency
from rosters.engine import bounds
from rosters.engine.cards import Shelf, shelf_for
from rosters.engine.edits import recruit
from rosters.engine.evaluate import evaluate
from rosters.engine.report import Finding, Report
from rosters.engine.roster import Card, Roster, RosterError, Selection, new_id
from rosters.formats.card_lines import read_card
from rosters.formats.header import limit_of, side_of
from rosters.formats.lines import ListLine, Outline, on_line, outline, parse_unit, read_choices
from rosters.formats.lookup import find_choices, find_unit


@dataclass
class Branch:
    """A unit line, and those indented under it."""

    line: ListLine
    reference: str
    entry: Entry | None
    branches: list["Branch"] = field(default_factory=list)

    def size(self) -> int:
        starting = len(self.entry.starts) if self.entry and self.entry.kind == "squad" else 0
        return self.line.count * (1 + (sum(branch.size() for branch in self.branches) or starting))


def read_text(library: Library, text: str, expected: Catalogue | None = None) -> Report:
    found = outline(text)
    if not found.headers and not found.lines:
        raise RosterError("This is not a list: it is empty.")
    for line in found.lines:
        with on_line(line.number):
            parse_unit(line)
    catalogue, faction = side_of(library, found, found.lines, expected)
    roster = headed_roster(catalogue, faction, found)
    shelf = shelf_for(catalogue, roster)
    options = []
    for header in found.all("options"):
        with on_line(header.number):
            options += read_choices(header.value, header.markdown)
    roster = replace(roster, options=find_choices(shelf, faction.roster, options))
    bounds.check_bounds(roster)
    shelf = shelf_for(catalogue, roster)  # The options decide which models a name means.

    branches = grow(shelf, found.lines)
    stated: dict[str, ListLine] = {}
    roster = replace(roster, units=selections(shelf, branches, stated))
    bounds.check_bounds(roster)
    report = evaluate(catalogue, roster)
    return replace(report, notices=(*report.notices, *cost_notices(report, stated)))


def headed_roster(catalogue: Catalogue, faction: Faction, found: Outline) -> Roster:
    name, player = found.one("name"), found.one("player")
    return Roster(
        game=catalogue.id,
        faction=faction.id,
        limit=limit_of(catalogue, found),
        name=name.value if name else "",
        player=player.value if player else "",
        cards=read_cards(catalogue, found),
        ruleset=catalogue.ruleset_id,
        doubts=tuple(header.value for header in found.all("doubt")),
    )


def read_cards(catalogue: Catalogue, found: Outline) -> tuple[Card, ...]:
    headers = found.all("card")
    bounds.check_count(len(headers), bounds.CARDS, "A roster can have at most {most} cards.")
    cards = []
    for header in headers:
        with on_line(header.number):
            if not catalogue.game.cards:
                raise RosterError(f"{catalogue.name} takes no Card lines.")
            cards.append(read_card(catalogue.game, header.value, header.markdown))
            bounds.check_card(cards[-1])
    return tuple(cards)


def grow(shelf: Shelf, lines: list[ListLine]) -> list[Branch]:
    top: list[Branch] = []
    stack: list[Branch] = []
    size = choices = 0
    for line in lines:
        while stack and line.indent <= stack[-1].line.indent:
            stack.pop()
        with on_line(line.number):
            if stack and stack[-1].entry and stack[-1].entry.kind == "model":
                stack.pop()  # A model holds no units, so this is a neighbour that is set a little off.
            reference = find_unit(shelf, stack[-1].entry if stack else None, line.name)
            branch = Branch(line, reference, shelf.unit(reference))
            (stack[-1].branches if stack else top).append(branch)
            stack.append(branch)
            bounds.check_depth(len(stack))
            copies = 1
            for outer in stack:
                copies *= outer.line.count
            size, choices = size + copies, choices + copies * len(line.choices)
            bounds.check_size(size)
            bounds.check_count(choices, bounds.ALL_CHOICES, "A roster can have at most {most} choices.")
    bounds.check_size(sum(branch.size() for branch in top))
    return top


def selections(shelf: Shelf, branches: list[Branch], stated: dict[str, ListLine]) -> tuple[Selection, ...]:
    units: list[Selection] = []
    for branch in branches:
        line, entry = branch.line, branch.entry
        inner = selections(shelf, branch.branches, stated)
        if not inner and entry and entry.kind == "squad":
            inner = recruit(entry).units
        unit = Selection(new_id(), branch.reference, find_choices(shelf, entry, line.choices), inner, line.nickname)
        if line.cost is not None:
            stated[unit.id] = line
        units += [unit, *(unit.copy() for _ in range(line.count - 1))]
    return tuple(units)


def cost_notices(report: Report, stated: dict[str, ListLine]) -> list[Finding]:
    notices = []
    for unit_id, line in stated.items():
        unit = report.unit(unit_id)
        if line.cost not in (unit.cost, unit.cost * line.count):
            cost = in_currency(unit.cost, report.catalogue.game.currency)
            worked_out = f"It costs {cost}." if isinstance(unit.price, int) else "Its price is not known."
            message = f"Line {line.number} gives {unit.label} as {line.cost}. {worked_out}"
            notices.append(Finding("stated-cost", message, (unit_id,)))
    return notices
