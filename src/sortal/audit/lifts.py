"""From counts to lifts, allowing that a few uses of a predicate may all be slips.

A group of things uses a predicate O times, where chance predicts E. Either the predicate applies
to the group, and O is Poisson with mean E x lift, the lift being gamma distributed about the
predicate's typical lift; or it does not, and O counts slips.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, gammaln

from sortal.evidence.arrays import Floats

SLIP = 0.01  # the share of rows, or of types, that is expected to be wrong
SMOOTHING = 0.2
_SHAPES = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
_MOST_FITTED = 20_000


def plain_lifts(observed: Floats, expected: Floats) -> Floats:
    return (observed + SMOOTHING) / (expected + SMOOTHING)


def log_support(observed: Floats, expected: Floats) -> Floats:
    """What having a feature adds to a group's log odds. It may be a slip, so it cannot veto."""
    return np.log(plain_lifts(observed, expected) + SLIP, dtype=np.float32)


class LiftPrior(NamedTuple):
    """`typical` is a column: each feature's lift where it applies. A high `shape` is a tidy graph,
    where a predicate is used at much the same rate wherever it applies."""

    typical: Floats
    shape: float

    @classmethod
    def fit(cls, observed: Floats, expected: Floats) -> "LiftPrior":
        """From tables of features by groups. The shape is the likeliest of a few."""
        lifts = np.maximum(observed - 1, 0) / np.maximum(expected, 1e-9)
        uses = observed.sum(axis=1, keepdims=True)
        typical = np.maximum((observed * lifts).sum(axis=1, keepdims=True) / (uses + 1), 1.1)
        rows, groups = np.nonzero(expected >= 1)
        step = len(rows) // _MOST_FITTED + 1
        rows, groups = rows[::step], groups[::step]
        counts = observed[rows, groups], expected[rows, groups]
        fits = [
            np.logaddexp(*cls(typical[rows, 0], shape)._log_joints(*counts)).sum()
            for shape in _SHAPES
        ]
        return cls(typical, _SHAPES[np.argmax(fits)])

    def applies(self, observed: Floats, expected: Floats) -> Floats:
        """The probability that the feature applies to the group."""
        return expit(np.subtract(*self._log_joints(observed, expected)))

    def lifts(self, observed: Floats, expected: Floats) -> Floats:
        """The expected lift of the uses that are not slips."""
        where_it_applies = (observed + self.shape) / (expected + self.shape / self.typical)
        lifts = self.applies(observed, expected) * where_it_applies
        return np.maximum(lifts, 1e-12, dtype=np.float32)

    def _log_joints(self, observed: Floats, expected: Floats) -> tuple[Floats, Floats]:
        """Lifts average 1, so a feature applies to a share of 1 / typical of all things."""
        expected, share = np.maximum(expected, 1e-9), 1 / self.typical
        applying = _log_negative_binomial(observed, expected * self.typical, self.shape)
        slipping = _log_negative_binomial(observed, expected * SLIP, 1.0)
        return np.log(share) + applying, np.log1p(-share) + slipping


def _log_negative_binomial(counts: Floats, means: Floats, shape: float) -> Floats:
    ways = gammaln(counts + shape) - gammaln(counts + 1) - gammaln(shape)
    return ways - shape * np.log1p(means / shape) - counts * np.log1p(shape / means)
