"""Figures 2 to 4 of Schmidt, Kemp and Tenenbaum (2006)."""

from collections.abc import Sequence
from string import ascii_lowercase

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from sortal.evaluation.m_constraint_paper.development import SMALL_TREE, Development, typical_trees
from sortal.evaluation.m_constraint_paper.recovery import Recoveries
from sortal.evaluation.m_constraint_paper.scores import f_measure
from sortal.evaluation.m_constraint_paper.selection import Selections
from sortal.evidence.arrays import Bools, Ints
from sortal.outputs.plots.matrix import draw_matrix
from sortal.outputs.plots.tree import draw_tree
from sortal.predicability.trees import Tree

# In the order of 2 * actual + found.
_OUTCOMES = {
    "rightly left out": "white",
    "wrongly called predicable": "#f0a13c",
    "predicable but missed": "#b5d3ee",
    "predicable and found": "#27496d",
}
_METHODS = {
    "m_constraint": "M constraint",
    "clustering": "Hierarchical clustering",
    "default": "Sortal's default",
}


def recovery_figure(recoveries: Recoveries, generator: str) -> Figure:
    """Figure 2: each condition's first data set, from the truth to each method's R."""
    shown = {key: trials[0] for key, trials in recoveries.items() if key.generator == generator}
    figure = _figure(f"Figure 2. Recovering predicability from the {generator} generator", 15, 13)
    titles = ["Predicability R", "Truth T", "Counts D (log scale)", *_METHODS.values()]
    grid = figure.subplots(len(shown), len(titles))
    for row, (condition, trial) in zip(grid, shown.items(), strict=True):
        actual = trial.data.predicability
        row[0].set_ylabel(f"η = {condition.eta}\nN = {condition.events:,}", size=9)
        draw_matrix(row[0], actual)
        draw_matrix(row[1], trial.data.truth)
        draw_matrix(row[2], np.log1p(trial.data.counts))
        for ax, method in zip(row[3:], _METHODS, strict=True):
            _draw_found(ax, trial.found[method], actual)
            ax.set_ylabel(_f_label(trial.found[method], actual), size=9)
            ax.yaxis.set_label_position("right")
    for ax, title in zip(grid[0], titles, strict=True):
        ax.set_title(title, size=11)
    return figure


def development_figure(development: Development) -> Figure:
    """Figure 3: the tree and its R at each amount of evidence, then the actual ones."""
    figure = _figure("Figure 3. The tree that is learnt when each true pair is seen N times", 16, 7)
    panels = {f"N = {times}": tree for times, tree in typical_trees(development).items()}
    panels["Actual"] = SMALL_TREE
    grid = figure.subplots(2, len(panels), height_ratios=(3, 2))
    actual = SMALL_TREE.predicability()
    objects = _cluster_names("O", SMALL_TREE.object_nodes)
    predicates = _cluster_names("P", SMALL_TREE.predicate_nodes)
    for (above, below), (title, tree) in zip(grid.T, panels.items(), strict=True):
        above.set_title(title)
        draw_tree(above, tree.parents, _node_labels(tree, objects, predicates))
        _draw_found(below, tree.predicability(), actual, objects, predicates)
        below.set_xlabel(_f_label(tree.predicability(), actual))
    return figure


def selection_figure(selections: Selections) -> Figure:
    """Figure 4: data that fit a tree and data that do not, with the R that each model finds."""
    figure = _figure("Figure 4. Choosing between the tree and the flat model", 12, 5.2)
    grid = figure.subplots(len(selections), 3)
    for row, (data, (trial, *_)) in zip(grid, selections.items(), strict=True):
        draw_matrix(row[0], trial.predicability)
        row[0].set_title(f"{data.capitalize()} data", size=11)
        models = {"tree": trial.model.tree_model_, "flat": trial.model.flat_model_}
        for ax, (structure, model) in zip(row[1:], models.items(), strict=True):
            _draw_found(ax, model.predicability_, trial.predicability)
            ax.set_xlabel(_f_label(model.predicability_, trial.predicability))
            title = f"{structure.capitalize()}: log posterior {model.log_posterior_:.1f}"
            won = structure == trial.model.structure_
            ax.set_title(title + " (wins)" * won, size=11, weight="bold" if won else "normal")
    return figure


def _figure(title: str, width: float, height: float) -> Figure:
    figure = Figure(figsize=(width, height), layout="constrained")
    figure.suptitle(title, size=14)
    figure.legend(
        handles=[Patch(fc=colour, ec="0.6", label=name) for name, colour in _OUTCOMES.items()],
        title="Rows are objects and columns are predicates",
        loc="outside lower center",
        ncols=len(_OUTCOMES),
        frameon=False,
        reverse=True,
    )
    return figure


def _draw_found(
    ax: Axes, found: Bools, actual: Bools, rows: Sequence[str] = (), columns: Sequence[str] = ()
) -> None:
    colours = ListedColormap(list(_OUTCOMES.values()))
    draw_matrix(ax, 2 * actual + found, rows, columns, colours, most=len(_OUTCOMES) - 1)


def _f_label(found: Bools, actual: Bools) -> str:
    return f"F = {f_measure(found, actual):.2f}"


def _cluster_names(letter: str, nodes: Ints) -> list[str]:
    return [f"{letter}{cluster + 1}" for cluster in np.unique(nodes, return_inverse=True)[1]]


def _node_labels(tree: Tree, objects: list[str], predicates: list[str]) -> list[str]:
    """Predicates above objects, four names to a line."""
    labels = []
    for node in range(len(tree)):
        groups = (
            _members(predicates, tree.predicate_nodes == node),
            _members(objects, tree.object_nodes == node),
        )
        lines = [" ".join(names[at : at + 4]) for names in groups for at in range(0, len(names), 4)]
        labels.append("\n".join(lines))
    return labels


def _members(clusters: list[str], present: Bools) -> list[str]:
    """A cluster's name if all of it is present, or else its members' names: P3a, P3b."""
    names = []
    for cluster in dict.fromkeys(clusters):
        here = present[np.array(clusters) == cluster]
        parts = [cluster + ascii_lowercase[member] for member in np.flatnonzero(here)]
        names += [cluster] if here.all() else parts
    return names
