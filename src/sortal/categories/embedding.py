"""Views of the terms, pooled into one vector for each term. No table of terms by terms is made."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh, qr
from scipy.sparse import csr_array, issparse
from scipy.sparse.linalg import LinearOperator, eigsh

from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.linear import unit_rows

_DIMENSIONS = 50
_EIGENVALUE_POWER = 0.8
_WORD_DIMENSIONS = 120
_SAMPLED_TERMS = 200
_DENSE_TERMS = 200  # up to this many terms, all eigenvectors are found at once
_BLOCK_CELLS = 4_000_000
# A view in which even near neighbours are this unlike holds little, and is not scaled up further.
_FAINTEST_LIKENESS = 0.05


class View(NamedTuple):
    """A row for each term. Inner products say how alike two terms are."""

    rows: csr_array | Floats
    weight: float


def ppmi(counts: csr_array, count_power: float = 1.0) -> csr_array:
    """Positive pointwise mutual information times log(1 + count)^power, in rows of length 1.

    A feature of only one term makes no two terms alike, and is left out.
    """
    table = csr_array(counts, dtype=np.float32, copy=True)
    table.data[np.bincount(table.indices, minlength=table.shape[1])[table.indices] < 2] = 0
    table.eliminate_zeros()
    rows = np.repeat(np.arange(table.shape[0], dtype=np.int32), np.diff(table.indptr))
    flattened = table.sum(axis=0) ** 0.75
    expected = table.sum(axis=1)[rows] * flattened[table.indices] / max(flattened.sum(), 1e-12)
    table.data = np.log(table.data / expected).clip(min=0) * np.log1p(table.data) ** count_power
    lengths = np.sqrt(np.bincount(rows, table.data**2, table.shape[0])).astype(np.float32)
    table.data /= np.maximum(lengths, 1e-12)[rows]
    table.eliminate_zeros()
    return table


def word_vectors(cooccurrences: csr_array, rows: Ints, seed: int) -> Floats:
    """Some rows of a randomised SVD of the PPMI table, centred."""
    table = ppmi(cooccurrences)
    rank = min(_WORD_DIMENSIONS, *table.shape)
    basis = np.random.default_rng(seed).standard_normal((table.shape[0], rank), np.float32)
    for _ in range(3):
        basis = qr(table @ (table.T @ basis), mode="economic")[0]
    projected = table.T @ basis
    squares, rotation = eigh(projected.T @ projected)
    return centred(basis[rows] @ rotation * squares.clip(min=0) ** 0.25)


def centred(vectors: Floats) -> Floats:
    directions = unit_rows(vectors)
    return unit_rows(directions - directions.mean(axis=0))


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


def nearest(vectors: Floats, most: int) -> tuple[Ints, Floats]:
    """Each term's nearest others, in no order, and its cosine to each."""
    most = min(most, len(vectors) - 1)
    neighbours, cosines = zip(*_nearest_in_blocks(vectors, most), strict=True)
    return np.concatenate(neighbours), np.concatenate(cosines)


def _nearest_in_blocks(vectors: Floats, most: int) -> Iterator[tuple[Ints, Floats]]:
    block = max(1, _BLOCK_CELLS // len(vectors))
    for first in range(0, len(vectors), block):
        cosines = vectors[first : first + block] @ vectors.T
        np.fill_diagonal(cosines[:, first:], -np.inf)
        neighbours = np.argpartition(-cosines, most, axis=1)[:, :most].astype(np.int32)
        yield neighbours, np.take_along_axis(cosines, neighbours, axis=1)
