"""Each warband's growth, as lines in a box of 300 by 150."""

from typing import NamedTuple

WIDTH, HEIGHT = 300, 150
COLOURS = ("#2f6fd0", "#d9730d", "#1d9a6c", "#c2366b", "#7c5cd6", "#8a7a00", "#0e8fa3", "#6b7280")


class Curve(NamedTuple):
    name: str
    colour: str
    points: list[tuple[float, float]]
    wealth: list[int]


class Chart(NamedTuple):
    curves: list[Curve]
    least: int
    most: int


def chart_of(growth: dict[str, list[int]]) -> Chart:
    """Of the richest, as more lines than colours cannot be told apart."""
    shown = sorted(growth.items(), key=lambda pair: -pair[1][-1])[: len(COLOURS)]
    figures = [figure for _, wealth in shown for figure in wealth] or [0]
    least, most = min(figures), max(figures)
    curves = []
    for (name, wealth), colour in zip(shown, COLOURS, strict=False):
        heights = (HEIGHT * (most - figure) / max(1, most - least) for figure in wealth)
        points = [(round(WIDTH * at / max(1, len(wealth) - 1), 1), round(y, 1)) for at, y in enumerate(heights)]
        curves.append(Curve(name, colour, points, wealth))
    return Chart(curves, least, most)
