"""A tree with a boxed label at each node, laid out so that no two boxes overlap."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from sortal.evidence.arrays import Floats, Ints
from sortal.outputs.plots.lettering import room_in_points, width_in_ems
from sortal.predicability.trees import ancestors, depth_first

_FONT_POINTS = 9.0
# Lengths are in ems, so that one layout serves any font size.
_LINE_HEIGHT, _PADDING, _SIBLING_GAP, _LEVEL_GAP = 1.3, 0.4, 0.8, 2.0


def draw_tree(ax: Axes, parents: Ints, labels: Sequence[str], *, sideways: bool = False) -> None:
    """Draw from the root down, or `sideways` from the left, which suits a tree of many leaves.

    A label may have several lines. The type shrinks if the axes are smaller than `tree_inches`.
    """
    centres, extent = _lay_out(parents, labels, sideways)
    points = min(_FONT_POINTS, *(room_in_points(ax) / extent))
    depths = ancestors(parents).sum(axis=1)
    widths = np.array([_box_size(label)[0] for label in labels])
    for node in np.flatnonzero(parents >= 0):
        (x, y), (to_x, to_y) = centres[[parents[node], node]]
        # A straight line to a far sibling would pass behind the boxes between.
        turn = to_x - widths[depths == depths[node]].max() / 2 - _LEVEL_GAP / 2
        path = ([x, turn, turn, to_x], [y, y, to_y, to_y]) if sideways else ([x, to_x], [y, to_y])
        ax.plot(*path, color="0.55", linewidth=1)
    box = {"boxstyle": f"round,pad={_PADDING}", "facecolor": "#eef3f9", "edgecolor": "#39618f"}
    for (x, y), label in zip(centres, labels, strict=True):
        ax.text(
            x, y, label or " ", size=points, ha="center", va="center", bbox=box, parse_math=False
        )
    ax.set(xlim=(0, extent[0]), ylim=(extent[1], 0))
    ax.set_axis_off()


def tree_inches(
    parents: Ints, labels: Sequence[str], *, sideways: bool = False
) -> tuple[float, float]:
    """The width and height of axes that hold the tree in full-sized type."""
    width, height = _lay_out(parents, labels, sideways)[1] * _FONT_POINTS / 72
    return width, height


def _lay_out(parents: Ints, labels: Sequence[str], sideways: bool) -> tuple[Floats, Floats]:
    """Each box's centre and the size of the whole, as (x, y)."""
    turned = slice(None, None, -1 if sideways else 1)
    across, along = np.array([_box_size(label) for label in labels]).T[turned]
    places, breadth = _places_across(parents, across + _SIBLING_GAP)
    depths = ancestors(parents).sum(axis=1) - 1
    levels = np.zeros(depths.max() + 1)
    np.maximum.at(levels, depths, along + _LEVEL_GAP)
    centres = np.column_stack([places, (levels.cumsum() - levels / 2)[depths]])
    return centres[:, turned], np.array([breadth, levels.sum()])[turned]


def _places_across(parents: Ints, breadths: Floats) -> tuple[Floats, float]:
    """Give each subtree a strip of its own, with its top node in the middle."""
    order = depth_first(parents)
    strips, below = breadths.copy(), np.zeros(len(parents))
    for node in order[::-1]:
        strips[node] = max(strips[node], below[node])
        if parents[node] >= 0:
            below[parents[node]] += strips[node]
    places, next_free = strips / 2, np.zeros(len(parents))
    for node in order:
        if parents[node] >= 0:
            places[node] += next_free[parents[node]]
            next_free[parents[node]] += strips[node]
        next_free[node] = places[node] - below[node] / 2
    return places, strips[order[0]]


def _box_size(label: str) -> tuple[float, float]:
    lines = label.split("\n")
    return max(map(width_in_ems, lines)) + 2 * _PADDING, len(lines) * _LINE_HEIGHT + 2 * _PADDING
