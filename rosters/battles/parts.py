"""Which of the table's parts are for a unit or a force, so that the script needs no selectors."""

from factions.catalogue import Catalogue
from factions.selectors import parse_selector
from factions.table import PartSpec, TableSpec
from rosters.engine.report import Unit

UNBARRED = "unbarred"


def fits(selector: str, unit: Unit) -> bool:
    return not selector or parse_selector(selector).matches(unit.kit.tags)


def shows(word: str, unit: Unit) -> bool:
    printed = [*(stat.value for stat in unit.kit.stats.values()), *(item.name for item in unit.kit.items)]
    return any(word in text for text in printed)


def is_for(part: PartSpec, unit: Unit) -> bool:
    """A squad is asked by its models."""
    return any(fits(part.units, one) and (not part.printed or shows(part.printed, one)) for one in unit.units or [unit])


def parts_for_unit(catalogue: Catalogue, root: Unit, unit: Unit) -> list[str]:
    found = [name for name, part in catalogue.table.parts() if fits(part.force, root) and is_for(part, unit)]
    sparing = (name for name, one in catalogue.conditions.items() if one.spares and fits(one.spares, unit))
    return [*found, *(f"spared {name}" for name in sparing)]


def parts_for_force(table: TableSpec, root: Unit) -> list[str]:
    found = [name for name, part in table.parts() if fits(part.force, root)]
    freed = (name for name, phase in table.phases.items() if phase.unbarred and fits(phase.unbarred, root))
    return [*found, *(f"{UNBARRED} {name}" for name in freed)]
