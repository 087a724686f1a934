"""BCF, the model of categories and feature types of Frermann and Lapata (2015)."""

from concurrent.futures import Executor
from typing import Self

import numpy as np

from sortal import limits
from sortal.categories import bcf_chain
from sortal.categories.annealing import reheating
from sortal.categories.bcf_chain import BCFPriors, BCFState, count_tables, run_chain
from sortal.categories.mixture_estimator import N_CHAINS, N_SWEEPS, MixtureEstimator
from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.stimuli import Stimuli


class BCF(MixtureEstimator):
    """Each term has a category, and each stimulus a feature type that emits all its words.

    `alpha`, `beta` and `gamma` are the Dirichlet priors on the categories, on a category's feature
    types and on a feature type's words. `gamma` may be an array, with a prior for each word.

    `fit` sets `log_joint_` (chains by recorded sweeps) and, from the chain that ends best,
    `labels_` (each term's category), `feature_types_` (each stimulus's), `term_type_counts_`,
    `category_type_counts_` and `word_type_counts_`.
    """

    def __init__(
        self,
        n_categories: int = 40,
        *,
        n_feature_types: int = BCFPriors.n_feature_types,
        alpha: float = BCFPriors.alpha,
        beta: float = BCFPriors.beta,
        gamma: float | Floats = BCFPriors.gamma,
        n_sweeps: int = N_SWEEPS,
        n_chains: int = N_CHAINS,
        random_state: int | None = None,
    ) -> None:
        self.n_categories = n_categories
        self.n_feature_types = n_feature_types
        self.alpha = alpha
        self.beta = beta
        self.gamma = gamma
        self.n_sweeps = n_sweeps
        self.n_chains = n_chains
        self.random_state = random_state

    def fit(self, stimuli: Stimuli, y: None = None, executor: Executor | None = None) -> Self:
        self._check(stimuli, "n_feature_types")
        limits.FEATURE_TYPES.check(self.n_feature_types, "n_feature_types")
        temperatures = reheating(self.n_sweeps)
        state = self._sample(bcf_chain, stimuli, self._priors(), temperatures, executor)
        return self._fitted(stimuli, state)

    def carry_on(self, stimuli: Stimuli, start: BCFState, fixed: Bools | None = None) -> Self:
        """Fit by one unheated chain from a state, in which -1 is drawn. `fixed` terms stay put."""
        priors, rng = self._priors(), np.random.default_rng(self.random_state)
        drawn = bcf_chain.random_start(stimuli, priors, rng)
        state = BCFState(*(np.where(s < 0, d, s) for s, d in zip(start, drawn, strict=True)))
        state, trace = run_chain(stimuli, priors, state, np.ones(self.n_sweeps), rng, fixed)
        self.terms_, self.words_, self.log_joint_ = stimuli.terms, stimuli.words, trace[None]
        return self._fitted(stimuli, state)

    def _priors(self) -> BCFPriors:
        return BCFPriors(self.n_categories, self.n_feature_types, self.alpha, self.beta, self.gamma)

    def _fitted(self, stimuli: Stimuli, state: BCFState) -> Self:
        self.labels_, self.feature_types_ = state
        counts = count_tables(stimuli, self._priors(), state)
        self.term_type_counts_, self.category_type_counts_, self.word_type_counts_ = counts
        return self

    @property
    def term_type_probabilities_(self) -> Floats:
        """P(g | c): the term's own counts, with the prior's mass Gβ spread as in its category."""
        of_category = self.category_type_counts_ + self.beta
        of_category = of_category / of_category.sum(axis=1, keepdims=True)
        prior = self.beta * self.n_feature_types * of_category[self.labels_]
        smoothed = self.term_type_counts_ + prior
        return smoothed / smoothed.sum(axis=1, keepdims=True)

    def _components(self) -> tuple[Floats, Ints]:
        return self.term_type_probabilities_, self.word_type_counts_
