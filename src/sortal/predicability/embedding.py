"""A spectral picture of the table, and clusters in it, from which both structures start."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.linear import centred, k_means, ppmi, randomised_svd, unit_rows

RANK = 64
MEANING_WEIGHT = 1.5
MOST_POINTS = 5000  # drawn by weight, to find the centres of k-means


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
    scaled = (rows @ table @ columns).astype(np.float32)
    directions, squares = randomised_svd(scaled.T, RANK, rng)
    return Embedding(
        Points(unit_rows(scaled @ directions), np.sqrt(degrees[0])),
        Points(unit_rows(directions * np.sqrt(squares)), np.sqrt(degrees[1])),
    )


def predicate_vectors(
    matrix: csr_array, rng: np.random.Generator, meanings: Floats | None = None
) -> Floats:
    """Unit vectors from the SVD of the PPMI table, in which an object weighs as its pairs do.

    The main directions of `meanings`, an encoder's vectors, go beside them.
    """
    weights = diags_array(np.sqrt(np.diff(matrix.indptr), dtype=np.float32))
    directions, squares = randomised_svd((weights @ ppmi(matrix, 0)).T, RANK, rng)
    views = [unit_rows(directions * squares**0.25)]
    if meanings is not None:
        directions, squares = randomised_svd(centred(meanings), RANK, rng)
        views.append(MEANING_WEIGHT * unit_rows(directions * np.sqrt(squares)))
    return np.hstack(views).astype(np.float16)


def cluster(points: Points, size: int, rng: np.random.Generator, rounds: int = 3) -> Ints:
    """A few rounds of spherical k-means: rough on purpose, so that independent starts differ."""
    keys = rng.exponential(size=len(points.weights)) / (points.weights + 1e-9)
    sample = points.take(np.argsort(keys)[:MOST_POINTS])
    centres = k_means(*sample, sample.vectors[:size], rounds - 1)
    return (points.vectors @ centres.T).argmax(axis=1)
