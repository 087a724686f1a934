"""Sampled trees. P(R) is the share of them in which a predicate spans an object."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from sortal.evidence.arrays import Axes, Floats, Ints
from sortal.model.trees import Tree, ancestors, depth_first


@dataclass(frozen=True, eq=False)
class TreeSamples:
    """As many samples from each chain. A tree with fewer nodes is padded with empty leaves."""

    parents: Annotated[Ints, Axes("chains", "samples", "sampled", into="sampled", or_none=True)]
    object_nodes: Annotated[Ints, Axes("chains", "samples", "objects", into="sampled")]
    predicate_nodes: Annotated[Ints, Axes("chains", "samples", "predicates", into="sampled")]

    @classmethod
    def of_chains(cls, chains: Sequence[Sequence[Tree]]) -> "TreeSamples":
        size = max(len(tree) for chain in chains for tree in chain)

        def padded(parents: Ints) -> Ints:
            return np.append(parents, np.full(size - len(parents), parents.argmin()))

        return cls(
            np.array([[padded(tree.parents) for tree in chain] for chain in chains], np.int16),
            np.array([[tree.object_nodes for tree in chain] for chain in chains], np.int16),
            np.array([[tree.predicate_nodes for tree in chain] for chain in chains], np.int16),
        )

    @property
    def chains(self) -> list[list[Tree]]:
        return [
            [Tree(*sample) for sample in zip(*chain, strict=True)]
            for chain in zip(self.parents, self.object_nodes, self.predicate_nodes, strict=True)
        ]

    def check(self) -> None:
        if not self.parents.size:
            raise ValueError("there are no trees")
        for parents in self.parents.reshape(-1, self.parents.shape[-1]):
            check_is_tree(parents)

    def probabilities(self, objects: Ints, predicates: Ints) -> Iterator[Floats]:
        """Each chain's P(R) for some pairs. The two arrays broadcast against each other."""
        for chain in self.chains:
            yield np.divide(sum(spans(tree, objects, predicates) for tree in chain), len(chain))


def spans(tree: Tree, objects: Ints, predicates: Ints) -> np.ndarray:
    """R for some pairs."""
    return ancestors(tree.parents)[tree.object_nodes[objects], tree.predicate_nodes[predicates]]


def check_is_tree(parents: Ints) -> None:
    if (parents < 0).sum() != 1 or len(depth_first(parents)) != len(parents):
        raise ValueError("the nodes do not form a tree")
