"""Setting the thresholds of the verdicts from real pairs that were held out, and random ones."""

from typing import NamedTuple

import numpy as np
from scipy.special import gammaincinv

from sortal.evidence.arrays import Floats, Ints
from sortal.model.predicability import Calibration
from sortal.predicability.scores import Estimate
from sortal.predicability.verdicts import EVEN_ODDS, NO_LINE, NONSENSE_SHARE, bands_of

# A random pair's odds of falling under a line must surely be this many times a real pair's.
ODDS_RATIO, CONFIDENCE = 10, 0.95
UNTESTED_TREES = Calibration(np.empty(0), EVEN_ODDS, np.empty(0))


class Scored(NamedTuple):
    """Some pairs' estimates, and how many predicates each one's object was seen with."""

    estimate: Estimate
    known_pairs: Ints

    def highs_in(self, band: int) -> Floats:
        return np.sort(self.estimate.high[bands_of(self.known_pairs) == band])


def calibrated(real: Scored, random: Scored, sure_line: float | None = None) -> Calibration:
    """`sure_line` is the score that is sensible, if that is known: say, a probability of a half."""
    line = _lowest_share(real.estimate.high)
    if sure_line is None:
        sure_line = _best_divide(real.estimate, random.estimate)
    else:
        line = min(line, sure_line)
    scores = np.sort(real.estimate.scores)
    return Calibration(scores, line, np.empty(0), sure_line, _band_lines(real, random, line))


def _lowest_share(highs: Floats) -> float:
    return float(np.quantile(highs, NONSENSE_SHARE, method="lower"))


def _best_divide(real: Estimate, random: Estimate) -> float:
    """The score that best tells real pairs from random ones."""
    # No shortfall counts here: every held-out pair has one, since its sightings were hidden.
    lows = [np.sort(pairs.scores - pairs.margins) for pairs in (real, random)]
    real_under, random_under = (np.searchsorted(own, lows[0]) / len(own) for own in lows)
    leads = random_under - real_under
    # The lead is flat near its peak, so the middle of that stretch is steadier than the peak.
    return float(np.median(lows[0][leads >= 0.99 * leads.max()]))


def _band_lines(real: Scored, random: Scored, highest: float) -> Floats:
    """A line for each band, since an object with few pairs scores low with true predicates too.

    A band whose own pairs support no line takes that of the band below.
    """
    lines = [NO_LINE]
    for band in range(bands_of(real.known_pairs).max() + 1):
        supported = _supported_lines(real.highs_in(band), random.highs_in(band), highest)
        lines.append(supported.max() if len(supported) else lines[-1])
    return np.array(lines[1:])


def _supported_lines(real: Floats, random: Floats, highest: float) -> Floats:
    """The lines under which real pairs are surely rare beside random ones. Both are sorted."""
    if not len(real) or not len(random):
        return np.empty(0)
    top = min(highest, _lowest_share(real))
    lines = np.append(random[random < top], top)
    real_under, random_under = (np.searchsorted(own, lines, "right") for own in (real, random))
    at_most = gammaincinv(real_under + 1, CONFIDENCE)  # the upper limit of a Poisson mean
    random_odds = random_under / (len(random) - random_under + 1)
    return lines[ODDS_RATIO * at_most < random_odds * (len(real) - at_most)]
