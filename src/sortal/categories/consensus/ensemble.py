"""Categories as the consensus of many k-means runs, coarse to fine."""

from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.linear import grouping, k_means, nearest, spread_centres

_RUNS = 80
_COARSEST, _FINEST = 0.4, 1.45  # of the number of categories that is expected
# Only this many terms are joined by linkage, whose cost is quadratic. The rest are placed after.
_MOST_CORE_TERMS = 3000
_CORE_RELIABILITY = 0.1  # three mentions
_COSINE_SHARE = 0.1  # orders the terms on which all runs agree
_NEARLY_AS_GOOD = 0.98


@dataclass(frozen=True, eq=False)
class Ensemble:
    """`votes` has a column for each cluster of each run, and a 1 where a term is in it."""

    vectors: Floats
    reliability: Floats
    votes: csr_array

    @classmethod
    def of(
        cls,
        vectors: Floats,
        reliability: Floats,
        n_categories: int | None,
        seed: int,
        n_runs: int = _RUNS,
    ) -> "Ensemble":
        rng, size = np.random.default_rng(seed), len(vectors)
        expected = n_categories or 1.3 * size**0.5
        sizes = np.rint(expected * np.geomspace(_COARSEST, _FINEST, n_runs)).astype(int)
        sizes = sizes.clip(min(2, size), size)
        runs = [_one_run(vectors, reliability, clusters, rng) for clusters in sizes]
        columns = np.stack(runs, axis=1) + np.cumsum(sizes) - sizes
        cells = (np.ones(columns.size, np.float32), columns.ravel(), np.arange(size + 1) * n_runs)
        return cls(vectors, reliability, csr_array(cells, (size, sizes.sum())))

    @property
    def n_runs(self) -> int:
        return int(self.votes.indptr[1])

    def kept_with_fellows(self, categories: Ints) -> Floats:
        """For each term, the share of the runs that put it with at least half of its fellows."""
        members = (self.votes.T @ grouping(categories).T).toarray()
        clusters = self.votes.indices.reshape(len(categories), self.n_runs)
        fellows = np.bincount(categories)[categories, None] - 1
        kept = 2 * (members[clusters, categories[:, None]] - 1) >= np.maximum(fellows, 1)
        return kept.mean(axis=1)

    def agreement(self, categories: Ints, leave_out: bool = False) -> Floats:
        """Terms by categories: how often a term shares a cluster with the category's members.

        A category of -1 is none. With `leave_out`, a term is not counted as its own fellow.
        """
        members = grouping(categories, weights=self.reliability).T
        shared = self.votes @ (self.votes.T @ members).toarray() / self.n_runs
        shared = (1 - _COSINE_SHARE) * shared
        shared += _COSINE_SHARE * self.vectors @ (members.T @ self.vectors).T
        own = members.toarray() if leave_out else 0
        return (shared - own) / np.maximum(members.sum(axis=0) - own, 1e-3)

    def categories(self, n_categories: int | None, seed: int) -> Ints:
        """Average linkage on how often the well-evidenced terms share a cluster."""
        core = self.core(n_categories, seed)
        if len(core) < 2:
            return np.zeros(len(self.vectors), np.int32)
        tree, vectors = joined(self.likeness(core)), self.vectors[core]
        categories = np.full(len(self.vectors), -1, np.int32)
        categories[core] = (
            cut_into(tree, n_categories)
            if n_categories
            else _best_cut(tree, vectors, len(categories))
        )
        return np.where(categories >= 0, categories, self.agreement(categories).argmax(axis=1))

    def likeness(self, terms: Ints) -> Floats:
        """Some terms by the same: how often two share a cluster."""
        votes, vectors = self.votes[terms], self.vectors[terms]
        likeness = (1 - _COSINE_SHARE) / self.n_runs * (votes @ votes.T).toarray()
        return likeness + _COSINE_SHARE * vectors @ vectors.T

    def core(self, n_categories: int | None, seed: int) -> Ints:
        """The terms with evidence enough to shape the categories."""
        weights, n_categories = self.reliability, n_categories or 2
        rng = np.random.default_rng(seed)
        floor = np.min(
            [_CORE_RELIABILITY, np.quantile(weights, 0.9), np.sort(weights)[-n_categories:][0]]
        )
        core, most = np.flatnonzero(weights >= floor), max(_MOST_CORE_TERMS, 3 * n_categories)
        if len(core) <= most:
            return core
        return np.sort(rng.choice(core, most, replace=False, p=weights[core] / weights[core].sum()))


def _one_run(vectors: Floats, weights: Floats, n_clusters: int, rng: np.random.Generator) -> Ints:
    rows = rng.permutation(len(vectors))[: max(_MOST_CORE_TERMS, 10 * n_clusters)]
    points, weights = vectors[rows], weights[rows]
    centres = k_means(points, weights, spread_centres(points, weights, n_clusters, rng))
    return (vectors @ centres.T).argmax(axis=1)


def joined(likeness: Floats) -> Floats:
    """The tree of average linkage. A join's height is 1 less the mean likeness of its sides."""
    return linkage(squareform((1 - likeness).clip(min=0), checks=False), "average")


def cut_into(tree: Floats, n_categories: int) -> Ints:
    """The clusters that stand when all but the last n - 1 joins are made, even if joins tie."""
    order_of_joins = np.arange(len(tree), dtype=float)
    return fcluster(tree, len(tree) - n_categories, "monocrit", monocrit=order_of_joins) - 1


def without_loners(categories: Ints, spared: Bools | bool = False) -> Ints:
    """One term is not a kind: it gets -1, unless it is `spared`. The rest are numbered from 0."""
    stays = (categories >= 0) & (spared | (np.bincount(categories + 1)[categories + 1] > 1))
    if not stays.any():
        return categories
    kept = np.full(len(categories), -1, np.int32)
    kept[stays] = np.unique(categories[stays], return_inverse=True)[1]
    return kept


def _best_cut(tree: Floats, vectors: Floats, n_terms: int) -> Ints:
    """The finest cut whose silhouette plus modularity is nearly the best.

    One term is not a kind, so a term that the cut leaves alone gets -1, to be placed after.
    """
    size = len(vectors)
    most = max(2, min(size // 2, round(2.5 * n_terms**0.5)))
    neighbours, _ = nearest(vectors, min(10, round(0.9 * size**0.5)))
    cuts = [
        cut_into(tree, count) for count in np.unique(np.rint(np.geomspace(2, most, 60)).astype(int))
    ]
    scores = np.array([_silhouette(vectors, cut) + _modularity(neighbours, cut) for cut in cuts])
    cut = cuts[np.flatnonzero(scores >= min(scores.max(), _NEARLY_AS_GOOD * scores.max()))[-1]]
    kinds = without_loners(cut)
    return kinds if kinds.max() > 0 else cut


def _silhouette(vectors: Floats, categories: Ints) -> float:
    """By cosine distance, whose mean over a category needs only the category's sum."""
    members = grouping(categories).T
    sizes, rows = members.sum(axis=0), np.arange(len(vectors))
    totals = sizes - vectors @ (members.T @ vectors).T
    within = totals[rows, categories] / np.maximum(sizes[categories] - 1, 1)
    totals[rows, categories] = np.inf
    between = (totals / sizes).min(axis=1)
    widths = (between - within) / np.maximum(np.maximum(between, within), 1e-6)
    return float(np.mean(widths * (sizes[categories] > 1)))


def _modularity(neighbours: Ints, categories: Ints) -> float:
    """Of the graph that links each term to its nearest others."""
    linked = categories[neighbours]
    sent = np.bincount(categories) / len(categories)
    received = np.bincount(linked.ravel(), minlength=len(sent)) / linked.size
    return float((linked == categories[:, None]).mean() - sent @ received)
