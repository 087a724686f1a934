"""Two steps of linear algebra that the learners share."""

import numpy as np
from scipy.sparse import csr_array

from sortal.evidence.arrays import Floats, Ints


def unit_rows(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def indicator(labels: Ints, size: int | None = None, weights: Floats | None = None) -> csr_array:
    """Groups by items: its product with a matrix sums each group's rows. -1 is in no group."""
    items = np.flatnonzero(labels >= 0)
    values = np.ones(len(items), np.float32) if weights is None else weights[items]
    return csr_array((values, (labels[items], items)), (size or labels.max() + 1, len(labels)))
