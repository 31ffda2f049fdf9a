"""Changes a ruleset's text as the forms ask, and keeps its comments and layout."""

import io
from collections.abc import Mapping
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.constructor import RoundTripConstructor
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.representer import RoundTripRepresenter

from factions.rulesets.text import Place, RulesetError
from factions.yaml_dialect import Dialect

INT = "tag:yaml.org,2002:int"
ON_ONE_LINE = ("stats", "tags", "grants", "keywords", "banned", "from", "aliases")


def written(value: Any, key: Any = "") -> Any:
    if isinstance(value, Mapping | list):
        block: CommentedMap | CommentedSeq = CommentedSeq(map(written, value))
        if isinstance(value, Mapping):
            block = CommentedMap({name: written(inner, name) for name, inner in value.items()})
        if key in ON_ONE_LINE:
            block.fa.set_flow_style()
        return block
    return value


class Signed(int):
    """A number that was written with a plus, which in a stat is part of its text."""


class KeepsSigns(RoundTripConstructor):
    def signed_or_plain(self, node: ScalarNode) -> Any:
        number = self.construct_yaml_int(node)
        return Signed(number) if node.value.startswith("+") else number


class WritesSigns(RoundTripRepresenter):
    def signed(self, number: Signed) -> ScalarNode:
        return self.represent_scalar(INT, f"+{int(number)}")


KeepsSigns.add_constructor(INT, KeepsSigns.signed_or_plain)
WritesSigns.add_representer(Signed, WritesSigns.signed)


class Draft:
    def __init__(self, text: str = "{}") -> None:
        self.yaml = YAML()
        self.yaml.Resolver, self.yaml.Constructor, self.yaml.Representer = Dialect, KeepsSigns, WritesSigns
        self.yaml.preserve_quotes, self.yaml.width = True, 110
        try:
            self.root = self.yaml.load(text)
        except YAMLError:
            raise RulesetError("The forms cannot change this text. Use the text view.") from None
        self.root.fa.set_block_style()

    def holder(self, place: Place) -> CommentedMap:
        """The mapping at a place, made if need be. One that an alias shares is set apart first."""
        found: CommentedMap = self.root
        for name in place:
            name = key_in(found, name)
            inner = found.get(name)
            if not isinstance(inner, CommentedMap):
                found[name] = written({}, name)
            elif inner.anchor.value or name not in dict(found.non_merged_items()):
                found[name] = CommentedMap(inner.items())
            found = found[name]
        return found

    def set(self, place: Place, value: Any) -> None:
        holder = self.holder(place[:-1])
        holder[key_in(holder, place[-1])] = written(value, place[-1])

    def get(self, place: Place) -> Any:
        found = self.root
        for name in place:
            found = found.get(key_in(found, name)) if isinstance(found, Mapping) else None
        return found

    def drop(self, place: Place) -> None:
        """Takes away a key, or a name in a list, and whatever that leaves empty."""
        above = self.get(place[:-1])
        if isinstance(above, list):
            self.set(place[:-1], [name for name in above if str(name) != place[-1]])
        elif isinstance(above, Mapping) and key_in(above, place[-1]) in above:
            holder = self.holder(place[:-1])
            holder.pop(key_in(holder, place[-1]))
        if len(place) > 1 and not self.get(place[:-1]):
            self.drop(place[:-1])

    def include(self, place: Place, name: str) -> None:
        names = list(map(str, self.get(place) or ()))
        if name not in names:
            self.set(place, [*names, name])

    def text(self) -> str:
        output = io.StringIO()
        self.yaml.dump(self.root, output)
        return output.getvalue()


def key_in(mapping: Mapping[Any, Any], name: str) -> Any:
    """YAML may have read a key as a number."""
    return next((key for key in mapping if str(key) == name), name)


def text_for(data: Mapping[str, Any]) -> str:
    draft = Draft()
    for name, value in data.items():
        draft.set((name,), value)
    return draft.text()


def as_reference(data: Mapping[str, Any]) -> str:
    """A whole game, with each list of plain values on one line."""
    writer, output = YAML(typ="safe", pure=True), io.StringIO()
    writer.Resolver, writer.width, writer.sort_base_mapping_type_on_output = Dialect, 110, False  # type: ignore[assignment]
    writer.dump(data, output)
    return output.getvalue()
