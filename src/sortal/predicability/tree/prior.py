"""The prior over trees.

For each tree, P(K nodes) is proportional to exp(-node_cost K), the shape is uniform over rooted
labelled trees, and the objects follow a Dirichlet-multinomial over its nodes, which may be empty.
The predicates follow one Dirichlet-multinomial over the nodes of all the trees.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import gammaln

from sortal.evidence.arrays import Floats, Ints

MOST_NODES = 1024
PSEUDOCOUNTS = (1, 2, 4, 8, 16)  # whole numbers, which keeps a split's draws simple


class Prior(NamedTuple):
    """`pseudocount` is the Dirichlet's parameter: the greater, the more alike the nodes' sizes."""

    pseudocount: int = 2
    node_cost: float = 0.3

    def of_sizes(self, objects: int, predicates: int, elsewhere: int = 0) -> Floats:
        """The terms of the log prior of an unlabelled tree that depend on K alone, indexed by K.

        The other trees have `elsewhere` nodes.
        """
        nodes = np.arange(1, MOST_NODES + 1)
        assignments = _normalisers(nodes * self.pseudocount, objects)
        assignments += _normalisers((nodes + elsewhere) * self.pseudocount, predicates)
        return np.concatenate([[-np.inf], self._of_shapes(nodes) + assignments, [-np.inf]])

    def of_forest(self, members: list[Ints]) -> float:
        """The whole log prior, given each tree's `members()`."""
        sizes, joined = np.array([own.shape[1] for own in members]), np.hstack(members)
        masses = sizes * self.pseudocount
        of_trees = self._of_shapes(sizes) + _normalisers(masses, members[0][0].sum())
        of_predicates = _normalisers(masses.sum(), joined[1].sum())
        return float(of_trees.sum() + of_predicates + self.of_members(joined).sum())

    def of_members(self, members: Ints) -> Floats:
        """The term for a node with so many objects, or so many predicates."""
        return gammaln(members + self.pseudocount) - gammaln(self.pseudocount)

    def redrawn(self, members: list[Ints], rng: np.random.Generator) -> "Prior":
        """Gibbs: draw one of `PSEUDOCOUNTS`."""
        priors = [self._replace(pseudocount=pseudocount) for pseudocount in PSEUDOCOUNTS]
        logs = [prior.of_forest(members) for prior in priors]
        return priors[np.argmax(logs + rng.gumbel(size=len(logs)))]

    def _of_shapes(self, nodes: Ints) -> Floats:
        return gammaln(nodes + 1) - (nodes - 1) * np.log(nodes) - self.node_cost * nodes


def _normalisers(mass: Ints, members: int) -> Floats:
    return gammaln(mass) - gammaln(mass + members)
