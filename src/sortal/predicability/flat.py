"""The flat model: a degree-corrected Poisson block model of which pairs were seen."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from sortal.evidence.arrays import Floats, Ints, Ragged
from sortal.jit import kernel
from sortal.predicability.blocks import BlockRun, equal_rows
from sortal.predicability.draws import draw, exponentiate
from sortal.predicability.embedding import Embedding, cluster
from sortal.predicability.scores import Seen

RUNS = 16
ROUNDS = 8
FEWEST_A_CLUSTER = 3


class Names(NamedTuple):
    """The objects or the predicates: each one's partners, and the groups that have the same."""

    rows: Ragged
    groups: Ragged


class Presence(NamedTuple):
    """The cells that were seen, by object and by predicate."""

    objects: Names
    predicates: Names

    @classmethod
    def of(cls, matrix: csr_array) -> "Presence":
        sides = rows_of(matrix), rows_of(matrix.astype(bool).tocsc())
        return cls(*(Names(rows, equal_rows(rows)) for rows in sides))


def rows_of(matrix: csr_array | csc_array) -> Ragged:
    return Ragged(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False))


def seen_in(matrix: csr_array) -> Seen:
    return Seen(rows_of(matrix), matrix.data, matrix.shape[1])


def first_size(matrix: csr_array) -> int:
    """A number of clusters that suits so many cells: a power of 2 near their cube root."""
    return int(np.clip(2 ** round(np.log2(matrix.nnz) / 3), 2, 128))


def shape_for(matrix: csr_array, size: int) -> tuple[int, int]:
    """`size` clusters a side, or fewer: in a cluster of one name, a slip vouches for itself."""
    objects, predicates = (min(size, -(-names // FEWEST_A_CLUSTER)) for names in matrix.shape)
    return objects, predicates


def start_run(
    table: Presence, embedding: Embedding, shape: tuple[int, int], rng: np.random.Generator
) -> BlockRun:
    """A run with `shape` object and predicate clusters, from k-means in the embedding."""
    clusters = [cluster(points, size, rng) for points, size in zip(embedding, shape, strict=True)]
    return counted(table.objects.rows, clusters[0], clusters[1], shape)


def continue_run(table: Presence, run: BlockRun, rounds: int, rng: np.random.Generator) -> BlockRun:
    """Stochastic EM. It also places the objects and predicates that the run has as `UNPLACED`."""
    for _ in range(rounds):
        run = draw_objects(table.objects, run, rng)
        run = draw_objects(table.predicates, run.transposed(), rng).transposed()
    return run


def fit_run(
    table: Presence, embedding: Embedding, shape: tuple[int, int], rng: np.random.Generator
) -> BlockRun:
    return continue_run(table, start_run(table, embedding, shape, rng), ROUNDS, rng)


def counted(rows: Ragged, objects: Ints, predicates: Ints, shape: tuple[int, ...]) -> BlockRun:
    """The run that has these clusters. What is unplaced counts in no block."""
    of_cell = np.repeat(objects, rows.lengths), predicates[rows.values]
    blocks = (of_cell[0].astype(np.int32) + 1) * (shape[1] + 1) + of_cell[1] + 1
    counts = np.bincount(blocks, minlength=(shape[0] + 1) * (shape[1] + 1))
    block_counts = counts.reshape(shape[0] + 1, -1)[1:, 1:].astype(float)
    return BlockRun(objects.astype(np.int16), predicates.astype(np.int16), block_counts)


def draw_objects(objects: Names, run: BlockRun, rng: np.random.Generator) -> BlockRun:
    rows, groups = objects
    drawn, block_counts = np.empty(len(rows), np.int16), np.zeros(run.block_counts.shape)
    table = rows.offsets, rows.values, groups.offsets, groups.values
    known = run.predicate_clusters.astype(np.int16), run.log_rates().copy(), run.log_prior()
    _draw_clusters(*table, *known, rng.random(len(rows)), drawn, block_counts)
    return BlockRun(drawn, run.predicate_clusters, block_counts)


@kernel(fastmath={"contract"})
def _draw_clusters(
    offsets: Ints,
    partners: Ints,
    group_offsets: Ints,
    members: Ints,
    partner_clusters: Ints,
    log_rates: Floats,
    log_prior: Floats,
    uniforms: Floats,
    drawn: Ints,
    block_counts: Floats,
) -> None:
    """Draw each row's cluster given its partners' clusters, and count its cells in their blocks.

    The rows of a group are equal, so their weights are worked out once.
    """
    size = len(log_prior)
    profile, weights = np.zeros(len(log_rates), np.float32), np.zeros(size, np.float32)
    touched = np.zeros(len(log_rates) + 1, np.uint32)
    for group in range(len(group_offsets) - 1):
        row, distinct = members[group_offsets[group]], 0
        for cell in range(offsets[row], offsets[row + 1]):
            theirs = partner_clusters[partners[cell]]
            if theirs >= 0:
                touched[distinct] = theirs
                distinct += profile[theirs] == 0
                profile[theirs] += 1
        for own in range(size):
            weights[own] = log_prior[own]
        for place in range(distinct):
            other = touched[place]
            count = profile[other]
            for own in range(size):
                weights[own] += count * log_rates[other, own]
        exponentiate(weights)
        for member in range(group_offsets[group], group_offsets[group + 1]):
            drawn[members[member]] = chosen = draw(weights, uniforms[member])
            for place in range(distinct):
                block_counts[chosen, touched[place]] += profile[touched[place]]
        for place in range(distinct):
            profile[touched[place]] = 0
