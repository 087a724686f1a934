"""Nonparametric BCF, whose numbers of categories and feature types come from the data."""

from concurrent.futures import Executor
from typing import TYPE_CHECKING, Self

import numpy as np

from sortal.categories import nonparametric_chain
from sortal.categories.alignment import largest_first
from sortal.categories.annealing import reheating
from sortal.categories.bcf import FeatureTypeEstimator, fit_of
from sortal.categories.bcf_chain import BCFPriors, BCFState, count_tables
from sortal.categories.fit import EarlierFit, Fit, PinnedIds, lasting_ids
from sortal.categories.mixture_estimator import N_CHAINS, N_PARTICLES, N_SWEEPS, RESERVOIR_SIZE
from sortal.categories.nonparametric_chain import NonparametricPriors
from sortal.categories.particle_rules import NonparametricRules
from sortal.categories.particles import Particle, Rules
from sortal.evidence.arrays import Floats
from sortal.evidence.stimuli import Stimuli
from sortal.settings import LearnSettings

if TYPE_CHECKING:
    from sortal.text.term_evidence import TermEvidence


class NonparametricBCF(FeatureTypeEstimator):
    """BCF with Chinese restaurant priors on its categories and on its feature types.

    `alpha` and `eta` say how readily a new category and a new type open. `beta` says how closely a
    category's shares of the types follow their overall shares. The other arguments are BCF's.

    `fit` and `partial_fit` set what they do in BCF, and `n_categories_` and `n_feature_types_`.
    """

    n_categories = None

    def __init__(
        self,
        *,
        alpha: float = NonparametricPriors.alpha,
        beta: float = NonparametricPriors.beta,
        eta: float = NonparametricPriors.eta,
        gamma: float | Floats = NonparametricPriors.gamma,
        n_sweeps: int = N_SWEEPS,
        n_chains: int = N_CHAINS,
        n_particles: int = N_PARTICLES,
        reservoir_size: int = RESERVOIR_SIZE,
        random_state: int | None = None,
    ) -> None:
        self.alpha = alpha
        self.beta = beta
        self.eta = eta
        self.gamma = gamma
        self.n_sweeps = n_sweeps
        self.n_chains = n_chains
        self.n_particles = n_particles
        self.reservoir_size = reservoir_size
        self.random_state = random_state

    def fit(self, stimuli: Stimuli, y: None = None, executor: Executor | None = None) -> Self:
        self._check(stimuli)
        temperatures = reheating(self.n_sweeps)
        state = self._sample(nonparametric_chain, stimuli, self._priors(), temperatures, executor)
        self.labels_, self.feature_types_, self._betas = state
        sizes = BCFPriors(self.labels_.max() + 1, len(self._betas))
        counts = count_tables(stimuli, sizes, BCFState(self.labels_, self.feature_types_))
        self.term_type_counts_, self.category_type_counts_, self.word_type_counts_ = counts
        return self

    @property
    def n_categories_(self) -> int:
        """Those that hold a term with a stimulus."""
        return int(self.category_type_counts_.any(axis=1).sum())

    @property
    def n_feature_types_(self) -> int:
        return self.category_type_counts_.shape[1]

    def _priors(self) -> NonparametricPriors:
        return NonparametricPriors(self.alpha, self.beta, self.eta, self.gamma)

    def _rules(self) -> Rules:
        return NonparametricRules(self._priors())

    def _take_particle(self, particle: Particle) -> None:
        used = np.flatnonzero(particle.term_counts.any(axis=0))
        self._take_counts(particle, used)
        self._betas = particle.groups.betas[used]

    def _type_priors(self) -> Floats:
        return self._betas


def learn(
    evidence: "TermEvidence",
    settings: LearnSettings,
    pins: PinnedIds,
    earlier: EarlierFit | None,
    executor: Executor | None,
    **priors: float,
) -> Fit:
    """An update learns again from all the evidence."""
    bcf = NonparametricBCF.as_asked(settings, len(evidence.terms), **priors)
    bcf.fit(evidence.stimuli, executor=executor)
    ids = lasting_ids(largest_first(bcf.labels_), pins, earlier)
    return fit_of(bcf, ids, largest_first(bcf.feature_types_), evidence, settings)
