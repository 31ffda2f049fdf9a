"""What a unit costs before gear, for pages that have no roster. `Entry.cost_in` prices rosters too."""

from factions.catalogue import Catalogue, Entry, Hold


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
