"""Whether a term's two sides differ by more than random re-splits of the same units do."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.stats import false_discovery_control

from sortal.evidence.arrays import Bools, Floats

FEWEST_UNITS = 2  # on each side

_BATCH = 250
_ENOUGH_RIVALS = 10  # re-splits as different as the real one: then p is known well enough
_RESOLUTION = 4  # the least p that can be found is this many times below the threshold


class Test:
    """A permutation test of the maximum mean discrepancy, with inner products as the kernel."""

    def __init__(
        self, views: Sequence[csr_array | Floats], is_after: Bools, rng: np.random.Generator
    ) -> None:
        """Each view has a row for each unit."""
        self._views, self._rng = views, rng
        self._lengths = sum((view * view).sum(axis=1) for view in views)
        self._signs = np.where(is_after, 1 / is_after.sum(), -1 / (~is_after).sum())
        self._signs = self._signs.astype(np.float32)
        self.observed = float(self._discrepancies(self._signs[:, None])[0])
        self.draws, self.rivals, self._squares = 0, 0, 0.0

    @property
    def p(self) -> float:
        return (self.rivals + 1) / (self.draws + 1)

    @property
    def noise(self) -> float:
        """The spread of the discrepancy over re-splits."""
        return float(np.sqrt(self._squares / self.draws))

    @property
    def is_open(self) -> bool:
        return self.rivals < _ENOUGH_RIVALS

    def run_to(self, draws: int) -> None:
        """Besag and Clifford's sequential test: it stops early where there is plainly no change."""
        while self.is_open and self.draws < draws:
            signs = self._rng.permuted(np.tile(self._signs, (_BATCH, 1)), axis=1)
            drawn = self._discrepancies(np.ascontiguousarray(signs.T))
            # The margin keeps rounding from breaking a tie in favour of a change.
            self.rivals += int((drawn >= self.observed - 1e-6).sum())
            self.draws += _BATCH
            self._squares += float(drawn @ drawn)

    def _discrepancies(self, signs: Floats) -> Floats:
        """The squared distance between the sides' means, less each unit's likeness to itself."""
        distances = sum(((view.T @ signs) ** 2).sum(axis=0) for view in self._views)
        return distances - self._lengths @ signs**2


class Results(NamedTuple):
    p: Floats
    q: Floats  # the lowest false discovery rate at which it is flagged


def run_tests(tests: list[Test], rate: float) -> Results:
    """Draw until p is fine enough for Benjamini and Hochberg's threshold, which it helps to set."""
    draws = 4 * _BATCH
    while True:
        for test in tests:
            test.run_to(draws)
        candidates = sum(test.is_open for test in tests)
        if not candidates or draws >= _RESOLUTION * len(tests) / (rate * candidates):
            break
        draws *= 2
    p = np.array([test.p for test in tests])
    return Results(p, false_discovery_control(p) if len(p) else p)
