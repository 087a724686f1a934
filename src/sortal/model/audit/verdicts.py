"""From lifts to plausibilities, and to verdicts that hold down the false discovery rate."""

import numpy as np
from scipy.special import expit

from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.model.audit.lifts import SLIP
from sortal.model.predicability import NONSENSE, SENSIBLE, UNSURE

FALSE_DISCOVERY_RATE = 0.05


def plausibilities(log_lifts: Floats) -> Floats:
    """The probability that a row is right, if a share `SLIP` of all rows are wrong."""
    return expit(log_lifts - np.log(SLIP))


def verdicts_of(log_lifts: Floats) -> Ints:
    verdicts = np.where(log_lifts < np.log(SLIP), UNSURE, SENSIBLE).astype(np.int8)
    verdicts[(verdicts == UNSURE) & discoveries(log_lifts)] = NONSENSE
    return verdicts


def discoveries(log_lifts: Floats) -> Bools:
    """The e-BH procedure (Wang and Ramdas 2022), which holds however the rows depend on each other.

    1 / lift is a likelihood ratio of wrong to right, so its mean over right rows is at most 1.
    """
    ranked = np.sort(log_lifts[log_lifts <= np.log(FALSE_DISCOVERY_RATE)])
    lines = np.log(FALSE_DISCOVERY_RATE * np.arange(1, len(ranked) + 1) / max(len(log_lifts), 1))
    return log_lifts <= ranked[ranked <= lines].max(initial=-np.inf)


def rounded(values: Floats, digits: int = 4) -> Floats:
    """To significant digits, since the smallest values matter most."""
    values = np.maximum(values, 1e-18, dtype=float)
    scales = 10 ** (digits - 1 - np.floor(np.log10(values)))
    return np.round(values * scales) / scales
