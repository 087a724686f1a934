"""BayesCat (Frermann and Lapata 2014), a baseline with soft categories and no feature types."""

from concurrent.futures import Executor
from typing import TYPE_CHECKING, Self

import numpy as np
from scipy.sparse import csr_array

from sortal.categories import bayescat_chain
from sortal.categories.alignment import largest_first, positions_of
from sortal.categories.annealing import cooling
from sortal.categories.bayescat_chain import BayesCatPriors
from sortal.categories.consensus.membership import membership_by_counts
from sortal.categories.fit import EarlierFit, Fit, PinnedIds, lasting_ids
from sortal.categories.mixture import cross_counts, word_counts_of
from sortal.categories.mixture_estimator import (
    N_CHAINS,
    N_PARTICLES,
    N_SWEEPS,
    RESERVOIR_SIZE,
    MixtureEstimator,
)
from sortal.categories.particle_rules import BayesCatRules
from sortal.categories.particles import Particle, Rules
from sortal.categories.summaries import summarise_features
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.stimuli import Stimuli
from sortal.model.categories import Traces
from sortal.settings import LearnSettings

if TYPE_CHECKING:
    from sortal.text.term_evidence import TermEvidence


class BayesCat(MixtureEstimator):
    """Each stimulus has a category, which emits its term and all its words.

    `alpha`, `beta` and `gamma` are the Dirichlet priors on the categories, on a category's terms
    and on its words. `gamma` may be an array, with a prior for each word.

    `fit` sets `log_joint_` (chains by recorded sweeps) and, from the chain that ends best,
    `memberships_` (P(k | c), terms by categories), `labels_` (each term's likeliest category),
    `stimulus_categories_`, `term_category_counts_` and `word_category_counts_`.

    `partial_fit` keeps `n_particles` states. It redraws a uniform sample of `reservoir_size` past
    stimuli, and forgets the others; with 0, no stimulus is ever redrawn.
    """

    n_categories: int

    def __init__(
        self,
        n_categories: int = 40,
        *,
        alpha: float = BayesCatPriors.alpha,
        beta: float = BayesCatPriors.beta,
        gamma: float | Floats = BayesCatPriors.gamma,
        n_sweeps: int = N_SWEEPS,
        n_chains: int = N_CHAINS,
        n_particles: int = N_PARTICLES,
        reservoir_size: int = RESERVOIR_SIZE,
        random_state: int | None = None,
    ) -> None:
        self.n_categories = n_categories
        self.alpha = alpha
        self.beta = beta
        self.gamma = gamma
        self.n_sweeps = n_sweeps
        self.n_chains = n_chains
        self.n_particles = n_particles
        self.reservoir_size = reservoir_size
        self.random_state = random_state

    def fit(self, stimuli: Stimuli, y: None = None, executor: Executor | None = None) -> Self:
        self._check(stimuli)
        temperatures, n_categories = cooling(self.n_sweeps), self.n_categories
        state = self._sample(bayescat_chain, stimuli, self._priors(), temperatures, executor)
        self.stimulus_categories_ = state
        counts = cross_counts(stimuli.term_of_stimulus, len(stimuli.terms), state, n_categories)
        return self._fitted(counts, word_counts_of(stimuli, state, n_categories))

    def _priors(self) -> BayesCatPriors:
        return BayesCatPriors(self.n_categories, self.alpha, self.beta, self.gamma)

    def _rules(self) -> Rules:
        return BayesCatRules(self._priors())

    def _take_particle(self, particle: Particle) -> None:
        real = np.arange(self.n_categories)
        self._fitted(particle.term_counts[:, real], particle.word_counts[1:, real])

    def _fitted(self, counts: Ints, word_counts: Ints) -> Self:
        self.term_category_counts_, self.word_category_counts_ = counts, word_counts
        joint = (counts.sum(axis=0) + self.alpha) * self.term_probabilities_
        self.memberships_ = joint / joint.sum(axis=1, keepdims=True)
        self.labels_ = joint.argmax(axis=1)
        return self

    @property
    def term_probabilities_(self) -> Floats:
        """P(c | k), terms by categories."""
        smoothed = self.term_category_counts_ + self.beta
        return smoothed / smoothed.sum(axis=0)

    def _components(self) -> tuple[Floats, Ints]:
        return self.term_probabilities_, self.word_category_counts_


def learn(
    evidence: "TermEvidence",
    settings: LearnSettings,
    pins: PinnedIds,
    earlier: EarlierFit | None,
    executor: Executor | None,
    **priors: float,
) -> Fit:
    """An update learns again from all the evidence."""
    bayescat = BayesCat.as_asked(settings, len(evidence.terms), **priors)
    bayescat.fit(evidence.stimuli, executor=executor)
    ids = lasting_ids(largest_first(bayescat.labels_), pins, earlier)
    counts = csr_array(bayescat.term_category_counts_)
    return Fit(
        ids,
        membership_by_counts(counts, positions_of(ids), evidence, settings.seed),
        summarise_features(evidence.stimuli, None),
        bayescat.predictor_,
        traces=Traces(bayescat.recorded_sweeps_, bayescat.log_joint_),
    )
