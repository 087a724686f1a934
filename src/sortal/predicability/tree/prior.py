"""The prior over trees.

P(K nodes) is proportional to exp(-node_cost K), the tree is uniform over rooted labelled trees,
and objects and predicates each follow a Dirichlet-multinomial over the nodes, which may be empty.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import gammaln

from sortal.evidence.arrays import Floats, Ints

MOST_NODES = 1024
PSEUDOCOUNTS = np.array([1, 2, 4, 8, 16])  # whole numbers, which keeps a split's draws simple


class Prior(NamedTuple):
    """`pseudocount` is the Dirichlet's parameter: the greater, the more alike the nodes' sizes."""

    pseudocount: int = 2
    node_cost: float = 0.3

    def of_sizes(self, objects: int, predicates: int) -> Floats:
        """The terms of the log prior of an unlabelled tree that depend on K alone, indexed by K."""
        nodes = np.arange(1, MOST_NODES + 1)
        shapes = gammaln(nodes + 1) - (nodes - 1) * np.log(nodes) - self.node_cost * nodes
        assignments = _normalisers(nodes * self.pseudocount, objects, predicates)
        return np.concatenate([[-np.inf], shapes + assignments, [-np.inf]])

    def of_members(self, members: Ints) -> Floats:
        """The term for a node with so many objects, or so many predicates."""
        return _member_terms(members, self.pseudocount)

    def redrawn(self, members: Ints, rng: np.random.Generator) -> "Prior":
        """Gibbs: draw one of `PSEUDOCOUNTS`, given `Chain.members()`."""
        logs = _member_terms(members.reshape(-1, 1), PSEUDOCOUNTS).sum(axis=0)
        logs += _normalisers(members.shape[1] * PSEUDOCOUNTS, *members.sum(axis=1))
        drawn = PSEUDOCOUNTS[np.argmax(logs + rng.gumbel(size=len(logs)))]
        return self._replace(pseudocount=int(drawn))


def _normalisers(mass: Ints, objects: int, predicates: int) -> Floats:
    return 2 * gammaln(mass) - gammaln(mass + objects) - gammaln(mass + predicates)


def _member_terms(members: Ints, pseudocount: Ints | int) -> Floats:
    return gammaln(members + pseudocount) - gammaln(pseudocount)
