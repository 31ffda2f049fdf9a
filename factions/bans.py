"""The limits that `banned` and `caps` stand for. They go by name, so that a borrowed copy counts too."""

from factions.catalogue import ROSTER, Entry, Limit
from factions.formulas import parse_formula
from factions.selectors import NAME, Selector


def limit_on(entry: Entry, rule: str, measure: str, most: int, message: str) -> Limit:
    return Limit(
        id=rule,
        subject=Selector(((frozenset({NAME + entry.key, entry.kind}), frozenset()),)),
        when=None,
        measure=parse_formula(measure),
        min=None,
        max=parse_formula(most),
        message=message,
        page="",
        notice=False,
        meter="",
        reads_links=False,
        scope=ROSTER if rule == "cap" else "",
    )


def ban(entry: Entry, faction: str) -> Limit:
    entry.is_banned = entry.is_banned or entry.faction == faction
    message = "{name} is banned under these rules." if entry.is_unit else "{unit} has {name}, which these rules ban."
    return limit_on(entry, "banned", "1", 0, message)


def cap(entry: Entry, most: int) -> Limit:
    measure = f"count({entry.kind} and same in roster)"
    return limit_on(entry, "cap", measure, most, "The list has {n} × {name}. These rules allow at most {max}.")
