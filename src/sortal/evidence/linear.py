"""The linear algebra that the learners share."""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import eigh, qr
from scipy.sparse import csc_array, csr_array

from sortal.evidence.arrays import Floats, Ints

_BLOCK_CELLS, _FEW_CELLS = 1_000_000, 10_000
_CELL_SIZE, _CELLS_SEARCHED = 256, 16


def unit_rows(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return vectors / np.maximum(lengths, 1e-9)[:, None]


def grouping(labels: Ints, size: int | None = None, weights: Floats | None = None) -> csr_array:
    """Groups by items: its product with a matrix sums each group's rows. -1 is in no group."""
    return _by_item(labels, size, weights).tocsr()


def _by_item(labels: Ints, size: int | None, weights: Floats | None) -> csc_array:
    """The grouping in the layout that needs no sorting."""
    is_in = labels >= 0
    values = np.ones(is_in.sum(), np.float32) if weights is None else weights[is_in]
    offsets = np.zeros(len(labels) + 1, np.int32)
    is_in.cumsum(out=offsets[1:])
    cells = (values, labels[is_in].astype(np.int32), offsets)
    return csc_array(cells, (size or labels.max(initial=-1) + 1, len(labels)))


def centred(vectors: Floats) -> Floats:
    directions = unit_rows(vectors)
    return unit_rows(directions - directions.mean(axis=0))


def row_sums(table: csr_array, values: Floats) -> Floats:
    """Given a value for each of the table's cells."""
    sums, is_filled = np.zeros(table.shape[0], values.dtype), table.indptr[1:] > table.indptr[:-1]
    sums[is_filled] = np.add.reduceat(values, table.indptr[:-1][is_filled])
    return sums


def ppmi(counts: csr_array, count_power: float = 1.0) -> csr_array:
    """Positive pointwise mutual information times log(1 + count)^power, in rows of length 1.

    A feature of only one term makes no two terms alike, and is left out.
    """
    table = csr_array(counts, dtype=np.float32, copy=True)
    is_lone = np.bincount(table.indices, minlength=table.shape[1]) == 1
    table.data[is_lone.take(table.indices)] = 0
    table.eliminate_zeros()
    flattened, values, sizes = table.sum(axis=0) ** 0.75, table.data, np.diff(table.indptr)
    ratios = (flattened / max(flattened.sum(), 1e-12)).take(table.indices)
    ratios *= row_sums(table, values).repeat(sizes)
    np.divide(values, ratios, out=ratios)
    np.log1p(values, out=values)
    values **= count_power
    values *= np.log(np.maximum(ratios, 1, out=ratios), out=ratios)
    values /= np.maximum(np.sqrt(row_sums(table, values**2)), 1e-12).repeat(sizes)
    table.eliminate_zeros()
    return table


def orthonormal(columns: Floats) -> Floats:
    """Columns of length 1, at right angles, that span the same space."""
    return np.ascontiguousarray(qr(columns, mode="economic", check_finite=False)[0])


def leading_subspace(table: csr_array, rank: int, rng: np.random.Generator) -> Floats:
    """Orthonormal columns that about span the leading left singular vectors."""
    basis: Floats = rng.standard_normal((table.shape[0], min(rank, *table.shape)), np.float32)
    for _ in range(3):
        basis = orthonormal(table @ (table.T @ basis))
    return basis


def randomised_svd(table: csr_array, rank: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """The leading left singular vectors and the squared singular values, the least first.

    The right vectors, times the singular values, are `table.T @ left`.
    """
    basis = leading_subspace(table, rank, rng)
    projected = table.T @ basis
    squares, rotation = eigh(projected.T @ projected)
    return basis @ rotation, squares.clip(min=0)


def nearest(vectors: Floats, most: int) -> tuple[Ints, Floats]:
    """For each unit vector, its nearest others, the nearest first, and its cosine to each.

    The search is exact for up to 4,096 vectors. More are cut into cells, and each vector is
    compared with those in the 16 cells nearest to it, so the time grows in step with their number.
    """
    size, most = len(vectors), min(most, len(vectors) - 1)
    neighbours, cosines = np.zeros((size, most), np.int32), np.full((size, most), -2, np.float32)
    for queries, members in _searches(vectors) if most else ():
        found = vectors[queries] @ vectors[members].T
        found[queries[:, None] == members] = -2
        found = np.hstack([cosines[queries], found])
        best = np.argpartition(found, -most, axis=1)[:, -most:]
        earlier = np.take_along_axis(neighbours[queries], best.clip(max=most - 1), axis=1)
        neighbours[queries] = np.where(best < most, earlier, members[(best - most).clip(min=0)])
        cosines[queries] = np.take_along_axis(found, best, axis=1)
    order = np.lexsort((neighbours, -cosines))
    return np.take_along_axis(neighbours, order, 1), np.take_along_axis(cosines, order, 1)


def _searches(vectors: Floats) -> Iterator[tuple[Ints, Ints]]:
    """Blocks of vectors, each with some candidates for their neighbours."""
    size = len(vectors)
    if size <= _CELL_SIZE * _CELLS_SEARCHED:
        cells, searched = [np.arange(size)], np.zeros((size, 1), int)
    else:
        start = vectors[np.linspace(0, size - 1, -(-size // _CELL_SIZE)).astype(int)]
        centres = k_means(vectors, np.ones(size, np.float32), start, 4)
        likeness = vectors @ centres.T
        # Cells of equal size, so that many equal vectors cannot crowd into one.
        cells = np.array_split(np.argsort(likeness.argmax(axis=1), kind="stable"), len(centres))
        likeness = vectors @ unit_rows(np.array([vectors[cell].sum(axis=0) for cell in cells])).T
        for number, cell in enumerate(cells):
            likeness[cell, number] = 2
        searched = np.argpartition(likeness, -_CELLS_SEARCHED, axis=1)[:, -_CELLS_SEARCHED:]
    searchers = np.argsort(searched.ravel(), kind="stable") // searched.shape[1]
    ends = np.cumsum(np.bincount(searched.ravel()))
    for cell, queries in zip(cells, np.split(searchers, ends[:-1]), strict=True):
        for block in np.array_split(queries, len(queries) * len(cell) // _BLOCK_CELLS + 1):
            yield block, cell


def centroids(vectors: Floats, categories: Ints, weights: Floats, n_categories: int = 0) -> Floats:
    if 0 < n_categories * len(categories) <= _FEW_CELLS:  # a sparse matrix takes longer to make
        return unit_rows(((categories == np.arange(n_categories)[:, None]) * weights) @ vectors)
    return unit_rows(_by_item(categories, n_categories, weights) @ vectors)


def spread_centres(points: Floats, weights: Floats, count: int, rng: np.random.Generator) -> Floats:
    """Some of the unit vectors, chosen far apart by greedy k-means++."""
    chosen, distances = [], np.full(len(points), 2, np.float32)
    for draws in rng.random((count, 3)):
        odds = (weights * (distances + 1e-6)).cumsum(dtype=np.float64)
        candidates = odds.searchsorted(draws * odds[-1])
        nearer = np.maximum(np.minimum(distances, 1 - (points @ points[candidates].T).T), 0)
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
