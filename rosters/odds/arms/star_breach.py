"""Star Breach: each side adds its I to 2D6."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from factions.catalogue import Catalogue, Entry
from rosters.engine.kit import Item
from rosters.engine.report import Report, Unit
from rosters.odds.arms.model import (
    CAST,
    CLOSE,
    RANGED,
    Arms,
    Modifier,
    Strike,
    Volley,
    from_rule,
    given_by,
    reminders_of,
    switch,
)
from rosters.odds.star_breach import Fighter, attacks, fighter, figure_in, figures_of
from rosters.odds.star_breach_rolls import LOW_HEALTH

ALL = [RANGED, CLOSE, CAST]
# Each key of `odds`: the modes that it is for, the figure that it adds to, and the id by which it can be ignored.
ATTACKING = {
    "initiative": (ALL, "attack", ""),
    "aim": ([RANGED], "attack", ""),
    "cast": ([CAST], "attack", ""),
    "close": ([CLOSE], "attack", ""),
    "damage": ([RANGED], "damage", "bonus"),
    "close_damage": ([CLOSE], "damage", "bonus"),
}
ATTACKED = {
    "initiative": ([RANGED], "defence", ""),
    "dodge": ([RANGED], "defence", "dodge"),
    "foe_aim": ([RANGED], "attack", ""),
    "foe_cast": ([CAST], "attack", ""),
    "armor": ([RANGED, CLOSE], "armour", "armour"),
    "close_armor": ([CLOSE], "armour", "armour"),
}
IGNORES = {
    "no_cover": ["cover"],
    "no_down": ["down"],
    "no_dodge_bonus": ["cover", "down", "dodge"],
    "no_armor": ["armour", "halves"],
}
EITHER_WAY = ("left_out", "sets_six", "reroll_close")
IN_CLOSE = (*EITHER_WAY, "close", "close_damage", "direct_close", "close_burn")  # Of a gun's rules.
WHEN_ATTACKING = (
    *EITHER_WAY,
    *("withholds", "attacks_twice", "extra_attack_from", "beam_burn", "close_burn"),
    *("sure_cast", "reroll_cast", "reroll_cast_die", "reroll_attack"),
)
WHEN_ATTACKED = (
    *EITHER_WAY,
    *("withholds_against", "reroll_dodge", "best_dodge", "shrug", "low_shrug", "regains", "revives"),
)


def sums(entry: Entry, keys: dict[str, tuple[list[str], str, str]]) -> Iterator[Modifier]:
    for key, (modes, figure, name) in keys.items():
        if amount := entry.odds.get(key):
            modifier = from_rule(entry, modes, {figure: amount}, name)
            modifier.first_only = bool(entry.odds.get("one_roll"))
            is_aura = entry.odds.get("on_in_close")
            yield replace(modifier, modes=[mode for mode in modes if mode != CLOSE]) if is_aura else modifier
            if is_aura and CLOSE in modes:
                yield replace(modifier, modes=[CLOSE], starts_on=True)


def attacking(model: Fighter, rules: list[Entry]) -> Iterator[Modifier]:
    yield Modifier("I", {"attack": 1}, stat="I")
    yield switch("lost-round", "Lost the last round", CLOSE, attack=-2)
    yield replace(switch("half-range", "Half range", RANGED, attack=1), starts_on=model.effects()["always_close"] > 0)
    yield switch("high-ground", "High ground", RANGED, attack=2)
    if not model.has("mech"):
        yield switch("response", "In answer to an Assault", RANGED, attack=-2)
    if not model.is_steady:
        yield Modifier("Advanced", {"attack": -1}, "advanced", [RANGED, CAST], most=1)
    for entry in rules:
        yield from sums(entry, ATTACKING)
        if ignored := [name for key, names in IGNORES.items() if entry.odds.get(key) for name in names]:
            yield replace(from_rule(entry, [RANGED, CLOSE], {}), ignores=ignored)
        if amount := entry.odds.get("area_aim"):
            yield replace(from_rule(entry, [RANGED], {"attack": amount}), per=["area"])


def attacked(model: Fighter, rules: list[Entry]) -> Iterator[Modifier]:
    is_ethereal = model.has("ethereal")
    dodges_with = "M" if is_ethereal else "I"
    yield Modifier(dodges_with, {"defence": 1}, modes=[RANGED], stat=dodges_with)
    yield Modifier("A", {"armour": 1}, "armour", [RANGED, CLOSE], stat="A", star=0)
    if is_ethereal:
        yield Modifier("Ethereal", id="ethereal", modes=[RANGED, CLOSE], ignores=["bonus"])
    if model.has("halves-damage"):
        yield Modifier("Damage is halved", id="halves", modes=[RANGED, CLOSE])
    if not (is_ethereal or model.has("mech")):
        yield switch("cover", "In cover", RANGED, defence=1)
        yield replace(switch("down", "Down", RANGED, defence=2), on_for=["ambush"])
    for entry in rules:
        yield from (one for one in sums(entry, ATTACKED) if not (is_ethereal and entry.odds.get("initiative")))
        if amount := entry.odds.get("down"):
            yield replace(from_rule(entry, [RANGED], {"defence": amount}), per=["down"])
        if amount := entry.odds.get("low_armor"):
            yield replace(from_rule(entry, [RANGED, CLOSE], {"armour": amount}, "armour"), at_health=LOW_HEALTH)
        if amount := entry.odds.get("armor_once"):
            yield Modifier(entry.name, {"armour": amount}, entry.key, [RANGED, CLOSE], most=1, first_only=True)


def rules_of(weapon: Item, keys: Collection[str] | None = None) -> list[str]:
    return reminders_of([weapon.entry, *(keyword.entry for keyword in weapon.entry.keywords)], keys)


def shot_modifiers(weapon: Item) -> Iterator[Modifier]:
    figures, keywords = figures_of(weapon.entry), {keyword.entry.id for keyword in weapon.entry.keywords}
    ignored = [name for key, names in IGNORES.items() if figures[key] for name in names]
    ignored += ["advanced"] if figures["steady"] else []
    adds = {"damage": figure_in(weapon, "Dmg"), "attack": figures["aim"]}
    yield Modifier(weapon.name, adds, ignores=ignored)
    if figures["area"] and not figures["single_target"]:
        yield Modifier("Area of effect", {"attack": -1}, "area")
    if not figures["area"] and "no-cover-fire" not in keywords:
        yield switch("cover-fire", "Cover Fire", RANGED, attack=-2)
    if "grenade" in keywords:
        yield switch("unseen", "Thrown out of sight", RANGED, attack=-1)
    elif "unwieldy" not in keywords:
        yield replace(switch("focus-fire", "Focus Fire", RANGED), ignores=["cover", "down"])


def shot(weapon: Item) -> Strike:
    figures = figures_of(weapon.entry)
    fixed = {"rolls": figures["single_target"] or max(1, figure_in(weapon, "Atk"))}
    if figures["harmless"] or "direct" in figures:
        fixed["direct"] = 0 if figures["harmless"] else figures["direct"]
    reach = figure_in(weapon, "Range")
    return Strike(
        name=weapon.name,
        mode=RANGED,
        about=f'{reach}"' if reach else "",
        figures=fixed,
        modifiers=list(shot_modifiers(weapon)),
        reminders=rules_of(weapon),
        spends=weapon.name + weapon.entry.mark if weapon.entry.uses else "",
    )


def blow(weapon: Item) -> Strike:
    figures = figures_of(weapon.entry)
    direct = {"direct": figures["direct_close"]} if "direct_close" in figures else {}
    adds = {"attack": figure_in(weapon, "CC"), "damage": figure_in(weapon, "Dmg")}
    reminders = rules_of(weapon, IN_CLOSE if figure_in(weapon, "Range") else None)
    return Strike(weapon.name, CLOSE, "close combat", {"rolls": 1} | direct, [Modifier(weapon.name, adds)], reminders)


def casting(catalogue: Catalogue, ability: Item) -> Strike:
    power = figure_in(ability, "Power")
    odds, gives = ability.entry.odds, given_by(catalogue, [ability.entry])
    figures = {"power": power, "direct": odds.get("cast_damage", 0) - odds.get("cast_heal", 0), "backlash": 1}
    return Strike(ability.name, CAST, f"power {power}", figures, reminders=rules_of(ability), gives=gives)


def volleys(model: Fighter) -> Iterator[Volley]:
    """Its shots are the first of its strikes, in the order of its weapons."""
    places = {weapon.entry: at for at, weapon in enumerate(model.weapons)}
    for weapon in model.weapons:
        if model.shots_of(weapon) > 1:
            yield Volley(f"{weapon.name}, twice", [places[weapon.entry]] * 2)
    for attack in attacks(model):
        if len(attack.weapons) > 1:
            yield Volley(attack.name, [places[weapon.entry] for weapon in attack.weapons])


def arms_of(report: Report, unit: Unit) -> Arms:
    model = fighter(report, unit)
    # A rule that is also a state or a condition is in the stats that the table shows.
    in_stats = {one.name for one in report.faction.states} | {one.name for one in report.catalogue.conditions.values()}
    rules = [entry for entry in dict.fromkeys(model.own) if entry.name not in in_stats]
    uncast = [entry for entry in rules if all(entry is not ability.entry for ability in model.abilities)]
    close = sorted(model.close_weapons, key=lambda one: (-figure_in(one, "CC"), -figure_in(one, "Dmg")))
    blows = [blow(weapon) for weapon in close] or [Strike("No weapon", CLOSE, "close combat", {"rolls": 1})]
    return Arms(
        method="opposed",
        strikes=[*map(shot, model.weapons), *blows, *(casting(report.catalogue, one) for one in model.abilities)],
        volleys=list(volleys(model)),
        attacking=list(attacking(model, rules)),
        attacked=list(attacked(model, rules)),
        when_attacking=reminders_of(uncast, WHEN_ATTACKING),
        when_attacked=reminders_of(uncast, WHEN_ATTACKED),
    )
