"""How far participants agree: Fleiss' kappa, and its test against chance."""

from typing import NamedTuple

import numpy as np
from scipy.stats import norm

from sortal.evidence.arrays import Ints


class Agreement(NamedTuple):
    kappa: float
    kappa_p: float  # one-sided


def agreement(votes: Ints) -> Agreement:
    """From items by options. Items with under two votes say nothing, and without any it is NaN.

    The variance under chance is that of Fleiss, Nee and Landis (1979).
    """
    votes = votes[votes.sum(axis=1) > 1]
    if np.count_nonzero(votes.sum(axis=0)) < 2:
        return Agreement(np.nan, np.nan)
    raters, shares = votes.sum(axis=1), votes.sum(axis=0) / votes.sum()
    pairs, spreads = (raters * (raters - 1)).sum(), shares * (1 - shares)
    # Each pair of votes on an item counts once, which allows unequal numbers of raters.
    kappa = 1 - (1 - (votes * (votes - 1)).sum() / pairs) / spreads.sum()
    variance = 2 / pairs * (1 - spreads @ (1 - 2 * shares) / spreads.sum() ** 2)
    return Agreement(float(kappa), float(norm.sf(kappa / np.sqrt(variance))))
