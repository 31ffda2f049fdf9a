"""Reads a ruleset's YAML within bounds, and knows the line of each key in it."""

import re
from typing import Any

from ruamel import yaml
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from factions.files import FixtureError
from factions.yaml_dialect import Loader

CHARACTERS = 200_000
NODES = 40_000  # With every alias written out.
DEPTH = 16
ALIASES = 200
SCALAR = 2000
KEY = 60
NAME = 120
NUMBER = 1_000_000
ONE_LINE = ("name", "currency", "roster_word", "unit_word", "page_word", "role", "form", "label", "meter", "page")
NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
TEXT = "tag:yaml.org,2002:str"

Place = tuple[str, ...]


class RulesetError(FixtureError):
    """The message is for whoever wrote it."""

    def __init__(self, problem: str, line: int = 0, place: str = "") -> None:
        where = ", at ".join(filter(None, [f"Line {line}" if line else "", place]))
        super().__init__(f"{where}: {problem}" if where else problem)
        self.problem, self.line = problem, line


def check_shape(text: str) -> None:
    """It reads events, so it refuses before anything is built of a deep or self-multiplying text."""
    sizes: dict[str, int] = {}
    open_ones: list[tuple[str | None, int]] = []
    nodes = aliases = 0
    for event in iter(Loader(text).get_event, None):
        line = event.start_mark.line + 1 if event.start_mark else 0
        if isinstance(event, yaml.AliasEvent):
            aliases += 1
            nodes += sizes.get(str(event.anchor), NODES if event.anchor in dict(open_ones) else 0)
        elif isinstance(event, yaml.ScalarEvent):
            nodes += 1 + len(event.value) // 50
            sizes[str(event.anchor)] = 1 + len(event.value) // 50
        elif isinstance(event, yaml.CollectionStartEvent):
            open_ones.append((event.anchor, nodes))
            nodes += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = open_ones.pop()
            sizes[str(anchor)] = nodes - before
        if getattr(event, "tag", None):
            raise RulesetError("a ruleset takes no YAML tags, which start with '!'", line)
        if len(open_ones) > DEPTH:
            raise RulesetError(f"this is nested over {DEPTH} deep", line)
        if aliases > ALIASES:
            raise RulesetError(f"a ruleset may use {ALIASES} YAML aliases", line)
        if nodes > NODES:
            raise RulesetError(f"a ruleset may have {NODES:,} keys and values, with its aliases written out", line)


def check_scalar(node: yaml.ScalarNode, most: int, is_one_line: bool) -> None:
    line = node.start_mark.line + 1
    if len(node.value) > most:
        raise RulesetError(f"this has {len(node.value):,} characters, and the limit is {most:,}", line)
    if found := NOT_TEXT.search(node.value) or (is_one_line and re.search("\n", node.value)):
        raise RulesetError(f"this holds a character that is not text here (U+{ord(found[0]):04X})", line)
    is_number = str(node.tag).endswith(("int", "float"))
    if is_number and not re.fullmatch(r"[-+]?(0|[1-9][0-9]*)(\.[0-9]+)?", node.value):
        raise RulesetError(f"write {node.value[:40]} as a plain number, or put it in quotes", line)
    if is_number and abs(float(node.value)) > NUMBER:
        raise RulesetError(f"a number may be at most {NUMBER:,}", line)


class Written:
    """A ruleset's text as data."""

    def __init__(self, text: str) -> None:
        if len(text) > CHARACTERS:
            raise RulesetError(f"This has {len(text):,} characters; a ruleset may have {CHARACTERS:,}.")
        if found := NOT_TEXT.search(text):
            line = text.count("\n", 0, found.start()) + 1
            raise RulesetError(f"this holds a character that is not text (U+{ord(found[0]):04X})", line)
        self.lines: dict[Place, tuple[int, str]] = {}  # With the key and any plain value.
        try:
            check_shape(text)
            root = Loader(text).get_single_node()
            if not isinstance(root, yaml.MappingNode):
                raise RulesetError("This is not a ruleset, which starts with a line such as “name: Tuesday club”.")
            self.visit(root, ())
            self.data: dict[str, Any] = Loader("").construct_document(root)
        except MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            problem = ", ".join(filter(None, [error.context, error.problem]))
            hint = " (indent with spaces, not tabs)" if "\t" in text else ""
            raise RulesetError(f"this is not sound YAML: {problem}{hint}", mark.line + 1 if mark else 0) from None
        except YAMLError as error:
            raise RulesetError(f"This is not sound YAML: {str(error).splitlines()[0]}.") from None

    def visit(self, node: yaml.Node, place: Place) -> None:
        if len(place) > DEPTH:
            raise RulesetError(f"this is nested over {DEPTH} deep", node.start_mark.line + 1)
        if isinstance(node, yaml.ScalarNode):
            is_short = place[-1] in ONE_LINE or place[-2:-1] in (("stats",), ("set",), ("aliases",))
            check_scalar(node, NAME if is_short else SCALAR, is_short)
            if place[-2:-1] in (("stats",), ("set",)) and not str(node.tag).endswith("null"):
                node.tag = TEXT  # As it is written: YAML would make +2 a 2.
            return
        pairs = node.value if isinstance(node, yaml.MappingNode) else [(None, inner) for inner in node.value]
        for at, (key, inner) in enumerate(pairs):
            if key is not None and not isinstance(key, yaml.ScalarNode):
                raise RulesetError("a key must be a plain word", key.start_mark.line + 1)
            if key is not None:
                check_scalar(key, 5 * KEY if place[-1:] == ("holds",) else KEY, True)
                if not str(key.tag).endswith("merge") and place[-1:] not in (("sizes",), ("results",)):
                    key.tag = TEXT  # A unit may be called 88, and a stat ON.
            name = key.value if key else str(at)
            value = inner.value if isinstance(inner, yaml.ScalarNode) else ""
            self.lines[(*place, name)] = (key or inner).start_mark.line + 1, f"{name} {value}"
            self.visit(inner, (*place, name))

    def error(self, place: Place, problem: str) -> RulesetError:
        """At the line of the name that the problem quotes, or else of the nearest key above the place."""
        known = place
        while known and known not in self.lines:
            known = known[:-1]
        quoted = re.search("'([^']+)'", problem)
        word = re.compile(rf"(?<![\w-]){re.escape(quoted[1])}(?![\w-])") if quoted else None
        inside = (one for at, one in self.lines.items() if at[: len(known)] == known)
        line = next((line for line, words in inside if word and word.search(words)), self.lines.get(known, (0,))[0])
        return RulesetError(problem, line, ".".join(known))
