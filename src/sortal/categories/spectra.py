"""The leading eigenvectors of a matrix that is only ever multiplied by blocks of vectors."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import eigh, qr
from scipy.sparse import csc_array

from sortal.categories import lanes
from sortal.categories.lanes import WIDTH, padded_zeros
from sortal.evidence.arrays import Floats, Ints
from sortal.jit import kernel


def gram_times(table: csc_array | Floats, columns: Floats) -> Floats:
    """`table @ (table.T @ columns)`, in float32. A sparse table is read once for each block."""
    if isinstance(table, np.ndarray):
        return table @ (table.T @ columns)
    cells = table.indptr.astype(np.uint64), table.indices.astype(np.int32, copy=False), table.data
    product = np.empty(columns.shape, np.float32)
    for first in range(0, columns.shape[1], WIDTH):
        some = columns[:, first : first + WIDTH]
        block, sums = (padded_zeros(len(some), WIDTH, np.float32) for _ in range(2))
        block[:, : some.shape[1]] = some
        _add_gram_times(*cells, block, sums)
        product[:, first : first + WIDTH] = sums[:, : some.shape[1]]
    return product


@kernel(_nrt=False)
def _add_gram_times(offsets: Ints, rows: Ints, values: Floats, block: Floats, sums: Floats) -> None:
    for column in range(len(offsets) - 1):
        projected = lanes.full(0)
        for cell in range(offsets[column], offsets[column + 1]):
            projected += lanes.load(block, rows[cell] * WIDTH) * values[cell]
        for cell in range(offsets[column], offsets[column + 1]):
            row = rows[cell] * WIDTH
            lanes.store(sums, row, lanes.load(sums, row) + projected * values[cell])


def random_axes(size: int, most: int) -> Floats:
    """Orthonormal columns, the same on every call."""
    return _orthonormal(np.random.default_rng(0).standard_normal((size, min(most, size)), "f"))


def leading_eigenpairs(
    times: Callable[[Floats], Floats], size: int, rank: int, n_steps: int
) -> tuple[Floats, Floats]:
    """The largest eigenvalues of a symmetric matrix, least first, and their vectors as columns.

    By so many steps of block Lanczos, or exactly if their blocks would span the whole space.
    """
    if size <= n_steps * WIDTH:
        values, vectors = eigh(times(np.eye(size, dtype=np.float32)), driver="evd")
        return values[-rank:], vectors[:, -rank:]
    basis, images = np.empty((2, n_steps * WIDTH, size), np.float32)
    block = random_axes(size, WIDTH)
    for stop in range(WIDTH, len(basis) + 1, WIDTH):
        basis[stop - WIDTH : stop], block = block.T, times(block)
        images[stop - WIDTH : stop] = block.T
        for _ in range(2 if stop < len(basis) else 0):  # once would leave rounding errors
            block = _orthonormal(block - basis[:stop].T @ (basis[:stop] @ block))
    values, rotation = eigh(basis @ images.T, driver="evd")
    return values[-rank:], basis.T @ rotation[:, -rank:]


def _orthonormal(columns: Floats) -> Floats:
    return qr(columns, mode="economic", check_finite=False)[0]
