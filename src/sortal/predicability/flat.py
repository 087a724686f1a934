"""The flat model: a degree-corrected Poisson block model of which pairs were seen."""

from concurrent.futures import Executor
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from sortal.arguments import check_arguments
from sortal.evidence.arrays import Floats, Ints, Ragged
from sortal.evidence.counts import count_matrix
from sortal.jit import kernel
from sortal.predicability.blocks import BlockRun, blocks_of, likeliest_clusters
from sortal.predicability.draws import draw, exponentiate
from sortal.predicability.embedding import Embedding, cluster, embed
from sortal.predicability.scores import FlatScorer, Seen
from sortal.workers import on_one_thread, run_each

RUNS = 16
ROUNDS = 8
FEWEST_A_CLUSTER = 3


class Presence(NamedTuple):
    """The cells that were seen, by object and by predicate."""

    rows: Ragged
    columns: Ragged

    @classmethod
    def of(cls, matrix: csr_array) -> "Presence":
        return cls(rows_of(matrix), rows_of(matrix.tocsc()))


def rows_of(matrix: Any) -> Ragged:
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
    return counted(table.rows, clusters[0], clusters[1], shape)


def continue_run(table: Presence, run: BlockRun, rounds: int, rng: np.random.Generator) -> BlockRun:
    """Stochastic EM. It also places the objects and predicates that the run has as `UNPLACED`."""
    for _ in range(rounds):
        run = draw_objects(table.rows, run, rng)
        run = draw_objects(table.columns, run.transposed(), rng).transposed()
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


def draw_objects(rows: Ragged, run: BlockRun, rng: np.random.Generator) -> BlockRun:
    drawn, block_counts = np.empty(len(rows), np.int16), np.zeros(run.block_counts.shape)
    known = run.predicate_clusters.astype(np.int16), run.log_rates().copy(), run.log_prior()
    _draw_clusters(rows.offsets, rows.values, *known, rng.random(len(rows)), drawn, block_counts)
    return BlockRun(drawn, run.predicate_clusters, block_counts)


@kernel()
def _draw_clusters(
    offsets: Ints,
    partners: Ints,
    partner_clusters: Ints,
    log_rates: Floats,
    log_prior: Floats,
    uniforms: Floats,
    drawn: Ints,
    block_counts: Floats,
) -> None:
    """Draw each row's cluster given its partners' clusters, and count its cells in their blocks."""
    size = len(log_prior)
    profile, touched = np.zeros(len(log_rates), np.float32), np.zeros(len(log_rates), np.int64)
    weights = np.zeros(size, np.float32)
    for row in range(len(drawn)):
        distinct = 0
        for cell in range(offsets[row], offsets[row + 1]):
            theirs = partner_clusters[partners[cell]]
            if theirs >= 0:
                if not profile[theirs]:
                    touched[distinct] = theirs
                    distinct += 1
                profile[theirs] += 1
        for own in range(size):
            weights[own] = log_prior[own]
        for place in range(distinct):
            count, rates = profile[touched[place]], log_rates[touched[place]]
            for own in range(size):
                weights[own] += count * rates[own]
        exponentiate(weights)
        drawn[row] = draw(weights, uniforms[row])
        for place in range(distinct):
            block_counts[drawn[row], touched[place]] += profile[touched[place]]
            profile[touched[place]] = 0


class FlatBlocks(BaseEstimator):
    """Clusters of objects and of predicates, with a rate for each block, averaged over runs.

    `fit` takes counts, objects by predicates, and uses only which are above 0. It sets `blocks_`,
    the runs, and `object_clusters_`, each object's likeliest cluster in the first of them.
    """

    def __init__(
        self,
        n_object_clusters: int = 64,
        n_predicate_clusters: int = 64,
        n_runs: int = RUNS,
        random_state: int | None = None,
    ) -> None:
        self.n_object_clusters = n_object_clusters
        self.n_predicate_clusters = n_predicate_clusters
        self.n_runs = n_runs
        self.random_state = random_state

    def fit(self, counts: Any, y: None = None, executor: Executor | None = None) -> Self:
        check_arguments(self, "n_object_clusters", "n_predicate_clusters", "n_runs")
        matrix, rng = count_matrix(counts), np.random.default_rng(self.random_state)
        table, embedding = Presence.of(matrix), on_one_thread(embed, matrix, rng)
        shape = self.n_object_clusters, self.n_predicate_clusters
        tasks = [(table, embedding, shape, own) for own in rng.spawn(self.n_runs)]
        runs = list(run_each(executor, fit_run, tasks))
        self.blocks_, self.scorer_ = blocks_of(runs), FlatScorer(seen_in(matrix), runs)
        self.object_clusters_ = likeliest_clusters(self.blocks_, table.rows)
        return self

    def lift(self, objects: Ints, predicates: Ints) -> Floats:
        """How many times likelier each pair is than the popularity of its two names predicts."""
        check_is_fitted(self)
        runs = self.scorer_.log_lifts(np.asarray(objects), np.asarray(predicates))
        return np.exp(sum(runs) / self.n_runs)
