"""The two methods that the paper compares its model with."""

from typing import Any, Self

import numpy as np
from scipy.cluster.hierarchy import linkage
from sklearn.base import BaseEstimator

from sortal import limits
from sortal.errors import InputError
from sortal.evidence.arrays import Floats, Ints
from sortal.predicability.paper.dense import dense_counts
from sortal.predicability.trees import Tree


class ThresholdBaseline(BaseEstimator):
    """A pair is predicable if it was seen. Fitting sets `predicability_`."""

    def fit(self, counts: Any, y: None = None) -> Self:
        self.predicability_ = dense_counts(counts) > 0
        return self


class ClusteringBaseline(BaseEstimator):
    """Cluster the objects into a binary tree, then put each predicate at the node it fits best.

    `method` and `metric` are those of SciPy's `linkage`. Fitting sets `tree_` and `predicability_`.
    """

    def __init__(self, method: str = "single", metric: str = "euclidean") -> None:
        self.method = method
        self.metric = metric

    def fit(self, counts: Any, y: None = None) -> Self:
        counts = dense_counts(counts)
        objects = len(counts)
        limits.CLUSTERED_OBJECTS.check(objects, f"A table of {objects:,} objects")
        merges = self._merges(counts)
        parents = np.full(2 * objects - 1, -1)
        parents[merges] = np.arange(objects, len(parents))[:, None]
        self.tree_ = Tree(parents, np.arange(objects), _best_nodes(counts, merges))
        self.predicability_ = self.tree_.predicability()
        return self

    def _merges(self, counts: Floats) -> Ints:
        if len(counts) == 1:
            return np.empty((0, 2), int)
        try:
            return linkage(counts, self.method, self.metric)[:, :2].astype(int)
        except (TypeError, ValueError) as error:
            raise InputError(
                f"Cannot cluster by method {self.method} and metric {self.metric}. {error}"
            ) from error


def _best_nodes(counts: Floats, merges: Ints) -> Ints:
    """For each predicate, the node whose predicted counts have the highest cosine with its own.

    A node predicts counts in proportion to its objects' totals, and none outside its subtree.
    """
    totals = counts.sum(axis=1, keepdims=True)
    products, squares = list(totals * counts), list(totals**2)
    for left, right in merges:
        products.append(products[left] + products[right])
        squares.append(squares[left] + squares[right])
    fits = np.array(products) / np.sqrt(np.maximum(squares, np.finfo(float).tiny))
    return fits.argmax(axis=0)
