"""The prior over trees.

P(K nodes) is proportional to exp(-node_cost K), the tree is uniform over rooted labelled trees,
and objects and predicates each follow a Dirichlet-multinomial over the nodes, which may be empty.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import gammaln

from sortal.evidence.arrays import Floats, Ints

MOST_NODES = 1024


class Prior(NamedTuple):
    """`pseudocount` is the Dirichlet's parameter: a whole number, which keeps its draws simple."""

    pseudocount: int = 2
    node_cost: float = 0.3

    def of_sizes(self, objects: int, predicates: int) -> Floats:
        """The terms of the log prior of an unlabelled tree that depend on K alone, indexed by K."""
        nodes = np.arange(1, MOST_NODES + 1)
        mass = nodes * self.pseudocount
        shapes = gammaln(nodes + 1) - (nodes - 1) * np.log(nodes) - self.node_cost * nodes
        assignments = 2 * gammaln(mass) - gammaln(mass + objects) - gammaln(mass + predicates)
        return np.concatenate([[-np.inf], shapes + assignments, [-np.inf]])

    def of_members(self, members: Ints) -> Floats:
        """The term for a node with so many objects, or so many predicates."""
        return gammaln(members + self.pseudocount) - gammaln(self.pseudocount)
