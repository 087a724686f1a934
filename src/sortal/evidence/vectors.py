"""Numbers that describe terms, from any source but the text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from sortal.evidence.arrays import Axes, Floats
from sortal.evidence.vocabulary import positions_in


@dataclass(frozen=True, eq=False)
class TermVectors:
    terms: Annotated[list[str], Axes("terms_with_vectors")]
    values: Annotated[Floats, Axes("terms_with_vectors", "given_dimensions")]

    def view_of(self, terms: Sequence[str]) -> Floats:
        """A row for each of these terms, of zeros if it has no vector."""
        rows = self._as_counts() if self._is_of_counts else self._as_measurements()
        return np.pad(rows, [(0, 1), (0, 0)])[positions_in(self.terms, terms)].astype(np.float32)

    @property
    def _is_of_counts(self) -> bool:
        return bool(self.values.min() >= 0 and np.median(self.values) == 0)

    def _as_counts(self) -> Floats:
        """As those of the text. Taken raw, the commonest features would drown the telling ones."""
        from scipy.sparse import csr_array

        from sortal.evidence.linear import ppmi

        return ppmi(csr_array(self.values), count_power=0.5).toarray()

    def _as_measurements(self) -> Floats:
        """Centred, with a constant column by which even a single rating becomes a direction."""
        centred = self.values - self.values.mean(axis=0, dtype=float)
        spread = np.sqrt((centred**2).sum(axis=1).mean()) or 1
        return np.pad(centred / spread, [(0, 0), (0, 1)], constant_values=1)
