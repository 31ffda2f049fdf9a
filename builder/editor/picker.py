"""What a picker shows: every choice with its price, its effect, and the reason for any no."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.http import Http404, HttpRequest

from builder.common.pages import RosterPage
from builder.common.roster_urls import RosterUrls
from builder.editor.panels import is_for_all
from builder.odds.targets import Aim, aim_for
from factions.catalogue import ROSTER, Catalogue, Entry
from factions.names import found_by, in_currency, search_text, tallied
from factions.ranges import Gap, amount
from rosters.card_library.saved_cards import saved_cards
from rosters.collection import store as collection_store
from rosters.engine.actions import for_newcomers, with_saved_cards
from rosters.engine.copies import copies_left
from rosters.engine.evaluate import is_swamped, reevaluate
from rosters.engine.intents import Add, Choose, ChooseForAll, Intent
from rosters.engine.kit import equip
from rosters.engine.miniatures import in_use, needs_of
from rosters.engine.naming import told_apart
from rosters.engine.offers import Offer, offers, offers_for_groups, pickers, unit_offers
from rosters.engine.report import Finding, Meter, Report, Unit
from rosters.engine.rows import row_of
from rosters.models import Owner, Revision

UNITS = "units"  # Stands where a slot's id would, for the picker that adds units.
LONG = 8
WARNINGS = 4


@dataclass(slots=True)
class Row:
    id: str
    name: str
    price: str
    change: str = ""  # What it does to the total, where that is not its price.
    total: str = ""  # The roster's, once it is taken.
    action: Intent | None = None
    repeats: bool = False  # Whether a second tap takes a second one.
    stats: str = ""
    text: str = ""
    odds: str = ""
    warnings: list[str] = field(default_factory=list)
    closed: str = ""
    held: int = 0
    is_built_in: bool = False  # It has this without choosing it.
    left: int | None = None  # How many more the rules allow.
    goes_to: str = ""
    owned: str = ""
    drop: Choose | None = None

    @property
    def words(self) -> str:
        """What the filter looks in."""
        return search_text(f"{self.name} {self.stats} {self.text}")


class Section(NamedTuple):
    name: str
    rows: list[Row]


@dataclass
class PickerPage(RosterPage):
    TEMPLATE = "editor/picker.jinja"

    revision: Revision
    title: str
    unit_id: str
    slot_id: str
    note: str
    is_swamped: bool
    alike: int
    scope: str
    adds: bool
    room: str
    meters: list[Meter]
    total: str
    sections: list[Section]
    is_long: bool
    query: str
    aim: Aim | None

    @property
    def element_id(self) -> str:
        return f"picker-{self.unit_id}-{self.slot_id}"


def stat_line(catalogue: Catalogue, entry: Entry) -> str:
    game = catalogue.game
    stats = entry.starts[-1].stats if entry.kind == "squad" and entry.starts else entry.stats
    columns = [name for name in game.stats if name in stats] if entry.is_unit else stats
    parts = [f"{game.heading(name)} {stats[name]}" for name in columns]
    parts += [keyword.name for keyword in entry.keywords]
    if entry.is_unit:
        parts += [badge for tag, badge in game.badges.items() if tag in entry.tags]
    return " · ".join(parts)


def effect(catalogue: Catalogue, entry: Entry) -> str:
    if entry.starts:
        return f"Starts with {', '.join(tallied(inner.name for inner in entry.starts))}."
    if entry.is_unit:
        gear = dict.fromkeys(item.name for item in equip(entry, ()).items if not item.source)
        return " ".join(filter(None, [", ".join(gear) + "." if gear else "", entry.text]))
    lines = (f"{g.name} ({line})" if (line := stat_line(catalogue, g.entry)) else g.name for g in entry.grants)
    return " ".join(filter(None, [entry.text, f"Gives {', '.join(lines)}." if entry.grants else ""]))


def price_of(report: Report, offer: Offer) -> str:
    """Its own price; or, where it is paid from a budget of the unit's, what it takes from that."""
    currency = report.catalogue.game.currency
    if offer.price is None:
        return "?"
    if offer.price:
        return in_currency(offer.price, currency)
    return f"{offer.share} of {offer.budget.most} budget" if offer.budget else "Free"


def change_of(offer: Offer) -> str:
    if offer.after is None or offer.price in (None, offer.change):
        return ""
    return f"total {offer.change:+d}" if offer.change else "same total"


def ownership(entry: Entry, owned: Mapping[str, int], used: Counter[str]) -> str:
    needed = needs_of(entry)
    said = (
        f"{f'{one.name}: ' if one.key != entry.key else ''}own {owned.get(one.key, 0)}, using {used[one.key]}"
        for one in needed
    )
    return "; ".join(said)


def warning_for(unit: Unit, problem: Finding) -> str:
    """Choices are placed in a fixed order, so the one left without room may be one that the unit has already."""
    if problem.rule == "no-room" and unit.id in problem.units:
        return "There is no room for one more. One choice will not count until you remove another."
    return problem.message


def row_for(
    report: Report, unit: Unit, offer: Offer, aim: Aim | None, known_gaps: set[Gap], choose: type[Choose]
) -> Row:
    entry = offer.entry
    row = Row(entry.key, entry.name + entry.mark, price_of(report, offer), change_of(offer), closed=offer.closed)
    row.stats = stat_line(report.catalogue, entry)
    if offer.closed:
        return row
    if offer.holder not in ("", unit.id):
        row.goes_to = report.called(report.unit(offer.holder))
    row.text = effect(report.catalogue, entry)
    row.warnings = list(dict.fromkeys(warning_for(unit, problem) for problem in offer.warnings))
    if len(row.warnings) > WARNINGS:
        row.warnings[WARNINGS - 1 :] = [f"There are {len(row.warnings) - WARNINGS + 1} more problems."]
    if offer.after:
        row.action = Add(offer.holder, entry.id) if entry.is_unit else choose(unit.id, entry.id, offer.drop)
        row.total = amount(offer.after.root.price)
        row.left = copies_left(report, offer) if entry.is_unit and not is_swamped(report) else None
        missing = [gap.value for gap in offer.after.gaps if gap not in known_gaps]
        row.text += f" Needs a card’s {' and '.join(dict.fromkeys(missing))}." if missing else ""
    if aim:
        row.odds = aim.figures(offer.after or report, report.paths[unit.id], entry)
    return row


def picker_page(
    request: HttpRequest,
    revision: Revision,
    report: Report,
    unit_id: str,
    slot_id: str,
    owner: Owner | None,
    scope: str = "",
) -> PickerPage:
    unit, game = report.unit(unit_id), report.catalogue.game
    picker = next((picker for picker in pickers(unit) if picker.id == slot_id), None)
    if picker is None and not (slot_id == UNITS and unit.entry.holds):
        raise Http404
    aim = aim_for(request, report, picker) if picker else None
    alike = row_of(report, unit)
    for_all = len(alike) > 1 and (scope == "all" if scope else is_for_all(report.paths[unit.id], alike))
    choose = ChooseForAll if for_all else Choose
    if picker:
        found = list(offers(report, unit, picker, alike if for_all else None))
        title = picker.name if unit.id == ROSTER else f"{picker.name}: {told_apart(report, unit)}"
    else:
        saved = saved_cards(owner, report)
        offering = reevaluate(report, with_saved_cards(report, for_newcomers(report, saved))) if saved else report
        found = list(unit_offers(offering, offering.unit(unit_id)))
        found += offers_for_groups(offering) if unit.id == ROSTER else ()
        title = f"Add to the {game.roster_word}" if unit.id == ROSTER else f"Add to {report.called(unit)}"

    known_gaps = set(report.gaps)
    fielded = Counter(inner.entry.key for inner in unit.walk()) if picker is None else Counter[str]()
    has_miniatures = any(needs_of(offer.entry) for offer in found)
    owned = collection_store.owned_for(owner, report) if has_miniatures else None
    used = in_use(report) if owned is not None else Counter[str]()
    query = request.GET.get("q", "")
    sections: dict[str, list[Row]] = {}
    for offer in sorted(found, key=lambda offer: bool(offer.closed)):
        entry = offer.entry
        row = row_for(report, unit, offer, aim, known_gaps, choose)
        held = [item for item in picker.held if item.entry.key == entry.key] if picker else []
        row.held = (len(held) or int(offer.taken)) if picker else fielded[entry.key]
        row.owned = ownership(entry, owned, used) if owned is not None and not offer.closed else ""
        row.is_built_in = offer.taken and not held and entry.id not in unit.selection.choices
        row.repeats = picker is None or (entry.repeats and picker.room - len(picker.held) > 1)
        if picker and held and held[0].choice and not picker.slots[0].required:
            row.drop = choose(unit.id, drop=held[0].choice)
        lender = report.catalogue.factions.get(entry.faction) if entry.faction != report.faction.id else None
        heading = "Not available" if offer.closed else f"{entry.group}: {lender.name}" if lender else entry.group
        if not query or found_by(query, row.words):
            sections.setdefault(heading, []).append(row)
    return PickerPage(
        revision=revision,
        urls=RosterUrls(revision.roster_id),
        report=report,
        title=title,
        unit_id=unit_id,
        slot_id=slot_id,
        note=picker.slots[0].note if picker else "",
        is_swamped=is_swamped(report),
        alike=len(alike) if picker else 1,
        scope="all" if for_all else "one",
        adds=picker is None,
        room=f"{len(picker.held)} of {picker.room} taken" if picker and 1 < picker.room < 100 else "",
        meters=[meter for meter in report.meters if meter.unit in (ROSTER, unit_id)],
        total=amount(report.root.price),
        sections=[Section(*pair) for pair in sections.items()],
        is_long=len(found) > LONG,
        query=query,
        aim=aim,
    )


def stays_open(report: Report, unit_id: str, slot_id: str) -> bool:
    """Whether the player may well want another from this picker."""
    if unit_id not in report.paths:
        return False
    picker = next((picker for picker in pickers(report.unit(unit_id)) if picker.id == slot_id), None)
    return slot_id == UNITS if picker is None else picker.room > 1 and not picker.is_full
