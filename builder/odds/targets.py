"""The odds in a picker, against a target that the player chooses and a cookie remembers."""

from collections.abc import Collection
from dataclasses import dataclass

from django.http import HttpRequest

from factions.catalogue import Catalogue, Entry
from rosters.engine.edits import recruit
from rosters.engine.evaluate import evaluate
from rosters.engine.offers import Picker
from rosters.engine.report import Path, Report
from rosters.engine.roster import Roster
from rosters.odds.bearing import left_out_of
from rosters.odds.matchup import dice_for, in_words, percent
from rosters.odds.protocol import ROLLED_EACH_TURN, Combatant, Dice, NoFigure
from rosters.odds.registry import DICE, dice_of

COOKIE = "muster_target"


def switch_boxes(dice: Dice, switched_on: Collection[str]) -> list[tuple[str, str, bool]]:
    return [(name, label, name in switched_on) for name, label in dice.switches.items()]


def weapons_in(dice: Dice, entry: Entry) -> list[Entry]:
    """Itself, or what a launcher fires. A suit brings weapons too, but is no weapon."""
    brought = [grant.entry for grant in entry.grants if not entry.changes]
    return [entry] if dice.is_weapon(entry) else [one for one in brought if dice.is_weapon(one)]


def lone(catalogue: Catalogue, entry: Entry) -> Combatant:
    faction = entry.faction or next(iter(catalogue.factions))
    report = evaluate(catalogue, Roster(catalogue.id, faction, catalogue.game.size, units=(recruit(entry),)))
    model: Combatant = dice_for(report).combatant(report, report.root.units[0])
    return model


@dataclass(frozen=True)
class Aim:
    dice: Dice
    target: Combatant | None  # None in a picker of abilities.
    switched_on: list[str]
    left_out: set[str]

    @property
    def boxes(self) -> list[tuple[str, str, bool]]:
        return switch_boxes(self.dice, self.switched_on)

    def figures(self, report: Report, path: Path, entry: Entry) -> str:
        """What the unit would do with this entry, in a report where it has it."""
        dice = self.dice
        fired = [[one.key] for one in weapons_in(dice, entry)]
        if not (fired or dice.is_cast(entry)):
            return ""
        unit = report.at(path)
        unit = unit.units[-1] if unit.units else unit  # What a squad takes, its models carry.
        model, situation = dice.combatant(report, unit), dice.situation(self.switched_on)
        self.left_out.update(left_out_of(model.rules))
        for item in (item for item in unit.kit.items if item.entry.key == entry.key and dice.is_cast(entry)):
            chance = dice.cast(model, item, situation)
            return f"No odds: {ROLLED_EACH_TURN}" if chance is None else f"Cast {percent(chance)}"
        for attack in (
            one for one in dice.attacks(model) if self.target and [item.entry.key for item in one.weapons] in fired
        ):
            odds = dice.attack(model, attack, self.target, situation)
            if isinstance(odds, NoFigure):
                return f"No odds: {odds.reason}"
            said = in_words(odds, dice.health_stat)
            said += " in close combat" if attack.reach == 0 else f" ({attack.note})" if attack.note else ""
            return said if dice.is_weapon(entry) else f"{attack.name}: {said}"
        return ""


def chosen_aim(request: HttpRequest) -> str:
    """The target's id, then the switches that are on."""
    if "target" not in request.GET:
        return request.COOKIES.get(COOKIE, "")
    known = [name for dice in DICE.values() for name in dice.switches]
    return ":".join([request.GET["target"][:100], *(name for name in known if name in request.GET.getlist("switch"))])


def aim_for(request: HttpRequest, report: Report, picker: Picker) -> Aim | None:
    catalogue, dice = report.catalogue, dice_of(report.catalogue)
    sold = [stocks[0].entry for slot in picker.slots for stocks in slot.stock.values()]
    if dice is None:
        return None
    if not any(weapons_in(dice, entry) for entry in sold):
        return Aim(dice, None, [], set()) if any(map(dice.is_cast, sold)) else None
    target_id, *switched_on = chosen_aim(request).split(":")
    entry = catalogue.entries.get(target_id or next(iter(catalogue.game.sparring), ""))
    if entry is None or entry.kind != "model":
        entry = min(report.faction.fielded, key=lambda unit: (unit.kind != "model", unit.cost or 1000))
    target = lone(catalogue, entry)
    return Aim(dice, target, switched_on, left_out_of(target.rules))
