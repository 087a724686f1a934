"""The check of its arguments that every estimator makes when it is fitted."""

from numbers import Integral

import numpy as np
from sklearn.base import BaseEstimator

from sortal.errors import InputError


def check_arguments(estimator: BaseEstimator, *counts: str) -> None:
    """Check `random_state`, and the named parameters that count something."""
    for name in counts:
        value = getattr(estimator, name)
        if not _is_whole(value, least=1):
            raise InputError(f"{name} must be a whole number from 1 up, not {value!r}.")
    seed = estimator.random_state
    if not (seed is None or isinstance(seed, np.random.Generator) or _is_whole(seed, least=0)):
        raise InputError("random_state must be None, a generator, or a whole number from 0 up.")


def _is_whole(value: object, least: int) -> bool:
    return isinstance(value, Integral) and int(value) >= least
