"""The paper's log posterior (equation 1), and the parameters that maximise it for a given T."""

from math import lgamma, log
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import xlogy

from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.jit import kernel

# On data without noise the likelihood rises with λ for ever.
MOST_PENALTY = 20.0


class Prior(NamedTuple):
    """The prior on R: over trees or over flat blocks, and the Chinese restaurant's γ."""

    is_tree: bool
    concentration: float


class Events:
    """The counts D, with the margins that stand in for popularity (equation 5)."""

    def __init__(self, counts: Floats) -> None:
        self.counts = counts
        self.object_totals = counts.sum(axis=1)
        self.predicate_shares = counts.sum(axis=0) / counts.sum()

    def log_likelihood(self, truth: Bools, penalty: float) -> float:
        """log P(D | T), given the number of events of each object."""
        popularity = xlogy(self.counts.sum(axis=0), self.predicate_shares).sum()
        normalisers = np.log1p(np.expm1(penalty) * (truth @ self.predicate_shares))
        return popularity + penalty * self.counts[truth].sum() - self.object_totals @ normalisers

    def best_penalty(self, truth: Bools) -> float:
        """The λ at which as many events are expected on true pairs as were seen on them."""
        seen, true_shares = self.counts[truth].sum(), truth @ self.predicate_shares

        def surplus(penalty: float) -> float:
            chances = np.exp(penalty) * true_shares / (1 + np.expm1(penalty) * true_shares)
            return seen - self.object_totals @ chances

        if surplus(MOST_PENALTY) >= 0:
            return MOST_PENALTY
        return 0.0 if surplus(0.0) <= 0 else brentq(surplus, 0.0, MOST_PENALTY, xtol=1e-8)


def log_truth_prior(true_pairs: int, predicable_pairs: int) -> float:
    """log P(T | R) at the best η, which is |T| / |R|."""
    rate = true_pairs / max(predicable_pairs, 1)
    return xlogy(true_pairs, rate) + xlogy(predicable_pairs - true_pairs, 1 - rate)


@kernel()
def log_structure_prior(prior: Prior, cluster_sizes: Ints, objects: int) -> float:
    """log P(R) = log P(z_p) + log P(B or C | z_p) + log P(z_o | z_p)."""
    nodes, predicates = len(cluster_sizes), 0
    partition = nodes * log(prior.concentration) + lgamma(prior.concentration)
    for size in cluster_sizes:
        partition += lgamma(size)
        predicates += size
    partition -= lgamma(predicates + prior.concentration)
    shape = -(nodes - 1) * log(nodes) if prior.is_tree else -nodes * nodes * log(2.0)
    return partition + shape - objects * log(nodes)
