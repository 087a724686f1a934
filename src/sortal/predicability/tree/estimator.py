"""The sampled tree as an estimator."""

from concurrent.futures import Executor
from typing import Any, Literal, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from sortal.arguments import check_arguments
from sortal.errors import InputError
from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.counts import count_matrix
from sortal.predicability.embedding import embed
from sortal.predicability.tree.likelihood import Kind
from sortal.predicability.tree.sampling import Schedule, best_tree, run_chain, usable_likelihoods
from sortal.predicability.tree.start import Problem
from sortal.predicability.trees import samples_of, span_probabilities
from sortal.workers import on_one_thread, run_each

CHAINS = 4


class SampledTree(BaseEstimator):
    """The posterior over predicability trees, given counts of objects by predicates.

    `likelihood` is "counts" (negative binomial, one truth rate), "presence" (a truth rate for each
    predicate) or "auto", which uses the counts unless they are all alike. `fit` sets `samples_`,
    `likelihood_`, and `tree_`, one tree to read.
    """

    def __init__(
        self,
        likelihood: Kind | Literal["auto"] = "auto",
        n_chains: int = CHAINS,
        random_state: int | None = None,
    ) -> None:
        self.likelihood = likelihood
        self.n_chains = n_chains
        self.random_state = random_state

    def fit(self, counts: Any, y: None = None, executor: Executor | None = None) -> Self:
        if self.likelihood not in ("auto", "counts", "presence"):
            raise InputError(f"The likelihood is auto, counts or presence, not {self.likelihood}.")
        check_arguments(self, "n_chains")
        matrix, rng = count_matrix(counts), np.random.default_rng(self.random_state)
        kind = usable_likelihoods(matrix)[0] if self.likelihood == "auto" else self.likelihood
        shared = Problem(matrix, kind), on_one_thread(embed, matrix, rng).objects
        tasks = [(*shared, Schedule.for_table(matrix), own) for own in rng.spawn(self.n_chains)]
        chains = list(run_each(executor, run_chain, tasks))
        self.samples_ = samples_of([chain.samples for chain in chains])
        self.likelihood_, self.tree_ = kind, best_tree(chains)
        return self

    def probability(self, objects: Ints, predicates: Ints) -> Floats:
        """P(R) for some pairs, given as positions."""
        check_is_fitted(self)
        return np.mean(list(span_probabilities(self.samples_, objects, predicates)), axis=0)

    @property
    def probability_(self) -> Floats:
        """P(R) as a dense matrix, objects by predicates."""
        check_is_fitted(self)
        objects, predicates = len(self.tree_.object_nodes), len(self.tree_.predicate_nodes)
        return self.probability(np.arange(objects)[:, None], np.arange(predicates))

    @property
    def predicability_(self) -> Bools:
        return self.probability_ > 0.5
