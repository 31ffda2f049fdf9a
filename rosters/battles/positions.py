"""The end of a battle as a program describes it, turned into the marks that players would have made."""

from operator import attrgetter
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from factions.names import did_you_mean, key
from rosters.battles.armies import Army, Piece
from rosters.battles.marks import State
from rosters.battles.rules import Rules
from rosters.engine import bounds
from rosters.engine.roster import RosterError

Count = Annotated[int, Field(ge=0, le=bounds.UNITS)]


class SideSent(BaseModel):
    model_config = ConfigDict(extra="forbid")
    text: str = Field(alias="list", description="A text list.")
    lost: dict[str, Count] = Field({}, description="The models that each unit lost, by its nickname, id or name.")
    area: dict[str, Literal["own", "enemy"]] = Field({}, description="Whose deployment area a unit ends in.")
    spent: dict[str, list[str]] = Field({}, description="The One-Shot! weapons and payloads that a unit used.")
    closed: list[str] = Field([], description="The tunnel entry points that their owner closed, one name for each.")
    joins: dict[str, str] = Field({}, description="The unit that an attached model joined; else its nearest squad.")
    claims: dict[str, Count] = Field({}, description="How often each objective was met, by its id.")
    team: int | None = None


class Position(BaseModel):
    model_config = ConfigDict(extra="forbid")
    scenario: str | None = None
    sides: Annotated[list[SideSent], Field(min_length=2, max_length=6)]


def pieces_called(army: Army, name: str) -> list[Piece]:
    for field in ("id", "profile.nickname", "profile.name", "profile.title", "entry"):
        if name and (found := [piece for piece in army.pieces if key(attrgetter(field)(piece)) == key(name)]):
            return found
    hint = did_you_mean(name[:80], (piece.profile.nickname or piece.profile.name for piece in army.pieces))
    raise RosterError(f"its list has no unit “{name[:80]}”.{hint}")


def mark_losses(state: State, side: int, pieces: list[Piece], lost: int) -> int:
    """Like units lose their models in turn. Gives how many were left over."""
    for piece in pieces:
        for tracker in piece.trackers:
            marked = f"{side} {tracker.id} {'lost' if tracker.counts_models else 'dead'}"
            if tracker.counts_models:
                share = lost if piece.recycles else min(lost, tracker.most - state.sums[marked])
                state.sums[marked] += share
                lost -= share
            elif lost and not state.number(marked):
                state.values[marked] = True
                lost -= 1
    return lost


def mark_one(state: State, keys: list[str], refusal: str) -> None:
    """Ticks the first of them that is not ticked yet."""
    unticked = [one for one in keys if not state.number(one)]
    if not unticked:
        raise RosterError(refusal)
    state.values[unticked[0]] = True


def mark_units(state: State, side: int, army: Army, sent: SideSent) -> None:
    for name, lost in sent.lost.items():
        if mark_losses(state, side, pieces_called(army, name), lost):
            raise RosterError(f"“{name[:80]}” has fewer than {lost} models to lose.")
    for name, area in sent.area.items():
        for piece in pieces_called(army, name):
            state.values[f"{side} {piece.id} area"] = area
    for name, used in sent.spent.items():
        uses = pieces_called(army, name)[0].every_use
        for item in used:
            keys = [f"{side} {use.key}" for use in uses if key(use.name) == key(item)]
            mark_one(state, keys, f"“{name[:80]}” has no more “{item[:80]}” to spend.")
    for name in sent.closed:
        standing = [p for p in pieces_called(army, name) if not state.number(f"{side} {p.id} dead")]
        keys = [f"{side} {piece.id} closed" for piece in standing if piece.closes]
        mark_one(state, keys, f"there is no more “{name[:80]}” to close.")
    for name, host_name in sent.joins.items():
        guest, host = pieces_called(army, name)[0], pieces_called(army, host_name)[0]
        if not guest.joins or host.joins:
            raise RosterError(f"“{name[:80]}” cannot join “{host_name[:80]}”.")
        state.values[f"{side} {guest.id} joins"] = host.id


def mark_claims(state: State, side: int, rules: Rules, claims: dict[str, int]) -> list[str]:
    """Gives the names of the secret objectives that were met."""
    scenario, secrets = rules.scenario, list[str]()
    for name, count in claims.items():
        if name not in scenario.objectives and name not in rules.cards:
            hint = did_you_mean(name[:80], [*scenario.objectives, *rules.cards])
            raise RosterError(f"{scenario.name} has no objective “{name[:80]}”.{hint}")
        most = 1 if name in rules.cards else scenario.objectives[name].most
        if count > most:
            raise RosterError(f"“{name}” can be met at most {most} times.")
        if name not in rules.cards:
            state.values[f"{side} claim {name}"] = count
        elif count:
            state.values[f"{side} secret {len(secrets)}"] = True
            secrets.append(rules.cards[name].name)
    if scenario.secrets and len(secrets) > scenario.secrets.draw:
        raise RosterError(f"it draws only {scenario.secrets.draw} of the secret objectives.")
    return secrets
