"""The flat model and the sampled tree as estimators. Learning a model does not import these."""

from concurrent.futures import Executor
from typing import Any, Literal, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from sortal.arguments import check_arguments
from sortal.errors import InputError
from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.counts import count_matrix
from sortal.predicability.blocks import blocks_of, likeliest_clusters
from sortal.predicability.embedding import embed
from sortal.predicability.flat import RUNS, Presence, fit_run, seen_in
from sortal.predicability.scores import Lifts
from sortal.predicability.selection import sampled_chains
from sortal.predicability.tree.likelihood import Kind
from sortal.predicability.tree.sampling import CHAINS, best_forest, usable_likelihoods
from sortal.predicability.tree.start import Problem
from sortal.predicability.trees import chains_of, samples_of
from sortal.workers import on_one_thread, run_each


class FlatBlocks(BaseEstimator):
    """Clusters of objects and of predicates, with a rate for each block, averaged over runs.

    `fit` takes counts, objects by predicates, and uses only which are above 0. It sets `blocks_`,
    the runs, and `object_clusters_`, each object's likeliest cluster in the first of them.
    """

    def __init__(
        self,
        n_object_clusters: int = 64,
        n_predicate_clusters: int = 64,
        n_runs: int = RUNS,
        random_state: int | None = None,
    ) -> None:
        self.n_object_clusters = n_object_clusters
        self.n_predicate_clusters = n_predicate_clusters
        self.n_runs = n_runs
        self.random_state = random_state

    def fit(self, counts: Any, y: None = None, executor: Executor | None = None) -> Self:
        check_arguments(self, "n_object_clusters", "n_predicate_clusters", "n_runs")
        matrix, rng = count_matrix(counts), np.random.default_rng(self.random_state)
        table, embedding = Presence.of(matrix), on_one_thread(embed, matrix, rng)
        shape = self.n_object_clusters, self.n_predicate_clusters
        tasks = [(table, embedding, shape, own) for own in rng.spawn(self.n_runs)]
        runs = list(run_each(executor, fit_run, tasks))
        self.blocks_, self._runs, self._seen = blocks_of(runs), runs, seen_in(matrix)
        self.object_clusters_ = likeliest_clusters(self.blocks_, table.objects.rows)
        return self

    def lift(self, objects: Ints, predicates: Ints) -> Floats:
        """How many times likelier each pair is than the popularity of its two names predicts."""
        check_is_fitted(self)
        lifts = Lifts(self._seen, np.asarray(objects), np.asarray(predicates))
        return np.exp(sum(map(lifts.in_run, self._runs)) / self.n_runs)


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
