"""The default method's categories, as an estimator."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from sortal.categories.checks import check_settings, check_stimuli
from sortal.categories.consensus.method import settle
from sortal.categories.consensus.views import Views
from sortal.evidence.stimuli import Stimuli
from sortal.workers import on_one_thread


class Consensus(ClusterMixin, BaseEstimator):
    """Categories as the consensus of many clusterings of several views of the terms.

    Args:
        n_categories: How many categories. By default, the data decide.
        random_state: A seed, or None for a different result each time.

    `fit` takes `views_of(model)`, or `Stimuli`, whose words are then the only view. It sets
    `terms_` and, for each term, `labels_` (its category), `second_choice_`, `typicality_`,
    `typicality_without_frequency_`, `confidence_` and `vectors_`. `replication_` says how far two
    halves of the text agree.
    """

    def __init__(self, n_categories: int | None = None, *, random_state: int | None = None) -> None:
        self.n_categories = n_categories
        self.random_state = random_state

    def fit(self, views: Views | Stimuli, y: None = None) -> Self:
        if not isinstance(views, Views):
            check_stimuli(self, views)
            views = Views.of_stimuli(views, np.random.default_rng(0).integers(2, size=len(views)))
        check_settings(self, len(views.terms), *["n_categories"] * (self.n_categories is not None))
        seed = np.random.SeedSequence(self.random_state).entropy
        _, placed = on_one_thread(settle, views, self.n_categories, seed)
        self.labels_, self.second_choice_ = placed.category_of, placed.second_choice
        self.typicality_, self.confidence_ = placed.typicality, placed.confidence
        self.terms_, self.vectors_ = views.terms, placed.vectors
        self.typicality_without_frequency_ = placed.typicality_without_frequency
        self.replication_ = placed.replication
        return self
