"""Star Breach shooting, close combat and casting. What each rule adds is `odds` data; see docs/odds.md."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import NamedTuple

from factions.caches import game_cache
from factions.catalogue import Entry
from rosters.engine.kit import Item
from rosters.engine.report import Report, Unit
from rosters.engine.stats import number_in
from rosters.odds.bearing import in_use, unless_withheld
from rosters.odds.dice import D6, chance
from rosters.odds.protocol import ROLLED_EACH_TURN, TOO_MANY, Attack, NoFigure, Odds
from rosters.odds.star_breach_rolls import DICE, Body, Hand, Roll, Shot, resolve, resolve_cast

MOST_ROLLS, MOST_HEALTH = 24, 60  # House rules may give any figure.
ODDS = "star-breach"
Figures = Counter[str]


class Switches(NamedTuple):
    half_range: bool = False
    cover: bool = False
    down: bool = False
    advancing: bool = False
    high_ground: bool = False


def is_weapon(entry: Entry) -> bool:
    return "Atk" in entry.stats or "Dmg" in entry.stats


@game_cache(1024)
def figures_of(weapon: Entry) -> Figures:
    figures = Counter(weapon.odds)
    for keyword in weapon.keywords:
        figures.update(keyword.entry.odds)
    return figures


@game_cache(2048)
def effects_of(entries: tuple[Entry, ...], using: frozenset[str], is_close: bool, is_first: bool) -> Figures:
    effects: Figures = Counter()
    auras = {entry.key for entry in entries if is_close and entry.odds.get("on_in_close")}
    for entry in in_use(entries, using | auras):
        if is_first or not entry.odds.get("one_roll"):
            effects.update(entry.odds)
    return effects


def figure_in(weapon: Item | None, stat: str) -> int:
    return (number_in(weapon.stats[stat].value) or 0) if weapon and stat in weapon.stats else 0


@dataclass(frozen=True)
class Fighter:
    unit: Unit
    held: tuple[Entry, ...]  # All that has `odds`, its warband's rules too.
    using: frozenset[str]

    @cached_property
    def own(self) -> tuple[Entry, ...]:
        """What bears on all of its attacks, and not on one weapon's or ability's."""
        return tuple(entry for entry in self.held if not is_weapon(entry) and "cast_damage" not in entry.odds)

    def effects(self, *, is_close: bool = False, is_first: bool = True) -> Figures:
        return effects_of(self.own, self.using, is_close, is_first)

    def stat(self, name: str) -> int | None:
        """None if it is rolled each turn."""
        stat = self.unit.kit.stats.get(name)
        return number_in(stat.value) if stat else None

    def has(self, tag: str) -> bool:
        return tag in self.unit.kit.tags

    @property
    def rules(self) -> list[Entry]:
        return [*self.held, *(keyword.entry for item in self.unit.kit.items for keyword in item.entry.keywords)]

    @property
    def health(self) -> int | None:
        printed = self.stat("H")
        return None if printed is None else max(1, printed + self.effects()["health"])

    @property
    def weapons(self) -> list[Item]:
        return list({item.entry: item for item in self.unit.kit.items if "Atk" in item.stats}.values())

    @cached_property
    def guns(self) -> list[Item]:
        return [item for item in self.unit.kit.items if "Atk" in item.stats and not item.entry.uses]

    @cached_property
    def close_weapons(self) -> list[Item]:
        held = {item.entry: item for item in self.unit.kit.items if is_weapon(item.entry) and not item.entry.uses}
        return [
            item for entry, item in held.items() if not (figures_of(entry)["area"] or figures_of(entry)["harmless"])
        ]

    def fits(self, gun: Item, slot_id: str) -> bool:
        """A built-in gun takes the place that the profile has no slot for."""
        slots = [slot for slot in self.unit.entry.slots if slot.id == slot_id]
        if gun.slot is None:
            return not slots and (slot_id != "primary" or gun is self.guns[0])
        return any(slot.sells(gun.entry.key, self.unit.kit.tags) for slot in slots)

    @cached_property
    def primaries(self) -> set[Entry]:
        """Choices name no slot. Where two guns could change places, the dearer is the primary, or either if equal."""
        able = [gun for gun in self.guns if self.fits(gun, "primary")]
        able = [gun for gun in able if not self.fits(gun, "secondary")] or able
        dearest = max((gun.entry.cost or 0 for gun in able), default=0)
        return {gun.entry for gun in able if (gun.entry.cost or 0) == dearest}

    def shots_of(self, weapon: Item) -> int:
        return 2 if self.has("mech") and weapon.entry in self.primaries else 1

    def orders_of(self, weapon: Item, *, is_advancing: bool) -> int:
        """How often one order lets it shoot."""
        effects = self.effects()
        least = effects["extra_attack_from"]
        if weapon.entry.uses:
            return 1
        orders = 2 if effects["attacks_twice"] and not is_advancing else 1
        return orders * 2 if least and (self.stat("I") or 0) >= least else orders

    @property
    def abilities(self) -> list[Item]:
        return [item for item in self.unit.kit.items if "Power" in item.stats]

    @property
    def is_steady(self) -> bool:
        return self.has("mech") or bool(self.effects()["steady"])

    def body(self, *, is_close: bool) -> Body | NoFigure:
        health, printed, effects = self.health, self.unit.kit.stats.get("A"), self.effects(is_close=is_close)
        if health is None or printed is None:
            return NoFigure(ROLLED_EACH_TURN)
        if health > MOST_HEALTH:
            return NoFigure(TOO_MANY)
        # A shielded model prints `*`, and any armor that it gains stands after that.
        armor = max(0, number_in(printed.value.removeprefix("*")) or 0) + effects["armor"]
        return Body(
            health=health,
            armor=armor + effects["close_armor"] if is_close else armor,
            is_ethereal=self.has("ethereal"),
            halves=self.has("halves-damage"),
            low_armor=effects["low_armor"],
            armor_once=effects["armor_once"],
            shrug=0 if is_close else effects["shrug"],
            low_shrug=0 if is_close else effects["low_shrug"],
            regains=effects["regains"],
            revives=effects["revives"],
        )


def fighter(report: Report, unit: Unit, using: frozenset[str] = frozenset()) -> Fighter:
    entries = [unit.entry, *(item.entry for item in (*report.root.kit.items, *unit.kit.items))]
    return Fighter(unit, tuple(entry for entry in entries if bears_on_dice(entry)), using)


def bears_on_dice(entry: Entry) -> bool:
    return bool(entry.odds.keys() - {"no_bearing", "in_profile", "cast_heal"})


def hand(effects: Figures, reroll: str) -> Hand:
    is_dodging = reroll == "reroll_dodge"
    dice = "sets_six" if effects["sets_six"] else "best_of_three" if is_dodging and effects["best_dodge"] else "plain"
    return Hand(dice, bool(effects[reroll]))


def aim(attacker: Fighter, effects: Figures, weapon: Figures, switches: Switches) -> int:
    modifier = effects["initiative"] + effects["aim"] + weapon["aim"] + 2 * switches.high_ground
    if weapon["area"] and not weapon["single_target"]:
        modifier += effects["area_aim"] - 1
    if switches.half_range or effects["always_close"]:
        modifier += 1
    if switches.advancing and not (attacker.is_steady or weapon["steady"]):
        modifier -= 1
    return modifier


def dodge(target: Fighter, effects: Figures, shooting: Figures, switches: Switches) -> int:
    if shooting["no_dodge_bonus"]:
        return 0
    modifier = effects["dodge"]
    if not (target.has("mech") or target.has("ethereal")):
        if switches.cover and not shooting["no_cover"]:
            modifier += 1
        if switches.down and not shooting["no_down"]:
            modifier += 2 + effects["down"]
    return modifier


def agility_of(target: Fighter) -> int | None:
    if target.has("ethereal"):
        return target.stat("M")
    printed = target.stat("I")
    return None if printed is None else printed + target.effects()["initiative"]


def roll_of(attacker: Fighter, weapon: Item, target: Fighter, switches: Switches, *, is_first: bool) -> Roll:
    mine, theirs = attacker.effects(is_first=is_first), target.effects(is_first=is_first)
    figures = figures_of(weapon.entry)
    attack = (attacker.stat("I") or 0) + aim(attacker, mine, figures, switches) + theirs["foe_aim"]
    defence = (agility_of(target) or 0) + dodge(target, theirs, figures + mine, switches)
    return Roll(
        edge=attack - defence,
        bonus=figure_in(weapon, "Dmg") + (0 if target.has("ethereal") else mine["damage"]),
        direct=0 if figures["harmless"] else figures.get("direct"),
        ignores_armor=bool(mine["no_armor"]),
        attacker=hand(mine, "reroll_attack"),
        defender=hand(theirs, "reroll_dodge"),
    )


def fire(attacker: Fighter, weapons: tuple[Item, ...], target: Fighter, switches: Switches) -> Odds | NoFigure:
    """One Fire order, with one weapon or a mech's two."""
    agility, body = agility_of(target), target.body(is_close=False)
    if attacker.stat("I") is None or agility is None:
        return NoFigure(ROLLED_EACH_TURN)
    if isinstance(body, NoFigure):
        return body
    order = weapons if len(weapons) > 1 else weapons * attacker.shots_of(weapons[0])
    shots: list[Shot] = []
    for _ in range(attacker.orders_of(weapons[0], is_advancing=switches.advancing)):
        burn = attacker.effects()["beam_burn"] if any("beam" in weapon.tags for weapon in order) else 0
        for weapon in order:
            figures = figures_of(weapon.entry)
            count = figures["single_target"] or max(1, figure_in(weapon, "Atk"))
            if count + sum(len(shot.rolls) for shot in shots) > MOST_ROLLS:
                return NoFigure(TOO_MANY)
            rolls = [roll_of(attacker, weapon, target, switches, is_first=not (shots or at)) for at in range(count)]
            stun = max(0, agility - figures["stuns"]) if figures["stuns"] else min(agility, figures["slows"])
            shots.append(Shot(tuple(rolls), burn, stun))
            burn = 0
    return resolve(tuple(shots), body)


def fight(attacker: Fighter, weapon: Item | None, target: Fighter) -> Odds | NoFigure:
    """One round, which the target fights with the weapon that best helps it to win."""
    skill, their_skill, body = attacker.stat("I"), target.stat("I"), target.body(is_close=True)
    if skill is None or their_skill is None:
        return NoFigure(ROLLED_EACH_TURN)
    if isinstance(body, NoFigure):
        return body
    mine, theirs = attacker.effects(is_close=True), target.effects(is_close=True)
    attack = skill + mine["initiative"] + mine["close"] + figure_in(weapon, "CC")
    defence = their_skill + theirs["initiative"] + theirs["close"]
    defence += max([0, *(figure_in(one, "CC") for one in target.close_weapons)])
    roll = Roll(
        edge=attack - defence,
        bonus=figure_in(weapon, "Dmg") + (0 if body.is_ethereal else mine["close_damage"]),
        direct=figures_of(weapon.entry).get("direct_close") if weapon else None,
        ignores_armor=bool(mine["no_armor"]),
        attacker=hand(mine, "reroll_close"),
        defender=hand(theirs, "reroll_close"),
    )
    return resolve((Shot((roll,), burn=mine["close_burn"]),), body)


def cast(caster: Fighter, ability: Item, switches: Switches, modifier: int = 0) -> Fraction | None:
    skill, power, effects = caster.stat("I"), number_in(ability.stats["Power"].value), caster.effects()
    if skill is None or power is None:
        return None
    if effects["sure_cast"]:
        return Fraction(1)
    moved = switches.advancing and not caster.is_steady
    needed = power - skill - effects["initiative"] - effects["cast"] - modifier + moved
    success = chance(DICE[hand(effects, "reroll_cast").dice], needed)
    if effects["reroll_cast_die"]:
        passed = (a + b >= needed or max(a, b) + again >= needed for a, b, again in product(D6, repeat=3))
        success = max(success, Fraction(sum(passed), 6**3))
    return 1 - (1 - success) ** 2 if effects["reroll_cast"] else success


def cast_at(caster: Fighter, ability: Item, target: Fighter, switches: Switches) -> Odds | NoFigure:
    success, body = cast(caster, ability, switches, target.effects()["foe_cast"]), target.body(is_close=False)
    if success is None:
        return NoFigure(ROLLED_EACH_TURN)
    return body if isinstance(body, NoFigure) else resolve_cast(success, ability.entry.odds["cast_damage"], body)


def how_often(model: Fighter, weapon: Item, shots: int) -> str:
    standing, moving = (shots * model.orders_of(weapon, is_advancing=moves) for moves in (False, True))
    words = {1: "once", 2: "twice"}
    often = words.get(standing, f"{standing} times") if standing > 1 else ""
    return often if moving == standing else f"{often}, or {words.get(moving, f'{moving} times')} on an Advance"


def attacks(model: Fighter) -> list[Attack]:
    """Of the guns that give nothing in close combat, only one that hits harder than all else is listed there."""
    found = []
    for one in model.weapons:
        often = how_often(model, one, model.shots_of(one))
        found.append(Attack(one.name, (one,), figure_in(one, "Range") or None, bool(one.entry.uses), often))
    pair = tuple(model.guns[:2])
    if model.has("mech") and len({gun.entry for gun in pair}) == 2:
        reach = min(figure_in(gun, "Range") for gun in pair)
        found.append(
            Attack(f"{pair[0].name} and {pair[1].name}", pair, reach or None, note=how_often(model, pair[0], 1))
        )
    found += [Attack(one.name, (one,), None, note="cast") for one in model.abilities if "cast_damage" in one.entry.odds]
    close = [one for one in model.close_weapons if "Atk" not in one.stats or "CC" in one.stats]
    hardest = max([*close, *model.close_weapons], key=lambda one: figure_in(one, "Dmg"), default=None)
    if hardest and hardest not in close:
        close.append(hardest)
    found += [Attack(f"{one.name} in close combat" if "Atk" in one.stats else one.name, (one,), 0) for one in close]
    return found if close else [*found, Attack("No weapon", (), 0)]


def strike(attacker: Fighter, attack: Attack, target: Fighter, switches: Switches) -> Odds | NoFigure:
    if attack.reach == 0:
        odds = fight(attacker, next(iter(attack.weapons), None), target)
    elif "Power" in attack.weapons[0].stats:
        odds = cast_at(attacker, attack.weapons[0], target, switches)
    else:
        odds = fire(attacker, attack.weapons, target, switches)
    attacking = [*in_use(attacker.own, attacker.using), *(weapon.entry for weapon in attack.weapons)]
    return unless_withheld(odds, attacking, in_use(target.own, target.using))


class StarBreachDice:
    switches: Mapping[str, str] = {
        "half_range": "Half range",
        "cover": "Target in cover",
        "down": "Target Down",
        "advancing": "Advancing",
        "high_ground": "High ground",
    }
    one_attack = "one Fire order, or one round of close combat"
    never_counted = "range, line of sight, earlier wounds and psychic effects, other models’ auras and blocks"
    has_blasts = False
    has_squads = False
    health_stat = "H"
    defence_stats: tuple[str, ...] = ("I", "H", "A")

    combatant = staticmethod(fighter)
    is_weapon = staticmethod(is_weapon)
    attacks = staticmethod(attacks)
    attack = staticmethod(strike)

    def situation(self, switched_on: Collection[str]) -> Switches:
        return Switches(**{name: name in switched_on for name in self.switches})

    def remark(self, attacker: Fighter, attack: Attack, target: Fighter, switches: Switches) -> str:
        return ""

    def is_cast(self, entry: Entry) -> bool:
        return "Power" in entry.stats

    def cast(self, caster: Fighter, ability: Item, switches: Switches) -> Fraction | None:
        return cast(caster, ability, switches)
