"""Dark Age: a d20 at or under AS plus DF, and then a save at or under AR less PW."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from factions.catalogue import Catalogue, Entry
from rosters.engine.kit import Item
from rosters.engine.report import Report, Unit
from rosters.engine.stats import number_in
from rosters.odds.arms.model import (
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
from rosters.odds.dark_age import (
    POWER,
    SPRAYS,
    Model,
    attacks,
    figures_in,
    malfunction_of,
    model_of,
    reach_of,
    traits_of,
    typed,
)

FIGURES = {"aim": "attack", "power": "damage", "saves": "saves"}
COVERS = ["light-cover", "heavy-cover"]
PER_PENALTY, LONGEST = 4, 48  # In inches.
WHEN_ATTACKING = ("left_out", "withholds")
WHEN_ATTACKED = ("left_out", "withholds_against", "parry", "sidestep", "sheer", "swarm", "tough")


def sums(rules: Iterable[Entry], *, against: bool = False, is_weapon: bool = False) -> Iterator[Modifier]:
    for entry in (entry for entry in rules if bool(entry.odds.get("against")) == against):
        modes = (
            [CLOSE] if entry.odds.get("melee_only") else [RANGED] if entry.odds.get("ranged_only") else [RANGED, CLOSE]
        )
        for key, figure in FIGURES.items():
            if amount := entry.odds.get(key):
                # A model's own further power multiplier is for melee alone.
                yield from_rule(entry, [CLOSE] if key == "saves" and not is_weapon else modes, {figure: amount})


def attacking(rules: list[Entry]) -> Iterator[Modifier]:
    yield switch("charging", "Charging", CLOSE, attack=1, damage=1)
    yield switch("ganging-up", "Friends engaged with the target", CLOSE, most=6, attack=1, damage=1)
    yield switch("aiming", "Aiming", RANGED, attack=2)
    yield switch("into-melee", "Friends engaged with the target", RANGED, most=6, attack=-2)
    yield from sums(rules)
    for entry in rules:
        if amount := entry.odds.get("charge"):
            yield replace(from_rule(entry, [CLOSE], {"attack": amount, "damage": amount}), per=["charging"])
        if entry.odds.get("crack_shot"):
            yield replace(from_rule(entry, [RANGED], {"attack": 2}), per=COVERS)
        if entry.odds.get("no_aim"):
            yield replace(from_rule(entry, [RANGED], {}), ignores=["aiming"])


def attacked(model: Model, rules: list[Entry]) -> Iterator[Modifier]:
    cover = figures_in(model.held, frozenset(), is_melee=False)["cover"]
    yield Modifier("DF", {"defence": 1}, stat="DF")
    yield Modifier("AR", {"armour": 1}, stat="AR")
    yield replace(switch(COVERS[0], "Light cover", RANGED, attack=-2), starts_on=cover == 1)
    yield replace(switch(COVERS[1], "Heavy cover", RANGED, attack=-4), starts_on=cover > 1, ignores=COVERS[:1])
    yield from sums(rules, against=True)
    for entry in rules:
        if entry.odds.get("elusive"):
            yield replace(from_rule(entry, [RANGED], {"attack": -1}), per=["range"])


def strike_of(catalogue: Catalogue, weapon: Item) -> Strike:
    is_melee, power = "melee" in weapon.tags, POWER.fullmatch(typed(weapon, "PW"))
    rules = [grant.entry for grant in traits_of(weapon)]
    traits = figures_in(traits_of(weapon), frozenset(), is_melee=is_melee)
    is_spray = bool(traits["spray"]) or typed(weapon, "RN").upper() in SPRAYS
    ignored = [*(COVERS if is_spray else []), *(["aiming"] if traits["no_aim"] else [])]
    modifiers = [Modifier("AS", {"attack": 1}, stat="AS", printed=typed(weapon, "AS"), ignores=ignored)]
    if power:
        modifiers.append(Modifier("PW", {"damage": int(power[1]), "saves": int(power[2] or 1)}))
    steps = min(reach_of(weapon) or LONGEST, LONGEST) // PER_PENALTY
    if steps and not (is_melee or is_spray):
        modifiers.append(switch("range", f'Full {PER_PENALTY}" steps to the target', RANGED, most=steps, attack=-1))
    damage = max(1, traits["damage"])
    figures = {
        "rolls": max(1, number_in(typed(weapon, "count")) or 1),
        "rate": number_in(typed(weapon, "RF")) or 0,
        "malfunction": malfunction_of(weapon),
        "has_power": int(power is not None),
        "wounds": 0 if traits["harmless"] else damage,
        "critical": 0 if traits["blast"] else damage + 1 if traits["decapitate"] else 1,
    }
    return Strike(
        name=weapon.name,
        mode=CLOSE if is_melee else RANGED,
        about="melee" if is_melee else f"range {typed(weapon, 'RN') or '?'}",
        figures=figures,
        modifiers=[*modifiers, *sums(rules, is_weapon=True)],
        reminders=reminders_of(rules),
        gives=given_by(catalogue, rules),
    )


def arms_of(report: Report, unit: Unit) -> Arms:
    model = model_of(report, unit)
    # A rule that puts a condition on its model, as Burrow does Burrowed, counts once that is marked.
    conditions = {one.name.removesuffix("ed") for one in report.catalogue.conditions.values()}
    rules = [entry for entry in dict.fromkeys(grant.entry for grant in model.held) if entry.name not in conditions]
    weapons = {weapon.entry: weapon for weapon in model.weapons}
    places = {entry: at for at, entry in enumerate(weapons)}
    groups = (attack for attack in attacks(model) if len(attack.weapons) > 1)
    return Arms(
        method="under",
        strikes=[strike_of(report.catalogue, weapon) for weapon in weapons.values()],
        volleys=[Volley(group.name, [places[weapon.entry] for weapon in group.weapons]) for group in groups],
        attacking=list(attacking(rules)),
        attacked=list(attacked(model, rules)),
        when_attacking=reminders_of(rules, WHEN_ATTACKING),
        when_attacked=reminders_of(rules, WHEN_ATTACKED),
    )
