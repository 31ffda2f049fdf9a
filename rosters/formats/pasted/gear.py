"""Puts gear where it can be carried: shared among a line's models, on a squad's models, or on their squad."""

from dataclasses import replace
from itertools import groupby

from factions.catalogue import Entry
from factions.names import listing
from rosters.engine.cards import Shelf
from rosters.engine.kit import equip
from rosters.formats.lookup import find_choices
from rosters.formats.pasted.draft import UnitLine
from rosters.formats.pasted.nesting import implied, squad_for
from rosters.formats.pasted.numbers import A_CROWD
from rosters.formats.syntax import COUNT_AFTER
from rosters.formats.text_reader import Branch


def line_of(branch: Branch) -> UnitLine:
    assert isinstance(branch.line, UnitLine)
    return branch.line


def fits(shelf: Shelf, entry: Entry, names: list[str]) -> bool:
    gear = [gear for reference in sorted(find_choices(shelf, entry, names)) if (gear := shelf.gear(reference))]
    return not equip(entry, tuple(gear)).left_over


def dealt(line: UnitLine, unnumbered: int) -> list[list[str]]:
    """The gear handed out to the models in turn."""
    hands: list[list[str]] = [[] for _ in range(line.count)]
    names = (name for name, stated, _ in line.gear for _ in range(stated or unnumbered))
    for turn, name in enumerate(names):
        hands[turn % line.count].append(name)
    return hands


def shared_out(shelf: Shelf, line: UnitLine, entry: Entry) -> list[UnitLine]:
    """`3x Gunner: 3x Rifle` is a rifle each, as none can carry three."""
    if entry.kind != "model" or not any(gear.stated for gear in line.gear):
        return [line]
    is_too_much = not fits(shelf, entry, line.choices)
    if is_too_much and not line.is_counted and len(line.gear) == 1 and COUNT_AFTER.search(line.text):
        line.count = len(line.choices)
    # In a squad, `1x Flamer` is for one of its models; elsewhere builders write so what each has.
    is_for_some = squad_for(shelf, entry) and any((gear.stated or line.count) < line.count for gear in line.gear)
    if not 1 < line.count <= A_CROWD or not (is_too_much or is_for_some or line.is_shared):
        return [line]
    for unnumbered in (line.count, 1):
        kinds = [(hand, len(list(same))) for hand, same in groupby(dealt(line, unnumbered))]
        if all(fits(shelf, entry, hand) for hand, _ in kinds) or (line.is_shared and unnumbered == 1):
            if not line.is_shared:
                line.row.notice(f"the gear was shared among the {line.count}.")
            cost = line.cost if len(kinds) == 1 else None
            return [replace(line, count=count, choices=hand, cost=cost) for hand, count in kinds]
    return [line]


def up_to_squad(squad: Branch, entry: Entry) -> None:
    """`4 Riders with Lances`, where lances are bought for the whole squad."""
    own, models = line_of(squad), [(line_of(one), one.entry) for one in squad.branches]
    for gear in entry.on_sale.things:
        bearers = [
            (line, name)
            for line, model in models
            for name in dict.fromkeys(line.choices)
            if entry.on_sale.find_short(name) is gear and model and not model.on_sale.find_short(name)
            if not (model.always_has.find(name) or (line.is_literal and not own.is_implied))
        ]
        for line, name in bearers:
            line.choices = [other for other in line.choices if other != name]
        if bearers:
            own.choices += [] if any(entry.on_sale.find_short(name) is gear for name in own.choices) else [gear.name]
            say = bearers[0][0].row.notice if len(bearers) == len(models) else bearers[0][0].row.doubt
            say(f"{gear.name} is bought for a whole {entry.name}, so all of its models have it.")


def down_to_models(shelf: Shelf, squad: Branch, entry: Entry) -> None:
    """`Squad: 2x Flamer`, where a flamer is one model's. Each goes to a model of its own, the plainest first."""
    own = line_of(squad)
    wanted = [name for name in own.choices if not entry.on_sale.find_short(name)]
    wanted = [name for name in wanted if any(model.on_sale.find_short(name) for model in entry.held.things)]
    has_own_form = own.is_literal and any(line_of(one).is_literal for one in squad.branches)
    if not wanted or has_own_form or sum(one.line.count for one in squad.branches) > A_CROWD:
        return
    squad.branches = squad.branches or [
        Branch(implied(own, one, 1, own.indent + 1), one.id, one) for one in entry.starts
    ]
    for name in wanted:
        able = [one for one in squad.branches[::-1] if one.entry and fits(shelf, one.entry, [*one.line.choices, name])]
        if chosen := min(
            able, key=lambda one: (one.entry not in entry.starts[-1:], len(one.line.choices)), default=None
        ):
            line = line_of(chosen)
            armed = replace(chosen, line=replace(line, count=1, cost=None, choices=[*line.choices, name]))
            rest = [replace(chosen, line=replace(line, count=line.count - 1, cost=None))] if line.count > 1 else []
            at = next(at for at, one in enumerate(squad.branches) if one is chosen)
            squad.branches[at : at + 1] = [*rest, armed]
            own.choices.remove(name)
    is_vague = any(gear.is_vague and gear.name in wanted for gear in own.gear)
    say = own.row.doubt if is_vague else own.row.notice
    say(f"one model each was given {listing(wanted)}.")


def place_gear(shelf: Shelf, branches: list[Branch]) -> None:
    for branch in branches:
        if branch.entry and branch.entry.kind == "squad":
            up_to_squad(branch, branch.entry)
            down_to_models(shelf, branch, branch.entry)
        else:
            place_gear(shelf, branch.branches)
