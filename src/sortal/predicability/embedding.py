"""A spectral picture of the table, and clusters in it, from which both structures start."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array
from sklearn.utils.extmath import randomized_svd

from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.linear import indicator, unit_rows

RANK = 64


class Points(NamedTuple):
    """Unit vectors, each with a weight that grows with the evidence behind it."""

    vectors: Floats
    weights: Floats

    def take(self, rows: Ints) -> "Points":
        return Points(self.vectors[rows], self.weights[rows])


class Embedding(NamedTuple):
    objects: Points
    predicates: Points


def presence(matrix: csr_array) -> csr_array:
    """Ones in place of the counts."""
    return csr_array((np.ones(matrix.nnz, np.float32), matrix.indices, matrix.indptr), matrix.shape)


def embed(matrix: csr_array, rng: np.random.Generator) -> Embedding:
    """The SVD of the degree-normalised presence table. Rare names are damped: they are noisy."""
    table = presence(matrix)
    degrees = table.sum(axis=1), table.sum(axis=0)
    rows, columns = (diags_array((degree + degree.mean()) ** -0.5) for degree in degrees)
    left, values, right = randomized_svd(
        rows @ table @ columns, min(RANK, *table.shape), n_iter=3, random_state=rng.integers(2**31)
    )
    return Embedding(
        Points(unit_rows(left * values), np.sqrt(degrees[0])),
        Points(unit_rows(right.T * values), np.sqrt(degrees[1])),
    )


def cluster(points: Points, size: int, rng: np.random.Generator, rounds: int = 3) -> Ints:
    """A few rounds of spherical k-means: rough on purpose, so that independent starts differ."""
    keys = rng.exponential(size=len(points.weights)) / (points.weights + 1e-9)
    labels = (points.vectors @ points.vectors[np.argsort(keys)[:size]].T).argmax(axis=1)
    for _ in range(rounds - 1):
        centres = unit_rows(indicator(labels, size, points.weights) @ points.vectors)
        labels = (points.vectors @ centres.T).argmax(axis=1)
    return labels
