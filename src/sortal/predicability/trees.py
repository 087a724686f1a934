"""Predicability trees: a predicate spans the objects at its node and at every node below it.

Where predicates' spans cross, they are shared out among a few trees over the same objects.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np

from sortal.evidence.arrays import Bools, Ints, offsets_of
from sortal.model.predicability import Predicability, TreeSamples


@dataclass(frozen=True, eq=False)
class Tree:
    """Each node's parent (-1 for the root), and the node of each object and each predicate.

    A predicate that is in another tree has the node -1.
    """

    parents: Ints
    object_nodes: Ints
    predicate_nodes: Ints

    def __len__(self) -> int:
        return len(self.parents)

    def predicability(self) -> Bools:
        """The dense matrix R, objects by predicates."""
        objects, predicates = np.ogrid[: len(self.object_nodes), : len(self.predicate_nodes)]
        return self.spans(objects, predicates)

    def spans(self, objects: Ints, predicates: Ints) -> Bools:
        """R for some pairs. The two arrays broadcast against each other."""
        above = np.pad(ancestors(self.parents), [(0, 0), (0, 1)])
        return above[self.object_nodes[objects], self.predicate_nodes[predicates]]

    def members(self) -> Ints:
        """The number of objects at each node, and the number of predicates."""
        sides = self.object_nodes, self.predicate_nodes
        return np.array([np.bincount(nodes + 1, minlength=len(self) + 1)[1:] for nodes in sides])

    def relabelled(self, parents: Ints, new_nodes: Ints) -> "Tree":
        """With the members of each node k at `new_nodes[k]`."""
        new_nodes = np.append(new_nodes, -1).astype(self.object_nodes.dtype)
        return Tree(parents, new_nodes[self.object_nodes], new_nodes[self.predicate_nodes])

    def span_sizes(self) -> Ints:
        """The number of objects at or below each node."""
        return self.members()[0] @ ancestors(self.parents)

    def collapsed(self) -> "Tree":
        """The same R with one node for each distinct span, and a root that spans every object.

        Nodes are numbered depth first from the root, the widest child first, so trees with the
        same R come out equal. Predicates that span nothing share a last leaf under the root.
        """
        sizes = self.span_sizes()
        has_predicates = self.members()[1] > 0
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
        return self.relabelled(np.array(parents), merged_into)._renumbered()

    def _renumbered(self) -> "Tree":
        first_predicate = np.full(len(self) + 1, len(self.predicate_nodes))
        np.minimum.at(first_predicate, self.predicate_nodes, np.arange(len(self.predicate_nodes)))
        order = depth_first(self.parents, np.lexsort((first_predicate[:-1], -self.span_sizes())))
        number = np.argsort(order)
        parents = np.where(self.parents[order] < 0, -1, number[self.parents[order]])
        return self.relabelled(parents, number)


@dataclass(frozen=True, eq=False)
class Forest:
    """Trees over the same objects, with each predicate in one. Its nodes are theirs, in turn."""

    trees: Sequence[Tree]

    @classmethod
    def of_arrays(cls, parents: Ints, object_nodes: Ints, predicate_nodes: Ints) -> "Forest":
        """`object_nodes` has a row for each tree, and may repeat one."""
        above, trees = ancestors(parents), {}
        for row in object_nodes:
            root = int(np.argmax(above[row[0]] & (parents < 0)))
            number = np.append(np.where(above[:, root], np.cumsum(above[:, root]) - 1, -1), -1)
            trees[root] = Tree(parents, row, predicate_nodes).relabelled(
                number[parents[above[:, root]]], number[:-1]
            )
        return cls(list(trees.values()))

    def __len__(self) -> int:
        return int(self.starts[-1])

    @cached_property
    def starts(self) -> Ints:
        """Each tree's first node, and then the number of nodes."""
        return offsets_of(np.array([len(tree) for tree in self.trees]))

    @cached_property
    def tree_of_node(self) -> Ints:
        return np.repeat(np.arange(len(self.trees)), np.diff(self.starts))

    @cached_property
    def parents(self) -> Ints:
        return np.concatenate(self._shifted([tree.parents for tree in self.trees]))

    @cached_property
    def object_nodes(self) -> Ints:
        """Trees by objects."""
        return np.array(self._shifted([tree.object_nodes for tree in self.trees]))

    @cached_property
    def predicate_nodes(self) -> Ints:
        return np.max(self._shifted([tree.predicate_nodes for tree in self.trees]), axis=0)

    def _shifted(self, nodes: list[Ints]) -> list[Ints]:
        starts = self.starts.tolist()
        return [np.where(own < 0, -1, own + starts[tree]) for tree, own in enumerate(nodes)]

    def with_predicates_at(self, nodes: Ints) -> "Forest":
        """`nodes` has one of the forest's for each predicate, or -1 to leave it unplaced."""
        trees = []
        for tree, start in zip(self.trees, self.starts.tolist(), strict=False):
            is_own = (nodes >= start) & (nodes < start + len(tree))
            own = np.where(is_own, nodes - start, -1).astype(tree.predicate_nodes.dtype)
            trees.append(replace(tree, predicate_nodes=own))
        return Forest(trees)

    def collapsed(self) -> "Forest":
        return Forest([tree.collapsed() for tree in self.trees])

    def spans(self, objects: Ints, predicates: Ints) -> Bools:
        return reduce(np.logical_or, (tree.spans(objects, predicates) for tree in self.trees))

    def span_sizes(self) -> Ints:
        return np.concatenate([tree.span_sizes() for tree in self.trees])


def forest_of(part: Predicability) -> Forest:
    """The trees to read, each collapsed and numbered depth first."""
    rows = _with_crossing(part.object_nodes, part.crossing_object_nodes)
    return Forest.of_arrays(part.parents, rows, part.predicate_nodes)


def samples_of(chains: Sequence[Sequence[Forest]]) -> TreeSamples:
    size = max(len(forest) for chain in chains for forest in chain)
    trees = np.arange(max(len(chain[0].trees) for chain in chains))

    def stacked(field: Callable[[Forest], Ints]) -> Ints:
        return np.array([[field(forest) for forest in chain] for chain in chains], np.int16)

    rows = stacked(lambda forest: forest.object_nodes.take(trees, axis=0, mode="clip"))
    return TreeSamples(
        stacked(lambda forest: np.pad(forest.parents, (0, size - len(forest)))),
        rows[:, :, 0],
        stacked(lambda forest: forest.predicate_nodes),
        rows[:, :, 1:] if len(trees) > 1 else None,
    )


def chains_of(samples: TreeSamples) -> list[list[Forest]]:
    rows = _with_crossing(samples.object_nodes, samples.crossing_object_nodes)
    return [
        [Forest.of_arrays(*sample) for sample in zip(*chain, strict=True)]
        for chain in zip(samples.parents, rows, samples.predicate_nodes, strict=True)
    ]


def _with_crossing(first: Ints, others: Ints | None) -> Ints:
    rows = first[..., None, :]
    return rows if others is None else np.concatenate([rows, others], axis=-2)


def seen_pairs_spanned(part: Predicability) -> Bools:
    """For each seen pair, whether the trees to read allow it."""
    return forest_of(part).spans(part.counts.seen.row_of_value(), part.counts.seen.values)


def ancestors(parents: Ints) -> Bools:
    """`[node, other]` is true where `other` is the node itself or lies above it."""
    above = np.eye(len(parents), dtype=bool)
    reached = np.where(parents < 0, np.arange(len(parents)), parents)
    above[np.arange(len(parents)), reached] = True
    while (parents[reached] >= 0).any():  # each round doubles the distance climbed
        above |= above[reached]
        reached = reached[reached]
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
