"""Categories as bars, step by step, with bands for the terms that pass from one to the next."""

from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes

from sortal.evidence.arrays import Floats, Ints, rank_in_group
from sortal.outputs.plots.lettering import clipped, room_in_points

_GAPS, _BAR = 0.25, 0.05  # of the height, in all; half a bar's width, in steps
_FONT_POINTS, _LABEL_EMS = 7, 20
_PASSES = 4


def draw_flow(ax: Axes, history: Ints, labels: Sequence[str]) -> None:
    """`history` is steps by terms: a category, or -1. A term has its last category's colour."""
    history = history[:, history[-1] >= 0]
    ranks = _untangled(history)
    last, unit = ranks[-1], (1 - _GAPS) / history.shape[1]
    colours = colormaps["tab20"](np.r_[0:20:2, 1:20:2])  # the strong shades first
    tops = [_tops(column, unit) for column in ranks]
    across = np.linspace(0, 1, 16)
    ease = across**2 * (3 - 2 * across)
    for step, (column, own_tops) in enumerate(zip(ranks, tops, strict=True)):
        sizes = np.bincount(column[column >= 0])
        ax.bar(np.full(len(sizes), step), unit * sizes, 2 * _BAR, own_tops, color="0.25", zorder=3)
        if not step:
            continue
        moves = np.stack([ranks[step - 1], column, last])
        moves = moves[:, (moves >= 0).all(axis=0)]
        bands, first, counts = np.unique(moves, axis=1, return_index=True, return_counts=True)
        starts = tops[step - 1][bands[0]] + unit * _places(moves[0], moves[1], moves[2])[first]
        ends = own_tops[bands[1]] + unit * _places(moves[1], moves[0], moves[2])[first]
        x = step - 1 + _BAR + (1 - 2 * _BAR) * across
        for start, end, count, final in zip(starts, ends, counts, bands[2], strict=True):
            y = start + (end - start) * ease
            # Single terms stray at every step. Fainter, they leave the splits and merges in view.
            style = {"color": colours[final % len(colours)], "alpha": 0.8 if count > 1 else 0.25}
            ax.fill_between(x, y, y + unit * count, lw=0, **style)
    _label(ax, len(history) - 1, tops[-1] + unit * np.bincount(last) / 2, history[-1], last, labels)
    ax.set(xlim=(-0.2, len(history) - 0.9), ylim=(1.01, -0.01), yticks=[])
    ax.spines[:].set_visible(False)


def _untangled(history: Ints) -> Ints:
    """Each step's categories numbered from the top, near where their terms usually are."""
    ranks, heard = history.copy(), history >= 0
    places = np.where(heard, history[-1] / max(history[-1].max(), 1), 0.0)
    for step in [*range(len(history))] * _PASSES:
        own = heard[step]
        _, members, sizes = np.unique(history[step, own], return_inverse=True, return_counts=True)
        usual = places.sum(axis=0)[own] / heard.sum(axis=0)[own]
        order = np.argsort(np.bincount(members, usual) / sizes, kind="stable")
        ranks[step, own] = np.argsort(order)[members]
        middles = (np.cumsum(sizes[order]) - sizes[order] / 2) / max(own.sum(), 1)
        places[step, own] = middles[ranks[step, own]]
    return ranks


def _tops(column: Ints, unit: float) -> Floats:
    """Where each bar starts, with even gaps between them."""
    heights = unit * np.bincount(column[column >= 0])
    gap = (1 - heights.sum()) / max(len(heights), 1)
    return np.cumsum(heights + gap) - heights - gap / 2


def _places(bars: Ints, others: Ints, last: Ints) -> Ints:
    """Each term's place down its bar, in the order of where its band leads."""
    order = np.lexsort((last, others, bars))
    return rank_in_group(bars[order])[np.argsort(order)]


def _label(
    ax: Axes, x: int, middles: Floats, ids: Ints, ranks: Ints, labels: Sequence[str]
) -> None:
    """The largest first, and no label that would touch another."""
    line, taken = 1.15 * _FONT_POINTS / room_in_points(ax)[1], list[float]()
    for rank in np.argsort(-np.bincount(ranks), kind="stable"):
        if all(abs(middles[rank] - other) > line for other in taken):
            taken.append(middles[rank])
            text = clipped(labels[ids[ranks == rank][0]], _LABEL_EMS)
            ax.text(x + 2 * _BAR, taken[-1], text, size=_FONT_POINTS, va="center", parse_math=False)
