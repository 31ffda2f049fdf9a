"""Dark Age attacks, from the cards that players typed. See docs/odds.md."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from factions.catalogue import Entry, Grant
from rosters.engine.kit import Item
from rosters.engine.report import Report, Unit
from rosters.engine.stats import number_in
from rosters.odds.bearing import in_use, uncounted, unless_withheld
from rosters.odds.dark_age_rolls import Blow, resolve
from rosters.odds.protocol import TOO_MANY, Attack, NoFigure, Odds

MOST_ROLLS, MOST_HEALTH = 24, 60
POWER = re.compile(r"([0-9]{1,2})(?: ?[x×*] ?([0-9]))?", re.I)
INCOMPLETE = "a card lacks AS, PW, DF, AR or HP"
SPRAYS = {"SP", "ST"}  # As a card's RN.
DISTANCES = {"near": 4, "apart": 8, "further": 12, "far": 16}
ADD_UP = {"aim", "power", "saves", "charge"}  # Of any other figure, the highest counts.


@dataclass(frozen=True)
class Model:
    unit: Unit
    held: tuple[Grant, ...]  # All but its attacks, with what its force chose.
    using: frozenset[str]

    def stat(self, name: str) -> int | None:
        return number_in(self.unit.kit.stats[name].value) if name in self.unit.kit.stats else None

    @property
    def health(self) -> int | None:
        return self.stat("HP")

    @property
    def abilities(self) -> list[Item]:
        return []

    @property
    def weapons(self) -> list[Item]:
        return [item for item in self.unit.kit.items if "AS" in item.stats]

    @property
    def rules(self) -> list[Entry]:
        return [one.entry for one in (*self.held, *(one for item in self.weapons for one in traits_of(item)))]


def model_of(report: Report, unit: Unit, using: frozenset[str] = frozenset()) -> Model:
    items = [item for item in (*report.root.kit.items, *unit.kit.items) if "AS" not in item.stats]
    return Model(unit, (Grant(unit.entry), *(Grant(item.entry, item.argument) for item in items)), using)


def traits_of(weapon: Item) -> list[Grant]:
    return [Grant(weapon.entry), *weapon.entry.keywords]


def figures_in(rules: Iterable[Grant], using: frozenset[str], *, is_melee: bool, against: bool = False) -> Counter[str]:
    """With `against`, those that a target lays on attacks at it."""
    figures: Counter[str] = Counter()
    for entry, argument, _ in {rule.entry: rule for rule in rules}.values():
        is_for_this = not entry.odds.get("ranged_only" if is_melee else "melee_only")
        if in_use([entry], using) and is_for_this and bool(entry.odds.get("against")) == against:
            for name, value in entry.odds.items():
                value *= (number_in(argument) or 1) if name == "damage" else 1
                figures[name] = figures[name] + value if name in ADD_UP else max(figures[name], value)
    return figures


def typed(weapon: Item, stat: str) -> str:
    return weapon.stats[stat].value.strip() if stat in weapon.stats else ""


def reach_of(weapon: Item) -> int | None:
    return 0 if "melee" in weapon.tags else number_in(typed(weapon, "RN"))


def malfunction_of(weapon: Item) -> int:
    return number_in(typed(weapon, "MAL")) or 21


def group_of(weapon: Item) -> str:
    """Only a card's own attacks share its Assault Groups. A psychogenic or an upgrade numbers its own."""
    if any(one.entry.odds.get("alone") for one in traits_of(weapon)):
        return ""
    if weapon.entry.id:
        return f"{weapon.name}s"
    return f"Assault Group {typed(weapon, 'AG')}" if typed(weapon, "AG") else ""


def attacks(model: Model) -> list[Attack]:
    found = []
    for weapon in {weapon.entry: weapon for weapon in model.weapons}.values():
        risk = 5 * max(0, 21 - malfunction_of(weapon))
        found.append(Attack(weapon.name, (weapon,), reach_of(weapon), note=f"{risk}% to malfunction" if risk else ""))
    for group in filter(None, dict.fromkeys(map(group_of, model.weapons))):
        together = tuple(weapon for weapon in model.weapons if group_of(weapon) == group)
        is_cast = "psychogenic" in together[0].tags
        if len(together) > 1 and not is_cast and len({reach_of(weapon) == 0 for weapon in together}) == 1:
            reaches = [reach for weapon in together if (reach := reach_of(weapon)) is not None]
            found.append(Attack(group, together, min(reaches, default=None)))
    return found


def distance(switches: Collection[str]) -> int:
    return max([0, *(inches for name, inches in DISTANCES.items() if name in switches)])


def shot_penalty(mine: Counter[str], theirs: Counter[str], switches: Collection[str]) -> int:
    cover = max(theirs["cover"], 2 if "heavy_cover" in switches else int("light_cover" in switches))
    return 2 * max(0, cover - mine["crack_shot"]) + distance(switches) // 4 * (2 if theirs["elusive"] else 1)


def blow_of(attacker: Model, weapon: Item, target: Model, switches: Collection[str]) -> Blow | NoFigure:
    skill, power = number_in(typed(weapon, "AS")), POWER.fullmatch(typed(weapon, "PW"))
    defence, armor, is_melee = target.stat("DF"), target.stat("AR"), "melee" in weapon.tags
    traits = figures_in(traits_of(weapon), attacker.using, is_melee=is_melee)
    if power is None and (traits["harmless"] or typed(weapon, "PW") == "-"):
        return NoFigure("it takes no HP")
    if skill is None or power is None or defence is None or armor is None:
        return NoFigure(INCOMPLETE)
    if not is_melee and distance(switches) > (reach_of(weapon) or distance(switches)):
        return NoFigure("it does not reach so far")
    mine = figures_in(attacker.held, attacker.using, is_melee=is_melee)
    theirs = figures_in(target.held, target.using, is_melee=is_melee)
    laid_on = figures_in(target.held, target.using, is_melee=is_melee, against=True)
    is_spray = bool(traits["spray"]) or typed(weapon, "RN").upper() in SPRAYS
    is_template = is_spray or bool(traits["blast"])
    charge = 1 + mine["charge"] if is_melee and "charging" in switches else 0
    skill += charge + traits["aim"] + mine["aim"] + laid_on["aim"]
    if not is_melee and "aiming" in switches and not (traits["no_aim"] or mine["no_aim"]):
        skill += 2
    if not is_melee and not is_spray:
        skill -= shot_penalty(mine, theirs, switches)
    damage = max(1, traits["damage"])
    sidestep = theirs["sidestep"] if is_melee or is_template else 0
    return Blow(
        rolls=max(1, number_in(typed(weapon, "count")) or 1),
        to_hit=skill + defence,
        malfunction=malfunction_of(weapon),
        to_save=armor - int(power[1]) - charge - traits["power"] - mine["power"] - laid_on["power"],
        saves=max(1, min(int(power[2] or 1) + traits["saves"] + (mine["saves"] if is_melee else 0), MOST_ROLLS)),
        damage=0 if traits["harmless"] else damage + (theirs["swarm"] if is_template else 0),
        critical_damage=damage + 1 if traits["decapitate"] else 1,
        can_be_critical=not traits["blast"],
        fumble_damage=0 if traits["harmless"] or theirs["tough"] else 1,
        lands=(20 - min(sidestep, 20)) * (20 - min(theirs["sheer"], 20)),
        can_be_parried=bool(theirs["parry"]) and not (is_melee and traits["brutal"]),
    )


def parry_of(target: Model) -> int:
    """The faces that pass its check against the best AS on its card."""
    skills = (number_in(typed(one, "AS")) or 0 for one in target.weapons if "psychogenic" not in one.tags)
    return min(max([0, *skills]), 20)


def rolled(attacker: Model, attack: Attack, target: Model, switches: Collection[str]) -> Odds | NoFigure:
    blows = []
    for weapon in attack.weapons:
        blow = blow_of(attacker, weapon, target, switches)
        if isinstance(blow, NoFigure):
            return blow
        blows.append(blow)
    if not target.health or target.health < 0:
        return NoFigure(INCOMPLETE)
    if sum(blow.rolls for blow in blows) > MOST_ROLLS or target.health > MOST_HEALTH:
        return NoFigure(TOO_MANY)
    parry = parry_of(target) if any(blow.can_be_parried for blow in blows) else 0
    odds = resolve(tuple(blows), target.health, parry)
    if not parry and any(blow.can_be_parried for blow in blows):
        return NoFigure("the target’s card has no AS to parry with", odds)
    return odds


def strike(attacker: Model, attack: Attack, target: Model, switches: Collection[str]) -> Odds | NoFigure:
    odds = rolled(attacker, attack, target, switches)
    keywords = [one.entry for weapon in attack.weapons for one in weapon.entry.keywords]
    mine, theirs = ([one.entry for one in model.held] for model in (attacker, target))
    for entry in (*keywords, *mine, *theirs):
        if not entry.id and not entry.is_unit:  # It was typed on a card, and the book has none of that name.
            return uncounted(f"“{entry.name}”, which it does not know", odds)
    attacking = [*mine, *keywords, *(weapon.entry for weapon in attack.weapons)]
    return unless_withheld(odds, in_use(attacking, attacker.using), in_use(theirs, target.using))


class DarkAgeDice:
    switches: Mapping[str, str] = {
        "charging": "Charging",
        "aiming": "Aiming",
        "light_cover": "Light cover",
        "heavy_cover": "Heavy cover",
        **{name: f'{inches}" away' for name, inches in DISTANCES.items()},
    }
    one_attack = "one AP’s attack"
    never_counted = "ganging up, prone models, firing into melee, Evade, counters, scatter and other models’ auras"
    has_blasts = False
    has_squads = False
    health_stat = "HP"
    defence_stats: tuple[str, ...] = ("DF", "AR", "HP")

    combatant = staticmethod(model_of)
    attacks = staticmethod(attacks)
    attack = staticmethod(strike)

    def situation(self, switched_on: Collection[str]) -> Collection[str]:
        return frozenset(switched_on)

    def remark(self, attacker: Model, attack: Attack, target: Model, switches: Collection[str]) -> str:
        return ""

    def is_weapon(self, entry: Entry) -> bool:
        return False  # No picker sells an attack.

    def is_cast(self, entry: Entry) -> bool:
        return False

    def cast(self, caster: Model, ability: Item, switches: Collection[str]) -> None:
        return None
