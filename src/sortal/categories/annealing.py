"""The temperatures of a chain's sweeps, and the sweeps after which its log joint is recorded."""

from collections.abc import Iterator

import numpy as np

from sortal.errors import InputError
from sortal.evidence.arrays import Floats

Seed = int | np.random.SeedSequence | np.random.Generator

TRACE_EVERY = 10  # a log joint costs about half a sweep
_HOTTEST, _COOLING_SHARE = 2.0, 0.5
_COLDEST = 0.1  # below this, tempered weights can leave float32's range


def powers_of(temperatures: Floats) -> Iterator[tuple[float, bool]]:
    """For each sweep, the power 1 / T of its conditionals, and whether to record its log joint."""
    for sweep, temperature in enumerate(temperatures, 1):
        if not _COLDEST <= temperature < np.inf:
            raise InputError(f"A temperature must be finite, and at least {_COLDEST}.")
        yield 1 / float(temperature), sweep % TRACE_EVERY == 0 or sweep == len(temperatures)


def cooling(n_sweeps: int) -> Floats:
    """Temperatures that fall evenly to 1, and stay there for the rest of the chain."""
    n_cooling = int(n_sweeps * _COOLING_SHARE)
    return np.concatenate(
        [np.linspace(_HOTTEST, 1, n_cooling, endpoint=False), np.ones(n_sweeps - n_cooling)]
    )
