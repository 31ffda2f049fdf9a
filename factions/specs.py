"""A game as it is written, before it is built: read from a folder, and with other specs laid over it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from factions.files import FixtureError, Misplaced, parsed, read, validated
from factions.names import did_you_mean
from factions.schema import FactionSpec, FileSpec, GameSpec, GuideSpec, StartersSpec


class File(NamedTuple):
    path: Path  # Where a mistake in it is said to be.
    spec: FileSpec
    faction: str = ""


@dataclass(frozen=True)
class Specs:
    id: str
    shared: tuple[File, ...]  # The game's own file comes first.
    factions: tuple[File, ...]
    guide: GuideSpec = field(default_factory=GuideSpec)
    inherits_table: bool = False  # So it may name what a layer took away. Such a part then applies to nothing.

    @property
    def table(self) -> File:
        """The file that has it."""
        return next((file for file in self.shared if "table" in file.spec.model_fields_set), self.shared[0])

    @property
    def game(self) -> GameSpec:
        spec = self.shared[0].spec
        assert isinstance(spec, GameSpec)
        return spec


def read_folder(folder: Path) -> Specs:
    shared = [File(folder / "game.yaml", read(folder / "game.yaml", GameSpec))]
    shared += [File(path, read(path, FileSpec)) for path in sorted(folder.glob("shared/*.yaml"))]
    factions = [File(path, read(path, FactionSpec), path.stem) for path in sorted(folder.glob("factions/*.yaml"))]
    if not factions:
        raise FixtureError(f"{folder}: a game needs at least one file in factions/")
    guide = read_guide(folder, [file.faction for file in factions])
    return Specs(folder.name, tuple(shared), tuple(factions), guide)


def read_guide(folder: Path, factions: list[str]) -> GuideSpec:
    guide = read(folder / "guide.yaml", GuideSpec) if (folder / "guide.yaml").exists() else GuideSpec()
    parts: dict[str, Any] = {"starters": {}}
    for name in ("terms", "meanings"):
        if (path := folder / f"{name}.yaml").exists():
            parts[name] = getattr(validated(path, {name: parsed(path)}, GuideSpec), name)
    for path in sorted(folder.glob("starters/*.yaml")):
        if path.stem not in factions:
            raise FixtureError(f"{path}: there is no faction '{path.stem}'.{did_you_mean(path.stem, factions)}")
        parts["starters"][path.stem] = read(path, StartersSpec)
    return guide.model_copy(update=parts)


def overlaid(under: Any, over: Any) -> Any:
    """Mappings merge, and anything else replaces. A null takes a key away."""
    if not (isinstance(under, Mapping) and isinstance(over, Mapping)):
        return over
    both = {**under, **{name: overlaid(under.get(name), value) for name, value in over.items()}}
    return {name: value for name, value in both.items() if value is not None or name not in under or name not in over}


def as_written(file: File) -> dict[str, Any]:
    return file.spec.model_dump(by_alias=True, exclude_unset=True)


def as_one(shared: tuple[File, ...]) -> dict[str, Any]:
    """The shared files as one, so that a layer need not know which of them holds an entry."""
    data = as_written(shared[0])
    for file in shared[1:]:
        own = as_written(file)
        own.pop("roster", None)  # Only the game's counts.
        if banned := own.pop("banned", []):
            data["banned"] = data.get("banned", []) + banned
        for name, entries in own.pop("entries", {}).items():
            data.setdefault("entries", {}).setdefault(name, {}).update(entries)
        data |= {section: data.get(section, {}) | things for section, things in own.items()}
    return data


def as_data(specs: Specs) -> dict[str, Any]:
    """A whole game in the shape of a layer."""
    return as_one(specs.shared) | {"factions": {file.faction: as_written(file) for file in specs.factions}}


def laid_over(specs: Specs, layer: Mapping[str, Any], origin: Path) -> Specs:
    """The layer's `factions` lie over those files, or add some; its other keys lie over the game's own."""
    over_game = dict(layer)
    over_factions = over_game.pop("factions", {})
    if not isinstance(over_factions, Mapping):
        raise Misplaced(origin, "factions", "this holds each faction's changes under its id")
    factions = {file.faction: file for file in specs.factions}
    for name, changes in over_factions.items():
        data = overlaid(as_written(factions[name]) if name in factions else {}, changes)
        place = Path(f"{origin}: factions.{name}")
        factions[name] = File(place, validated(place, data, FactionSpec), name)
    shared = specs.shared
    if over_game:
        shared = (File(origin, validated(origin, overlaid(as_one(shared), over_game), GameSpec)),)
    return replace(specs, shared=shared, factions=tuple(factions.values()), inherits_table="table" not in over_game)
