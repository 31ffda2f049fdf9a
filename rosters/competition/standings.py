"""Results in, standings out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

Tie = Literal["schedule", "difference", "scored", "wins"]
TIES: dict[Tie, str] = {
    "schedule": "strength of schedule",
    "difference": "score difference",
    "scored": "total score",
    "wins": "wins",
}
AVERAGED = "Strength of schedule (SoS) is the average of the opponents’ points."
ADDED_UP = "Strength of schedule (SoS) is the sum of the opponents’ points."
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

    def in_words(self, score_word: str, *, averages_schedule: bool = False) -> str:
        points = f"Points: a win gives {self.win}, a draw {self.draw}, a loss {self.loss} and a bye {self.bye}."
        if self.by == "score":
            points = f"Players rank by their {score_word}, and a bye gives {self.bye}."
        draws = f" A margin under {self.draw_under} is a draw." if self.draw_under > 1 else ""
        said = [points + draws, "There is no tie-breaker."]
        if self.ties:
            said[1] = f"Ties are decided by these, in order: {', '.join(TIES[tie] for tie in self.ties)}."
        if "schedule" in self.ties:
            said.append(AVERAGED if averages_schedule else ADDED_UP)
        return " ".join(said)


class Game(NamedTuple):
    first: int
    second: int | None  # None in a bye.
    scores: Sequence[int] | None = None
    table: int = 0
    is_rest: bool = False  # A bye that gives no points.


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
    schedule: Fraction = Fraction(0)
    adjustment: int = 0  # The bonus or penalty that is in its points.
    opponents: list[int] = field(default_factory=list)

    @property
    def shown_schedule(self) -> int | float:
        return int(self.schedule) if self.schedule.denominator == 1 else round(float(self.schedule), 2)

    def count(self, scheme: Scheme, own: int, other: int) -> None:
        outcome = scheme.outcome(own, other)
        self.points += own if scheme.by == "score" else getattr(scheme, outcome)
        self.wins += outcome == "win"
        self.draws += outcome == "draw"
        self.losses += outcome == "loss"
        self.scored += own
        self.difference += own - other


def ranked_by(lines: Iterable[Standing], merit: Callable[[Standing], list[int | Fraction]]) -> list[Standing]:
    """The lowest merit first. Those whom nothing parts share a rank, and keep their order."""
    ranked = sorted(((merit(line), line) for line in lines), key=lambda pair: pair[0])
    for at, (own, line) in enumerate(ranked):
        line.rank = ranked[at - 1][1].rank if at and own == ranked[at - 1][0] else at + 1
    return [line for _, line in ranked]


def standings(
    scheme: Scheme,
    players: Iterable[int],
    games: Iterable[Game],
    adjustments: Mapping[int, int] | None = None,
    *,
    averages_schedule: bool = False,
) -> list[Standing]:
    """Best first. A bonus or a penalty is a player's own, so it is not in their opponents' strength of schedule."""
    lines = {player: Standing(player) for player in players}
    for first, second, scores, _, is_rest in games:
        if second is None and not is_rest:
            lines[first].byes += 1
            lines[first].points += scheme.bye
        elif second is not None and scores is not None:
            for player, opponent, side in ((first, second, 0), (second, first, 1)):
                lines[player].count(scheme, scores[side], scores[1 - side])
                lines[player].opponents.append(opponent)
    for line in lines.values():
        total = sum(lines[opponent].points for opponent in line.opponents)
        line.schedule = Fraction(total, max(1, len(line.opponents)) if averages_schedule else 1)
    for line in lines.values():
        line.adjustment = (adjustments or {}).get(line.player, 0)
        line.points += line.adjustment
    return ranked_by(lines.values(), lambda line: [-line.points, *(-getattr(line, tie) for tie in scheme.ties)])
