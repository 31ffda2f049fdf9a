"""Reads one fixture file, and says where it is wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError
from ruamel.yaml.error import YAMLError

from factions.spec import Spec
from factions.yaml_dialect import load_yaml

S = TypeVar("S", bound=Spec)


class FixtureError(Exception):
    """A mistake in a fixture, with its file and its place."""


class Misplaced(FixtureError):
    """One whose parts are known, so that a ruleset can point at its line."""

    def __init__(self, path: Path, place: str, problem: str) -> None:
        super().__init__(f"{path}: {place}: {problem}")
        self.path, self.place, self.problem = path, place, problem


@contextmanager
def blame(path: Path, place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise Misplaced(path, place, str(error)) from None


def parsed(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            return load_yaml(file) or {}
    except (OSError, YAMLError) as error:
        raise FixtureError(f"{path}: {' '.join(str(error).split())}") from None


def read(path: Path, shape: type[S]) -> S:
    return validated(path, parsed(path), shape)


def validated(path: Path, data: Any, shape: type[S]) -> S:
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        # A union reports once per alternative; our own message says the most.
        first = min(error.errors(), key=lambda e: e["type"] != "value_error")
        place = ".".join(map(str, first["loc"])) or "top level"
        raise Misplaced(path, place, first["msg"].removeprefix("Value error, ")) from None


def merged(base: S, over: S) -> S:
    """`over` on top of `base`: lists add up, mappings merge, and anything else is replaced."""
    update = {}
    for name in over.model_fields_set:
        old, new = getattr(base, name), getattr(over, name)
        if isinstance(old, dict) and isinstance(new, dict):
            new = old | new
        elif name in ("tags", "grants", "changes", "keywords"):
            new = old + new
        update[name] = new
    return base.model_copy(update=update)
