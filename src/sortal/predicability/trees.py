"""Predicability trees: a predicate spans the objects at its node and at every node below it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.model.predicability import Predicability, TreeSamples


@dataclass(frozen=True, eq=False)
class Tree:
    """Each node's parent (-1 for the root), and the node of each object and each predicate."""

    parents: Ints
    object_nodes: Ints
    predicate_nodes: Ints

    def __len__(self) -> int:
        return len(self.parents)

    def predicability(self) -> Bools:
        """The dense matrix R, objects by predicates."""
        return ancestors(self.parents)[np.ix_(self.object_nodes, self.predicate_nodes)]

    def span_sizes(self) -> Ints:
        """The number of objects at or below each node."""
        return np.bincount(self.object_nodes, minlength=len(self)) @ ancestors(self.parents)

    def collapsed(self) -> "Tree":
        """The same R with one node for each distinct span, and a root that spans every object.

        Nodes are numbered depth first from the root, the widest child first, so trees with the
        same R come out equal. Predicates that span nothing share a last leaf under the root.
        """
        sizes = self.span_sizes()
        has_predicates = np.bincount(self.predicate_nodes, minlength=len(self)) > 0
        merged_into = np.zeros(len(self), np.int64)
        parents, kept_sizes = [-1], [len(self.object_nodes)]
        for node in depth_first(self.parents):
            above = merged_into[self.parents[node]] if self.parents[node] >= 0 else 0
            merged_into[node] = above
            if has_predicates[node] and 0 < sizes[node] < kept_sizes[above]:
                merged_into[node] = len(parents)
                parents.append(int(above))
                kept_sizes.append(sizes[node])
        if (has_predicates & (sizes == 0)).any():
            merged_into[sizes == 0] = len(parents)
            parents.append(0)
        nodes = merged_into[self.object_nodes], merged_into[self.predicate_nodes]
        return Tree(np.array(parents), *nodes)._renumbered()

    def _renumbered(self) -> "Tree":
        first_predicate = np.full(len(self), len(self.predicate_nodes))
        np.minimum.at(first_predicate, self.predicate_nodes, np.arange(len(self.predicate_nodes)))
        order = depth_first(self.parents, np.lexsort((first_predicate, -self.span_sizes())))
        number = np.argsort(order)
        parents = np.where(self.parents[order] < 0, -1, number[self.parents[order]])
        return Tree(parents, number[self.object_nodes], number[self.predicate_nodes])


def tree_of(part: Predicability) -> Tree:
    """The tree to read, collapsed and numbered depth first."""
    return Tree(part.parents, part.object_nodes, part.predicate_nodes)


def samples_of(chains: Sequence[Sequence[Tree]]) -> TreeSamples:
    size = max(len(tree) for chain in chains for tree in chain)

    def padded(parents: Ints) -> Ints:
        return np.append(parents, np.full(size - len(parents), parents.argmin()))

    return TreeSamples(
        np.array([[padded(tree.parents) for tree in chain] for chain in chains], np.int16),
        np.array([[tree.object_nodes for tree in chain] for chain in chains], np.int16),
        np.array([[tree.predicate_nodes for tree in chain] for chain in chains], np.int16),
    )


def chains_of(samples: TreeSamples) -> list[list[Tree]]:
    return [
        [Tree(*sample) for sample in zip(*chain, strict=True)]
        for chain in zip(
            samples.parents, samples.object_nodes, samples.predicate_nodes, strict=True
        )
    ]


def span_probabilities(samples: TreeSamples, objects: Ints, predicates: Ints) -> Iterator[Floats]:
    """Each chain's P(R) for some pairs. The two arrays broadcast against each other."""
    for chain in chains_of(samples):
        yield np.divide(sum(spans(tree, objects, predicates) for tree in chain), len(chain))


def spans(tree: Tree, objects: Ints, predicates: Ints) -> np.ndarray:
    """R for some pairs."""
    return ancestors(tree.parents)[tree.object_nodes[objects], tree.predicate_nodes[predicates]]


def seen_pairs_spanned(part: Predicability) -> Bools:
    """For each seen pair, whether the tree to read allows it."""
    return spans(tree_of(part), part.counts.seen.row_of_value(), part.counts.seen.values)


def ancestors(parents: Ints) -> Bools:
    """`[node, other]` is true where `other` is the node itself or lies above it."""
    above = np.eye(len(parents), dtype=bool)
    for node in depth_first(parents)[1:]:
        above[node] |= above[parents[node]]
    return above


def depth_first(parents: Ints, sibling_order: Ints | None = None) -> Ints:
    """The nodes from the root down, each before its subtree; siblings by number, or as given."""
    children: list[list[int]] = [[] for _ in range(len(parents) + 1)]
    for node in range(len(parents)) if sibling_order is None else sibling_order:
        children[parents[node]].append(node)
    order, waiting = [], children[-1]
    while waiting:
        order.append(waiting.pop())
        waiting.extend(reversed(children[order[-1]]))
    return np.array(order, np.int64)
