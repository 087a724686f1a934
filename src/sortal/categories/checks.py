"""The checks of input that the category estimators share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sortal import limits
from sortal.errors import InputError
from sortal.evidence.arrays import Ragged


def check_settings(estimator: Any, n_terms: int, *counts: str) -> None:
    """Check `n_categories`, `random_state`, and the other named parameters that count something."""
    for name in "n_categories", *counts:
        value = getattr(estimator, name)
        if not _is_whole(value, least=1):
            raise InputError(f"{name} must be a whole number from 1 up, not {value!r}.")
    if not _is_whole(estimator.random_state or 0, least=0):
        raise InputError("random_state must be None, or a whole number from 0 up.")
    limits.CATEGORIES.check(estimator.n_categories, "n_categories")
    if estimator.n_categories > n_terms:
        raise InputError(
            f"{estimator.n_categories:,} categories are more than the {n_terms:,} terms."
        )


def encode_contexts(contexts: Sequence[Sequence[str]], words: Sequence[str]) -> Ragged:
    """Lists of words as positions in `words`, less those that it lacks."""
    if any(isinstance(context, str) for context in contexts):
        raise InputError('Each context is a list of words, as in [["hunt", "night"]].')
    position = {word: place for place, word in enumerate(words)}
    known = [[position[word] for word in context if word in position] for context in contexts]
    return Ragged.of_rows(known)


def _is_whole(value: object, least: int) -> bool:
    return isinstance(value, int | np.integer) and bool(value >= least)
