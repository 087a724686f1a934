"""Figures of a model. Each draws on `ax`, or on a new figure sized to suit, and returns it."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from sortal.errors import InputError
from sortal.evidence.arrays import Ints, Ragged, cell_positions, rank_in_group
from sortal.model.categories import Categories, FeatureTypes, Terms, Traces
from sortal.model.comparison import Changes
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.outputs.islands import COLOURS, lay_out
from sortal.outputs.links import links_of
from sortal.outputs.names import short_names
from sortal.outputs.plots.changes import Change, changes_inches, draw_changes
from sortal.outputs.plots.graph import Node, draw_graph, graph_inches
from sortal.outputs.plots.lettering import clipped, listed
from sortal.outputs.plots.matrix import draw_matrix
from sortal.outputs.plots.term_map import draw_term_map
from sortal.outputs.plots.tree import draw_tree, tree_inches
from sortal.predicability.trees import ancestors
from sortal.queries.tree_outline import TreeReading

__all__ = ["associations", "changes", "graph", "matrix", "term_map", "traces", "tree"]

_WORDS, _CELL_INCHES, _LABEL_EMS, _NODE_EMS = 10, 0.16, 15, 12
_LOST = "#a84300"  # dark enough for text
_CELLS = {
    "outside the tree": "#ffffff",
    "unseen, allowed by the tree": "#cfe3f1",
    "seen": COLOURS[0],
    "seen, outside the tree": COLOURS[1],
}


def graph(
    model: Parts, *, ax: Axes | None = None, most: int = 25, ids: Sequence[int] | None = None
) -> Axes:
    """The `most` largest categories, or those in `ids`, linked to the types that they draw on."""
    categories, types = model.part(Categories), model.part(FeatureTypes)
    names, colours = model.part(Terms).names, lay_out(categories).colours
    rows, columns, links = links_of(types, _chosen(categories, most, ids), most=3)
    left = [
        Node(
            _heading(categories, category),
            [names[term] for term in categories.members[category][:_WORDS]],
            COLOURS[colours[category]],
        )
        for category in rows
    ]
    right = [Node(str(column), types.words_of(column, _WORDS), "0.4") for column in columns]
    row_of, column_of = rows.tolist().index, columns.tolist().index
    ax = ax or _filling(*graph_inches(len(left), len(right)))
    draw_graph(ax, left, right, [(row_of(c), column_of(t), weight) for c, t, weight in links])
    _note_part(ax, len(rows), len(categories), "categories")
    return ax


def associations(
    model: Parts, *, ax: Axes | None = None, most: int = 40, ids: Sequence[int] | None = None
) -> Axes:
    """A heat map of P(feature type | category), for the types that mark some category shown."""
    categories, types = model.part(Categories), model.part(FeatureTypes)
    rows, columns, _ = links_of(types, _chosen(categories, most, ids))
    ax = ax or _with_margins(len(columns) * _CELL_INCHES + 3, len(rows) * _CELL_INCHES + 2.1)
    image = draw_matrix(
        ax,
        types.associations[np.ix_(rows, columns)],
        [clipped(_heading(categories, row), _LABEL_EMS) for row in rows],
        [f"{listed(types.words_of(column, 3), _LABEL_EMS - 2)}  {column}" for column in columns],
        colours="Blues",
    )
    bar = ax.figure.colorbar(image, ax.inset_axes((1.02, 0, 0.5 / len(columns), 1)))
    bar.set_label("P(feature type | category)", size=8)
    bar.ax.tick_params(labelsize=8)
    _note_part(ax, len(rows), len(categories), "categories")
    return ax


def term_map(model: Parts, *, ax: Axes | None = None) -> Axes:
    """Each category as an island, its typical terms in the middle. Doubtful ones are italic."""
    categories, names = model.part(Categories), model.part(Terms).names
    width = float(np.clip(0.8 * np.sqrt(len(names)), 7.5, 12))
    ax = ax or _filling(width, width / 1.5)
    draw_term_map(ax, categories, names)
    return ax


def tree(model: Parts, *, ax: Axes | None = None, most: int = 20) -> Axes:
    """The main nodes of the first predicability tree, with predicates and, in brackets, objects."""
    part = model.part(Predicability)
    reading = TreeReading(part)
    nodes = reading.main_nodes(most, trees=1)
    parents = np.where(part.parents[nodes] < 0, -1, np.searchsorted(nodes, part.parents[nodes]))

    def label(node: int) -> str:
        said, things = (
            short_names([names[member] for member in members[node][:_WORDS]])
            for names, members in (
                (part.counts.predicates, reading.predicates),
                (part.counts.objects, reading.objects),
            )
        )
        lines = [clipped(name, _NODE_EMS) for name in said[:2]]
        return "\n".join(lines + [f"({listed(things, _NODE_EMS)})"] * bool(things))

    labels = [f"{node}. {label(node)}" for node in nodes]
    ax = ax or _filling(*tree_inches(parents, labels, sideways=True))
    draw_tree(ax, parents, labels, sideways=True)
    _note_part(ax, len(nodes), len(part.parents), "nodes")
    return ax


def matrix(model: Parts, *, ax: Axes | None = None, most: int = 48) -> Axes:
    """Objects by predicates in the first tree's order: up to `most` of each, from full nodes."""
    part = model.part(Predicability)
    reading, counts = TreeReading(part), part.counts
    sizes = reading.objects.lengths[: reading.tree.starts[1]]
    fullest = np.sort(np.argsort(-sizes, kind="stable")[: max(most // 4, 1)])
    nodes = np.flatnonzero(ancestors(part.parents)[fullest].any(axis=0))
    objects, predicates = (
        _best(side, nodes, most) for side in (reading.objects, reading.predicates)
    )
    pairs = np.repeat(objects, len(predicates)), np.tile(predicates, len(objects))
    seen, spanned = cell_positions(counts.seen, *pairs) >= 0, reading.tree.spans(*pairs)
    cells = np.where(seen, 3 - spanned, spanned).reshape(len(objects), len(predicates))
    rows, columns = (
        [clipped(name, _LABEL_EMS) for name in short_names([names[item] for item in items])]
        for names, items in ((counts.objects, objects), (counts.predicates, predicates))
    )
    width = max(len(columns) * _CELL_INCHES + 2, 6)
    ax = ax or _with_margins(width, len(rows) * _CELL_INCHES + 2.2)
    draw_matrix(ax, cells, rows, columns, ListedColormap(list(_CELLS.values())), most=3)
    keys = [Patch(facecolor=colour, label=name) for name, colour in list(_CELLS.items())[1:]]
    ax.legend(
        handles=keys,
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=3,
        frameon=False,
        fontsize=8,
    )
    return ax


def traces(model: Parts, *, ax: Axes | None = None) -> Axes:
    """Each chain's log joint, sweep by sweep."""
    part = model.part(Traces)
    ax = ax or _with_margins(5.5, 3.2)
    for chain, log_joint in enumerate(part.log_joint):
        colour, marker = COLOURS[chain % len(COLOURS)], "o" if len(log_joint) < 20 else ""
        ax.plot(part.sweeps, log_joint, c=colour, marker=marker, ms=3, label=f"chain {chain + 1}")
    ax.set(xlabel="sweep", ylabel="log joint")
    ax.yaxis.set_major_formatter(lambda value, _: f"{value:,.10g}".replace("-", "−"))
    ax.spines[["top", "right"]].set_visible(False)
    if len(part.log_joint) > 1:
        ax.legend(frameon=False)
    return ax


def changes(found: Changes, *, ax: Axes | None = None, most: int = 20) -> Axes:
    """The terms that changed most between two models, with the words lost and gained."""
    rows = [
        Change(row.term, row.change, row.lost.split(", "), row.gained.split(", "))
        for row in found.changed.head(most).itertuples()
    ]
    ax = ax or _filling(*changes_inches(len(rows)))
    draw_changes(ax, rows, (_LOST, COLOURS[0]))
    _note_part(ax, len(rows), len(found.changed), "changed terms")
    return ax


def _chosen(categories: Categories, most: int, ids: Sequence[int] | None) -> Ints:
    if not ids:
        return np.argsort(-categories.members.lengths, kind="stable")[:most]
    if unknown := sorted(set(ids) - set(categories.ids.tolist())):
        raise InputError(f"The model has no category {unknown[0]}. `sortal show` lists them.")
    return np.flatnonzero(np.isin(categories.ids, ids))


def _heading(categories: Categories, category: int) -> str:
    return f"{categories.ids[category]}. {categories.labels[category]}"


def _best(members: Ragged, nodes: Ints, most: int) -> Ints:
    """Up to `most` members of the nodes, node by node, and as evenly from each as can be."""
    if len(members.values) <= most:
        return members.values
    taken = members.take(nodes)
    ranks = rank_in_group(taken.row_of_value())
    best = taken.values[np.sort(np.argsort(ranks, kind="stable")[:most])]
    return best if len(best) else members.values[:most]


def _note_part(ax: Axes, shown: int, total: int, things: str) -> None:
    if shown < total:
        ax.set_title(f"{shown:,} of {total:,} {things}", loc="left", size=8, color="0.4", pad=3)


def _with_margins(width: float, height: float) -> Axes:
    from matplotlib import pyplot

    return pyplot.figure(figsize=(width, height), layout="compressed").add_subplot()


def _filling(width: float, height: float) -> Axes:
    """Axes of just this size, as labels are fitted to them before any layout could run."""
    from matplotlib import pyplot

    margin = 0.2
    whole = np.array([width, height]) + 2 * margin
    return pyplot.figure(figsize=tuple(whole)).add_axes((*margin / whole, *1 - 2 * margin / whole))
