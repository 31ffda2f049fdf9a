"""The YAML of games and rulesets, in which `yes` and `no` are true and false."""

import re
from typing import Any

from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.cyaml import CParser  # type: ignore[attr-defined]
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode
from ruamel.yaml.resolver import BaseResolver

KINDS = {
    "bool": "yes|Yes|YES|no|No|NO|true|True|TRUE|false|False|FALSE|on|On|ON|off|Off|OFF",
    "int": "[-+]?(?:[0-9][0-9_]*|0x[0-9a-fA-F_]+)",
    "float": r"[-+]?[0-9]*\.[0-9]+",
    "null": "~|null|Null|NULL|",
    "merge": "<<",
}


class Dialect(BaseResolver):
    """What a value without quotes is, if it is not text."""

    processing_version = (1, 1)

    def __init__(self, version: Any = None, loader: Any = None) -> None:
        super().__init__(loader)


for kind, pattern in KINDS.items():
    Dialect.add_implicit_resolver(f"tag:yaml.org,2002:{kind}", re.compile(f"(?:{pattern})\\Z"), None)


class Loader(CParser, SafeConstructor, Dialect):  # type: ignore[misc]
    """It parses in C, which is ten times as fast."""

    def __init__(self, source: Any) -> None:
        CParser.__init__(self, source)
        self._parser = self._composer = self
        SafeConstructor.__init__(self, loader=self)
        Dialect.__init__(self, loader=self)

    def construct_mapping(self, node: MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise MarkedYAMLError(problem=f"'{key.value}' stands twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def load_yaml(source: Any) -> Any:
    return Loader(source).get_single_data()
