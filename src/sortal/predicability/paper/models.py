"""The paper's two models, and the choice between them, as estimators."""

from math import inf
from numbers import Real
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator

from sortal.arguments import check_arguments
from sortal.errors import InputError
from sortal.predicability.paper.completion import Candidate
from sortal.predicability.paper.dense import dense_counts
from sortal.predicability.paper.score import Events, Prior
from sortal.predicability.paper.search import Effort, search
from sortal.predicability.trees import Tree


class _Searched(BaseEstimator):
    def __init__(
        self,
        concentration: float = 1.0,
        restarts: int = Effort.restarts,
        sweeps: int = Effort.sweeps,
        random_state: Any = 0,
    ) -> None:
        self.concentration = concentration
        self.restarts = restarts
        self.sweeps = sweeps
        self.random_state = random_state

    def _search(self, counts: Any, *, is_tree: bool) -> Candidate:
        self._check_settings()
        prior = Prior(is_tree, float(self.concentration))
        effort, rng = Effort(self.restarts, self.sweeps), np.random.default_rng(self.random_state)
        best = search(Events(dense_counts(counts)), prior, effort, rng)
        self.predicability_, self.truth_ = best.predicability, best.truth
        self.penalty_, self.log_posterior_ = best.penalty, best.log_posterior
        self.truth_rate_ = float(best.truth.sum() / max(best.predicability.sum(), 1))
        return best

    def _check_settings(self) -> None:
        if not (isinstance(self.concentration, Real) and 0 < float(self.concentration) < inf):
            raise InputError(f"concentration must be a number above 0, not {self.concentration!r}.")
        check_arguments(self, "restarts", "sweeps")


class MConstraint(_Searched):
    """The most probable predicability tree for a matrix of counts, objects by predicates.

    `concentration` is γ. `restarts` and `sweeps` set how long the search runs. Fitting sets
    `predicability_` (R), `truth_` (T), `penalty_` (λ), `truth_rate_` (η), `log_posterior_`
    (equation 1) and `tree_`, in which empty nodes are collapsed.
    """

    def fit(self, counts: Any, y: None = None) -> Self:
        best = self._search(counts, is_tree=True)
        above = best.structure.spans
        depths = above.sum(axis=1)
        is_parent = above & (depths == depths[:, None] - 1)
        parents = np.where(depths > 1, is_parent.argmax(axis=1), -1)
        self.tree_ = Tree(parents, best.object_nodes, best.structure.predicate_nodes).collapsed()
        return self


class FlatClusters(_Searched):
    """`MConstraint` without the constraint: a predicate cluster may span any object clusters.

    In place of `tree_`, fitting sets `object_clusters_`, `predicate_clusters_` and `blocks_`
    (the paper's C, as object clusters by predicate clusters).
    """

    def fit(self, counts: Any, y: None = None) -> Self:
        best = self._search(counts, is_tree=False)
        self.blocks_, self.object_clusters_ = best.structure.spans, best.object_nodes
        self.predicate_clusters_ = best.structure.predicate_nodes
        return self


class StructureSelection(_Searched):
    """Fits `tree_model_` and `flat_model_`, and takes the more probable under equal priors.

    Fitting also sets `log_odds_` (of the tree, in nats), `structure_` ("tree" or "flat"), and the
    winner's `predicability_` and `truth_`.
    """

    def fit(self, counts: Any, y: None = None) -> Self:
        self.tree_model_ = MConstraint(**self.get_params()).fit(counts)
        self.flat_model_ = FlatClusters(**self.get_params()).fit(counts)
        self.log_odds_ = self.tree_model_.log_posterior_ - self.flat_model_.log_posterior_
        self.structure_ = "tree" if self.log_odds_ >= 0 else "flat"
        winner = self.tree_model_ if self.structure_ == "tree" else self.flat_model_
        self.predicability_, self.truth_ = winner.predicability_, winner.truth_
        return self
