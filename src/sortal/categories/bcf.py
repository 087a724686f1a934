"""BCF, the model of categories and feature types of Frermann and Lapata (2015)."""

from concurrent.futures import Executor
from typing import TYPE_CHECKING, Self

import numpy as np
from scipy.sparse import csr_array

from sortal.categories import bcf_chain
from sortal.categories.alignment import largest_first, numbered_like, positions_of, with_old_ids
from sortal.categories.annealing import reheating
from sortal.categories.bcf_chain import BCFPriors, BCFState, count_tables, run_chain
from sortal.categories.consensus.membership import membership_by_counts
from sortal.categories.fit import EarlierFit, Fit, PinnedIds
from sortal.categories.mixture_estimator import (
    N_CHAINS,
    N_PARTICLES,
    N_SWEEPS,
    RESERVOIR_SIZE,
    MixtureEstimator,
)
from sortal.categories.particle_rules import BCFRules
from sortal.categories.particles import Particle, Rules
from sortal.categories.summaries import summarise_features, summarise_types
from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.stimuli import Stimuli
from sortal.model.categories import Traces
from sortal.settings import LearnSettings

if TYPE_CHECKING:
    from sortal.text.term_evidence import TermEvidence

_WARM_SWEEPS = 100


class FeatureTypeEstimator(MixtureEstimator):
    """What BCF has, whether its numbers of categories and types are given or drawn."""

    feature_types_: Ints
    term_type_counts_: Ints
    category_type_counts_: Ints
    word_type_counts_: Ints

    @property
    def term_type_probabilities_(self) -> Floats:
        """P(g | c): the term's own counts, with the prior's mass Σβ spread as in its category."""
        betas = self._type_priors()
        of_category = self.category_type_counts_ + betas
        of_category = of_category / of_category.sum(axis=1, keepdims=True)
        smoothed = self.term_type_counts_ + betas.sum() * of_category[self.labels_]
        return smoothed / smoothed.sum(axis=1, keepdims=True)

    def _type_priors(self) -> Floats:
        raise NotImplementedError

    def _components(self) -> tuple[Floats, Ints]:
        return self.term_type_probabilities_, self.word_type_counts_

    def _take_counts(self, particle: Particle, types: Ints) -> None:
        self.labels_ = particle.groups.of_term.astype(np.int32)
        self.term_type_counts_ = particle.term_counts[:, types]
        self.category_type_counts_ = particle.groups.counts[:, types]
        self.word_type_counts_ = particle.word_counts[1:, types]


class BCF(FeatureTypeEstimator):
    """Each term has a category, and each stimulus a feature type that emits all its words.

    `alpha`, `beta` and `gamma` are the Dirichlet priors on the categories, on a category's feature
    types and on a feature type's words. `gamma` may be an array, with a prior for each word.

    `fit` sets `log_joint_` (chains by recorded sweeps) and, from the chain that ends best,
    `labels_` (each term's category), `feature_types_` (each stimulus's), `term_type_counts_`,
    `category_type_counts_` and `word_type_counts_`. `terms_` and `words_` name their rows. A
    category may end up empty, and the label of a term with no stimulus means nothing.

    `partial_fit` keeps `n_particles` states. It redraws a uniform sample of `reservoir_size` past
    stimuli, and forgets the others; with 0, no stimulus is ever redrawn.
    """

    n_categories: int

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
        n_particles: int = N_PARTICLES,
        reservoir_size: int = RESERVOIR_SIZE,
        random_state: int | None = None,
    ) -> None:
        self.n_categories = n_categories
        self.n_feature_types = n_feature_types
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

    def _rules(self) -> Rules:
        return BCFRules(self._priors())

    def _take_particle(self, particle: Particle) -> None:
        self._take_counts(particle, np.arange(self.n_feature_types))

    def _type_priors(self) -> Floats:
        return np.full(self.n_feature_types, self.beta)


def learn(
    evidence: "TermEvidence",
    settings: LearnSettings,
    pins: PinnedIds,
    earlier: EarlierFit | None,
    executor: Executor | None,
    **priors: float,
) -> Fit:
    stimuli = evidence.stimuli
    bcf = BCF.as_asked(settings, len(stimuli.terms), **priors)
    if earlier and earlier.types is not None:
        ids, types = _carry_on(
            bcf, stimuli, earlier.ids, earlier.types, pins, earlier.vectors is None
        )
    else:
        bcf.fit(stimuli, executor=executor)
        ids, types = largest_first(bcf.labels_), largest_first(bcf.feature_types_)
        if pins.is_pinned.any():
            ids = with_old_ids(ids, pins.of_term, pins.next_id)
            ids, types = _carry_on(bcf, stimuli, ids, types, pins, all_may_move=True)
    return fit_of(bcf, ids, types, evidence, settings)


def fit_of(
    bcf: FeatureTypeEstimator,
    ids: Ints,
    types: Ints,
    evidence: "TermEvidence",
    settings: LearnSettings,
) -> Fit:
    stimuli = evidence.stimuli
    categories, counts = positions_of(ids), csr_array(bcf.term_type_counts_)
    return Fit(
        ids,
        membership_by_counts(counts, categories, evidence, settings.seed),
        summarise_features(stimuli, types),
        bcf.predictor_,
        summarise_types(stimuli, categories, types),
        types,
        Traces(bcf.recorded_sweeps_, bcf.log_joint_),
    )


def _carry_on(
    bcf: BCF, stimuli: Stimuli, old_ids: Ints, types: Ints, pins: PinnedIds, all_may_move: bool
) -> tuple[Ints, Ints]:
    """New category ids and feature types, from old ones in which -1 is unknown.

    Unless all may move, only the terms of the categories that a pin has changed are free.
    """
    ids = np.where(pins.is_pinned, pins.of_term, old_ids)
    changed = np.append(ids[ids != old_ids], old_ids[ids != old_ids])
    fixed = pins.is_pinned | ~(all_may_move | np.isin(ids, changed))
    known = np.unique(ids[ids >= 0])
    # Only new terms get room for new kinds, or an old kind could drift to a new id.
    room = round(len(known) * (ids < 0).sum() / (ids >= 0).sum())
    known = np.append(known, max(pins.next_id, known[-1] + 1) + np.arange(room))
    bcf.set_params(n_categories=len(known), n_sweeps=min(bcf.n_sweeps, _WARM_SWEEPS))
    categories = np.where(ids < 0, -1, np.searchsorted(known, ids))
    start = BCFState(categories, np.where(types < bcf.n_feature_types, types, -1))
    bcf.carry_on(stimuli, start, fixed)
    return known[bcf.labels_], numbered_like(largest_first(bcf.feature_types_), types)
