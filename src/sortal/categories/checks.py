"""The checks of input that the category estimators share."""

from collections.abc import Sequence

from sklearn.base import BaseEstimator

from sortal import limits
from sortal.arguments import check_arguments
from sortal.errors import InputError
from sortal.evidence.arrays import Ragged
from sortal.evidence.stimuli import Stimuli


def check_settings(estimator: BaseEstimator, n_terms: int, *counts: str) -> None:
    """Check `random_state`, and the named parameters that count something."""
    check_arguments(estimator, *counts)
    limits.CATEGORIES.check(estimator.n_categories or 0, "n_categories")
    if (estimator.n_categories or 0) > n_terms:
        raise InputError(
            f"{estimator.n_categories:,} categories are more than the {n_terms:,} terms."
        )


def check_stimuli(estimator: BaseEstimator, stimuli: object, needs_words: bool = True) -> None:
    if not isinstance(stimuli, Stimuli):
        raise InputError(
            f"{type(estimator).__name__} learns from Stimuli, not from {type(stimuli).__name__}. "
            "Stimuli.from_contexts builds them from terms and their context words."
        )
    if needs_words and not len(stimuli.contexts.values):
        raise InputError("No stimulus has a context word, so there is nothing to learn from.")


def encode_contexts(contexts: Ragged | Sequence[Sequence[str]], words: Sequence[str]) -> Ragged:
    """Lists of words as positions in `words`, less those that it lacks."""
    if isinstance(contexts, Ragged):
        return contexts
    if any(isinstance(context, str) for context in contexts):
        raise InputError('Each context is a list of words, as in [["hunt", "night"]].')
    position = {word: place for place, word in enumerate(words)}
    known = [[position[word] for word in context if word in position] for context in contexts]
    return Ragged.of_rows(known)
