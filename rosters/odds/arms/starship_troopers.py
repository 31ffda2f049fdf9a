"""Starship Troopers: damage dice against Target and Kill, and then saves."""

from collections.abc import Iterator

from factions.catalogue import Catalogue
from rosters.engine.report import Report, Unit
from rosters.odds.arms.model import CLOSE, RANGED, Arms, Modifier, Strike, Volley, given_by, reminders_of
from rosters.odds.protocol import Attack
from rosters.odds.starship_troopers import COVER, Situation, Trooper, Way, trooper

WHEN_ATTACKING = ("switch", "left_out", "withholds", "weapons", "readied_weapons", "rerolls_one", "linked")
WHEN_ATTACKED = ("switch", "left_out", "withholds_against", "parry", "flies")


def strike_of(catalogue: Catalogue, model: Trooper, attack: Attack) -> Strike:
    way: Way = attack.dice
    roll, die = way.roll, way.roll.die
    mode = CLOSE if way.kind == "close" else RANGED
    weapons = [weapon.entry for weapon in attack.weapons]
    rules = [*weapons, *(keyword.entry for weapon in weapons for keyword in weapon.keywords)]
    figures = {
        "rolls": roll.dice,
        "sides": die.sides,
        "bonus_die": roll.bonus_die,
        "swept": roll.is_swept,
        "accurate": roll.is_accurate,
        "rerolls": roll.rerolls,
        "each_model": way.kind == "zone",
        "reaches_aircraft": way.kind == "direct",
        "aa": way.is_aa,
        "flies": model.effects["flies"],
        **{
            name: getattr(die, name)
            for name in ("piercing", "flame", "killshot", "multihit", "is_missile", "most_size")
        },
    }
    follows_stat = mode == CLOSE and len(model.close_dice) == 1
    bonus = Modifier("CC", {"attack": 1}, stat="CC") if follows_stat else Modifier("Bonus", {"attack": die.bonus})
    return Strike(
        name=attack.name,
        mode=mode,
        about=attack.about,
        figures={name: int(value) for name, value in figures.items() if value},
        modifiers=[bonus],
        reminders=reminders_of(rules),
        spends=attack.weapons[0].name + weapons[0].mark if attack.is_once else "",
        unknown="It has rules of its own." if way.kind == "uncounted" else "",
        gives=given_by(catalogue, rules),
        roll="deviation" if way.kind == "zone" and attack.reach else "",
    )


def attacks_of(model: Trooper) -> Iterator[Attack]:
    for attack in {attack.name: attack for attack in model.single_attacks}.values():
        yield attack
        if roll := attack.dice.at_aircraft:
            yield attack._replace(
                name=f"{attack.name} at an aircraft", note="", dice=Way("direct", roll, is_aa=attack.dice.is_aa)
            )


def attacked(model: Trooper) -> Iterator[Modifier]:
    yield Modifier("Target", {"target": 1}, stat="Target")
    yield Modifier("Kill", {"kill": 1}, stat="Kill")
    if defence := model.defence(Situation()):
        yield Modifier("Save", {"size": defence.size, "armour_save": defence.armour})
        dodges = {"dodge": defence.dodge, "missile_dodge": defence.missile_dodge, "keeps_dodge": defence.keeps_dodge}
        yield Modifier("Dodge", {name: int(value) for name, value in dodges.items()}, "dodge")
    covers = [name.replace("_", "-") for name in COVER]
    if speed := model.speed(Situation()):
        yield Modifier("In flight", {"speed": speed}, "in-flight", ignores=covers)
    for at, label in enumerate(COVER.values()):
        yield Modifier(label, {"cover": at + 1}, covers[at], most=1, ignores=covers[:at])


def arms_of(report: Report, unit: Unit) -> Arms:
    holder = report.paths[unit.id][-2]
    squad = trooper(report, holder).members if holder.entry.kind == "squad" else ()
    model = next((one for one in squad if one.unit is unit), None) or trooper(report, unit)
    found = list(attacks_of(model))
    strikes = [strike_of(report.catalogue, model, attack) for attack in found]
    linked = {attack.name for attack in model.attacks if attack.dice.is_dogfight}
    closes = [attack for attack in found if attack.dice.kind == "close"]
    armed = [attack for attack in closes if attack.weapons]
    usual = [attack.name for attack in (*model.guns(is_readied=False)[:1], *(armed or closes)[:1])]
    for strike in strikes:
        strike.is_usual = strike.name in usual
    rules = [*model.shared, *(item.entry for item in unit.kit.items if "Damage" not in item.stats)]
    return Arms(
        method="thresholds",
        strikes=strikes,
        volleys=[Volley(name, [at, at]) for at, one in enumerate(strikes) if (name := f"2x {one.name}") in linked],
        attacked=list(attacked(model)),
        when_attacking=reminders_of(rules, WHEN_ATTACKING),
        when_attacked=reminders_of(rules, WHEN_ATTACKED),
    )
