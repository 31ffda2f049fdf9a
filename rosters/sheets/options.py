"""Print settings, and the sheet as they leave it."""

from dataclasses import dataclass, replace

from rosters.sheets.model import Group, Profile, Sheet, SheetLine

SETTINGS = {
    "paper": {"a4": "A4", "letter": "Letter"},
    "size": {"poker": "Poker, 63 × 88 mm", "tarot": "Tarot, 70 × 120 mm"},
    "each": {"kind": "One card per kind", "model": "One card per model"},
    "ink": {"colour": "Faction colour", "saving": "Black and white"},
    "rules": {"yes": "With rule texts", "no": "Without rule texts"},
    "costs": {"yes": "With costs", "no": "Without costs"},
    "backs": {"no": "Fronts only", "yes": "With backs"},
}


@dataclass(frozen=True)
class Options:
    paper: str = "a4"
    size: str = "poker"
    each: str = "kind"
    ink: str = "colour"
    rules: str = "yes"
    costs: str = "yes"
    backs: str = "no"
    only: frozenset[str] = frozenset()  # The ids of the cards to print; none means all.


def printable(sheet: Sheet, options: Options) -> Sheet:
    """Takes out what the settings leave out, so that no layout needs to know of them."""

    def lines(found: list[SheetLine]) -> list[SheetLine]:
        return [replace(line, cost=0) for line in found]

    def groups(found: list[Group]) -> list[Group]:
        return [Group(group.name, lines(group.lines)) for group in found]

    def unpriced(unit: Profile) -> Profile:
        inner = [unpriced(other) for other in unit.units]
        return replace(
            unit, cost="", weapons=lines(unit.weapons), forms=lines(unit.forms), gear=groups(unit.gear), units=inner
        )

    if options.costs == "no":
        units = [unpriced(unit) for unit in sheet.units]
        sheet = replace(sheet, meanings=[one for one in sheet.meanings if one.sign != sheet.currency])
        sheet = replace(sheet, total="", meters=[], typed=[], own=groups(sheet.own), units=units)
    return replace(sheet, rules={}) if options.rules == "no" else sheet
