"""The linear algebra that the learners share."""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import eigh, qr
from scipy.sparse import csr_array

from sortal.evidence.arrays import Floats, Ints

_BLOCK_CELLS = 4_000_000


def unit_rows(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def indicator(labels: Ints, size: int | None = None, weights: Floats | None = None) -> csr_array:
    """Groups by items: its product with a matrix sums each group's rows. -1 is in no group."""
    items = np.flatnonzero(labels >= 0)
    values = np.ones(len(items), np.float32) if weights is None else weights[items]
    return csr_array((values, (labels[items], items)), (size or labels.max() + 1, len(labels)))


def centred(vectors: Floats) -> Floats:
    directions = unit_rows(vectors)
    return unit_rows(directions - directions.mean(axis=0))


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


def randomised_svd(table: csr_array, rank: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """The leading left singular vectors and the squared singular values, the least first.

    The right vectors, times the singular values, are `table.T @ left`.
    """
    basis = rng.standard_normal((table.shape[0], min(rank, *table.shape)), np.float32)
    for _ in range(3):
        basis = qr(table @ (table.T @ basis), mode="economic")[0]
    projected = table.T @ basis
    squares, rotation = eigh(projected.T @ projected)
    return basis @ rotation, squares.clip(min=0)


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


def centroids(vectors: Floats, categories: Ints, weights: Floats, n_categories: int = 0) -> Floats:
    return unit_rows(indicator(categories, n_categories, weights) @ vectors)


def spread_centres(points: Floats, weights: Floats, count: int, rng: np.random.Generator) -> Floats:
    """Some of the unit vectors, chosen far apart by greedy k-means++."""
    chosen, distances = [], np.full(len(points), 2, np.float32)
    for _ in range(count):
        odds = np.cumsum(weights * (distances + 1e-6), dtype=np.float64)
        candidates = np.searchsorted(odds, rng.random(3) * odds[-1])
        nearer = np.minimum(distances, 1 - points[candidates] @ points.T).clip(min=0)
        best = (nearer @ weights).argmin()
        chosen.append(candidates[best])
        distances = nearer[best]
    return points[chosen]


def k_means(points: Floats, weights: Floats, centres: Floats, rounds: int = 12) -> Floats:
    """The centres of weighted k-means on the sphere, after at most so many rounds."""
    clusters = None
    for _ in range(rounds):
        previous, clusters = clusters, (points @ centres.T).argmax(axis=1)
        if previous is not None and (clusters == previous).all():
            break
        centres = centroids(points, clusters, weights, len(centres))
    return centres
