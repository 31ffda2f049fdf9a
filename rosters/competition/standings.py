"""Results in, standings out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

Tie = Literal["schedule", "difference", "scored", "wins"]
TIES: dict[Tie, str] = {
    "schedule": "strength of schedule (the opponents’ points, added up)",
    "difference": "score difference",
    "scored": "total score",
    "wins": "wins",
}
Points = Annotated[int, Field(ge=0, le=1000)]


class Scheme(BaseModel):
    """How an event ranks. By `score`, a game gives what was scored in it."""

    by: Literal["results", "score"] = "results"
    win: Points = 3
    draw: Points = 1
    loss: Points = 0
    bye: Points = 3
    draw_under: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    ties: Annotated[list[Tie], Field(max_length=4)] = ["schedule", "difference"]

    def outcome(self, own: int, other: int) -> Literal["win", "draw", "loss"]:
        return "draw" if abs(own - other) < self.draw_under else "win" if own > other else "loss"

    def in_words(self, score_word: str) -> str:
        points = f"A win is {self.win}, a draw {self.draw}, a loss {self.loss} and a bye {self.bye}."
        if self.by == "score":
            points = f"Players rank by their {score_word}, and a bye gives {self.bye}."
        draws = f" A margin under {self.draw_under} is a draw." if self.draw_under > 1 else ""
        ties = f"Ties go to {', then '.join(TIES[tie] for tie in self.ties)}." if self.ties else "Ties stand."
        return f"{points}{draws} {ties}"


class Game(NamedTuple):
    first: int
    second: int | None  # None in a bye.
    scores: Sequence[int] | None = None
    table: int = 0


@dataclass
class Standing:
    player: int
    rank: int = 0
    points: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    scored: int = 0
    difference: int = 0
    schedule: int = 0
    opponents: list[int] = field(default_factory=list)

    def count(self, scheme: Scheme, own: int, other: int) -> None:
        outcome = scheme.outcome(own, other)
        self.points += own if scheme.by == "score" else getattr(scheme, outcome)
        self.wins += outcome == "win"
        self.draws += outcome == "draw"
        self.losses += outcome == "loss"
        self.scored += own
        self.difference += own - other


def standings(scheme: Scheme, players: Iterable[int], games: Iterable[Game]) -> list[Standing]:
    """Best first. Those whom nothing parts share a rank, and keep their order."""
    lines = {player: Standing(player) for player in players}
    for first, second, scores, _ in games:
        if second is None:
            lines[first].byes += 1
            lines[first].points += scheme.bye
        elif scores is not None:
            for player, opponent, side in ((first, second, 0), (second, first, 1)):
                lines[player].count(scheme, scores[side], scores[1 - side])
                lines[player].opponents.append(opponent)
    for line in lines.values():
        line.schedule = sum(lines[opponent].points for opponent in line.opponents)

    def merit(line: Standing) -> list[int]:
        return [-line.points, *(-getattr(line, tie) for tie in scheme.ties)]

    ranked = sorted(lines.values(), key=merit)
    for at, line in enumerate(ranked):
        line.rank = ranked[at - 1].rank if at and merit(line) == merit(ranked[at - 1]) else at + 1
    return ranked
