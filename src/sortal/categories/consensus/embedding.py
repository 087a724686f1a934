"""Views of the terms, pooled into one vector for each term. No table of terms by terms is made."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array, issparse
from scipy.sparse.linalg import LinearOperator, eigsh

from sortal.evidence.arrays import Floats
from sortal.evidence.linear import ppmi, randomised_svd, unit_rows

_DIMENSIONS = 50
_EIGENVALUE_POWER = 0.8
_WORD_DIMENSIONS = 120
_SAMPLED_TERMS = 200
_DENSE_TERMS = 200  # up to this many terms, all eigenvectors are found at once
# A view in which even near neighbours are this unlike holds little, and is not scaled up further.
_FAINTEST_LIKENESS = 0.05


class View(NamedTuple):
    """A row for each term. Inner products say how alike two terms are."""

    rows: csr_array | Floats
    weight: float


def word_vectors(cooccurrences: csr_array, seed: int) -> Floats:
    """The rows of the PPMI table in its leading dimensions."""
    left, squares = randomised_svd(
        ppmi(cooccurrences), _WORD_DIMENSIONS, np.random.default_rng(seed)
    )
    return left * squares**0.25


def embed(views: Sequence[View], reliability: Floats) -> Floats:
    """The leading eigenvectors of the views' summed likeness, as rows of length 1.

    Each view is scaled so that near neighbours are equally alike in all. Terms shape the axes in
    proportion to their reliability. A term's likeness to itself is replaced by that of a near
    neighbour, or a term seen once would get an axis of its own.
    """
    size = len(reliability)
    scaled = [View(view.rows, view.weight / _near_likeness(view.rows)) for view in views]
    own = sum(view.weight * (view.rows * view.rows).sum(axis=1) for view in scaled)
    excess = np.reshape(own - sum(view.weight for view in views), (-1, 1))
    share, root = reliability / reliability.sum(), np.sqrt(reliability)[:, None]

    def centred_likeness_times(columns: Floats) -> Floats:
        columns = root * columns.reshape(size, -1)
        columns = (columns - share[:, None] * columns.sum(axis=0)).astype(np.float32)
        product = sum(view.weight * (view.rows @ (view.rows.T @ columns)) for view in scaled)
        product = product - excess * columns
        return root * (product - share @ product)

    rank = max(1, min(_DIMENSIONS, size // 3 + 1))
    if size <= _DENSE_TERMS:
        values, axes = eigh(centred_likeness_times(np.eye(size)))
    else:
        operator = LinearOperator((size, size), centred_likeness_times, dtype=np.float64)
        values, axes = eigsh(operator, rank, which="LA", v0=np.cos(np.arange(size)), tol=1e-3)
    strengths = values[-rank:].clip(min=1e-9) ** _EIGENVALUE_POWER
    return unit_rows(axes[:, -rank:] * strengths).astype(np.float32)


def _near_likeness(rows: csr_array | Floats) -> float:
    """The mean likeness of a term to its nearest few, over a sample of the terms."""
    size = rows.shape[0]
    sample = np.unique(np.linspace(0, size - 1, _SAMPLED_TERMS).astype(int))
    likeness = rows[sample] @ rows.T
    likeness = likeness.toarray() if issparse(likeness) else likeness
    likeness[np.arange(len(sample)), sample] = 0
    few = min(10, size // 10 + 1)
    return max(float(np.sort(likeness, axis=1)[:, -few:].mean()), _FAINTEST_LIKENESS)
