"""The shape of a game's `table`: the parts with which a phone runs the turn. docs/table-data.md explains each key."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from factions.spec import Id, Small, Spec

PartId = Annotated[Id, StringConstraints(max_length=24)]  # It goes into marks, which are short.
Dice = Annotated[str, StringConstraints(pattern=r"^(([0-9]{1,2}\+)?[1-9]?D[1-9][0-9]?|[0-9]{1,2})$")]
Amount = Annotated[int, Field(ge=-99, le=99)]
Mode = Literal["ranged", "close", "cast"]
Figure = Literal["attack", "defence", "damage", "armour", "saves", "speed"]


class ModifierSpec(Spec):
    """What a condition or a state adds to an attack."""

    modes: list[Mode] = ["ranged", "close", "cast"]
    adds: dict[Figure, Amount] = {}
    per: list[str] = []  # It counts as often as these switches of the attack do.
    ignores: list[str] = []


class ConditionSpec(Spec):
    """Something that players mark on a unit in play."""

    name: str
    text: str
    stacks: bool = False
    each_turn: bool = False
    turns: Small = 0  # It lasts so many, with the one in which it was marked.
    until: Literal["", "next-action", "next-attack", "activation-ends"] = ""
    no_area: bool = False  # The unit is in no deployment area meanwhile.
    idle: bool = False  # The unit does not act meanwhile.
    stays: bool = False  # The model stays on the table with no health.
    fragile: bool = False  # Any change in the model's health ends it.
    spares: str = ""  # A selector for the models that gain it in place of dying.
    brings: list[Id] = []  # Others that are marked with it.
    given_by: list[Id] = []  # Rules of an attack that give it, beside one with its own id.
    allows: list[Id] = []  # The only actions that the unit may take.
    group: str = ""  # A unit has one condition of a group at most.
    phase: str = ""  # The players are reminded of it there.
    add: dict[str, Amount] = {}
    set: dict[str, str] = {}
    least: dict[str, Amount] = {}
    halve: list[str] = []
    attacking: list[ModifierSpec] = []
    attacked: list[ModifierSpec] = []


class PartSpec(Spec):
    name: str
    text: str = ""
    units: str = ""  # A selector for the units that it concerns.
    force: str = ""  # And one for the roster.
    printed: str = ""  # A word that the unit's stats or rules must show.


class PhaseSpec(PartSpec):
    once: bool = False  # Before the first turn.
    order: Literal["", "bag", "alternate", "sides"] = ""  # With none, no unit acts in it.
    first: Literal["", "game", "turn", "last-drawn"] = ""
    points: Annotated[int, Field(ge=1, le=4)] | str = 1  # That a unit spends on actions: a number or a stat.
    special: bool = False
    distinct: bool = False
    unbarred: str = ""  # A selector for the rosters whose units no action bars from it.
    also: str = ""  # A condition that brings any unit into it.
    unless: str = ""
    from_turn: Small = 0  # For the units that `units` brings into it.
    opens_with: list[Id] = []  # A unit's first action is one of these, and no later one is.


class ActionSpec(PartSpec):
    phases: list[Id]
    face: Small = 0
    cost: Small = 1
    needs: str = ""
    gives: list[Id] = []
    removes: list[Id] = []
    bars: list[Id] = []  # Later phases.
    attack: list[Mode] = []
    is_limited: bool = False  # To attacks that have a switch with its id.
    roll: str = ""
    links: bool = False  # Its side acts again next.
    forced_by: list[str] = []  # Modifiers of an attack under which a target with no order takes it.


class ResultSpec(Spec):
    most: int = 999  # The highest total that gives it.
    text: str
    gives: list[Id] = []
    removes: list[Id] = []
    fills: dict[str, Amount] = {}  # The stats that are printed as `*`, for this turn.
    wounds: Small = 0
    health: Small = 0


class CallSpec(Spec):
    """What each face counts for, once a player has made this call; and what a double of it comes to."""

    faces: list[Amount]
    doubles: list[Amount] = []


class RollSpec(PartSpec):
    dice: Dice = "D6"
    by: Literal["table", "sides", "unit", "enemy"] = "table"
    phase: str = ""
    or_in: list[Id] = []  # Other phases in which that one roll can be made.
    under: str = ""  # A stat. At or under it, less `less`, gives the first result.
    less: Small = 0
    scenarios: list[Id] = []
    repeats: bool = False
    wins: Literal["highest", "lowest"] = "highest"
    needs: str = ""
    at_health: Small | None = None
    heals: bool = False
    calls: Annotated[dict[str, CallSpec], Field(max_length=8)] = {}
    results: Annotated[list[ResultSpec], Field(max_length=20)] = []


class NoteSpec(PartSpec):
    choose: Literal["", "deployment", "unit"] = ""  # With none, it is typed.
    secret: bool = True


class PowerSpec(PartSpec):
    does: Literal["take", "arrange", "set-aside", "redraw"]
    dice: Annotated[int, Field(ge=1, le=4)] = 1
    per: Literal["turn", "game"] = "turn"


class BagSpec(Spec):
    streak: Small = 0
    bags: dict[int, Annotated[int, Field(ge=1, le=6)]] = {}  # By the number of players. Teams then have one each.
    powers: Annotated[dict[PartId, PowerSpec], Field(max_length=20)] = {}


class TemplateSpec(Spec):
    name: str
    text: str = ""
    width: Annotated[float, Field(ge=0.5, le=7)]  # In inches. It must fit on a page.
    length: Annotated[float, Field(ge=0.5, le=10)] | None = None  # With none, it is round.
    copies: Annotated[int, Field(ge=1, le=24)] = 1


class TableSpec(Spec):
    phases: Annotated[dict[PartId, PhaseSpec], Field(max_length=12)] = {}
    bag: BagSpec = BagSpec()
    actions: Annotated[dict[PartId, ActionSpec], Field(max_length=40)] = {}
    rolls: Annotated[dict[PartId, RollSpec], Field(max_length=40)] = {}
    notes: Annotated[dict[PartId, NoteSpec], Field(max_length=20)] = {}
    templates: Annotated[dict[PartId, TemplateSpec], Field(max_length=30)] = {}

    def parts(self) -> Iterator[tuple[str, PartSpec]]:
        """Each under a name such as "roll mend"."""
        yield from ((f"phase {name}", one) for name, one in self.phases.items())
        yield from ((f"power {name}", one) for name, one in self.bag.powers.items())
        yield from ((f"action {name}", one) for name, one in self.actions.items())
        yield from ((f"roll {name}", one) for name, one in self.rolls.items())
        yield from ((f"note {name}", one) for name, one in self.notes.items())
