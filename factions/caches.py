"""Caches that hold parts of a catalogue. They are emptied when one is let go, or they would keep it alive."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from functools import _lru_cache_wrapper

T = TypeVar("T")
EMPTIERS: list[Callable[[], None]] = []


def game_cache(maxsize: int) -> Callable[[Callable[..., T]], "_lru_cache_wrapper[T]"]:
    def decorate(function: Callable[..., T]) -> "_lru_cache_wrapper[T]":
        cached = lru_cache(maxsize)(function)
        EMPTIERS.append(cached.cache_clear)
        return cached

    return decorate


def empty_game_caches() -> None:
    for empty in EMPTIERS:
        empty()
