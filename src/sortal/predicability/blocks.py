"""The lift that the flat block model gives a pair.

A run keeps one cluster for each object and predicate, and the pairs counted in each block. Soft
memberships and each predicate's own rates follow from those and the table when they are needed,
so any row can be placed, with or without one of its cells.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sortal.evidence.arrays import Floats, Ints, Ragged
from sortal.evidence.hashing import combine
from sortal.model.predicability import Blocks

UNPLACED = -1
BLOCK_PRIOR = 0.1  # added to each block's observed and expected count
PREDICATE_PRIOR = 1.0  # pairs' worth of trust in its blocks, beside a predicate's own counts
INDEPENDENT_CELLS = 10  # a row's cells overlap in meaning: together they count as this many at most
CHUNK = 8192  # rows at a time, to keep the dense work in the processor's cache


@dataclass(frozen=True, eq=False)
class BlockRun:
    """One run. Its methods speak of objects; on `transposed()` they do the same for predicates."""

    object_clusters: Ints
    predicate_clusters: Ints
    block_counts: Floats

    def transposed(self) -> "BlockRun":
        return BlockRun(self.predicate_clusters, self.object_clusters, self.block_counts.T)

    def shares(self) -> Floats:
        """Each object cluster's share of all pairs."""
        return self.block_counts.sum(axis=1) / self.block_counts.sum()

    def block_lifts(self) -> Floats:
        """Observed over expected pairs, object clusters by predicate clusters."""
        expected = np.outer(self.shares(), self.block_counts.sum(axis=0))
        return (self.block_counts + BLOCK_PRIOR) / (expected + BLOCK_PRIOR)

    def profiles(self, rows: Ragged) -> Floats:
        """How many of each row's predicates fall in each predicate cluster."""
        width = self.block_counts.shape[1] + 1  # the first column takes the unplaced
        starts = np.repeat(np.arange(len(rows)) * width + 1, rows.lengths)
        cells = starts + self.predicate_clusters.take(rows.values)
        counts = np.bincount(cells, minlength=len(rows) * width)
        return counts.reshape(-1, width)[:, 1:].astype(np.float32)

    def log_prior(self) -> Floats:
        sizes = np.bincount(self.object_clusters + 1, minlength=len(self.block_counts) + 1)[1:]
        return np.log(sizes + 0.5, dtype=np.float32)

    def log_rates(self) -> Floats:
        """What one pair in a predicate cluster adds to the log likelihood of an object cluster."""
        lifts = self.block_lifts()
        return (np.log(lifts).T - lifts @ self.transposed().shares()).astype(np.float32)

    @cached_property
    def _rates_and_prior(self) -> tuple[Floats, Floats]:
        return self.log_rates(), self.log_prior()

    def memberships(self, profiles: Floats) -> Floats:
        """P(object cluster) for each profile, tempered so that no row is sure of its cluster."""
        temperatures = 1 + (profiles.sum(axis=1, keepdims=True) - 1).clip(0) / INDEPENDENT_CELLS
        log_rates, log_prior = self._rates_and_prior
        return softmax(profiles / temperatures @ log_rates + log_prior)

    def likeliest(self, rows: Ragged, groups: Ragged) -> Ints:
        """Each row's likeliest cluster, given the groups of `equal_rows`."""
        distinct, clusters = rows.take(groups.values[groups.offsets[:-1]]), np.empty(len(rows), int)
        best = [self.memberships(self.profiles(chunk)).argmax(axis=1) for chunk in chunks(distinct)]
        clusters[groups.values] = np.repeat(np.concatenate(best), groups.lengths)
        return clusters

    def predicate_counts(self, columns: Ragged) -> tuple[Floats, Floats]:
        """Each column's observed and expected pairs in each object cluster, with their priors.

        Their ratio is the predicate's lift there: its blocks' lift, moved by its own counts.
        """
        profiles = self.transposed().profiles(columns)
        block_lifts = self.transposed().memberships(profiles) @ self.block_lifts().T
        expected = np.outer(columns.lengths, self.shares()) + PREDICATE_PRIOR / block_lifts
        return profiles + PREDICATE_PRIOR, expected.astype(np.float32)


def blocks_of(runs: list[BlockRun]) -> Blocks:
    return Blocks(
        np.array([run.object_clusters for run in runs], np.int16),
        np.array([run.predicate_clusters for run in runs], np.int16),
        np.array([run.block_counts for run in runs], np.float32),
    )


def runs_of(blocks: Blocks) -> list[BlockRun]:
    fields = blocks.object_clusters, blocks.predicate_clusters, blocks.block_counts
    return [BlockRun(*run) for run in zip(*fields, strict=True)]


def likeliest_clusters(blocks: Blocks, rows: Ragged) -> Ints:
    """Each row's likeliest cluster in the first run, numbered from the largest cluster down."""
    clusters = runs_of(blocks)[0].likeliest(rows, equal_rows(rows))
    return np.argsort(np.argsort(-np.bincount(clusters), kind="stable"))[clusters]


def equal_rows(rows: Ragged) -> Ragged:
    """The rows' numbers, in groups of those with the same values. A graph has few such groups."""
    keys = combine(np.arange(rows.values.max(initial=0) + 1, dtype=np.uint64), 1)
    sums = np.zeros(len(rows.values) + 1, np.uint64)
    np.cumsum(keys[rows.values], out=sums[1:])
    _, group_of, sizes = np.unique(
        np.diff(sums[rows.offsets]), return_inverse=True, return_counts=True
    )
    return Ragged.of_lengths(sizes, np.argsort(group_of, kind="stable").astype(np.int32))


def softmax(logits: Floats) -> Floats:
    logits = logits - logits.max(axis=1, keepdims=True)
    weights = np.exp(np.maximum(logits, -30, out=logits), out=logits)  # denormals are slow
    weights /= weights.sum(axis=1, keepdims=True)
    return weights


def chunks(rows: Ragged) -> Iterator[Ragged]:
    for start in range(0, len(rows), CHUNK):
        offsets = rows.offsets[start : start + CHUNK + 1]
        yield Ragged(offsets - offsets[0], rows.values[offsets[0] : offsets[-1]])


def columns_for(rows: Ragged, predicates: Ints, size: int) -> Ragged:
    """The objects seen with each of some sorted predicates, out of `size`."""
    wanted = np.zeros(size, bool)
    wanted[predicates] = True
    cells = np.flatnonzero(wanted[rows.values])
    columns = rows.values[cells]
    # NumPy sorts 16-bit numbers by radix, many times faster than wider ones.
    order = np.argsort(columns.astype(np.min_scalar_type(size)), kind="stable")
    objects = rows.row_of_value()[cells[order]]
    return Ragged.of_lengths(np.bincount(columns, minlength=size)[predicates], objects)
