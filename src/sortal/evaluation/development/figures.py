"""The plots of a development."""

import math
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from sortal import plot
from sortal.model_api import Model
from sortal.outputs.islands import COLOURS
from sortal.outputs.plots.flow import draw_flow
from sortal.outputs.plots.lettering import clipped

if TYPE_CHECKING:
    from sortal.evaluation.development.result import Development

_TITLES = {
    "ami": "AMI with the gold categories",
    "f1": "F1 with the gold categories",
    "terms": "Terms heard",
    "settled": "Share of terms settled",
    "categories": "Categories",
    "feature_types": "Feature types",
    "tree_nodes": "Nodes of the predicability tree",
    "tree_depth": "Depth of the predicability tree",
}
_MOST_CATEGORIES, _MOST_TREES, _MOST_NODES = 40, 4, 10


def figures_of(development: "Development") -> dict[str, Figure]:
    figures = {"curves": _curves(development)}
    if development.snapshots:
        figures |= {"flow": _flow(development), "appearance": _appearance(development)}
    if development.trees and any(development.trees[0]):
        figures["trees"] = _trees(development)
    return figures


def _curves(development: "Development") -> Figure:
    curves = development.curves
    measures = [name for name in _TITLES if name in set(curves["measure"])] or ["sentences"]
    n_columns = math.ceil(len(measures) / 2) if len(measures) > 3 else len(measures)
    n_rows = math.ceil(len(measures) / n_columns)
    figure = Figure(figsize=(3.2 * n_columns, 2.6 * n_rows), layout="constrained")
    for place, measure in enumerate(measures, 1):
        ax, curve = (
            figure.add_subplot(n_rows, n_columns, place),
            curves[curves["measure"] == measure],
        )
        until = curve["until"]
        if isinstance(development.until[0], str):
            until = pd.to_datetime(until)
            ax.tick_params("x", labelrotation=45)
        ax.fill_between(until, curve["low"], curve["high"], color=COLOURS[0], alpha=0.2, lw=0)
        ax.plot(until, curve["mean"], "o-", color=COLOURS[0], markersize=3)
        ax.set_title(_TITLES.get(measure, "Sentences"), size=10)
        ax.set_xlabel(development.by, parse_math=False)
        ax.set_ylim(min(0, curve["low"].min()), 1.08 * curve["high"].max() or 1)
        ax.yaxis.set_major_locator(MaxNLocator(5, integer=curve["high"].max() > 1))
        ax.spines[["top", "right"]].set_visible(False)
    return figure


def _flow(development: "Development") -> Figure:
    history = development.histories[0]
    labels = [development.examples(history[-1] == k) for k in range(history[-1].max() + 1)]
    height = 2 + 0.25 * min(len(np.unique(history[-1])), _MOST_CATEGORIES)
    figure = Figure(figsize=(3 + 0.9 * min(len(history), 20), height), layout="constrained")
    ax = figure.add_subplot()
    draw_flow(ax, history, labels)
    ax.set_xticks(range(len(history)), _ticks(development))
    ax.set_xlabel(development.by, parse_math=False)
    return figure


def _appearance(development: "Development") -> Figure:
    """A dot at the median seed's step, on a line from the first seed's to the last's."""
    groups = list(development.categories.groupby("source", sort=False))
    n_rows = min(max(len(table) for _, table in groups), _MOST_CATEGORIES)
    n_steps = len(development.until)
    figure = Figure(figsize=(6.5 * len(groups), 1.4 + 0.2 * n_rows), layout="constrained")
    step_of = {until: step for step, until in enumerate(development.until)}
    for place, (source, whole) in enumerate(groups, 1):
        ax = figure.add_subplot(1, len(groups), place)
        table = whole.nlargest(n_rows, "size").sort_index()
        middle, low, high = (
            [step_of.get(until, n_steps) for until in table[name].astype(object)]
            for name in ("appears", "low", "high")
        )
        rows, names = np.arange(len(table)), table["category" if source == "gold" else "examples"]
        ax.hlines(rows, low, high, color=COLOURS[0], alpha=0.4)
        ax.plot(middle, rows, "o", color=COLOURS[0], markersize=4)
        ax.set_yticks(rows, [clipped(name, 16) for name in names], size=8, parse_math=False)
        ax.set_xticks(range(n_steps + 1), [*_ticks(development), "never"], size=8, rotation=45)
        ax.set(ylim=(len(table) - 0.5, -0.5))
        ax.set_xlabel(development.by, parse_math=False)
        part = f" (the largest {len(table)} of {len(whole)})" * (len(table) < len(whole))
        ax.set_title(f"When each {source} category appears{part}", size=10)
        ax.grid(axis="y", color="0.93")
        ax.spines[["top", "right"]].set_visible(False)
    return figure


def _trees(development: "Development") -> Figure:
    grown = [
        (tick, tree)
        for tick, tree in zip(_ticks(development), development.trees[0], strict=True)
        if tree
    ]
    shown = np.unique(np.linspace(0, len(grown) - 1, _MOST_TREES).round().astype(int))
    figure = Figure(figsize=(8, 3 * len(shown)))
    for place, (until, tree) in enumerate((grown[step] for step in shown), 1):
        ax = figure.add_axes((0.02, 1 - (place - 0.05) / len(shown), 0.96, 0.82 / len(shown)))
        plot.tree(Model([tree], {}), ax=ax, most=_MOST_NODES)
        ax.set_title(f"Until {development.by} {until}", size=10, loc="left", parse_math=False)
    return figure


def _ticks(development: "Development") -> list[str]:
    return [until if isinstance(until, str) else f"{until:.10g}" for until in development.until]
