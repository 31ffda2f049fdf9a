"""Lets work say that it is long, before it has changed anything. `muster serve` then runs the request elsewhere.

Anywhere else these calls do nothing, and the work is done on the spot.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass

QUICK, SLOW = "quick", "slow"  # What takes about a second at most never waits behind what may take minutes.
MOST_WEIGHT = 60_000  # Some 600 models, which a request thread shows in about a third of a second.


class HandOver(Exception):
    def __init__(self, lane: str, title: str, owner_id: int | None = None) -> None:
        self.lane = lane
        self.owner_id = owner_id  # Who alone may fetch the answer.
        self.title = title  # For the page that shows its progress. With none, the browser simply waits.


@dataclass
class Watch:
    """Follows one request."""

    lanes: tuple[str, ...] = ()  # Where it may still be handed over to.
    only_reads: bool = False
    on_progress: Callable[[int, int], None] | None = None
    weight: int = 0


WATCH: ContextVar[Watch | None] = ContextVar("watch", default=None)


def hand_over(lane: str, title: str = "") -> None:
    watch = WATCH.get()
    if watch and lane in watch.lanes:
        raise HandOver(lane, title)


def weigh(weight: int) -> None:
    """Adds up what a request handles. One that writes can be handed over only at its first weighing."""
    watch = WATCH.get()
    if watch:
        watch.weight += weight
        if watch.weight > MOST_WEIGHT:
            hand_over(QUICK if watch.weight < 10 * MOST_WEIGHT else SLOW)
        watch.lanes = watch.lanes if watch.only_reads else ()


def progress(done: int, total: int) -> None:
    watch = WATCH.get()
    if watch and watch.on_progress:
        watch.on_progress(done, total)
