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

from sortal import limits
from sortal.categories.chains import best_of_chains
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
            contexts = self._encode(contexts)
        term_weights, word_counts = self._components()
        smoothed = word_counts + np.reshape(self.gamma, (-1, 1))
        bags = csr_array(
            (np.ones(len(contexts.values)), contexts.values, contexts.offsets),
            shape=(len(contexts), len(smoothed)),
        )
        logs = bags @ np.log(smoothed / smoothed.sum(axis=0))
        top = logs.max(axis=1, keepdims=True)
        return top + np.log(np.exp(logs - top) @ term_weights.T)

    def _components(self) -> tuple[Floats, Ints]:
        """Each term's weight for each component, and each word's count in each."""
        raise NotImplementedError

    def _encode(self, contexts: Sequence[Sequence[str]]) -> Ragged:
        if any(isinstance(context, str) for context in contexts):
            raise InputError('Each context is a list of words, as in [["hunt", "night"]].')
        position = {word: place for place, word in enumerate(self.words_)}
        known = [[position[word] for word in context if word in position] for context in contexts]
        return Ragged.of_rows(known)

    def _check(self, stimuli: Stimuli, *counts: str) -> None:
        if not isinstance(stimuli, Stimuli):
            raise InputError(
                f"{type(self).__name__} learns from Stimuli, not from {type(stimuli).__name__}. "
                "Stimuli.from_contexts builds them from terms and their context words."
            )
        for name in "n_categories", "n_sweeps", "n_chains", *counts:
            value = getattr(self, name)
            if not _is_whole(value, least=1):
                raise InputError(f"{name} must be a whole number from 1 up, not {value!r}.")
        if not _is_whole(self.random_state or 0, least=0):
            raise InputError("random_state must be None, or a whole number from 0 up.")
        limits.CATEGORIES.check(self.n_categories, "n_categories")
        if not len(stimuli.contexts.values):
            raise InputError("No stimulus has a context word, so there is nothing to learn from.")
        if self.n_categories > len(stimuli.terms):
            raise InputError(
                f"{self.n_categories:,} categories are more than the {len(stimuli.terms):,} terms."
            )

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


def _is_whole(value: object, least: int) -> bool:
    return isinstance(value, int | np.integer) and bool(value >= least)
