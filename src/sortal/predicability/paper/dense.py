"""The paper's models look at every cell, so they work on a dense matrix."""

from typing import Any

from sortal import limits
from sortal.evidence.arrays import Floats
from sortal.evidence.counts import count_matrix


def dense_counts(counts: Any) -> Floats:
    matrix = count_matrix(counts)
    objects, predicates = matrix.shape
    where = f"A table of {objects:,} objects by {predicates:,} predicates"
    limits.DENSE_CELLS.check(objects * predicates, where)
    return matrix.toarray()
