"""Dark Age attacks, from the cards that players typed. See docs/odds.md."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from factions.catalogue import Entry
from rosters.engine.kit import Item
from rosters.engine.report import Report, Unit
from rosters.engine.stats import number_in
from rosters.odds.dice import Ways, chance, in_all, mean
from rosters.odds.protocol import Attack, Odds

MOST_ROLLS, MOST_HEALTH = 24, 60
POWER = re.compile(r"([0-9]{1,2})(?: ?[x×*] ?([0-9]))?", re.I)


class Blow(NamedTuple):
    """All that one attack's dice depend on."""

    rolls: int
    to_hit: int
    malfunction: int
    to_save: int
    saves: int
    damage: int
    can_be_critical: bool
    is_tough: bool


@dataclass(frozen=True)
class Model:
    unit: Unit

    def stat(self, name: str) -> int | None:
        return number_in(self.unit.kit.stats[name].value) if name in self.unit.kit.stats else None

    @property
    def health(self) -> int | None:
        return self.stat("HP")

    @property
    def abilities(self) -> list[Item]:
        return []

    @property
    def left_out(self) -> tuple[str, ...]:
        """Any ability may bear on the dice, unless its `odds` say what it does."""
        own = [item.entry for item in self.unit.kit.items if "AS" not in item.stats]
        rules = [*own, *(keyword.entry for item in self.unit.kit.items for keyword in item.entry.keywords)]
        return tuple(dict.fromkeys(rule.name for rule in rules if not rule.odds))


def typed(weapon: Item, stat: str) -> str:
    return weapon.stats[stat].value.strip() if stat in weapon.stats else ""


def reach_of(weapon: Item) -> int | None:
    return 0 if "melee" in weapon.tags else number_in(typed(weapon, "RN"))


def malfunction_of(weapon: Item) -> int:
    return number_in(typed(weapon, "MAL")) or 21


def attacks(model: Model) -> list[Attack]:
    weapons = [item for item in model.unit.kit.items if "AS" in item.stats]
    found = []
    for weapon in weapons:
        risk = 5 * max(0, 21 - malfunction_of(weapon))
        found.append(Attack(weapon.name, (weapon,), reach_of(weapon), note=f"{risk}% to malfunction" if risk else ""))
    for group in dict.fromkeys(typed(weapon, "AG") for weapon in weapons):
        together = tuple(weapon for weapon in weapons if typed(weapon, "AG") == group)
        if group and len(together) > 1 and len({reach_of(weapon) == 0 for weapon in together}) == 1:
            reaches = [reach for weapon in together if (reach := reach_of(weapon)) is not None]
            found.append(Attack(f"Assault Group {group}", together, min(reaches, default=None)))
    return found


def blow_of(weapon: Item, target: Model, switches: Collection[str]) -> Blow | None:
    skill, power = number_in(typed(weapon, "AS")), POWER.fullmatch(typed(weapon, "PW"))
    defence, armor = target.stat("DF"), target.stat("AR")
    if skill is None or power is None or defence is None or armor is None:
        return None
    traits = {name: number_in(one.argument) or 1 for one in weapon.entry.keywords for name in one.entry.odds}
    charge = int("melee" in weapon.tags and "charging" in switches)
    if "melee" not in weapon.tags:
        skill += 2 * ("aiming" in switches and "no_aim" not in traits)
    if "melee" not in weapon.tags and "spray" not in traits:
        skill -= 4 if "heavy_cover" in switches else 2 * ("light_cover" in switches)
        skill -= 4 if "far" in switches else 2 * ("apart" in switches)
    return Blow(
        rolls=max(1, number_in(typed(weapon, "count")) or 1),
        to_hit=skill + charge + defence,
        malfunction=malfunction_of(weapon),
        to_save=armor - int(power[1]) - charge,
        saves=max(1, int(power[2] or 1)),
        damage=max(1, traits.get("damage", 1)),
        can_be_critical="blast" not in traits,
        is_tough=any(item.entry.odds.get("tough") for item in target.unit.kit.items),
    )


def hitting(blow: Blow) -> int:
    """The faces of a d20 that hit. A 1 always does, and a 20 or a malfunction never."""
    return max(int(blow.can_be_critical), min(blow.to_hit, blow.malfunction - 1, 19))


def one_roll(blow: Blow) -> Ways:
    """A 1 on any save die passes the whole save. Otherwise a 20 on any fails it, and costs one more."""
    every, without_a_1, without_either = 20**blow.saves, 19**blow.saves, 18**blow.saves
    all_pass = max(0, min(blow.to_save, 19) - 1) ** blow.saves
    plain = hitting(blow) - blow.can_be_critical
    lost = Counter({1: blow.can_be_critical * every})
    lost[blow.damage] += plain * (without_either - all_pass)
    lost[blow.damage + (not blow.is_tough)] += plain * (without_a_1 - without_either)
    lost[0] += 20 * every - sum(lost.values())
    return lost


@lru_cache(maxsize=4096)
def resolve(blows: tuple[Blow, ...], health: int) -> Odds:
    lost = in_all((one_roll(blow) for blow in blows for _ in range(blow.rolls)), health)
    hit = Fraction(sum(hitting(blow) * blow.rolls for blow in blows), 20 * sum(blow.rolls for blow in blows))
    return Odds(hit, mean(lost), chance(lost, health))


def strike(attacker: Model, attack: Attack, target: Model, switches: Collection[str]) -> Odds | None:
    blows = tuple(blow for weapon in attack.weapons if (blow := blow_of(weapon, target, switches)))
    if len(blows) < len(attack.weapons) or sum(blow.rolls for blow in blows) > MOST_ROLLS:
        return None
    return resolve(blows, target.health) if target.health and 0 < target.health <= MOST_HEALTH else None


class DarkAgeDice:
    switches: Mapping[str, str] = {
        "charging": "Charging",
        "aiming": "Aiming",
        "light_cover": "Light cover",
        "heavy_cover": "Heavy cover",
        "apart": 'Over 8" away',
        "far": 'Over 16" away',
    }
    one_attack = "one AP’s attack"
    never_counted = "other distances, ganging up, counters, scatter, and the hit that a malfunction deals its user"
    no_figure = "a card lacks AS, PW, DF, AR or HP"
    has_squads = False
    health_stat = "HP"
    defence_stats: tuple[str, ...] = ("DF", "AR", "HP")

    attacks = staticmethod(attacks)
    attack = staticmethod(strike)

    def situation(self, switched_on: Collection[str]) -> Collection[str]:
        return frozenset(switched_on)

    def combatant(self, report: Report, unit: Unit) -> Model:
        return Model(unit)

    def is_weapon(self, entry: Entry) -> bool:
        return False  # No picker sells an attack.

    def is_cast(self, entry: Entry) -> bool:
        return False

    def cast(self, caster: Model, ability: Item, switches: Collection[str]) -> None:
        return None
