"""What a roster costs, against what its ledger says is owned.

Edits write no lines. They are compared with the ledger, so an undone edit costs nothing, and the difference is written
when the warband next fights.
"""

from collections import defaultdict
from collections.abc import Iterator

from factions.campaign import LISTS, CampaignSpec
from factions.ranges import low
from rosters.campaigns.ledger import Book, Kind, Line, Owned
from rosters.engine.report import Report


def rules_in(report: Report) -> CampaignSpec:
    """Rules that no longer fit their game give none, and then nothing is earned until they are mended."""
    return report.catalogue.game.campaign or CampaignSpec(name="")


def resale(report: Report, price: int) -> tuple[int, str]:
    """With its working."""
    share = rules_in(report).resale
    return price * share // 100, f"{share}% of {price}"


def carried(report: Report) -> dict[str, list[Owned]]:
    """The gear that is paid for, by its id, the cheapest first."""
    found = defaultdict(list)
    for unit in report.root.walk():
        for item in (item for item in unit.kit.items if item.cost and item.entry.list not in LISTS):
            found[item.entry.id].append(Owned(item.entry.name, item.cost))
    return {gear: sorted(copies) for gear, copies in found.items()}


def unit_trades(book: Book, report: Report) -> Iterator[Line]:
    for unit_id, (name, price) in book.units.items():
        if unit_id not in report.paths:
            money, working = resale(report, price)
            yield Line(Kind.DISMISSED, f"Dismissed, for {working}", money, unit=unit_id, name=name)
    for unit in list(report.root.walk())[1:]:
        price, known = low(unit.base), book.units.get(unit.id)
        if known is None:
            yield Line(Kind.HIRED, "Hired", -price, unit=unit.id, name=unit.label, figure=price)
        elif price != known.price:
            money = known.price - price if price > known.price else resale(report, known.price - price)[0]
            cause = f"Its price went from {known.price} to {price}"
            yield Line(Kind.REPRICED, cause, money, unit=unit.id, name=unit.label, figure=price)


def pending(book: Book, report: Report) -> list[Line]:
    """Gear that is owned costs nothing, whoever carries it."""
    lines = list(unit_trades(book, report))
    for gear, copies in carried(report).items():
        more = copies[len(book.gear.get(gear, ())) :]
        lines += [Line(Kind.BOUGHT, "Bought", -price, name=name, thing=gear, figure=price) for name, price in more]
    return lines


def treasury(book: Book, report: Report) -> int:
    return book.treasury + sum(line.money for line in pending(book, report))


def stash(book: Book, report: Report) -> dict[str, list[Owned]]:
    """The gear that is owned and not carried."""
    in_use = carried(report)
    spare = {gear: copies[len(in_use.get(gear, ())) :] for gear, copies in book.gear.items()}
    return {gear: copies for gear, copies in spare.items() if copies}


def sale(book: Book, report: Report, gear: str) -> Line | None:
    if not (copies := stash(book, report).get(gear)):
        return None
    money, working = resale(report, copies[-1].price)
    return Line(Kind.SOLD, f"Sold, for {working}", money, name=copies[-1].name, thing=gear)
