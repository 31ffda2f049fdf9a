"""Reads one fixture file, and says where it is wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import ValidationError

from factions.schema import Spec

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


class Loader(yaml.CSafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        # YAML itself lets the later of two equal keys win in silence.
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"'{key.value}' stands twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def parsed(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            return yaml.load(file, Loader) or {}
    except (OSError, yaml.YAMLError) as error:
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
