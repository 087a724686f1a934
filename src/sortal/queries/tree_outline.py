"""The tree and the flat clusters as people read them."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from sortal.evidence.arrays import Ints, Ragged
from sortal.model.predicability import Predicability
from sortal.predicability.blocks import likeliest_clusters
from sortal.predicability.trees import ancestors, forest_of, seen_pairs_spanned
from sortal.predicability.verdicts import NO_LINE, WEAK_AUC

if TYPE_CHECKING:
    import pandas as pd


class TreeReading:
    """Each node's most telling members, and how far the data keep to the trees."""

    def __init__(self, part: Predicability) -> None:
        self.tree, self._counts, self._choices = forest_of(part), part.counts, part.choices
        self._is_spanned = seen_pairs_spanned(part)
        self._objects, self._predicates = part.counts.seen.row_of_value(), part.counts.seen.values

    @property
    def seen_share_spanned(self) -> float:
        """The share of the pairs that were seen that the trees allow."""
        return float(self._is_spanned.mean())

    @property
    def table_share_spanned(self) -> float:
        """The share of all possible pairs that the trees allow."""
        spanned = self.tree.span_sizes()[self.tree.predicate_nodes]
        return float(spanned.mean() / len(self._counts.objects))

    def obedience(self) -> str:
        """In words, by how much of the flat model's lead over chance the tree keeps."""
        tree, flat = self._choices.tree_auc, self._choices.flat_auc
        if tree is None or flat is None or flat < WEAK_AUC or len(self.tree) == 1:
            return "there is too little evidence to test it"
        if len(self.tree.trees) > 1:
            return "spans cross, so the predicates are shared out among trees that each obey it"
        kept = (tree - 0.5) / (flat - 0.5)
        degree = "closely" if kept > 0.95 else "roughly" if kept > 0.8 else "only loosely"
        return f"the data obey it {degree}"

    def main_nodes(self, most: int, trees: int | None = None) -> Ints:
        """The nodes whose subtrees hold most of the pairs seen, in order, in the first `trees`."""
        at_node = np.bincount(self.tree.predicate_nodes[self._predicates], minlength=len(self.tree))
        weights = (at_node @ ancestors(self.tree.parents))[: self.tree.starts[trees or -1]]
        return np.sort(np.argsort(-weights, kind="stable")[:most])

    @cached_property
    def predicates(self) -> Ragged:
        """Each node's predicates: first those seen with most objects inside it, and few outside."""
        size = len(self._counts.predicates)
        scores = np.bincount(self._predicates, minlength=size)
        scores -= 2 * np.bincount(self._predicates[~self._is_spanned], minlength=size)
        return self._ranked(self.tree.predicate_nodes, scores)

    @cached_property
    def objects(self) -> Ragged:
        """Each node's objects: first those seen with most of its own predicates, and few others."""
        nodes, scores = self.tree.predicate_nodes[self._predicates], []
        for tree, object_nodes in enumerate(self.tree.object_nodes):
            weights = (object_nodes[self._objects] == nodes) + np.where(
                self._is_spanned, 0.01, -0.5
            )
            weights[self.tree.tree_of_node[nodes] != tree] = 0.01
            scores.append(np.bincount(self._objects, weights, len(self._counts.objects)))
        ranked = self._ranked(self.tree.object_nodes.ravel(), np.concatenate(scores))
        return Ragged(ranked.offsets, ranked.values % len(self._counts.objects))

    def _ranked(self, nodes: Ints, scores: np.ndarray) -> Ragged:
        sizes = np.bincount(nodes, minlength=len(self.tree))
        return Ragged.of_lengths(sizes, np.lexsort((-scores, nodes)))

    def path(self, node: int) -> Ints:
        """The nodes from the root down to this one."""
        return np.flatnonzero(ancestors(self.tree.parents)[node])


def describe(part: Predicability, reading: TreeReading | None = None) -> str:
    """What was seen, which structure answers, and how far the data obey the M constraint."""
    counts, choices, reading = part.counts, part.choices, reading or TreeReading(part)
    lines = [
        f"{len(counts.objects):,} objects, {len(counts.predicates):,} predicates, "
        f"{len(counts.counts):,} distinct pairs seen."
    ]
    answers = (
        "Verdicts come from trees that were drawn to fit the data."
        if part.samples
        else "Verdicts come from clusters of similar things in the data."
    )
    if choices.tree_auc is None or choices.flat_auc is None:
        scale = "the chance that the predicate applies to the object"
        scale = scale if part.samples else "a percentile among the pairs seen"
        lines.append(f"{answers} With too few pairs to hold any out, plausibility is {scale}.")
    else:
        lines.append(
            f"{answers} AUC on {choices.held_out:,} held-out pairs: "
            f"trees {choices.tree_auc:.3f}, clusters {choices.flat_auc:.3f} (chance is 0.5)."
        )
    if (band_lines := part.calibration.band_lines) is not None and band_lines.max() == NO_LINE:
        lines.append("Too many real pairs score as low as random ones to call any pair nonsense.")
    trees = len(reading.tree.trees)
    holders = "One tree holds" if trees == 1 else f"The {trees} trees hold"
    lines.append(
        f"M constraint: {reading.obedience()}. {holders} {reading.seen_share_spanned:.1%} of "
        f"the pairs seen within {reading.table_share_spanned:.1%} of all possible pairs."
    )
    return "\n".join(lines)


def tree_table(part: Predicability) -> "pd.DataFrame":
    """A row for each predicate and object, node by node, the most telling first.

    An object has a row in each tree.
    """
    import pandas as pd

    reading, counts = TreeReading(part), part.counts
    sides = [
        ("predicate", reading.predicates, counts.predicates),
        ("object", reading.objects, counts.objects),
    ]
    frames = [
        pd.DataFrame(
            {
                "node": members.row_of_value(),
                "kind": kind,
                "name": np.array(names, object)[members.values],
            }
        )
        for kind, members, names in sides
    ]
    table = pd.concat(frames).sort_values("node", kind="stable", ignore_index=True)
    parents = pd.Series(part.parents[table["node"]], dtype="Int64")
    table.insert(1, "parent", parents.mask(parents < 0))
    return table


def with_tree_numbers(part: Predicability, table: "pd.DataFrame") -> "pd.DataFrame":
    return table.assign(tree=forest_of(part).tree_of_node[table["node"]])


def cluster_table(part: Predicability) -> "pd.DataFrame":
    """Each object's flat cluster: the largest cluster first, and in it the best known objects."""
    import pandas as pd

    clusters = likeliest_clusters(part.blocks, part.counts.seen)
    order = np.lexsort((-part.counts.seen.lengths, clusters))
    names = np.array(part.counts.objects, object)
    return pd.DataFrame({"object": names[order], "cluster": clusters[order]})
