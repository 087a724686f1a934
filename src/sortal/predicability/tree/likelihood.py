"""The probability of a cell's count, as small tables over a grid of popularities.

A pair's rate is mu = a_p b_o, and the background rate is nu = eps + delta mu. With f a negative
binomial, P0(d) = f(d; nu) where the predicate does not span the object, and
P1(d) = (1 - eta) f(d; nu) + eta f(d; nu + mu) where it does.

log a and log b lie on grids with one step, so mu depends only on the sum of the two buckets. A
predicate's bucket also names its truth rate eta: it is `STRIDE * truth class + popularity`.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import gammaln

from sortal.evidence.arrays import Floats, Ints

Kind = Literal["counts", "presence"]

GRID = 40
STRIDE = 2 * GRID
TRUTH_RATES = np.array([0.01, 0.03, 0.1, 0.25, 0.5, 0.75, 0.95])
EXACT_COUNTS = 12
COUNT_RATIO = 1.15  # larger counts are rounded to powers of this


class Parameters(NamedTuple):
    """`log_scale` is log mu at the foot of both grids."""

    log_scale: float
    log_noise: float  # eps
    log_leak: float  # delta
    truth_rate: float  # eta, where all predicates share it
    log_shape: float  # r


LOWEST = Parameters(-np.inf, -25.0, -12.0, 0.001, np.log(0.3))
HIGHEST = Parameters(np.inf, 10.0, np.log(0.22), 0.999, np.log(300))


class Tables(NamedTuple):
    """Count levels by bucket sums. Row 0 is an empty cell; other rows are differences from it."""

    background: Floats  # log P0
    gain: Floats  # log P1 - log P0


def count_levels(counts: Floats, kind: Kind) -> tuple[Ints, Floats]:
    """Each non-zero count's level, from 1, and the count that each level stands for."""
    if kind == "presence":
        return np.ones(len(counts), np.int16), np.arange(2.0)
    rounded = np.ceil(counts)
    large = rounded > EXACT_COUNTS
    rounded[large] = np.round(COUNT_RATIO ** np.round(np.log(rounded[large]) / np.log(COUNT_RATIO)))
    values = np.append(0, np.unique(rounded))
    return np.searchsorted(values, rounded).astype(np.int16), values


@dataclass(frozen=True, eq=False)
class Likelihood:
    """Counts share one truth rate. With presence, each predicate has one of `TRUTH_RATES`."""

    kind: Kind
    level_counts: Floats
    step: float

    @property
    def truth_classes(self) -> int:
        return len(TRUTH_RATES) if self.kind == "presence" else 1

    def log_probabilities(self, parameters: Parameters) -> Floats:
        """log P0 and log P1: 2 by count levels by bucket sums."""
        rate = np.exp(parameters.log_scale + self.step * np.arange(STRIDE))
        noise = np.exp(parameters.log_noise) + np.exp(parameters.log_leak) * rate
        means = np.array([noise, noise + rate])[:, None, :]
        if self.kind == "presence":
            false, true = np.concatenate([-means, np.log(-np.expm1(-means))], axis=1)[:, :, None]
            truth_rate = TRUTH_RATES[:, None]
        else:
            false, true = self._negative_binomial(means, np.exp(parameters.log_shape))[:, :, None]
            truth_rate = np.array([[parameters.truth_rate]])
        logs = np.empty((2, len(self.level_counts), self.truth_classes, STRIDE))
        logs[0] = false
        logs[1] = np.logaddexp(np.log1p(-truth_rate) + false, np.log(truth_rate) + true)
        return logs.reshape(2, len(self.level_counts), -1)

    def _negative_binomial(self, means: Floats, shape: float) -> Floats:
        counts = self.level_counts[:, None]
        ways = gammaln(counts + shape) - gammaln(shape) - gammaln(counts + 1)
        return ways - shape * np.log1p(means / shape) - counts * np.log1p(shape / means)

    def tables(self, parameters: Parameters) -> Tables:
        logs = self.log_probabilities(parameters)
        logs[1] -= logs[0]
        logs[:, 1:] -= logs[:, :1]
        return Tables(*logs)

    def resample(
        self, parameters: Parameters, tally: Floats, tries: int, rng: np.random.Generator
    ) -> Parameters:
        """Metropolis steps under flat priors. `tally` counts cells, shaped as the log P's are."""
        free = 3 if self.kind == "presence" else len(parameters)
        score = np.vdot(tally, self.log_probabilities(parameters))
        smallest = -0.5 * np.log(1 + tally[:, 1:].sum())  # more data call for finer steps
        for _ in range(tries):
            which, values = rng.integers(free), list(parameters)
            values[which] += rng.normal() * np.exp(rng.uniform(smallest, 0.5))
            if LOWEST[which] < values[which] < HIGHEST[which]:
                proposed = np.vdot(tally, self.log_probabilities(Parameters(*values)))
                if proposed - score > -rng.exponential():
                    parameters, score = Parameters(*values), proposed
        return parameters
