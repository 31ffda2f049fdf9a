"""Starship Troopers shooting and close combat, by a model or a whole squad. See docs/odds.md."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from factions.catalogue import Entry
from rosters.engine.kit import Item
from rosters.engine.report import Report, Unit
from rosters.engine.stats import number_in
from rosters.odds import starship_troopers_rolls as rolls
from rosters.odds.bearing import in_use, uncounted, unless_withheld
from rosters.odds.protocol import TOO_MANY, Attack, NoFigure, Odds
from rosters.odds.starship_troopers_rolls import NO_SAVE, Defence, Die, Roll

MOST_HEALTH = 60  # House rules may give any figure.
ROLL = re.compile(r"(?:([0-9]{1,2})x)?D(6|10)(?:\+D(6|10)|([-+][0-9]{1,2}))?")
COVER = {"cover": "Target in cover", "hard_cover": "In hard cover", "fortified": "Fortified"}
SPEEDS = {"V/STOL": 5, "Loiter": 6, "Cruise": 7, "Burn": 8}  # The least Target at each.
HOVERING = SPEEDS["V/STOL"]
UNDER = re.compile("under-([1-9][0-9]?)")
STREAM_WIDTH = 2


class Situation(NamedTuple):
    cover: int = 0  # What it adds to an armour save.
    speed: int = HOVERING  # An aircraft flies at least so fast, if it can.
    under: int = 0  # The models under a blast; 0 leaves it to the blast's size.


class Way(NamedTuple):
    """How an attack's dice reach the target."""

    kind: Literal["direct", "zone", "close", "all shoot", "all charge", "uncounted"]
    roll: Roll = Roll(0, Die(6))
    inches: int = 0  # Of a Lethal Zone.
    is_aa: bool = False
    is_dogfight: bool = False
    at_aircraft: Roll | None = None  # Direct fire that a weapon has at aircraft alone.


def roll_in(text: str) -> Roll | None:
    match = ROLL.fullmatch(text.strip())
    return match and Roll(int(match[1] or 1), Die(int(match[2]), int(match[4] or 0)), int(match[3] or 0))


def figures_in(rules: list[tuple[Entry, str]]) -> Counter[str]:
    """A rule's own number, as in Piercing/2, multiplies what it gives."""
    figures: Counter[str] = Counter()
    for entry, argument in rules:
        figures.update({name: value * (number_in(argument) or 1) for name, value in entry.odds.items()})
    return figures


def traits_of(weapon: Entry) -> Counter[str]:
    return figures_in([(weapon, ""), *((keyword.entry, keyword.argument) for keyword in weapon.keywords)])


def with_traits(roll: Roll, traits: Counter[str], *, rerolls: bool, times: int = 1) -> Roll:
    die = roll.die._replace(
        piercing=traits["piercing"],
        flame=bool(traits["flame"]),
        killshot=bool(traits["killshot"]),
        multihit=bool(traits["multihit"]),
        is_missile=bool(traits["missile"]),
        most_size=traits["most_size"],
    )
    return roll._replace(dice=roll.dice * times, die=die, is_accurate=bool(traits["accurate"]), rerolls=rerolls)


def mount_of(weapon: Item) -> Item:
    """A launcher fires one of its rounds, and an underslung one fires instead of its rifle."""
    while weapon.source and "gun" in weapon.source.tags:
        weapon = weapon.source
    return weapon


@dataclass(frozen=True)
class Trooper:
    unit: Unit
    using: frozenset[str]
    shared: tuple[Entry, ...]  # The rules of its army, and what its squad's models give each other.
    members: tuple["Trooper", ...] = ()  # A squad's models, as they are listed.

    def stat(self, name: str) -> str:
        return self.unit.kit.stats[name].value if name in self.unit.kit.stats else ""

    @property
    def models(self) -> tuple["Trooper", ...]:
        return self.members or (self,)

    @cached_property
    def own(self) -> list[tuple[Entry, str]]:
        """What is in use and bears on all of its attacks, and not on one weapon's."""
        held = [(item.entry, item.argument) for item in self.unit.kit.items if "Damage" not in item.stats]
        held += [(entry, "") for entry in self.shared]
        return [(entry, argument) for entry, argument in dict(held).items() if in_use([entry], self.using)]

    @cached_property
    def effects(self) -> Counter[str]:
        return figures_in(self.own)

    @cached_property
    def rules(self) -> list[Entry]:
        held = [item.entry for model in self.models for item in model.unit.kit.items]
        return [*self.shared, *held, *(keyword.entry for entry in held for keyword in entry.keywords)]

    @cached_property
    def health(self) -> int:
        hits = (number_in(item.argument) or 1 for item in self.unit.kit.items if "hits" in item.tags)
        return sum(model.health for model in self.members) or max([1, *hits])

    def speed(self, situation: Situation) -> int:
        """The least Target that its flight gives it; 0 on the ground."""
        if not self.effects["flies"]:
            return 0
        speeds = [target for name, target in SPEEDS.items() if name in self.stat("Move")]
        speeds += [SPEEDS["Loiter"]] if self.effects["loiters"] else []
        return min((one for one in speeds if one >= situation.speed), default=max(speeds, default=HOVERING))

    def defence(self, situation: Situation) -> Defence | None:
        target, kill, effects = number_in(self.stat("Target")), number_in(self.stat("Kill")), self.effects
        if target is None or kill is None:
            return None
        armour, dodge = (number_in(part) or NO_SAVE for part in self.stat("Save").partition("/")[::2])
        if dodge < NO_SAVE:
            dodge -= effects["save"] + effects["dodge"]
        return Defence(
            size=number_in(self.stat("Size")) or 0,
            target=max(target, self.speed(situation)),
            kill=kill,
            armour=armour - effects["save"] if armour < NO_SAVE else armour,
            dodge=dodge,
            missile_dodge=min(dodge, effects["missile_dodge"] or NO_SAVE),
            keeps_dodge=bool(effects["keeps_dodge"]),
            cover=0 if effects["flies"] else situation.cover,
            hits=self.health,
        )

    @cached_property
    def close_dice(self) -> list[tuple[str, Roll]]:
        return [(text, roll) for text in self.stat("CC").split(" or ") if (roll := roll_in(text))]

    def close_attack(self, name: str, weapons: tuple[Item, ...], roll: Roll, times: int = 1) -> Attack:
        traits = sum((traits_of(weapon.entry) for weapon in weapons), self.effects)
        roll = with_traits(roll, traits, rerolls=bool(self.effects["rerolls_close"]), times=times)
        return Attack(name, weapons, 0, dice=Way("close", roll))

    def shots(self, item: Item, printed: Roll) -> Iterator[Attack]:
        traits, effects = traits_of(item.entry), self.effects
        reach = re.search("[0-9]+", item.stats["Range"].value) if "Range" in item.stats else None
        is_once = bool(item.entry.uses) or "Type" in item.stats and item.stats["Type"].value == "One-Shot!"
        attack = Attack(item.name, (item,), reach and int(reach[0]), is_once, is_slow=bool(traits["ready"]))
        roll = with_traits(printed, traits, rerolls=bool(effects["rerolls_shots"]))
        direct = roll._replace(dice=roll.dice * max(1, traits["lz"]), is_swept=bool(traits["stream"]))
        if effects["rerolls_one"] and direct.dice == 1 and not direct.is_swept:
            direct = direct._replace(rerolls=True)
        zone = Way("zone", roll._replace(is_accurate=False), traits["lz"] or STREAM_WIDTH, bool(traits["aa"]))
        is_zone_only = traits["artillery_only"] or effects["artillery_at_ground"]
        if not is_zone_only:
            yield attack._replace(dice=Way("direct", direct, is_aa=zone.is_aa))
        if traits["stream"]:
            yield attack._replace(name=f"{item.name} as a stream", dice=zone)
        elif traits["lz"]:
            is_slow = not (traits["no_ready"] or effects["flies"])
            name = item.name if is_zone_only else f"{item.name} as Artillery fire"
            zone = zone._replace(at_aircraft=direct if effects["artillery_at_ground"] else None)
            yield attack._replace(name=name, note="if it lands on target", dice=zone, is_slow=is_slow)
        if traits["remote"] and effects["rerolls_remote"]:
            placed = zone._replace(roll=zone.roll._replace(rerolls=True))
            yield attack._replace(name=f"{item.name}, placed", reach=None, dice=placed, is_slow=True)

    @cached_property
    def single_attacks(self) -> list[Attack]:
        """With each copy of a weapon."""
        found: list[Attack] = []
        for item in self.unit.kit.items:
            damage = item.stats["Damage"].value if "Damage" in item.stats else ""
            if damage.endswith("user") and self.close_dice:
                found.append(self.close_attack(item.name, (item,), self.close_dice[0][1], number_in(damage) or 1))
            elif printed := roll_in(damage):
                found += self.shots(item, printed)
            elif item.entry.odds.get("own_attack"):
                found.append(Attack(item.name, (item,), None, dice=Way("uncounted"), is_slow=True))
        for text, roll in self.close_dice if not self.effects["no_close"] else ():
            name = "Close combat" if len(self.close_dice) == 1 else f"Close combat ({text})"
            found.append(self.close_attack(name, (), roll))
        return found

    def guns(self, *, is_readied: bool) -> list[Attack]:
        direct = (one for one in self.single_attacks if one.dice.kind == "direct" and not one.is_once)
        return [one for one in direct if is_readied or not one.is_slow]

    def guns_at_once(self, *, is_readied: bool) -> int:
        return max(1, self.effects["weapons"], self.effects["readied_weapons"] if is_readied else 0)

    def volleys(self) -> Iterator[Attack]:
        def choice(is_readied: bool) -> list[tuple[int, int]]:
            return [(len(m.guns(is_readied=is_readied)), m.guns_at_once(is_readied=is_readied)) for m in self.models]

        for is_readied in (False, True) if choice(True) != choice(False) else (False,):
            if any(guns and (self.members or min(guns, at_once) > 1) for guns, at_once in choice(is_readied)):
                name = "All shoot, readied" if is_readied else "All shoot"
                yield Attack(name, (), None, dice=Way("all shoot"), is_slow=is_readied)

    @cached_property
    def attacks(self) -> list[Attack]:
        if self.members:
            return [*self.volleys(), Attack("All charge", (), 0, dice=Way("all charge"))]
        found = list({one.name: one for one in self.single_attacks}.values())
        linked = [one for one in self.single_attacks if one.dice.kind == "direct" and one.dice.is_aa and one.is_slow]
        if self.effects["linked"] and len(linked) > 1:
            one = linked[0].dice
            both = one._replace(roll=one.roll._replace(dice=2 * one.roll.dice), is_dogfight=True)
            found.append(linked[0]._replace(name=f"2x {linked[0].name}", weapons=(), dice=both))
        return [*found, *self.volleys()]

    @property
    def abilities(self) -> list[Item]:
        return []


def trooper(report: Report, unit: Unit, using: frozenset[str] = frozenset()) -> Trooper:
    shared = tuple(item.entry for item in report.root.kit.items if item.entry.odds.get("for_all"))
    if unit.entry.kind != "squad":
        return Trooper(unit, using, shared)
    shared += tuple(i.entry for model in unit.units for i in model.kit.items if i.entry.odds.get("for_all"))
    return Trooper(unit, using, shared, tuple(Trooper(model, using, shared) for model in unit.units))


def models_under(way: Way, situation: Situation) -> int:
    return situation.under or way.inches


def out_of_reach(attacker: Trooper, way: Way, target: Trooper, situation: Situation) -> str:
    """Why the attack cannot be made, if it cannot."""
    speed = target.speed(situation)
    if way.is_dogfight and not speed:
        return "both are fired only at an aircraft"
    if speed and way.kind != "direct" and not way.at_aircraft:
        return "only direct fire reaches an aircraft"
    if speed > HOVERING and not (way.is_aa or attacker.effects["flies"]):
        return "only AA weapons reach an aircraft at that speed"
    most = way.roll.die.most_size
    if most and all((number_in(model.stat("Size")) or 0) > most for model in target.models):
        return f"it harms nothing above Size {most}"
    return ""


def single(attacker: Trooper, way: Way, target: Trooper, unit: rolls.Unit, situation: Situation) -> Odds | NoFigure:
    if reason := out_of_reach(attacker, way, target, situation):
        return NoFigure(reason)
    if way.kind == "close":
        return rolls.charge((way.roll,), unit)
    if way.at_aircraft and target.speed(situation):
        return rolls.direct_fire((way.at_aircraft,), unit)
    if way.kind == "zone":
        return rolls.lethal_zone(way.roll, unit, models_under(way, situation))
    return rolls.direct_fire((way.roll,), unit)


def chosen(attacker: Trooper, attack: Attack, target: Trooper, unit: rolls.Unit, situation: Situation) -> list[Attack]:
    """What each model uses when all of them strike: whatever does most to this target."""
    found: list[Attack] = []
    for model in attacker.models:
        if attack.dice.kind == "all charge":
            usable, most = [one for one in model.single_attacks if one.dice.kind == "close"], 1
        else:
            usable, most = model.guns(is_readied=attack.is_slow), model.guns_at_once(is_readied=attack.is_slow)
        rated = [(odds.wounds, one) for one in usable if (odds := single(model, one.dice, target, unit, situation))]
        best: dict[Item | None, Attack] = {}
        for _, one in sorted(rated, key=lambda pair: -pair[0]):
            best.setdefault(mount_of(one.weapons[0]) if one.weapons else None, one)
        found += list(best.values())[:most]
    return found


def defences(target: Trooper, situation: Situation) -> rolls.Unit:
    """Empty if a model has no Target."""
    unit = tuple(filter(None, (model.defence(situation) for model in target.models)))
    return unit if len(unit) == len(target.models) else ()


def is_volley(attack: Attack) -> bool:
    return attack.dice.kind in ("all shoot", "all charge")


def rolled(attacker: Trooper, attack: Attack, target: Trooper, situation: Situation) -> Odds | NoFigure:
    unit = defences(target, situation)
    if not unit:
        return NoFigure("it has no Target")
    if target.health > MOST_HEALTH:
        return NoFigure(TOO_MANY)
    if attack.dice.kind == "uncounted":
        return NoFigure(f"Muster cannot count {attack.name}")
    if not is_volley(attack):
        return single(attacker, attack.dice, target, unit, situation)
    all_rolls = tuple(one.dice.roll for one in chosen(attacker, attack, target, unit, situation))
    if not all_rolls:
        return NoFigure("none of its weapons can be used on that")
    return rolls.charge(all_rolls, unit) if attack.reach == 0 else rolls.direct_fire(all_rolls, unit)


def re_roll_in_play(attacker: Trooper, attack: Attack, target: Trooper) -> Entry | None:
    """A rule that re-rolls one die of several, which a player picks after seeing them."""
    if attack.reach == 0:
        smallest = min(number_in(model.stat("Size")) or 0 for model in attacker.models)
        able = [model for model in target.models if smallest <= 2 * (number_in(model.stat("Size")) or 0)]
        return next((rule for model in able for rule in model.rules if rule.odds.get("parry")), None)
    if attack.dice.kind in ("direct", "all shoot") and not attack.dice.roll.rerolls:
        return next((rule for rule in attacker.rules if rule.odds.get("rerolls_one")), None)
    return None


def strike(attacker: Trooper, attack: Attack, target: Trooper, situation: Situation) -> Odds | NoFigure:
    odds = rolled(attacker, attack, target, situation)
    if rule := re_roll_in_play(attacker, attack, target):
        return uncounted(rule.name, odds)
    mine, theirs = ([entry for model in side.models for entry, _ in model.own] for side in (attacker, target))
    return unless_withheld(odds, [*mine, *(weapon.entry for weapon in attack.weapons)], theirs)


def remark(attacker: Trooper, attack: Attack, target: Trooper, situation: Situation) -> str:
    if is_volley(attack):
        used = Counter(one.name for one in chosen(attacker, attack, target, defences(target, situation), situation))
        return ", ".join(f"{count}x {name}" if count > 1 else name for name, count in used.items())
    if speed := target.speed(situation):
        return next(f"at {name} speed" for name, least in SPEEDS.items() if least == speed)
    if attack.dice.kind == "zone" and target.members:
        return f"{min(models_under(attack.dice, situation), len(target.members))} under it"
    return ""


class TrooperDice:
    switches: Mapping[str, str] = COVER | {name.lower(): f"Aircraft at {name}" for name in list(SPEEDS)[1:]}
    one_attack = "one Shoot or Charge action"
    never_counted = "range, reactions, deviation, earlier hits, landed aircraft, and models that are out of reach"
    has_blasts = True
    has_squads = True
    health_stat = "wounds"
    defence_stats: tuple[str, ...] = ("Target", "Save", "Kill")

    combatant = staticmethod(trooper)
    attack = staticmethod(strike)
    remark = staticmethod(remark)

    def situation(self, switched_on: Collection[str]) -> Situation:
        return Situation(
            cover=max([0, *(bonus for bonus, name in enumerate(COVER, 1) if name in switched_on)]),
            speed=max([HOVERING, *(least for name, least in SPEEDS.items() if name.lower() in switched_on)]),
            under=max([0, *(int(match[1]) for name in switched_on if (match := UNDER.fullmatch(name)))]),
        )

    def attacks(self, attacker: Trooper) -> list[Attack]:
        return attacker.attacks

    def is_weapon(self, entry: Entry) -> bool:
        return "Damage" in entry.stats

    def is_cast(self, entry: Entry) -> bool:
        return False

    def cast(self, caster: Trooper, ability: Item, situation: Situation) -> None:
        return None
