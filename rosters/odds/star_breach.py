"""Star Breach shooting and casting. What each rule adds is `odds` data in the fixtures; see docs/odds.md."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from factions.caches import game_cache
from factions.catalogue import Entry
from rosters.engine.kit import Item
from rosters.engine.report import Report, Unit
from rosters.engine.stats import number_in
from rosters.odds.dice import MARGIN, TWO_D6, Ways, chance, combined, mean
from rosters.odds.protocol import Odds

__all__ = ["ODDS", "Fighter", "Odds", "StarBreachDice", "Switches", "cast", "fighter", "fire", "has_odds"]

MOST_ROLLS, MOST_HEALTH = 12, 60  # House rules may give any figure.
ODDS = "star-breach"


class Switches(NamedTuple):
    half_range: bool = False
    cover: bool = False
    down: bool = False
    advancing: bool = False
    high_ground: bool = False


class Shot(NamedTuple):
    """All that the dice depend on."""

    edge: int  # The attacker's modified I, less the dodger's.
    rolls: int
    bonus: int
    direct: int | None  # Health that a hit takes whatever the armor.
    burn: int  # Health lost hit or miss.
    ethereal: bool
    armor: int
    halves: bool
    health: int


@dataclass(frozen=True)
class Fighter:
    unit: Unit
    effects: Counter[str]
    left_out: tuple[str, ...]

    def stat(self, name: str) -> int | None:
        """None if it is rolled each turn."""
        stat = self.unit.kit.stats.get(name)
        return number_in(stat.value) if stat else None

    def has(self, tag: str) -> bool:
        return tag in self.unit.kit.tags

    @property
    def health(self) -> int | None:
        return self.stat("H")

    @property
    def weapons(self) -> list[Item]:
        return list({item.entry: item for item in self.unit.kit.items if "Atk" in item.stats}.values())

    @property
    def abilities(self) -> list[Item]:
        return [item for item in self.unit.kit.items if "Power" in item.stats]

    @property
    def is_steady(self) -> bool:
        return self.has("mech") or bool(self.effects["steady"])


def has_odds(report: Report) -> bool:
    return report.catalogue.game.odds == ODDS


@game_cache(1024)
def effects_of(entries: tuple[Entry, ...]) -> Counter[str]:
    effects: Counter[str] = Counter()
    for entry in entries:
        effects.update(entry.odds)
    return effects


def fighter(report: Report, unit: Unit) -> Fighter:
    entries = [unit.entry, *(item.entry for item in (*report.root.kit.items, *unit.kit.items))]
    entries = [entry for entry in entries if entry.odds]
    effects = effects_of(tuple([entry for entry in entries if "Atk" not in entry.stats]))  # Not a weapon's own.
    names = (f"{e.name}’s own rule" if e is unit.entry else e.name for e in entries if e.odds.get("left_out"))
    return Fighter(unit, effects, tuple(dict.fromkeys(names)))


def wounds_of(shot: Shot, margin: int) -> int:
    if margin <= 0:
        return 0
    if shot.direct is not None:
        return shot.direct
    damage = max(0, (1 if shot.ethereal else margin) + shot.bonus - shot.armor)
    return (damage + 1) // 2 if shot.halves else damage


@lru_cache(maxsize=4096)
def resolve(shot: Shot) -> Odds:
    one: Counter[int] = Counter()
    for margin, ways in MARGIN.items():
        one[wounds_of(shot, margin + shot.edge)] += ways
    lost: Ways = {min(shot.burn, shot.health): 1}
    for _ in range(shot.rolls):
        lost = combined(lost, one, lambda so_far, more: min(shot.health, so_far + more))
    return Odds(chance(MARGIN, 1 - shot.edge), mean(lost), chance(lost, shot.health))


def aim(attacker: Fighter, weapon: Counter[str], switches: Switches) -> int:
    effects = attacker.effects
    modifier = effects["aim"] + weapon["aim"] + 2 * switches.high_ground
    if weapon["area"]:
        modifier += effects["area_aim"] - 1
    if switches.half_range or effects["always_close"]:
        modifier += 1
    if switches.advancing and not (attacker.is_steady or weapon["steady"]):
        modifier -= 1
    return modifier


def dodge(target: Fighter, shooting: Counter[str], switches: Switches) -> int:
    if shooting["no_dodge_bonus"]:
        return 0
    modifier = target.effects["dodge"]
    if not (target.has("mech") or target.has("ethereal")):
        if switches.cover and not shooting["no_cover"]:
            modifier += 1
        if switches.down and not shooting["no_down"]:
            modifier += 2 + target.effects["down"]
    return modifier


@game_cache(1024)
def figures_of(weapon: Entry) -> Counter[str]:
    figures = Counter(weapon.odds)
    for keyword in weapon.keywords:
        figures.update(keyword.entry.odds)
    return figures


def fire(attacker: Fighter, weapon: Item, target: Fighter, switches: Switches) -> Odds | None:
    """One weapon on a Fire order. None if a stat that it needs is rolled each turn."""
    skill, agility = attacker.stat("I"), target.stat("M" if target.has("ethereal") else "I")
    health = target.stat("H")
    if skill is None or agility is None or health is None:
        return None
    rolls = number_in(weapon.stats["Atk"].value) or 1
    if "A" not in target.unit.kit.stats or rolls > MOST_ROLLS or health > MOST_HEALTH:
        return None
    figures = figures_of(weapon.entry)
    # A shielded model prints `*`, and any armor that it gains stands after that.
    armor = number_in(target.unit.kit.stats["A"].value.removeprefix("*")) or 0
    damage = number_in(weapon.stats["Dmg"].value) if "Dmg" in weapon.stats else 0
    return resolve(
        Shot(
            edge=skill
            + aim(attacker, figures, switches)
            - agility
            - dodge(target, figures + attacker.effects if attacker.effects else figures, switches),
            rolls=rolls,
            bonus=(damage or 0) + attacker.effects["damage"],
            direct=0 if figures["harmless"] else figures.get("direct"),
            burn=attacker.effects["beam_burn"] if "beam" in weapon.tags else 0,
            ethereal=target.has("ethereal"),
            armor=max(0, armor) + target.effects["armor"],
            halves=target.has("halves-damage"),
            health=max(1, health),
        )
    )


def cast(caster: Fighter, ability: Item, switches: Switches) -> Fraction | None:
    skill, power = caster.stat("I"), number_in(ability.stats["Power"].value)
    if skill is None or power is None:
        return None
    moved = switches.advancing and not caster.is_steady
    return chance(TWO_D6, power - skill - caster.effects["cast"] + moved)


class StarBreachDice:
    switches: Mapping[str, str] = {
        "half_range": "Half range",
        "cover": "Target in cover",
        "down": "Target Down",
        "advancing": "Advancing",
        "high_ground": "High ground",
    }
    one_attack = "one Fire order"
    never_counted = "range, line of sight, low health, psychic effects and blocks"
    health_stat = "H"
    defence_stats: tuple[str, ...] = ("I", "H", "A")

    combatant = staticmethod(fighter)
    attack = staticmethod(fire)
    cast = staticmethod(cast)

    def situation(self, switched_on: Collection[str]) -> Switches:
        return Switches(**{name: name in switched_on for name in self.switches})

    def is_weapon(self, entry: Entry) -> bool:
        return "Atk" in entry.stats

    def is_cast(self, entry: Entry) -> bool:
        return "Power" in entry.stats
