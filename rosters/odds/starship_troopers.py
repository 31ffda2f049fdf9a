"""Starship Troopers shooting and close combat, by a model or a whole squad. See docs/odds.md."""

import re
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
from rosters.odds.dice import Ways, chance, in_all, mean
from rosters.odds.protocol import Attack, Odds

MOST_DICE, MOST_HEALTH = 150, 60  # House rules may give any figure.
NO_SAVE = 7
ROLL = re.compile(r"(?:([0-9]{1,2})x)?D(6|10)(?:\+D(6|10)|([-+][0-9]{1,2}))?")


class Roll(NamedTuple):
    """One weapon's damage dice."""

    dice: int
    sides: int
    bonus: int = 0
    bonus_die: int = 0  # Rolled once, and added to each.
    piercing: int = 0
    accurate: bool = False
    flame: bool = False
    killshot: bool = False
    multihit: bool = False
    is_swept: bool = False  # Its bonus multiplies its dice, and is not added.


class Defence(NamedTuple):
    size: int
    target: int
    kill: int
    armour: int
    dodge: int
    keeps_dodge: bool
    save: int  # Added to both.
    hits: int
    health: int  # Of all its models.


@lru_cache(maxsize=256)
def roll_in(text: str) -> Roll | None:
    match = ROLL.fullmatch(text.strip())
    return match and Roll(int(match[1] or 1), int(match[2]), int(match[4] or 0), int(match[3] or 0))


def figures_in(rules: list[tuple[Entry, str]]) -> Counter[str]:
    """A rule's own number, as in Piercing/2, multiplies what it gives."""
    figures: Counter[str] = Counter()
    for entry, argument in rules:
        figures.update({name: value * (number_in(argument) or 1) for name, value in entry.odds.items()})
    return figures


@game_cache(1024)
def traits_of(weapon: Entry) -> Counter[str]:
    return figures_in([(weapon, ""), *((keyword.entry, keyword.argument) for keyword in weapon.keywords)])


def with_traits(roll: Roll, traits: Counter[str], times: int) -> Roll:
    flags = (bool(traits[name]) for name in ("accurate", "flame", "killshot", "multihit"))
    return Roll(roll.dice * times, roll.sides, roll.bonus, roll.bonus_die, traits["piercing"], *flags)


@dataclass(frozen=True)
class Trooper:
    unit: Unit
    members: tuple[tuple["Trooper", int], ...] = ()  # A squad's models, the commonest first, and how many of each.

    def stat(self, name: str) -> str:
        return self.unit.kit.stats[name].value if name in self.unit.kit.stats else ""

    @cached_property
    def effects(self) -> Counter[str]:
        return figures_in(
            [(i.entry, i.argument) for i in self.unit.kit.items if i.entry.odds and "Damage" not in i.stats]
        )

    @cached_property
    def health(self) -> int:
        hits = (number_in(item.argument) or 1 for item in self.unit.kit.items if "hits" in item.tags)
        return sum(model.health * count for model, count in self.members) or max([1, *hits])

    @cached_property
    def defence(self) -> Defence | None:
        """A squad's is that of its commonest model."""
        model = self.members[0][0] if self.members else self
        target, kill = number_in(model.stat("Target")), number_in(model.stat("Kill"))
        if target is None or kill is None or self.health > MOST_HEALTH:
            return None
        armour, dodge = (number_in(part) or NO_SAVE for part in model.stat("Save").partition("/")[::2])
        saves = (armour, dodge, bool(model.effects["keeps_dodge"]), model.effects["save"])
        return Defence(number_in(model.stat("Size")) or 0, target, kill, *saves, model.health, self.health)

    @cached_property
    def attacks(self) -> list[Attack]:
        if self.members:
            has_guns = any(one.reach and not one.is_once for model, _ in self.members for one in model.attacks)
            shooting = [Attack("All shoot", (), None, note="each model's best weapon, but none of one use")] * has_guns
            return [*shooting, Attack("All charge", (), 0)]
        ways = [(text, roll) for text in self.stat("CC").split(" or ") if (roll := roll_in(text))]
        found = []
        for item in {item.entry: item for item in self.unit.kit.items if "Damage" in item.stats}.values():
            damage, traits = item.stats["Damage"].value, traits_of(item.entry)
            reach = re.search("[0-9]+", item.stats["Range"].value) if "Range" in item.stats else None
            if damage.endswith("user") and ways:
                roll = with_traits(ways[0][1], traits + self.effects, number_in(damage) or 1)
                found.append(Attack(item.name, (item,), 0, dice=roll))
            elif plain := roll_in(damage):
                times = max(1, traits["lz"]) if reach else 1  # What has a range is fired directly.
                is_once = bool(item.entry.uses) or "Type" in item.stats and item.stats["Type"].value == "One-Shot!"
                roll = with_traits(plain, traits, times)
                attack = Attack(item.name, (item,), reach and int(reach[0]), is_once, "", roll, bool(traits["ready"]))
                if traits["stream"]:
                    found.append(attack._replace(dice=roll._replace(is_swept=True)))
                    attack = attack._replace(name=f"{item.name} as a stream", note="at each model under it")
                found.append(attack)
        for text, roll in ways if not self.effects["no_close"] else ():
            name = "Close combat" if len(ways) == 1 else f"Close combat ({text})"
            found.append(Attack(name, (), 0, dice=with_traits(roll, self.effects, 1)))
        return found

    @property
    def abilities(self) -> list[Item]:
        return []

    @property
    def left_out(self) -> tuple[str, ...]:
        held = [item.entry for item in self.unit.kit.items]
        rules = [*held, *(keyword.entry for entry in held for keyword in entry.keywords)]
        names = [rule.name for rule in rules if rule.odds.get("left_out")]
        return tuple(dict.fromkeys([*names, *(name for model, _ in self.members for name in model.left_out)]))


def trooper(report: Report, unit: Unit) -> Trooper:
    alike = sorted(unit.alike(), key=lambda same: -len(same)) if unit.entry.kind == "squad" else []
    return Trooper(unit, tuple((Trooper(same[0]), len(same)) for same in alike))


def most_dice(roll: Roll) -> int:
    return roll.dice * (max(1, roll.bonus, roll.bonus_die) if roll.is_swept else 1)


def passes(needed: int) -> int:
    """The faces of a D6 that make a save. A natural 1 never does."""
    return max(0, min(5, 7 - needed))


def one_die(roll: Roll, bonus: int, target: Defence, cover: int) -> tuple[int, Ways]:
    """The faces that hit, and the hits that are lost over every face and every save roll."""
    can_dodge = target.dodge < NO_SAVE and (target.keeps_dodge or not roll.flame)
    dodge = passes(target.dodge - target.save) if can_dodge else 0
    bonus_to_armour = target.save * (target.armour < NO_SAVE) + (0 if roll.flame else cover) - roll.piercing
    either, factor = max(dodge, passes(target.armour - bonus_to_armour)), 2 if roll.multihit else 1
    lost, faces = Counter({0: 6}), 0
    for total in (face + bonus + roll.accurate * target.size for face in range(2, roll.sides + 1)):
        is_kill = total >= target.kill or (roll.killshot and total >= target.target)
        saved = dodge if is_kill else either if total >= target.target else 6
        faces += is_kill or total >= target.target
        lost[0] += saved
        lost[min(target.hits, factor * (2 if is_kill else 1))] += 6 - saved
    return faces, lost


@lru_cache(maxsize=4096)
def one_weapon(roll: Roll, target: Defence, cover: int) -> tuple[Fraction, Ways]:
    bonuses = range(1, roll.bonus_die + 1) or [roll.bonus]
    lost, faces = Counter[int](), 0
    for bonus in bonuses:
        hitting, die = one_die(roll, 0 if roll.is_swept else bonus, target, cover)
        dice = roll.dice * (max(1, bonus) if roll.is_swept else 1)
        unrolled = {0: sum(die.values()) ** (most_dice(roll) - dice)}  # So that each bonus weighs the same.
        lost.update(in_all([unrolled, *[die] * dice], target.health))
        faces += hitting
    return Fraction(faces, roll.sides * len(bonuses)), lost


@lru_cache(maxsize=4096)
def resolve(rolls: tuple[Roll, ...], target: Defence, cover: int) -> Odds | None:
    dice = sum(map(most_dice, rolls))
    if not 0 < dice <= MOST_DICE:
        return None
    parts = [one_weapon(roll, target, cover) for roll in rolls]
    lost = in_all((ways for _, ways in parts), target.health)
    hit = sum((hit * most_dice(roll) for roll, (hit, _) in zip(rolls, parts, strict=True)), Fraction()) / dice
    return Odds(hit, mean(lost), chance(lost, target.health))


def strike(attacker: Trooper, attack: Attack, target: Trooper, cover: int) -> Odds | None:
    if (defence := target.defence) is None:
        return None
    rolls: list[Roll] = [] if attacker.members else [attack.dice]
    for model, count in attacker.members:
        usable = [
            one.dice
            for one in model.attacks
            if not one.is_once and (one.reach == 0 if attack.reach == 0 else one.reach)
        ]
        odds = [(found.wounds, roll) for roll in usable if (found := resolve((roll,), defence, cover))]
        rolls += [max(odds)[1]] * count if odds else []
    return resolve(tuple(rolls), defence, cover)


class TrooperDice:
    switches: Mapping[str, str] = {"cover": "Target in cover", "hard_cover": "In hard cover", "fortified": "Fortified"}
    one_attack = "one Shoot or Charge action"
    never_counted = (
        "range, reactions, flinches, re-rolls, an aircraft’s speed, Artillery fire, "
        "and dice that are wasted when several fall on one model of a squad"
    )
    no_figure = "it has no Target, or too many dice"
    has_squads = True
    health_stat = "wounds"
    defence_stats: tuple[str, ...] = ("Target", "Save", "Kill")

    combatant = staticmethod(trooper)
    attack = staticmethod(strike)

    def situation(self, switched_on: Collection[str]) -> int:
        """What cover adds to an armour save."""
        return max([0, *(bonus for bonus, name in enumerate(self.switches, 1) if name in switched_on)])

    def attacks(self, attacker: Trooper) -> list[Attack]:
        return attacker.attacks

    def is_weapon(self, entry: Entry) -> bool:
        return "Damage" in entry.stats

    def is_cast(self, entry: Entry) -> bool:
        return False

    def cast(self, caster: Trooper, ability: Item, cover: int) -> None:
        return None
