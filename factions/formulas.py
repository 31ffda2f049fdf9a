"""Formulas: whole-number arithmetic over measures, such as `cost(elite) * 100 / limit`."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Protocol

from factions import ranges
from factions.names import did_you_mean
from factions.ranges import ANY, Number
from factions.selectors import SAME, Selector, parse_selector

OF_THINGS = ("count", "has", "cost", "listed", "number", "batches")
OF_A_WORD = ("stat", "sum")
OPENING = re.compile(rf"\b({'|'.join(OF_THINGS + OF_A_WORD)})\(")
ARGUMENT = re.compile(r"(?P<what>.*?)(?: in (?P<scope>[a-z0-9-]+))?(?:, *(?P<size>[1-9]\d*))?", re.S)
NAMED = "named"


@dataclass(frozen=True, slots=True, eq=False)
class Measure:
    kind: str
    word: str
    selector: Selector | None  # None for `named`, and for the measures of a word.
    scope: str
    size: int
    same: bool


class Place(Protocol):
    """Where a formula is worked out."""

    def measure(self, measure: Measure) -> Number: ...
    def value(self, name: str) -> Number: ...


Step = Callable[[Place], Number]
Operation = Callable[[Number, Number], Number]


@dataclass(frozen=True, slots=True, eq=False)
class Formula:
    at: Step
    measures: tuple[Measure, ...]
    values: tuple[str, ...]
    size: int = 1  # Its operations, names and numbers, with one more for each ten digits.


def truth(number: Number) -> Number:
    return int(number >= 1) if isinstance(number, int) else ranges.at_least(number, 1)


def equal(a: Number, b: Number) -> Number:
    return ranges.smaller(ranges.at_least(a, b), ranges.at_least(b, a))


OPERATIONS: dict[type[ast.AST], Operation] = {
    ast.Add: ranges.add,
    ast.Sub: ranges.subtract,
    ast.Mult: ranges.multiply,
    ast.Div: ranges.divide,
    ast.And: lambda a, b: truth(ranges.smaller(a, b)),
    ast.Or: lambda a, b: truth(ranges.larger(a, b)),
    ast.Eq: equal,
    ast.GtE: ranges.at_least,
    ast.LtE: lambda a, b: ranges.at_least(b, a),
    ast.Gt: lambda a, b: ranges.at_least(a, ranges.add(b, 1)),
    ast.Lt: lambda a, b: ranges.at_least(b, ranges.add(a, 1)),
}
FUNCTIONS: dict[str, Operation] = {"min": ranges.smaller, "max": ranges.larger}


def parse_measure(kind: str, text: str) -> Measure:
    parts = ARGUMENT.fullmatch(text.strip())
    assert parts  # Every part of the pattern is optional.
    what = parts["what"]
    selector = parse_selector(what) if kind in OF_THINGS and what != NAMED else None
    same = selector is not None and SAME in selector.words
    return Measure(kind, what, selector, parts["scope"] or "", int(parts["size"] or 1), same)


def combine(operation: Operation, steps: list[Step]) -> Step:
    return reduce(lambda a, b: lambda place: operation(a(place), b(place)), steps)


def pick(index: Step, columns: list[Step]) -> Step:
    return lambda place: columns[min(max(ranges.low(index(place)), 1), len(columns)) - 1](place)


def either(test: Step, yes: Step, no: Step) -> Step:
    def step(place: Place) -> Number:
        holds = truth(test(place))
        if isinstance(holds, int):
            return yes(place) if holds else no(place)
        return ranges.one_of(yes(place), no(place), holds.gaps)

    return step


def differ(a: Number, b: Number) -> Number:
    return ranges.subtract(1, equal(a, b))


def closing_bracket(text: str, start: int) -> int:
    depth = 1
    for at in range(start, len(text)):
        depth += {"(": 1, ")": -1}.get(text[at], 0)
        if not depth:
            return at
    raise ValueError(f"'{text}' is not a formula; check its brackets")


def set_measures_aside(source: str) -> tuple[str, dict[str, Measure]]:
    """What is left is Python's own arithmetic, with a made-up name for each measure."""
    measures: dict[str, Measure] = {}
    rest, done = "", 0
    while opening := OPENING.search(source, done):
        end, name = closing_bracket(source, opening.end()), f"_{len(measures)}"
        measures[name] = parse_measure(opening[1], source[opening.end() : end])
        rest += source[done : opening.start()] + name
        done = end + 1
    return rest + source[done:], measures


def parse_formula(source: str | int) -> Formula:
    arithmetic, measures = set_measures_aside(str(source))
    values: list[str] = []

    def build(node: ast.expr) -> Step:
        match node:
            case ast.Constant(value=int(number)):
                return lambda place: number
            case ast.Name(id="any"):
                return lambda place: ANY
            case ast.Name(id=name) if name in measures:
                measure = measures[name]
                return lambda place: place.measure(measure)
            case ast.Name(id=name):
                values.append(name)
                return lambda place: place.value(name)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                inner = build(operand)
                return lambda place: ranges.subtract(1, truth(inner(place)))
            case ast.BinOp(op=op, left=left, right=right) if type(op) in OPERATIONS:
                return combine(OPERATIONS[type(op)], [build(left), build(right)])
            case ast.Compare(ops=[test], left=left, comparators=[right]) if type(test) in OPERATIONS:
                return combine(OPERATIONS[type(test)], [build(left), build(right)])
            case ast.Compare(ops=[ast.NotEq()], left=left, comparators=[right]):
                return combine(differ, [build(left), build(right)])
            case ast.IfExp(test=condition, body=yes, orelse=no):
                return either(build(condition), build(yes), build(no))
            case ast.BoolOp(op=joiner, values=parts):
                return combine(OPERATIONS[type(joiner)], [build(part) for part in parts])
            case ast.Call(func=ast.Name(id="pick"), args=[index, _, *_] as arguments):
                return pick(build(index), [build(column) for column in arguments[1:]])
            case ast.Call(func=ast.Name(id=name), args=[_, *_] as arguments) if name in FUNCTIONS:
                return combine(FUNCTIONS[name], [build(argument) for argument in arguments])
            case ast.Call(func=ast.Name(id=name)):
                hint = did_you_mean(name, [*OF_THINGS, *OF_A_WORD, *FUNCTIONS, "pick"])
                raise ValueError(f"'{source}' cannot use '{name}' like this.{hint}")
        raise ValueError(f"'{source}' may hold only whole numbers, values, measures, comparisons and + - * /")

    try:
        tree = ast.parse(" ".join(arithmetic.split()), mode="eval")
    except SyntaxError:
        raise ValueError(f"'{source}' is not a formula; check its brackets") from None
    size = sum(isinstance(node, ast.expr) for node in ast.walk(tree)) + len(re.findall(r"[0-9]{10}", arithmetic))
    return Formula(build(tree.body), tuple(measures.values()), tuple(values), size)
