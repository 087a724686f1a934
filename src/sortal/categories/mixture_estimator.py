"""What the BCF and BayesCat estimators share: checks, chains and the scoring of contexts."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from sortal.categories.annealing import TRACE_EVERY
from sortal.categories.chains import best_of_chains
from sortal.categories.checks import check_settings, encode_contexts
from sortal.errors import InputError
from sortal.evidence.arrays import Floats, Ints, Ragged
from sortal.evidence.stimuli import Stimuli

N_SWEEPS = 1000
N_CHAINS = 2


class MixtureEstimator(BaseEstimator):
    """A component is a feature type in BCF and a category in BayesCat."""

    n_categories: int
    gamma: float | Floats
    n_sweeps: int
    n_chains: int
    random_state: int | None
    labels_: Ints

    def fit_predict(self, stimuli: Stimuli, y: None = None, **options: Any) -> Ints:
        """Fit, and return each term's category."""
        return self.fit(stimuli, **options).labels_

    def log_scores(self, contexts: Ragged | Sequence[Sequence[str]]) -> Floats:
        """How well each term fits each context, as logs: contexts by terms.

        This is eq. 4 for BCF and eq. 5 for BayesCat. A context is a list of words, of which the
        unknown are ignored, or a row of positions in `words_`.
        """
        check_is_fitted(self)
        if not isinstance(contexts, Ragged):
            contexts = encode_contexts(contexts, self.words_)
        term_weights, _ = self._components()
        bags = csr_array(
            (np.ones(len(contexts.values)), contexts.values, contexts.offsets),
            shape=(len(contexts), len(self.words_)),
        )
        logs = bags @ np.log(self.word_probabilities_)
        top = logs.max(axis=1, keepdims=True)
        return top + np.log(np.exp(logs - top) @ term_weights.T)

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

    def _components(self) -> tuple[Floats, Ints]:
        """Each term's weight for each component, and each word's count in each."""
        raise NotImplementedError

    def _check(self, stimuli: Stimuli, *counts: str) -> None:
        if not isinstance(stimuli, Stimuli):
            raise InputError(
                f"{type(self).__name__} learns from Stimuli, not from {type(stimuli).__name__}. "
                "Stimuli.from_contexts builds them from terms and their context words."
            )
        if not len(stimuli.contexts.values):
            raise InputError("No stimulus has a context word, so there is nothing to learn from.")
        check_settings(self, len(stimuli.terms), "n_sweeps", "n_chains", *counts)

    def _sample(
        self,
        sampler: ModuleType,
        stimuli: Stimuli,
        priors: Any,
        temperatures: Floats,
        executor: Executor | None,
    ) -> Any:
        """Run a module's `random_start` and `run_chain`, and return the best chain's state."""
        state, self.log_joint_ = best_of_chains(
            partial(sampler.random_start, stimuli, priors),
            partial(sampler.run_chain, stimuli, priors),
            temperatures,
            np.random.SeedSequence(self.random_state).spawn(self.n_chains),
            executor,
        )
        self.terms_, self.words_ = stimuli.terms, stimuli.words
        return state
