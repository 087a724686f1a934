"""What the mixture estimators share: checks, chains, the filter and the scoring of contexts."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from types import ModuleType
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from sortal import limits
from sortal.arguments import check_count
from sortal.categories.annealing import TRACE_EVERY
from sortal.categories.chains import best_of_chains
from sortal.categories.checks import check_settings, check_stimuli, encode_contexts
from sortal.categories.fit import papers_categories
from sortal.categories.particles import Particle, ParticleFilter, Rules
from sortal.categories.prediction import text_scores
from sortal.errors import InputError
from sortal.evidence.arrays import Floats, Ints, Ragged
from sortal.evidence.stimuli import Stimuli
from sortal.model.predictors import MixturePredictor
from sortal.settings import LearnSettings

N_SWEEPS = 1000
N_CHAINS = 2
N_PARTICLES = 100
RESERVOIR_SIZE = 100_000


class MixtureEstimator(BaseEstimator):
    """A component is a feature type in BCF and a category in BayesCat."""

    n_categories: int | None
    gamma: float | Floats
    n_sweeps: int
    n_chains: int
    n_particles: int
    reservoir_size: int
    random_state: int | None
    labels_: Ints

    def partial_fit(self, stimuli: Stimuli, y: None = None) -> Self:
        """Learn from more stimuli by a particle filter, which sees each once, in the given order.

        Terms and words may be new. It sets the counts and `labels_` from the heaviest particle,
        and `filter_`, which has every particle and their `weights`. It cannot go on from `fit`.

        A particle takes 4 bytes for each stimulus in the reservoir, and for each word and
        component. While the vocabulary stays the same, it does not matter how the stream is cut
        into calls. When it grows, the priors are summed over the words and terms known so far.
        """
        if hasattr(self, "log_joint_"):
            raise InputError("partial_fit cannot go on from fit. Use a new estimator.")
        check_stimuli(self, stimuli, needs_words=False)
        if not hasattr(self, "filter_"):
            self._check_settings(n_terms=limits.CATEGORIES.most)
            sizes = self.n_particles, self.reservoir_size
            self.filter_ = ParticleFilter(self._rules(), *sizes, self.random_state)
        self.filter_.observe(stimuli)
        self.terms_, self.words_ = self.filter_.reservoir.terms, self.filter_.reservoir.words
        self._take_particle(self.filter_.particles[self.filter_.log_weights.argmax()])
        return self

    def fit_predict(self, stimuli: Stimuli, y: None = None, **options: Any) -> Ints:
        """Fit, and return each term's category."""
        return self.fit(stimuli, **options).labels_

    def log_scores(self, contexts: Ragged | Sequence[Sequence[str]]) -> Floats:
        """How well each term fits each context, as logs: contexts by terms.

        This is eq. 4 for BCF and eq. 5 for BayesCat. A context is a list of words, of which the
        unknown are ignored, or a row of positions in `words_`.
        """
        check_is_fitted(self)
        return text_scores(self.predictor_, encode_contexts(contexts, self.words_))

    @property
    def predictor_(self) -> MixturePredictor:
        """The fitted tables that `log_scores` needs, as a model stores them."""
        term_weights, logs = self._components()[0], np.log(self.word_probabilities_)
        return MixturePredictor(
            self.words_, term_weights.astype(np.float32), logs.astype(np.float32)
        )

    @property
    def word_probabilities_(self) -> Floats:
        """P(word | component), words by components."""
        smoothed = self._components()[1] + np.reshape(self.gamma, (-1, 1))
        return smoothed / smoothed.sum(axis=0)

    @property
    def recorded_sweeps_(self) -> Ints:
        """The sweep after which each column of `log_joint_` was recorded."""
        records = np.arange(1, self.log_joint_.shape[1] + 1)
        return np.minimum(TRACE_EVERY * records, self.n_sweeps)

    @classmethod
    def as_asked(cls, settings: LearnSettings, n_terms: int, **priors: float) -> Self:
        """With the settings of `learn`, and the paper's where those leave one open."""
        wanted = settings.categories
        asked = {
            "n_categories": papers_categories(n_terms, wanted.categories),
            "n_feature_types": wanted.feature_types,
            "n_sweeps": wanted.sweeps,
            "n_chains": wanted.chains,
        }
        own = {name: asked[name] for name in cls().get_params() if asked.get(name)}
        return cls().set_params(**own, random_state=settings.seed, **priors)

    def _components(self) -> tuple[Floats, Ints]:
        """Each term's weight for each component, and each word's count in each."""
        raise NotImplementedError

    def _rules(self) -> Rules:
        raise NotImplementedError

    def _take_particle(self, particle: Particle) -> None:
        raise NotImplementedError

    def _check(self, stimuli: Stimuli) -> None:
        check_stimuli(self, stimuli)
        self._check_settings(len(stimuli.terms))

    def _check_settings(self, n_terms: int) -> None:
        check_settings(self, n_terms, *(name for name in self.get_params() if name[:2] == "n_"))
        limits.FEATURE_TYPES.check(getattr(self, "n_feature_types", 0), "n_feature_types")
        check_count("reservoir_size", self.reservoir_size, least=0)

    def _sample(
        self,
        sampler: ModuleType,
        stimuli: Stimuli,
        priors: Any,
        temperatures: Floats,
        executor: Executor | None,
    ) -> Any:
        """Run a module's `random_start` and `run_chain`, and return the best chain's state."""
        self.__dict__.pop("filter_", None)
        state, self.log_joint_ = best_of_chains(
            partial(sampler.random_start, stimuli, priors),
            partial(sampler.run_chain, stimuli, priors),
            temperatures,
            np.random.SeedSequence(self.random_state).spawn(self.n_chains),
            executor,
        )
        self.terms_, self.words_ = stimuli.terms, stimuli.words
        return state
