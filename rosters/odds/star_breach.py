"""Star Breach shooting, close combat and casting. What each rule adds is `odds` data; see docs/odds.md."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from factions.caches import game_cache
from factions.catalogue import Entry
from rosters.engine.kit import Item
from rosters.engine.report import Report, Unit
from rosters.engine.stats import number_in
from rosters.odds.dice import MARGIN, TWO_D6, Ways, chance, in_all, mean
from rosters.odds.protocol import Attack, Odds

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

    @cached_property
    def close_weapons(self) -> list[Item]:
        held = {item.entry: item for item in self.unit.kit.items if is_weapon(item.entry) and not item.entry.uses}
        return [
            item for entry, item in held.items() if not (figures_of(entry)["area"] or figures_of(entry)["harmless"])
        ]

    def fires_twice(self, weapon: Item) -> bool:
        """Choices name no slot, so any gun that could be a mech's primary counts, as does a built-in one."""
        if not self.has("mech") or weapon.entry.uses:
            return False
        primaries = (slot for slot in self.unit.entry.slots if slot.id == "primary")
        return weapon.slot is None or any(slot.sells(weapon.entry.key, self.unit.kit.tags) for slot in primaries)

    @property
    def abilities(self) -> list[Item]:
        return [item for item in self.unit.kit.items if "Power" in item.stats]

    @property
    def is_steady(self) -> bool:
        return self.has("mech") or bool(self.effects["steady"])


def is_weapon(entry: Entry) -> bool:
    return "Atk" in entry.stats or "Dmg" in entry.stats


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
    effects = effects_of(tuple([entry for entry in entries if not is_weapon(entry)]))  # Not a weapon's own.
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
def resolve(shot: Shot, *more: Shot) -> Odds:
    """`more` are other weapons in the same order. `hit` is the first one's."""
    parts: list[Ways] = [{max(one.burn for one in (shot, *more)): 1}]
    for weapon in (shot, *more):
        one: Counter[int] = Counter()
        for margin, ways in MARGIN.items():
            one[wounds_of(weapon, margin + weapon.edge)] += ways
        parts += [one] * weapon.rolls
    lost = in_all(parts, shot.health)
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


def figure_in(weapon: Item | None, stat: str) -> int:
    return (number_in(weapon.stats[stat].value) or 0) if weapon and stat in weapon.stats else 0


def blow(target: Fighter, edge: int, bonus: int, direct: int | None, more_armor: int = 0) -> Shot | None:
    health, printed = target.health, target.unit.kit.stats.get("A")
    if health is None or printed is None or health > MOST_HEALTH:
        return None
    # A shielded model prints `*`, and any armor that it gains stands after that.
    armor = max(0, number_in(printed.value.removeprefix("*")) or 0) + target.effects["armor"] + more_armor
    return Shot(edge, 1, bonus, direct, 0, target.has("ethereal"), armor, target.has("halves-damage"), max(1, health))


def shot_of(attacker: Fighter, weapon: Item, target: Fighter, switches: Switches) -> Shot | None:
    skill, agility = attacker.stat("I"), target.stat("M" if target.has("ethereal") else "I")
    rolls, figures = figure_in(weapon, "Atk") or 1, figures_of(weapon.entry)
    if skill is None or agility is None or rolls > MOST_ROLLS:
        return None
    edge = skill + aim(attacker, figures, switches) - agility
    edge -= dodge(target, figures + attacker.effects if attacker.effects else figures, switches)
    direct = 0 if figures["harmless"] else figures.get("direct")
    shot = blow(target, edge, figure_in(weapon, "Dmg") + attacker.effects["damage"], direct)
    return shot and shot._replace(rolls=rolls, burn=attacker.effects["beam_burn"] if "beam" in weapon.tags else 0)


def fire(attacker: Fighter, weapon: Item, target: Fighter, switches: Switches) -> Odds | None:
    """One weapon on a Fire order, which is two shots from a mech's primary. None if a stat is rolled each turn."""
    shot = shot_of(attacker, weapon, target, switches)
    return shot and (resolve(shot, shot) if attacker.fires_twice(weapon) else resolve(shot))


def fight(attacker: Fighter, weapon: Item | None, target: Fighter) -> Odds | None:
    """One round, which the target fights with the weapon that best helps it to win."""
    skill, theirs = attacker.stat("I"), target.stat("I")
    if skill is None or theirs is None:
        return None
    edge = skill + attacker.effects["close"] + figure_in(weapon, "CC") - theirs - target.effects["close"]
    edge -= max([0, *(figure_in(one, "CC") for one in target.close_weapons)])
    direct = figures_of(weapon.entry).get("direct_close") if weapon else None
    shot = blow(target, edge, figure_in(weapon, "Dmg"), direct, target.effects["close_armor"])
    return shot and resolve(shot._replace(burn=attacker.effects["close_burn"]))


def attacks(model: Fighter) -> list[Attack]:
    """Of the guns that give nothing in close combat, only the hardest hitting is listed there, for want of better."""
    found = [
        Attack(
            one.name, (one,), figure_in(one, "Range") or None, bool(one.entry.uses), "twice" * model.fires_twice(one)
        )
        for one in model.weapons
    ]
    guns = [item for item in model.unit.kit.items if "Atk" in item.stats and not item.entry.uses]
    if model.has("mech") and len({gun.entry for gun in guns[:2]}) == 2:
        reach = min(figure_in(gun, "Range") for gun in guns[:2])
        found.append(Attack(f"{guns[0].name} and {guns[1].name}", (guns[0], guns[1]), reach or None))
    close = [one for one in model.close_weapons if "Atk" not in one.stats or "CC" in one.stats]
    close = close or sorted(model.close_weapons, key=lambda one: -figure_in(one, "Dmg"))[:1]
    found += [Attack(f"{one.name} in close combat" if "Atk" in one.stats else one.name, (one,), 0) for one in close]
    return found if close else [*found, Attack("No weapon", (), 0)]


def strike(attacker: Fighter, attack: Attack, target: Fighter, switches: Switches) -> Odds | None:
    if attack.reach == 0:
        return fight(attacker, next(iter(attack.weapons), None), target)
    if len(attack.weapons) == 1:
        return fire(attacker, attack.weapons[0], target, switches)
    first, second = (shot_of(attacker, weapon, target, switches) for weapon in attack.weapons)
    return first and second and resolve(first, second)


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
    one_attack = "one Fire order, or one round of close combat"
    never_counted = (
        "range, line of sight, low health, psychic effects, blocks, and what a lost round of close combat costs"
    )
    no_figure = "a stat is rolled each turn"
    has_squads = False
    health_stat = "H"
    defence_stats: tuple[str, ...] = ("I", "H", "A")

    combatant = staticmethod(fighter)
    is_weapon = staticmethod(is_weapon)
    attacks = staticmethod(attacks)
    attack = staticmethod(strike)
    cast = staticmethod(cast)

    def situation(self, switched_on: Collection[str]) -> Switches:
        return Switches(**{name: name in switched_on for name in self.switches})

    def is_cast(self, entry: Entry) -> bool:
        return "Power" in entry.stats
