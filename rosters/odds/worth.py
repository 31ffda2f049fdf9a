"""What a model and a list are worth in a fight. It is a model, for ranking lists; docs/odds.md has the method."""

from collections import Counter
from collections.abc import Hashable
from math import sqrt
from statistics import mean, median

from factions.catalogue import Entry
from rosters.engine.report import Report, Unit
from rosters.engine.roster import RosterError
from rosters.engine.worth import alone, has_company, sociable
from rosters.odds.bearing import roughly
from rosters.odds.matchup import make_up, value_of
from rosters.odds.protocol import Attack, Combatant
from rosters.odds.registry import dice_of

MOST_ENEMIES = 6
IN_CLOSE_COMBAT, AT_NO_RANGE, FULL_RANGE = 0.55, 0.7, 24  # The share of turns in which an attack can be made.
ONE_USE, SLOW = 0.2, 0.6
LEAST_HARM = 0.04  # Something gets through any armour.
UNARMED, UNKNOWN = 0.3, 0.6  # Of the usual worth for its price.
LONELY, TOGETHER, VARIED, KINDS = 0.85, 1.01, 0.03, 5


def sparring_partners(start: Report) -> list[Entry]:
    named = [start.catalogue.entries.get(name) for name in start.catalogue.game.sparring]
    typed = [
        start.shelf.unit(entry.id)
        for entry in (*start.faction.fielded, *start.shelf.added.things)
        if entry.key in start.shelf.cards and start.shelf.cards[entry.key].attacks
    ]
    return [entry for entry in named or typed if entry and entry.kind == "model"][:MOST_ENEMIES]


def usable(attack: Attack) -> float:
    if not attack.reach:
        return IN_CLOSE_COMBAT
    return (AT_NO_RANGE + (1 - AT_NO_RANGE) * min(1, attack.reach / FULL_RANGE)) * (SLOW if attack.is_slow else 1)


class Valuer:
    """Against a given list; or else the game's sparring partners; or else the player's own cards."""

    def __init__(self, start: Report, against: Report | None = None, most: int = MOST_ENEMIES) -> None:
        if against and against.catalogue.id != start.catalogue.id:
            raise RosterError(f"The opponent’s list is for {against.catalogue.name}, and yours is not.")
        self.dice, self.values = dice_of(start.catalogue), dict[Hashable, float]()
        self.enemies: list[tuple[Combatant, list[Attack], int]] = []
        self.par = 1.0  # The usual worth of a point.
        if self.dice is None:
            return
        self.plain = self.dice.situation(())
        lists = [against] if against else [alone(start, entry) for entry in sparring_partners(start)]
        models = [(report, unit) for report in lists for unit in report.root.models()]
        counts = Counter(make_up(unit) for _, unit in models)
        examples = {make_up(unit): (report, unit) for report, unit in models}
        points = {
            kind: count * value_of(*examples[kind], "vp", examples[kind][1].cost) for kind, count in counts.items()
        }
        for kind, count in sorted(counts.items(), key=lambda pair: -points[pair[0]])[:most]:
            enemy = self.dice.combatant(*examples[kind])
            self.enemies += [(enemy, self.dice.attacks(enemy), count)] if enemy.health else []
        priced = [(report, unit) for report, unit in examples.values() if unit.cost][:MOST_ENEMIES]
        self.par = median([self.in_a_fight(report, unit) / unit.cost for report, unit in priced] or [0]) or 1.0

    @property
    def has_odds(self) -> bool:
        return bool(self.enemies)

    def is_weapon(self, entry: Entry) -> bool:
        return self.dice is not None and self.dice.is_weapon(entry)

    def harm(self, attacker: Combatant, attacks: list[Attack], target: Combatant) -> float:
        """The share of the target that one turn's attack takes."""
        assert self.dice
        always = once = 0.0
        for attack in attacks:
            if odds := roughly(self.dice.attack(attacker, attack, target, self.plain)):
                share = usable(attack) * odds.wounds.numerator / odds.wounds.denominator / max(1, target.health or 1)
                always, once = (always, max(once, share)) if attack.is_once else (max(always, share), once)
        return always + ONE_USE * max(0, once - always)

    def in_a_fight(self, report: Report, unit: Unit) -> float:
        """The root of the harm that it deals in a turn times the turns that it lasts, so that like models add up."""
        if not (self.dice and self.enemies):
            return 0
        model, usual = self.dice.combatant(report, unit), mean(enemy.unit.cost for enemy, *_ in self.enemies) or 1
        attacks, total = self.dice.attacks(model), sum(count for *_, count in self.enemies)
        dealt = sum(
            self.harm(model, attacks, enemy) * count * (enemy.unit.cost or usual) for enemy, _, count in self.enemies
        )
        taken = sum(self.harm(enemy, theirs, model) * count for enemy, theirs, count in self.enemies) / total
        orders = value_of(report, unit, "orders", 1)
        return sqrt(dealt / total * max(1, min(orders, 3)) / (taken + LEAST_HARM)) if model.health else 0

    def of_unit(self, report: Report, unit: Unit) -> float:
        """A model with no figures is taken at its price."""
        if unit.entry.kind != "model":
            return sum(self.of_unit(report, inner) for inner in unit.units)
        kind = (unit.entry, report.roster.options, *(item.entry for item in unit.kit.items))
        if kind not in self.values:
            self.values[kind] = self.in_a_fight(report, unit)
        has_stats = unit.kit.stats.keys() & set(report.catalogue.game.stats)
        share = 1 if not self.enemies else UNARMED if has_stats else UNKNOWN
        return self.values[kind] or self.par * unit.cost * share

    def damage_at(self, report: Report, inches: int) -> float:
        """If each model makes its best attack that reaches so far, and is not of one use. 0 is close combat."""
        assert self.dice
        models, total = report.root.models(), 0.0
        examples = {make_up(unit): unit for unit in models}
        for kind, copies in Counter(map(make_up, models)).items():
            model = self.dice.combatant(report, examples[kind])
            attacks = [one for one in self.dice.attacks(model) if one.reach is not None and not one.is_once]
            attacks = [one for one in attacks if ((one.reach or 0) >= inches if inches else one.reach == 0)]
            for enemy, _, count in self.enemies:
                found = (roughly(self.dice.attack(model, attack, enemy, self.plain)) for attack in attacks)
                total += copies * count * max([0, *(float(odds.wounds) for odds in found if odds)])
        return total / sum(count for *_, count in self.enemies)

    def of_list(self, report: Report) -> float:
        worth = self.of_unit(report, report.root) * (
            1 + VARIED * min(KINDS, len({unit.entry.id for unit in report.root.models()}))
        )
        for entry in sociable(report):
            worth *= TOGETHER if has_company(report, entry) else LONELY
        return worth
