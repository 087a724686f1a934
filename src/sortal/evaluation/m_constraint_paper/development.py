"""Figure 3 of Schmidt, Kemp and Tenenbaum (2006): the tree grows as evidence comes in."""

import numpy as np
import pandas as pd

from sortal.evaluation.m_constraint_paper.scores import f_measure
from sortal.evaluation.m_constraint_paper.trials import Repeats
from sortal.predicability.paper.models import MConstraint
from sortal.predicability.paper.simulation import paper_tree, repeat_true_pairs
from sortal.predicability.trees import Tree

SMALL_TREE = paper_tree(predicates_per_node=2, objects_per_node=2)
_TRUTH_RATE = 0.85
_TIMES_SEEN = (1, 2, 3, 6)

# The trees that were learnt, by the number of times that each true pair was seen.
Development = dict[int, list[Tree]]


def run_development(repeats: Repeats) -> Development:
    trials = repeats.run("Figure 3: development", _learn, [(times,) for times in _TIMES_SEEN])
    return dict(zip(_TIMES_SEEN, trials, strict=True))


def development_table(development: Development) -> pd.DataFrame:
    """Means over the data sets."""
    actual = SMALL_TREE.predicability()
    return pd.DataFrame(
        {
            "times_seen": times,
            "nodes": np.mean([_nodes(tree) for tree in trees]),
            "f": np.mean([f_measure(tree.predicability(), actual) for tree in trees]),
        }
        for times, trees in development.items()
    )


def typical_trees(development: Development) -> dict[int, Tree]:
    """The trees of the one data set whose sizes lie nearest to the means."""
    sizes = np.array([[_nodes(tree) for tree in trees] for trees in development.values()])
    typical = ((sizes - sizes.mean(axis=1, keepdims=True)) ** 2).sum(axis=0).argmin()
    return {times: trees[typical] for times, trees in development.items()}


def _nodes(tree: Tree) -> int:
    """Predicates that were never seen may sit at a node that spans nothing. It is not counted."""
    return int(np.count_nonzero(tree.span_sizes()))


def _learn(times: int, data_seed: int, fit_seed: int) -> Tree:
    data = repeat_true_pairs(SMALL_TREE.predicability(), _TRUTH_RATE, times, data_seed)
    return MConstraint(random_state=fit_seed).fit(data.counts).tree_
