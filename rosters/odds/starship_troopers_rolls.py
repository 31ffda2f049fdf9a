"""Damage dice, and the three ways in which they reach a unit: a Fire Zone, a Lethal Zone and a charge."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from rosters.odds.dice import Ways, chance, in_all, mean
from rosters.odds.protocol import TOO_MANY, NoFigure, Odds

MOST_DICE, MOST_BONUSES, MOST_STEPS = 150, 100, 150_000  # House rules may give any figure.
NO_SAVE = 7


class Die(NamedTuple):
    sides: int
    bonus: int = 0
    piercing: int = 0
    flame: bool = False
    killshot: bool = False
    multihit: bool = False
    is_missile: bool = False
    most_size: int = 0  # Of a model that it can harm; 0 is any.
    rerolls_under: int = 0  # A lower face is rolled once more.

    def faces(self) -> dict[int, int]:
        if not self.rerolls_under:
            return dict.fromkeys(range(1, self.sides + 1), 1)
        again = min(self.rerolls_under - 1, self.sides)
        return {face: again + self.sides * (face >= self.rerolls_under) for face in range(1, self.sides + 1)}


class Roll(NamedTuple):
    """One weapon's damage dice."""

    dice: int
    die: Die
    bonus_die: int = 0  # Rolled once, and added to each.
    is_swept: bool = False  # Its bonus multiplies its dice, and is not added.
    is_accurate: bool = False
    rerolls: bool = False


class Defence(NamedTuple):
    size: int
    target: int
    kill: int
    armour: int
    dodge: int
    missile_dodge: int
    keeps_dodge: bool
    cover: int
    hits: int


Unit = tuple[Defence, ...]  # Its models, the nearest first.
MISS, HIT, KILL = 0, 1, 2


def result_of(die: Die, face: int, model: Defence) -> int:
    total = face + die.bonus
    if face == 1 or 0 < die.most_size < model.size or total < min(model.target, model.kill):
        return MISS
    return KILL if die.killshot or total >= model.kill else HIT


def passes(needed: int) -> int:
    """The faces of a D6 that make a save. A natural 1 never does."""
    return max(0, min(5, 7 - needed))


def saves(die: Die, result: int, model: Defence) -> int:
    needed = model.missile_dodge if die.is_missile else model.dodge
    dodge = passes(needed) if model.keeps_dodge or not die.flame else 0
    armour = passes(model.armour + die.piercing - (0 if die.flame else model.cover))
    return dodge if result == KILL else max(dodge, armour)


def hits_taken(die: Die, result: int) -> int:
    return (2 if result == KILL else 1) * (2 if die.multihit else 1)


def faces_that_hit(die: Die, unit: Iterable[Defence]) -> list[int]:
    return [face for face in range(1, die.sides + 1) if any(result_of(die, face, model) for model in unit)]


def dice_of(roll: Roll, unit: Unit) -> list[list[Die]]:
    """For each face of its bonus die. An Accurate weapon is aimed at the largest model."""
    found = []
    for bonus in range(1, roll.bonus_die + 1) or [roll.die.bonus]:
        aim = max(model.size for model in unit) if roll.is_accurate else 0
        die = roll.die._replace(bonus=aim if roll.is_swept else aim + bonus)
        if roll.rerolls:
            die = die._replace(rerolls_under=min(faces_that_hit(die, set(unit)), default=0))
        found.append([die] * roll.dice * (max(1, bonus) if roll.is_swept else 1))
    return found


def hit_chance(die: Die, unit: Iterable[Defence]) -> Fraction:
    faces = die.faces()
    return Fraction(sum(faces[face] for face in faces_that_hit(die, unit)), sum(faces.values()))


@lru_cache(maxsize=4096)
def one_die(die: Die, model: Defence) -> Ways:
    lost: Counter[int] = Counter()
    for face, ways in die.faces().items():
        result = result_of(die, face, model)
        saved = saves(die, result, model) if result else 6
        lost[0] += ways * saved
        lost[min(model.hits, hits_taken(die, result))] += ways * (6 - saved)
    return lost


def on_one_model(dice: Iterable[Die], model: Defence) -> Ways:
    return in_all((one_die(die, model) for die in dice), model.hits)


def averaged(outcomes: list[Odds]) -> Odds:
    return Odds(*(sum(figures, Fraction()) / len(outcomes) for figures in zip(*outcomes, strict=True)))


def model_by_model(shares: list[list[Die]], unit: Unit) -> Odds:
    """Each model meets its own dice, and what it does not need is wasted."""
    pairs = list(zip(shares, unit, strict=True))
    losses = [on_one_model(dice, model) for dice, model in pairs]
    thrown = Counter((die, model) for dice, model in pairs for die in dice)
    hit = sum((hit_chance(die, [model]) * count for (die, model), count in thrown.items()), Fraction())
    kill = prod((chance(lost, model.hits) for lost, model in zip(losses, unit, strict=True)), start=Fraction(1))
    return Odds(hit / thrown.total(), sum(map(mean, losses), Fraction()), kill)


def throws(rolls: tuple[Roll, ...], unit: Unit) -> list[list[Die]]:
    """All the dice, for each equally likely fall of the bonus dice. None if they are too many."""
    most = sum(roll.dice * (max(1, roll.die.bonus, roll.bonus_die) if roll.is_swept else 1) for roll in rolls)
    if not 0 < most <= MOST_DICE or prod(roll.bonus_die or 1 for roll in rolls) > MOST_BONUSES:
        return []
    return [[die for dice in fall for die in dice] for fall in product(*(dice_of(roll, unit) for roll in rolls))]


@lru_cache(maxsize=4096)
def lethal_zone(roll: Roll, unit: Unit, under: int) -> Odds | NoFigure:
    """The dice are rolled anew for each of the nearest models."""
    falls = throws((roll,), unit)
    if not falls:
        return NoFigure(TOO_MANY)
    each = [averaged([model_by_model([dice], (model,)) for dice in falls]) for model in unit[:under]]
    kill = prod((odds.kill for odds in each), start=Fraction(under >= len(unit)))
    return Odds(averaged(each).hit, sum((odds.wounds for odds in each), Fraction()), kill)


@lru_cache(maxsize=4096)
def charge(rolls: tuple[Roll, ...], unit: Unit) -> Odds | NoFigure:
    """Before any is rolled, each die is given to the model where it adds most."""
    falls = throws(rolls, unit)
    if not falls:
        return NoFigure(TOO_MANY)
    shares: list[list[int]] = [[] for _ in unit]

    def expected(share: list[int], model: Defence) -> Fraction:
        return sum((wounds_from(tuple(dice[at] for at in share), model) for dice in falls), Fraction())

    for at in range(len(falls[0])):
        gains = [expected([*mine, at], one) - expected(mine, one) for mine, one in zip(shares, unit, strict=True)]
        shares[gains.index(max(gains))].append(at)
    return averaged([model_by_model([[dice[at] for at in share] for share in shares], unit) for dice in falls])


@lru_cache(maxsize=4096)
def wounds_from(dice: tuple[Die, ...], model: Defence) -> Fraction:
    return mean(on_one_model(dice, model))


class Survivor(NamedTuple):
    model: Defence
    hits: int
    turn: int = 0  # How many more dice it has had than the model that has had fewest.


Survivors = tuple[Survivor, ...]
Waiting = tuple[tuple[Die, tuple[int, ...]], ...]  # The dice that were no Kill, each with the faces that it may show.


def allocated(living: Survivors, die: Die, face: int, least: int) -> Iterator[tuple[Survivors, int]]:
    """A die goes to the nearest of those that it can harm and that have had fewest. With the faces of the save."""
    able = [at for at, one in enumerate(living) if result_of(die, face, one.model) >= least]
    if not able:
        yield living, 6
        return
    at = min(able, key=lambda at: living[at].turn)
    model, hits, turn = living[at]
    result = result_of(die, face, model)
    saved = saves(die, result, model)
    for left, faces in ((hits, saved), (hits - hits_taken(die, result), 6 - saved)):
        if faces:
            after = [one for one in (*living[:at], Survivor(model, left, turn + 1), *living[at + 1 :]) if one.hits > 0]
            fewest = min((one.turn for one in after), default=0)
            yield tuple(one._replace(turn=one.turn - fewest) for one in after), faces


class TooLong(Exception):
    pass


def step_counter() -> Callable[[int], None]:
    steps = 0

    def count(more: int) -> None:
        nonlocal steps
        steps += more
        if steps > MOST_STEPS:
            raise TooLong

    return count


def after_kills(dice: list[Die], unit: Unit, count: Callable[[int], None]) -> Counter[tuple[Survivors, Waiting]]:
    states: Counter[tuple[Survivors, Waiting]] = Counter([(tuple(Survivor(one, one.hits) for one in unit), ())])
    for die in dice:
        count(len(states) * die.sides)
        before, states, faces = states, Counter(), die.faces()
        for (living, waiting), weight in before.items():
            kinds = {one.model for one in living}
            kills = [face for face in faces if any(result_of(die, face, model) == KILL for model in kinds)]
            for face in kills:
                for after, ways in allocated(living, die, face, KILL):
                    states[after, waiting] += weight * faces[face] * ways
            others = tuple(face for face in faces if face not in kills)
            states[living, tuple(sorted([*waiting, (die, others)]))] += weight
    return states


def lined_up(living: Survivors, waiting: Waiting) -> Survivors:
    """Hits start again with the nearest. Among like models, who takes single hits changes nothing."""
    if len({one.model._replace(hits=0) for one in living}) == 1 and not any(die.multihit for die, _ in waiting):
        return (Survivor(living[0].model, sum(one.hits for one in living)),)
    return tuple(one._replace(turn=0) for one in living)


def in_a_fire_zone(dice: list[Die], unit: Unit, count: Callable[[int], None]) -> Ways:
    """The hits lost. Kills are allocated first, and then hits."""
    stages: defaultdict[int, Counter[tuple[Survivors, Waiting]]] = defaultdict(Counter)
    for (living, waiting), weight in after_kills(dice, unit, count).items():
        stages[len(waiting)][lined_up(living, waiting), waiting] += weight
    known: dict[object, Counter[Survivors]] = {}
    for left in range(len(dice), 0, -1):
        count(len(stages[left]))
        for (living, waiting), weight in stages.pop(left).items():
            if (living, waiting[0]) not in known:
                count(waiting[0][0].sides)
                known[living, waiting[0]] = after_a_hit(living, *waiting[0])
            for after, ways in known[living, waiting[0]].items():
                stages[left - 1][after, waiting[1:]] += weight * ways
    lost: Counter[int] = Counter()
    for (living, _), weight in stages[0].items():
        lost[sum(model.hits for model in unit) - sum(one.hits for one in living)] += weight
    return lost


def after_a_hit(living: Survivors, die: Die, shown: tuple[int, ...]) -> Counter[Survivors]:
    found: Counter[Survivors] = Counter()
    faces = die.faces()
    for face in shown:
        for after, ways in allocated(living, die, face, HIT):
            found[after] += faces[face] * ways
    return found


@lru_cache(maxsize=4096)
def direct_fire(rolls: tuple[Roll, ...], unit: Unit) -> Odds | NoFigure:
    falls, health, kinds = throws(rolls, unit), sum(model.hits for model in unit), set(unit)
    if not falls:
        return NoFigure(TOO_MANY)
    outcomes, count = [], step_counter()
    for dice in falls:
        if len(kinds) == 1 and health in (len(unit), unit[0].hits):  # No die can be wasted while a model is left.
            lost = in_all((one_die(die, unit[0]) for die in dice), health)
        else:
            try:
                lost = in_a_fire_zone([die for die in dice if faces_that_hit(die, kinds)], unit, count)
            except TooLong:
                return NoFigure(TOO_MANY)
        hit = sum((hit_chance(die, kinds) * times for die, times in Counter(dice).items()), Fraction()) / len(dice)
        outcomes.append(Odds(hit, mean(lost), chance(lost, health)))
    return averaged(outcomes)
