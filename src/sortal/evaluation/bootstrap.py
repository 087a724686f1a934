"""95% intervals for any measures, by resampling the items that were scored."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Ints


class Scorer(NamedTuple):
    """`score` gives the measures of some of the items, by their positions."""

    items: int
    score: Callable[[Ints], Mapping[str, float]]
    # An item that is drawn twice agrees with itself, and so raises the scores of a clustering.
    is_clustering: bool = False

    def scores(self) -> Mapping[str, float]:
        return self.score(np.arange(self.items))

    def intervals(self, seed: int) -> dict[str, tuple[float, float]]:
        """By percentiles. A clustering's are moved, so that the median is the score itself."""
        rng, scores = np.random.default_rng(seed), self.scores()
        draws = (rng.integers(self.items, size=self.items) for _ in range(self._resamples))
        values = [list(self.score(rows).values()) for rows in draws]
        low, median, high = np.nanpercentile(values, [2.5, 50, 97.5], axis=0)
        if self.is_clustering:
            shift = np.array(list(scores.values())) - median
            low, high = low + shift, np.minimum(high + shift, 1)
        return dict(zip(scores, zip(low.tolist(), high.tolist(), strict=True), strict=True))

    @property
    def _resamples(self) -> int:
        return 200 if self.is_clustering else 1000  # AMI is slow
