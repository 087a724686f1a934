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
from sortal.predicability.embedding import Embedding, embed
from sortal.predicability.flat import Presence, fit_run
from sortal.predicability.tree.grow import FIRST_CLUSTERS
from sortal.predicability.tree.kinds import clearly_crossing
from sortal.predicability.tree.likelihood import Kind
from sortal.predicability.tree.sampling import (
    ChainResult,
    Fresh,
    Schedule,
    best_forest,
    run_chain,
    usable_likelihoods,
)
from sortal.predicability.tree.start import Problem
from sortal.predicability.trees import chains_of, samples_of
from sortal.workers import on_one_thread, run_each

CHAINS = 4


def sampled_chains(
    problem: Problem,
    embedding: Embedding,
    n_chains: int,
    max_trees: int,
    rng: np.random.Generator,
    executor: Executor | None,
) -> list[ChainResult]:
    """Where there may be crossing trees, a chain from each start shows which is more probable."""
    matrix, starts = problem.matrix, list[Fresh]([embedding.objects])
    if max_trees > 1:
        objects, predicates = (min(names, FIRST_CLUSTERS) for names in matrix.shape)
        run = fit_run(Presence.of(matrix), embedding, (objects, predicates), rng)
        starts += filter(None, [clearly_crossing(matrix, run, max_trees, rng)])

    def chains_from(starts: list[Fresh]) -> list[ChainResult]:
        tasks = [(problem, start, Schedule.for_table(matrix), *rng.spawn(1)) for start in starts]
        return list(run_each(executor, run_chain, tasks))

    if len(starts) == 1:
        return chains_from(starts * n_chains)
    first, start = max(
        zip(chains_from(starts), starts, strict=True), key=lambda each: each[0].log_posterior
    )
    return [first, *chains_from([start] * (n_chains - 1))]


class SampledTree(BaseEstimator):
    """The posterior over predicability trees, given counts of objects by predicates.

    `likelihood` is "counts" (negative binomial, one truth rate), "presence" (a truth rate for each
    predicate) or "auto", which uses the counts unless they are all alike. `fit` sets `samples_`,
    `likelihood_`, and `tree_`, one tree to read. With `max_trees` above 1, predicates whose spans
    cross are shared out among as many trees as the data call for, and `trees_` has them all.
    """

    def __init__(
        self,
        likelihood: Kind | Literal["auto"] = "auto",
        n_chains: int = CHAINS,
        random_state: int | None = None,
        max_trees: int = 1,
    ) -> None:
        self.likelihood = likelihood
        self.n_chains = n_chains
        self.random_state = random_state
        self.max_trees = max_trees

    def fit(self, counts: Any, y: None = None, executor: Executor | None = None) -> Self:
        if self.likelihood not in ("auto", "counts", "presence"):
            raise InputError(f"The likelihood is auto, counts or presence, not {self.likelihood}.")
        check_arguments(self, "n_chains", "max_trees")
        matrix, rng = count_matrix(counts), np.random.default_rng(self.random_state)
        kind = usable_likelihoods(matrix)[0] if self.likelihood == "auto" else self.likelihood
        wanted = self.n_chains, self.max_trees, rng, executor
        chains = on_one_thread(
            sampled_chains, Problem(matrix, kind), on_one_thread(embed, matrix, rng), *wanted
        )
        self.samples_ = samples_of([chain.samples for chain in chains])
        self.trees_ = best_forest(chains).trees
        self.likelihood_, self.tree_ = kind, self.trees_[0]
        return self

    def probability(self, objects: Ints, predicates: Ints) -> Floats:
        """P(R) for some pairs, given as positions."""
        check_is_fitted(self)
        forests = [forest for chain in chains_of(self.samples_) for forest in chain]
        return np.divide(sum(forest.spans(objects, predicates) for forest in forests), len(forests))

    @property
    def probability_(self) -> Floats:
        """P(R) as a dense matrix, objects by predicates."""
        check_is_fitted(self)
        objects, predicates = len(self.tree_.object_nodes), len(self.tree_.predicate_nodes)
        return self.probability(np.arange(objects)[:, None], np.arange(predicates))

    @property
    def predicability_(self) -> Bools:
        return self.probability_ > 0.5
