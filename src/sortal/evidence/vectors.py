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
        """A row for each of these terms, of zeros if it has no vector.

        A view compares directions. So the rows are centred, and gain one constant column, by which
        even a single rating turns into a direction.
        """
        centred = self.values - self.values.mean(axis=0, dtype=float)
        spread = np.sqrt((centred**2).sum(axis=1).mean()) or 1
        rows = np.pad(centred / spread, [(0, 0), (0, 1)], constant_values=1)
        return np.pad(rows, [(0, 1), (0, 0)])[positions_in(self.terms, terms)].astype(np.float32)
