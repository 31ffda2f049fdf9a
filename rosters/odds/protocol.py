"""What a game's dice must answer. Pages, pickers and commands know no more of them than this."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from factions.catalogue import Entry
from rosters.engine.kit import Item
from rosters.engine.report import Report, Unit

ROLLED_EACH_TURN = "a stat is rolled each turn"
TOO_MANY = "there are too many dice to count"


class Odds(NamedTuple):
    hit: Fraction  # Of one attack roll.
    wounds: Fraction  # Expected health lost, up to all that the target has.
    kill: Fraction  # From full health.


@dataclass(frozen=True)
class NoFigure:
    """In place of odds that Muster cannot give by the book. It is false, as None is."""

    reason: str
    rough: Odds | None = None  # Without the rule that is not counted. It ranks lists, and is never shown.

    def __bool__(self) -> Literal[False]:
        return False


class Attack(NamedTuple):
    """One way in which a combatant can strike."""

    name: str
    weapons: tuple[Item, ...]
    reach: int | None  # In inches; 0 is close combat, and None has no one figure.
    is_once: bool = False  # In a game.
    note: str = ""
    dice: Any = None  # Whatever else its game needs.
    is_slow: bool = False  # It takes an action to make ready.

    @property
    def about(self) -> str:
        reach = "" if self.reach is None else f'{self.reach}"' if self.reach else "close combat"
        reach = "" if reach in self.name.lower() else reach
        return ", ".join(filter(None, [reach, "one use" * self.is_once, "once readied" * self.is_slow, self.note]))


class Combatant(Protocol):
    """A model or a squad, with all that bears on its dice."""

    @property
    def unit(self) -> Unit: ...
    @property
    def abilities(self) -> list[Item]: ...
    @property
    def health(self) -> int | None: ...
    @property
    def rules(self) -> list[Entry]:
        """All that it has, with its weapons' traits."""


Model = TypeVar("Model", bound=Combatant)
Situation = TypeVar("Situation")


class GameDice(Hashable, Protocol[Model, Situation]):
    switches: Mapping[str, str]  # What a player can say of the situation, with a label each.
    one_attack: str  # What a figure is for.
    never_counted: str  # What depends on the table.
    has_blasts: bool  # The player can say how many models are under one, with a switch such as `under-3`.
    has_squads: bool  # A squad strikes and is struck as one.
    health_stat: str
    defence_stats: tuple[str, ...]

    def situation(self, switched_on: Collection[str]) -> Situation: ...
    def combatant(self, report: Report, unit: Unit, using: frozenset[str] = frozenset()) -> Model:
        """`using` has the keys of its own switches that are on."""

    def is_weapon(self, entry: Entry) -> bool: ...
    def is_cast(self, entry: Entry) -> bool: ...
    def attacks(self, attacker: Model, /) -> list[Attack]: ...
    def attack(self, attacker: Model, attack: Attack, target: Model, situation: Situation, /) -> Odds | NoFigure: ...
    def remark(self, attacker: Model, attack: Attack, target: Model, situation: Situation, /) -> str:
        """What a figure took for this target alone, such as the weapons that were chosen."""

    def cast(self, caster: Model, ability: Item, situation: Situation, /) -> Fraction | None: ...


Dice = GameDice[Any, Any]
