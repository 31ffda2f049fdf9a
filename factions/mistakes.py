"""Mistakes in a game that no single name shows, and that would otherwise break a player's page."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from factions.catalogue import Entry, Faction
from factions.files import blame
from factions.formulas import Formula
from factions.schema import ScenarioSpec, StateSpec
from factions.table import ConditionSpec, TableSpec
from factions.vocabulary import Vocabulary, require
from factions.yaml_dialect import load_yaml

STATES_PER_STAT = 8  # Play mode is sent the stat for every mix of them.

Places = Mapping[Entry, tuple[Path, str]]


@cache
def kinds_of_dice() -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = load_yaml(Path(__file__).with_name("dice.yaml").read_bytes())
    return kinds


def check_odds(name: str) -> None:
    if name:
        require(name, kinds_of_dice(), "kind of dice")


def check_message(message: str) -> list[str]:
    """Its placeholders."""
    names = []
    for _, name, form, conversion in Formatter().parse(message):
        if name is None:
            continue
        if not re.fullmatch(r"(.?[<>^])?\d{0,3}(\.\d{1,3})?s?", form or "") or conversion not in (None, *"rsa"):
            raise ValueError(f"write the placeholder as {{{name}}}, with nothing after its name")
        names.append(name)
    return names


def check_states(states: Iterable[StateSpec]) -> None:
    for stat, count in Counter(stat for state in states for stat in state.add.keys() | state.set.keys()).items():
        if count > STATES_PER_STAT:
            raise ValueError(f"{count} states change {stat}, and the limit is {STATES_PER_STAT}")


def check_scenario(
    spec: ScenarioSpec, words: Vocabulary, entries: Mapping[str, Entry], scenarios: set[str], decks: Mapping[str, int]
) -> None:
    for objective in spec.objectives.values():
        words.optional_selector(objective.needs)
    for name in spec.summons:
        require(name, [entry.id for entry in entries.values() if entry.kind == "model"], "model")
    if spec.level:
        require(spec.level, words.values, "value")
        words.read.add(spec.level)
    for row in spec.missions:
        if len(row) != len(spec.missions):
            raise ValueError("'missions' needs as many ids in each row as it has rows")
        for name in row:
            require(name, scenarios, "scenario")
    for option, row_of_maps in spec.deployments.items():
        for other, name in row_of_maps.items():
            require(option, entries, "entry")
            require(other, entries, "entry")
            require(name, spec.maps, "map")
    if spec.secrets:
        require(spec.secrets.deck, decks, "deck")
        if spec.secrets.draw > decks[spec.secrets.deck]:
            raise ValueError(f"the deck '{spec.secrets.deck}' has too few cards to draw {spec.secrets.draw}")
    if any(min(one.size) < 6 for one in spec.maps.values()):
        raise ValueError("a map's 'size' is 6 inches or more each way")


def require_each(names: list[str], known: Collection[str], what: str) -> None:
    for name in filter(None, names):
        require(name, known, what)


def check_table(
    table: TableSpec, words: Vocabulary, conditions: Mapping[str, ConditionSpec], scenarios: Collection[str]
) -> None:
    for condition in conditions.values():
        words.optional_selector(condition.spares)
        require_each(condition.brings, conditions, "condition")
        require_each(condition.allows, table.actions, "action")
    for _, part in table.parts():
        words.optional_selector(part.units)
        words.optional_selector(part.force)
    for phase in table.phases.values():
        words.optional_selector(phase.unbarred)
        words.check_stats([phase.points] if isinstance(phase.points, str) else [])
        require_each([phase.also, phase.unless], conditions, "condition")
        require_each(phase.opens_with, table.actions, "action")
    for action in table.actions.values():
        require_each([*action.phases, *action.bars], table.phases, "phase")
        require_each([action.needs, *action.gives, *action.removes], conditions, "condition")
        require_each([action.roll], table.rolls, "roll")
    for roll in table.rolls.values():
        require_each([roll.phase, *roll.or_in], table.phases, "phase")
        words.check_stats([roll.under] if roll.under else [])
        require_each(roll.scenarios, scenarios, "scenario")
        require_each([roll.needs], conditions, "condition")
        for result in roll.results:
            require_each([*result.gives, *result.removes], conditions, "condition")
            words.check_stats(result.fills)


def refuse_loops(entry: Entry, above: tuple[Entry, ...], sound: set[Entry] | None = None) -> None:
    """`sound` gathers those that are known to have none."""
    sound = set() if sound is None else sound
    if entry in above:
        raise ValueError(f"'{entry.id}' grants or starts with itself")
    for inner in {*entry.starts, *(grant.entry for grant in entry.grants)} - sound:
        refuse_loops(inner, (*above, entry), sound)
    sound.add(entry)


class Setting(NamedTuple):
    """The formulas that are in force for one unit, or for an item on it."""

    written_in: Entry
    formulas: Mapping[str, Formula]
    is_model: bool


def reads_values(formulas: Mapping[str, Formula]) -> bool:
    return any(f.values or any(m.kind == "sum" for m in f.measures) for f in formulas.values())


def settings_of(faction: Faction, gear: list[Entry]) -> Iterator[Setting]:
    common = {name: value.formula for name, value in faction.values.items()}
    units = [unit for unit in (faction.roster, faction.blank_model, *faction.units.things) if unit]
    own = [Setting(unit, unit.values, unit.kind == "model") for unit in units]
    own += [
        Setting(holder, {**hold.entry.values, **hold.values}, hold.entry.kind == "model")
        for holder in units
        for hold in holder.holds.values()
        if hold.values
    ]
    yield Setting(faction.roster, common, True)
    for setting in [Setting(faction.roster, {}, False), *(one for one in own if reads_values(one.formulas))]:
        yield setting._replace(formulas={**common, **setting.formulas})
        yield from (Setting(item, {**common, **setting.formulas, **item.values}, False) for item in gear)


def refuse_values_in_loops(
    faction: Faction, places: Places, files: Mapping[str, Path], spend: Callable[[int], None]
) -> None:
    """A unit's, holder's or item's own figure may close a loop through the game's values, or through a sum."""
    gear = [entry for entry in {*faction.gear.things, *faction.on_sale} if reads_values(entry.values)]
    settings = []
    for setting in settings_of(faction, sorted(gear, key=lambda entry: entry.id)):
        spend(sum(10 + 5 * len(f.values) + 5 * len(f.measures) for f in setting.formulas.values()))
        settings.append(setting)
    models = [at for at, setting in enumerate(settings) if setting.is_model]
    needs: dict[tuple[int, str], list[tuple[int, str]]] = defaultdict(list)
    for at, setting in enumerate(settings):
        for name, formula in setting.formulas.items():
            needs[at, name] += [(at, other) for other in formula.values]
            for measure in formula.measures:
                if measure.kind == "sum" and setting.is_model:
                    spend(5 * len(models))
                    needs[at, name] += [(model, measure.word) for model in (models if measure.scope else [at])]
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as loop:
        at, name = max(loop.args[1])
        path, place = places[settings[at].written_in]
        common = {name: value.formula for name, value in faction.values.items()}
        if all(settings[at].formulas.get(name) is common.get(name) for at, name in loop.args[1]):
            order = list(dict.fromkeys(files.values()))
            name = max((name for _, name in loop.args[1] if name in files), key=lambda one: order.index(files[one]))
            path, place = files[name], f"values.{name}"
        with blame(path, place):
            raise ValueError(f"'{name}' is worked out from itself") from None
