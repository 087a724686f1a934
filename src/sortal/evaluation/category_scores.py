"""How well learnt categories agree with gold ones: the BCF paper's six scores, and AMI.

The values are scikit-learn's, which takes many times longer to import than these take to run.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sortal.evidence.arrays import Ints


class CategoryScores(NamedTuple):
    purity: float  # the share of terms that are in their learnt category's commonest gold one
    collocation: float  # the same, with learnt and gold exchanged
    f1: float  # the harmonic mean of those two
    homogeneity: float
    completeness: float
    v: float
    ami: float  # adjusted mutual information: 0 by chance, whatever the number of categories


def category_scores(gold: ArrayLike, learnt: ArrayLike) -> CategoryScores:
    """Score two labellings of the same terms."""
    rows, columns = (np.unique(own, return_inverse=True)[1] for own in (gold, learnt))
    overlaps = np.zeros((rows.max() + 1, columns.max() + 1), np.int32)
    np.add.at(overlaps, (rows, columns), 1)
    purity, collocation = (overlaps.max(axis=axis).sum() / len(rows) for axis in (0, 1))

    sizes = np.bincount(rows), np.bincount(columns)
    entropies = [_entropy(own) for own in sizes]
    shared = max(sum(entropies) - _entropy(overlaps[overlaps > 0]), 0)
    homogeneity, completeness = (min(shared / own, 1) if own else 1 for own in entropies)
    ami = 1.0  # for the same partition, where the ratio may be 0 / 0
    if min(purity, collocation) < 1:
        by_chance = _expected_information(*sizes)
        ami = (shared - by_chance) / (sum(entropies) / 2 - by_chance)
    f1, v = _harmonic_mean(purity, collocation), _harmonic_mean(homogeneity, completeness)
    return CategoryScores(*map(float, (purity, collocation, f1, homogeneity, completeness, v, ami)))


def _harmonic_mean(one: float, other: float) -> float:
    return 2 * one * other / (one + other) if one + other else 0


def _entropy(sizes: Ints) -> float:
    shares = sizes / sizes.sum()
    return float(-shares @ np.log(shares))


def _expected_information(gold_sizes: Ints, learnt_sizes: Ints) -> float:
    """The mean mutual information of shuffled labels, under which an overlap is hypergeometric."""
    terms, total = gold_sizes.sum(), 0.0
    log_factorials = np.log(np.arange(terms + 1).clip(1)).cumsum()

    def log_ways(among: Ints, chosen: Ints) -> np.ndarray:
        return log_factorials[among] - log_factorials[chosen] - log_factorials[among - chosen]

    sizes, repeats = np.unique(learnt_sizes, return_counts=True)
    for own, own_repeats in zip(*np.unique(gold_sizes, return_counts=True), strict=True):
        left = sizes[:, None] - np.arange(1, own + 1)  # of a learnt category, beside each overlap
        which, less_one = np.nonzero((left >= 0) & (left <= terms - own))
        other, overlap = sizes[which], less_one + 1
        ways = log_ways(own, overlap) + log_ways(terms - own, other - overlap)
        chances = np.exp(ways - log_ways(terms, other)) * own_repeats * repeats[which]
        total += chances @ (overlap / terms * np.log(terms * overlap / (own * other)))
    return total
