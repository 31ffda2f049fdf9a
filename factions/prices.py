"""What things cost, for pages that have no roster. `Entry.cost_in` prices rosters too."""

from collections.abc import Iterable

from factions.caches import game_cache
from factions.catalogue import Catalogue, Entry, Hold, Slot


def starting_cost(entry: Entry, hold: Hold | None = None) -> int | None:
    """With the models that a new one has. None while it is unknown."""
    own = entry.cost_in(hold)
    inner = (starting_cost(model, entry.holds.get(model.id)) or 0 for model in entry.starts)
    return None if own is None else own + sum(inner)


def holders_with_own_price(catalogue: Catalogue, entry: Entry) -> list[tuple[Entry, Hold]]:
    factions = [catalogue.factions[entry.faction]] if entry.faction else catalogue.factions.values()
    holders = dict.fromkeys(holder for faction in factions for holder in (faction.roster, *faction.fielded))
    holds = ((holder, holder.holds.get(entry.id)) for holder in holders) if entry.is_unit else ()
    return [(holder, hold) for holder, hold in holds if hold and entry.cost_in(hold) != entry.cost]


@game_cache(8)
def slots_selling(catalogue: Catalogue) -> dict[Entry, list[Slot]]:
    holders = [*catalogue.entries.values(), *(faction.roster for faction in catalogue.factions.values())]
    holders += [faction.blank_model for faction in catalogue.factions.values() if faction.blank_model]
    found: dict[Entry, list[Slot]] = {}
    for slot in dict.fromkeys(slot for holder in holders for slot in holder.slots):
        for stock in (stock for stocks in slot.stock.values() for stock in stocks):
            found.setdefault(stock.entry, []).append(slot)
    return found


def prices_in(slots: Iterable[Slot], entry: Entry) -> set[int]:
    return {stock.price for slot in slots for stock in slot.stock[entry.key] if stock.entry is entry}


def charges(catalogue: Catalogue, entry: Entry) -> set[int]:
    """Each price that a roster can pay for it. Gear that is only ever part of a profile has none."""
    if not entry.is_unit:
        return prices_in(slots_selling(catalogue).get(entry, ()), entry)
    holds = (hold.cost for _, hold in holders_with_own_price(catalogue, entry))
    return {cost for cost in (entry.cost, *holds) if cost is not None}


def charge_own_prices(catalogue: Catalogue, entries: Iterable[Entry]) -> None:
    """Where slots set every price of an entry, a ruleset's price replaces theirs. A swap keeps its own."""
    selling = slots_selling(catalogue)
    for entry in entries:
        slots = [slot for slot in selling.get(entry, ()) if not slot.default]
        if entry.cost is not None and entry.cost not in prices_in(slots, entry):
            for slot in slots:
                stocks = slot.stock[entry.key]
                slot.stock[entry.key] = tuple(s._replace(price=entry.cost) if s.entry is entry else s for s in stocks)


def surcharges(catalogue: Catalogue, entry: Entry) -> set[int]:
    """What other entries' rules may add to its price, or take off."""
    changes = (change for other in catalogue.entries.values() for change in other.changes if change.cost)
    return {change.cost for change in changes if change.to and change.to.matches(entry.tags)}
