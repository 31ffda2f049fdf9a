"""Shows on a roster what its ledger says: who is dead, what each has earned, and what can be spent."""

import json
from collections.abc import Collection
from dataclasses import replace

from factions import campaign
from factions.catalogue import Catalogue
from factions.ranges import low
from rosters.campaigns import trade
from rosters.campaigns.ledger import Book, Kind, Line
from rosters.engine import bounds, edits
from rosters.engine.evaluate import evaluate, reevaluate
from rosters.engine.measures import Place
from rosters.engine.report import Report, Unit
from rosters.engine.roster import Roster, RosterError, Selection
from rosters.formats import roster_json


def earners(report: Report) -> list[Unit]:
    """Each squad, and each model that is in none."""
    found = []
    for path in report.paths.values():
        is_scenery = "scenery" in report.faction.values and low(Place(report.faction, 1, path).value("scenery"))
        if path[-1].entry.kind != "group" and path[-2].entry.kind == "group" and not is_scenery:
            found.append(path[-1])
    return found


def marks_on(catalogue: Catalogue, book: Book, unit_id: str) -> list[str]:
    standing = [campaign.experience_id(book.xp[unit_id]), campaign.RESTING if book.rests[unit_id] else ""]
    return [mark for mark in (*standing, *book.marks.get(unit_id, ())) if mark in catalogue.entries]


def as_earned(catalogue: Catalogue, roster: Roster, book: Book, like: Report | None = None) -> Report:
    """Whatever an edit or an undo did to those things is put right. Its limit is its cost and its treasury."""

    def is_mark(choice: str) -> bool:
        return choice in catalogue.entries and catalogue.entries[choice].list in campaign.LISTS

    def marked(unit: Selection) -> Selection:
        earned = book.marks.get(unit.id, ())
        own = (choice for choice in unit.choices if not is_mark(choice) and choice not in earned)
        inner = tuple(marked(one) for one in unit.units if one.id not in book.dead)
        return replace(unit, choices=(*own, *marks_on(catalogue, book, unit.id)), units=inner)

    report = evaluate(catalogue, roster.with_root(marked(roster.root)), like)
    limit = max(1, min(report.total + trade.treasury(book, report), bounds.POINTS))
    return report if limit == roster.limit else reevaluate(report, replace(report.roster, limit=limit))


def most_to_field(report: Report, start: int) -> int:
    return start * trade.rules_in(report).cap // 100


def fielded(report: Report, book: Book, benched: Collection[str], start: int) -> Report:
    """The hurt sit out, unless the list cannot do without them. It is judged at the warband's limit, up to the cap."""
    for unit in earners(report):
        if unit.id in benched or book.rests[unit.id]:
            without = reevaluate(report, edits.remove(report.roster, unit.id))
            report = without if unit.id in benched or not without.worse_than(report) else report
    limit = min(max(start, report.roster.limit, report.total), most_to_field(report, start))
    return reevaluate(report, replace(report.roster, limit=limit))


def advances_for(report: Report, book: Book, unit: Unit) -> dict[str, campaign.AdvanceSpec]:
    """Those that it could take, with enough experience. They are by their entries' ids."""
    rules, had = trade.rules_in(report), book.marks.get(unit.id, {})
    every = {campaign.advance_id(name): one for name, one in rules.advances.items()}
    if len(every.keys() & had.keys()) >= rules.most_advances:
        return {}
    fits = (
        mark for mark in every if (only := report.catalogue.entries[mark].only) is None or only.matches(unit.kit.tags)
    )
    return {mark: every[mark] for mark in fits if mark not in had}


def advancing(report: Report, book: Book, unit: Unit, mark: str) -> Line:
    advance = advances_for(report, book, unit).get(mark)
    if advance is None:
        raise RosterError(f"{unit.label} has that advance already, or cannot take it.")
    if book.xp[unit.id] < advance.xp:
        raise RosterError(f"{advance.name} takes {advance.xp} experience, and {unit.label} has {book.xp[unit.id]}.")
    return Line(Kind.GAINS, f"Advance: {advance.name}", 0, -advance.xp, unit.id, unit.label, mark, advance.cost)


def dying(report: Report, unit: Unit, cause: str) -> Line:
    """Its gear stays, in the stash."""
    body = {"holder": report.paths[unit.id][-2].id, "unit": roster_json.unit_data(unit.selection)}
    return Line(Kind.DIED, cause, unit=unit.id, name=unit.label, thing=json.dumps(body, ensure_ascii=False))


def body_of(death: Line) -> tuple[str, Selection]:
    """With the id of its holder."""

    def selection(unit: roster_json.UnitDocument) -> Selection:
        inner = tuple(map(selection, unit.units))
        return Selection(unit.id, unit.entry, unit.choices, inner, unit.nickname, unit.notes, unit.photo)

    body = json.loads(death.thing)
    return str(body["holder"]), selection(roster_json.UnitDocument.model_validate(body["unit"]))


def revived(roster: Roster, death: Line) -> Roster:
    holder, unit = body_of(death)
    there = {one.id for one in roster.root.walk()}
    return roster if unit.id in there else edits.add(roster, holder if holder in there else roster.root.id, unit)
