"""From lifts to plausibilities, and to verdicts that hold down the false discovery rate.

A row's lift is the ratio of its likelihood if it is right to its likelihood if it is a slip.
"""

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit

from sortal.audit.lifts import SLIP
from sortal.evidence.arrays import Floats, Ints
from sortal.predicability.verdicts import NONSENSE, SENSIBLE, UNSURE

FALSE_DISCOVERY_RATE = 0.1
_LEAST_SHARE = 1e-10


def plausibilities(log_lifts: Floats, wrong_share: float = SLIP) -> Floats:
    """The probability that each row is right, if so many of all rows are wrong."""
    return expit(log_lifts - logit(wrong_share))


def verdicts_of(log_lifts: Floats) -> Ints:
    """Nonsense needs a low local false discovery rate, at the share of slips that the table shows.

    The more rows, the more right ones look odd by chance; in a clean table that share falls to 0.
    """
    verdicts = np.where(plausibilities(log_lifts) < 0.5, UNSURE, SENSIBLE).astype(np.int8)
    if share := wrong_share(log_lifts):
        is_discovery = plausibilities(log_lifts, share) <= FALSE_DISCOVERY_RATE
        verdicts[is_discovery & (verdicts == UNSURE)] = NONSENSE
    return verdicts


def wrong_share(log_lifts: Floats) -> float:
    """The likeliest share of slips, up to `SLIP`.

    The lifts allow no more than that for an object's other rows, so at a higher share both of two
    rows that clash would be condemned.
    """
    rounded_logs, rows = np.unique(np.clip(log_lifts, -50, 50).round(2), return_counts=True)
    lifts = np.exp(rounded_logs, dtype=float)

    def slope(share: float) -> float:
        return rows @ ((1 - lifts) / (share + (1 - share) * lifts))

    if slope(_LEAST_SHARE) <= 0:
        return 0.0
    return SLIP if slope(SLIP) >= 0 else brentq(slope, _LEAST_SHARE, SLIP)


def rounded(values: Floats, digits: int = 4) -> Floats:
    """To significant digits, since the smallest values matter most."""
    values = np.maximum(values, 1e-18, dtype=float)
    scales = 10 ** (digits - 1 - np.floor(np.log10(values)))
    return np.round(values * scales) / scales
