"""Categories on the left, feature types on the right, and a ribbon for each strong association."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from sortal.outputs.plots.lettering import clipped, listed, room_in_points

_FONT_POINTS, _WIDTH_INCHES = 8.0, 7.5
_ROW, _LEAST_WIDTH = 3.1, 55  # in ems
_COLUMN = 0.37  # of the width, for the text on each side


class Node(NamedTuple):
    heading: str
    words: list[str]
    colour: str


def graph_inches(left: int, right: int) -> tuple[float, float]:
    return _WIDTH_INCHES, max(left * _ROW, right * _ROW / 2, 6) * _FONT_POINTS / 72


def draw_graph(
    ax: Axes, left: list[Node], right: list[Node], links: list[tuple[int, int, float]]
) -> None:
    """A link joins a row on the left to one on the right. Its weight, up to 1, is its width."""
    width, height = room_in_points(ax)
    rows = max(len(left), len(right) / 2)
    points = min(_FONT_POINTS, height / rows / _ROW, width / _LEAST_WIDTH)
    ems, gap = (_COLUMN - 0.025) * width / points, 0.02
    lefts, rights = ((np.arange(len(side)) + 0.5) / len(side) for side in (left, right))

    along = np.linspace(0, 1, 40)
    xs, eased = _COLUMN + along * (1 - 2 * _COLUMN), along**2 * (3 - 2 * along)
    for start, end, weight in sorted(links, key=lambda link: link[2]):
        ys = lefts[start] + eased * (rights[end] - lefts[start])
        ax.plot(xs, ys, c=left[start].colour, lw=0.3 + points * weight, alpha=0.65)
    for x, ys, side in ((_COLUMN, lefts, left), (1 - _COLUMN, rights, right)):
        ax.scatter([x] * len(ys), ys, 0.8 * points**2, [node.colour for node in side], zorder=3)

    def write(x: float, y: float, text: str, **style: object) -> None:
        ax.text(x, y, text, size=points, va="center", parse_math=False).set(**style)

    half_line = 0.62 * points / height
    for y, node in zip(lefts, left, strict=True):
        x = _COLUMN - gap
        write(x, y - half_line, clipped(node.heading, ems, bold=True), ha="right", weight="bold")
        write(x, y + half_line, listed(node.words, ems), ha="right", color="0.3")
    for y, node in zip(rights, right, strict=True):
        x = 1 - _COLUMN + gap
        write(x, y, node.heading, color="0.45")
        write(x + 2.2 * points / width, y, listed(node.words, ems - 2.2))
    ax.set(xlim=(0, 1), ylim=(1, 0))
    ax.set_axis_off()
