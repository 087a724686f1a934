"""Whether other text of the same kind would give the same categories."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from sortal.categories.consensus.embedding import Pool
from sortal.categories.consensus.ensemble import Ensemble
from sortal.evidence.arrays import Floats, Ints
from sortal.model.categories import Replication

# The log odds of keeping one's fellows, from `signs`. benchmarks/confidence.py fits them.
_INTERCEPT, _WEIGHTS = -2.32, np.array([1.52, 4.21])
_RUNS_A_HALF = 20
_HALF_TRUSTED = 2  # mentions, at which what they say is shrunk by half
_SWAPS, _SWAPPED_TOGETHER, _DEVIATIONS = 50, 30, 3


@dataclass(frozen=True, eq=False)
class Halves:
    """Runs of k-means on each half of the text alone."""

    ensembles: list[Ensemble]
    trust: Floats
    replication: Replication

    @classmethod
    def of(cls, pools: list[Pool], n_categories: int, seed: int) -> "Halves":
        first, second = (
            Ensemble.of(pool.vectors(), pool.reliability, n_categories, seed, _RUNS_A_HALF)
            for pool in pools
        )
        mentions = pools[0].mentions + pools[1].mentions
        trust = mentions / (mentions + _HALF_TRUSTED)
        return cls([first, second], trust, _replication(first, second, seed))

    def signs(self, whole: Ensemble, categories: Ints) -> Floats:
        """Two columns: how often the runs on all the text put a term with each of its fellows,
        and how often those on half of it keep the term with at least half of them. Both are
        shrunk for a rare term, since terms with no evidence always look alike.
        """
        together = whole.agreement(categories, leave_out=True)[
            np.arange(len(categories)), categories
        ]
        kept = np.mean([half.kept_with_fellows(categories) for half in self.ensembles], axis=0)
        return np.stack([together.clip(0, 1), kept], axis=1) * self.trust[:, None]

    def confidence(self, whole: Ensemble, categories: Ints) -> Floats:
        """The chance that other text keeps a term with at least half of its fellows.

        It is shrunk to 0 as the agreement of the halves falls to what chance can give.
        """
        found = self.replication
        real = 1 - (found.by_chance / found.agreement) ** 2 if found.beats_chance else 0
        return real * expit(_INTERCEPT + self.signs(whole, categories) @ _WEIGHTS)


def _replication(first: Ensemble, second: Ensemble, seed: int) -> Replication:
    """Terms are swapped only with others of about their frequency, which is alike in any text."""
    rng, weights = np.random.default_rng(seed), first.reliability + second.reliability
    size = len(weights)
    order = np.argsort(weights, kind="stable")
    strata = np.arange(size) * max(1, size // _SWAPPED_TOGETHER) // size
    ours, theirs, weights = first.vectors[order], second.vectors[order], weights[order]
    swapped = [
        _correlation(ours, theirs[np.argsort(strata + rng.random(size))], weights)
        for _ in range(_SWAPS)
    ]
    by_chance = max(0.0, float(np.mean(swapped) + _DEVIATIONS * np.std(swapped)))
    return Replication(_correlation(ours, theirs, weights), min(by_chance, 1.0))


def _correlation(first: Floats, second: Floats, weights: Floats) -> float:
    """Between the two likenesses of each pair of different terms, with no table of the pairs."""
    first, second = (
        np.sqrt(weights)[:, None] * (vectors - weights @ vectors / weights.sum())
        for vectors in (first, second)
    )

    def product(a: Floats, b: Floats) -> float:
        own = np.stack([(a * a).sum(axis=1), (b * b).sum(axis=1)])
        # Centred rows sum to 0, so without the diagonal the likenesses have a mean below it.
        return float(((a.T @ b) ** 2).sum() - own[0] @ own[1] - own.sum(axis=1).prod() / pairs)

    pairs = max(len(weights) * (len(weights) - 1), 1)
    return (
        product(first, second) / max(product(first, first) * product(second, second), 1e-12) ** 0.5
    )
