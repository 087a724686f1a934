"""Checks of the numbers that functions and estimators are given."""

from numbers import Integral
from typing import TYPE_CHECKING

from sortal.errors import InputError

if TYPE_CHECKING:
    from sklearn.base import BaseEstimator


def check_count(name: str, value: object, least: int = 1) -> None:
    """Refuse anything but a whole number from `least`. The name is a flag or a keyword."""
    if not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} takes a whole number from {least}, not {value!r}.")


def check_arguments(estimator: "BaseEstimator", *counts: str) -> None:
    """Check `random_state`, and the named parameters that count something."""
    from numpy.random import Generator

    for name in counts:
        check_count(name, getattr(estimator, name))
    if not isinstance(estimator.random_state, Generator | None):
        check_count("random_state", estimator.random_state, least=0)
