"""How each side stands, from its army and the log."""

from dataclasses import dataclass, field

from rosters.battles.armies import Army, Piece, Tracker
from rosters.battles.marks import State
from rosters.battles.rules import Rules


@dataclass
class Standing:
    """One unit."""

    name: str
    worth: int  # Less what it has spent.
    size: int
    lost: int = 0  # Models. It passes the size only in a unit that recycles.
    area: str = ""  # `own` or `enemy`: whose deployment area it is in.
    bounty: int = 1
    recycles: bool = False
    is_scenery: bool = False
    is_closed: bool = False

    @property
    def is_alive(self) -> bool:
        return not self.is_scenery and (self.recycles or self.lost < self.size)


@dataclass
class Side:
    name: str
    team: int
    units: list[Standing]
    level: int = 1
    extra_turn: int = 0
    claims: dict[str, int] = field(default_factory=dict)  # How often each objective was met.
    secrets: list[str] = field(default_factory=list)  # The names of the secret ones that were.
    typed_points: int = 0


def models_lost(state: State, side: int, tracker: Tracker, recycles: bool) -> int:
    lost = max(0, state.sums[f"{side} {tracker.id} lost"])
    if tracker.counts_models:
        return lost if recycles else min(lost, tracker.most)
    full = tracker.most or state.number(f"{side} {tracker.id} full")
    return int(0 < full <= lost or bool(state.number(f"{side} {tracker.id} dead")))


def area_of(rules: Rules, state: State, unit_key: str) -> str:
    away = (name for name, condition in rules.conditions.items() if condition.no_area)
    if any(state.number(f"{unit_key} is {name}") for name in away):
        return ""
    return str(state.values.get(f"{unit_key} area", ""))


def standing_of(rules: Rules, state: State, side: int, piece: Piece) -> Standing:
    spent = [use for use in piece.every_use if any(state.number(f"{side} {key}") for key in (use.key, *use.spent_by))]
    return Standing(
        name=piece.name,
        worth=piece.worth - sum(use.cost for use in spent),
        size=piece.size,
        lost=sum(models_lost(state, side, tracker, piece.recycles) for tracker in piece.trackers),
        area=area_of(rules, state, f"{side} {piece.id}"),
        bounty=piece.bounty,
        recycles=piece.recycles,
        is_scenery=piece.is_scenery,
        is_closed=piece.closes and bool(state.number(f"{side} {piece.id} closed")),
    )


def listed_units(rules: Rules, state: State, side: int, pieces: list[Piece]) -> list[Standing]:
    """A model that joins a unit is counted with it."""
    units = {piece.id: standing_of(rules, state, side, piece) for piece in pieces if not piece.joins}
    for piece in (piece for piece in pieces if piece.joins):
        chosen = str(state.values.get(f"{side} {piece.id} joins", ""))
        host, guest = units.get(chosen) or units[piece.joins], standing_of(rules, state, side, piece)
        host.name = f"{host.name} with {guest.name}"
        host.worth += guest.worth
        host.size += guest.size
        host.lost += guest.lost
    return list(units.values())


def typed_units(state: State, side: int) -> list[Standing]:
    """Those that the players entered at the table, for a side with no list."""
    found = []
    for key, value in state.values.items():
        if key.startswith(f"{side} ") and key.endswith(" unit") and isinstance(value, tuple):
            (name, worth, size), unit = value, key.removesuffix(" unit")
            lost = min(size, max(0, state.sums[f"{unit} lost"]))
            found.append(Standing(name, worth, size, lost, str(state.values.get(f"{unit} area", ""))))
    return found


def side_of(
    rules: Rules, state: State, number: int, name: str, team: int, army: Army | None, secrets: list[str]
) -> Side:
    """`secrets` are the names to show for the side's secret objectives, in the order drawn."""
    objectives = rules.scenario.objectives
    return Side(
        name=name,
        team=team,
        units=listed_units(rules, state, number, army.pieces if army else []) + typed_units(state, number),
        level=army.level if army else state.number(f"{number} level"),
        extra_turn=army.extra_turn if army else 0,
        claims={one: state.count(f"{number} claim {one}", objectives[one].most) for one in objectives},
        secrets=[card for at, card in enumerate(secrets) if state.number(f"{number} secret {at}")],
        typed_points=state.number(f"{number} points"),
    )
