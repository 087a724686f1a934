"""Starting a chain from a given tree: its predicates' places, and everything's popularity."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from sortal.evidence.arrays import Floats
from sortal.evidence.linear import grouping
from sortal.predicability.embedding import presence
from sortal.predicability.tree.chain import Chain
from sortal.predicability.tree.items import Side
from sortal.predicability.tree.likelihood import (
    GRID,
    STRIDE,
    TRUTH_RATES,
    Kind,
    Likelihood,
    Parameters,
    count_levels,
)
from sortal.predicability.tree.prior import Prior
from sortal.predicability.trees import Forest, Tree, ancestors

STRAY_SHARE = 0.03  # of a predicate's pairs, taken to fall outside its span
FIRST_TRUTH_CLASS = 4
ROOM_BELOW, ROOM_ABOVE = 1.5, 3.0  # on the grid, around the first log popularities
FINEST_STEP = 0.2


@dataclass(frozen=True, eq=False)
class Problem:
    """What the chains on one table share. A row is an object, or else all those of one kind."""

    matrix: csr_array
    kind: Kind
    of_kinds: bool = False

    @property
    def pairs(self) -> csr_array:
        """The number of distinct pairs in each cell."""
        return self.matrix if self.of_kinds else presence(self.matrix)


def one_node(problem: Problem) -> Forest:
    objects, predicates = problem.matrix.shape
    return Forest([Tree(np.array([-1]), np.zeros(objects, int), np.zeros(predicates, int))])


def start_chain(problem: Problem, forest: Forest, rng: np.random.Generator) -> Chain:
    """A chain at `forest`, in which an object or predicate may be unplaced (-1)."""
    matrix, kind = problem.matrix, problem.kind
    forest = with_predicates_placed(problem.pairs, forest)
    levels, level_counts = count_levels(matrix.data, kind)
    cells = matrix.indices, matrix.indptr
    popularities = _log_popularities(
        csr_array((level_counts[levels], *cells), matrix.shape), forest
    )

    widest = max(float(np.ptp(logs)) for logs in popularities) + ROOM_BELOW + ROOM_ABOVE
    step = max(FINEST_STEP, widest / (GRID - 1))
    feet = [logs.min() - ROOM_BELOW * step * (GRID - 1) / widest for logs in popularities]
    buckets = [
        np.round((logs - foot) / step) for logs, foot in zip(popularities, feet, strict=True)
    ]
    if kind == "presence":
        buckets[1] += STRIDE * FIRST_TRUTH_CLASS

    by_object = csr_array((levels, *cells), matrix.shape)
    noise = 0.01 * matrix.nnz / np.prod(matrix.shape, dtype=float)
    return Chain(
        [_as_state(tree) for tree in forest.trees],
        _side(by_object, buckets[0]),
        _side(by_object.T.tocsr(), buckets[1]),
        Likelihood(kind, level_counts, step),
        Parameters(sum(feet), np.log(noise), np.log(0.01), TRUTH_RATES[FIRST_TRUTH_CLASS], 1.0),
        Prior(),
        rng,
    )


def _as_state(tree: Tree) -> Tree:
    object_nodes = np.where(tree.object_nodes < 0, tree.parents.argmin(), tree.object_nodes)
    return Tree(
        *(own.astype(np.int32) for own in (tree.parents, object_nodes, tree.predicate_nodes))
    )


def _side(levels: csr_array, buckets: Floats) -> Side:
    cells = levels.indptr.astype(np.int64), levels.indices.astype(np.int32, copy=False), levels.data
    return Side(*cells, buckets.astype(np.int32))


def span_scores(inside: Floats, totals: Floats, shares: Floats) -> Floats:
    """Predicates by spans: how much likelier a predicate's pairs are under a span than by chance.

    Of its `totals` pairs, `inside` are in the span, which has a share `shares` of all pairs.
    """
    gains = np.log((1 - STRAY_SHARE) / (STRAY_SHARE * shares) + 1, dtype=np.float32)
    return inside * gains + np.multiply(totals[:, None], np.log(STRAY_SHARE), dtype=np.float32)


def with_predicates_placed(pairs: csr_array, forest: Forest) -> Forest:
    """Put each unplaced predicate over the subtree in which its pairs are least a coincidence."""
    unplaced, nodes = np.flatnonzero(forest.predicate_nodes < 0), forest.predicate_nodes.copy()
    if len(unplaced):
        at_node = vstack([grouping(tree.object_nodes, len(tree)) @ pairs for tree in forest.trees])
        above = ancestors(forest.parents).astype(np.float32)
        shares = (at_node.sum(axis=1) @ above + 1) / (at_node.sum() / len(forest.trees) + 1)
        inside = at_node[:, unplaced].T @ above
        scores = span_scores(inside, inside.max(axis=1), shares)
        nodes[unplaced] = np.where(
            inside.any(axis=1), scores.argmax(axis=1), forest.parents.argmin()
        )
    return forest.with_predicates_at(nodes)


def _log_popularities(counts: csr_array, forest: Forest) -> tuple[Floats, Floats]:
    """log b and log a, such that each margin is what the trees' spans would lead one to expect."""
    above, placed = ancestors(forest.parents), forest.object_nodes[0] >= 0
    nodes, truth_rate = forest.object_nodes[:, placed], TRUTH_RATES[FIRST_TRUTH_CLASS]
    object_totals, predicate_totals = counts.sum(axis=1) + 0.5, placed @ counts + 0.5
    objects = object_totals / object_totals.mean()
    for _ in range(3):
        spanned = sum(np.bincount(own, objects[placed], len(forest)) for own in nodes) @ above
        predicates = predicate_totals / (truth_rate * spanned[forest.predicate_nodes] + 0.5)
        spanning = truth_rate * above @ np.bincount(forest.predicate_nodes, predicates, len(forest))
        offered = spanning[forest.object_nodes].sum(axis=0)
        typical = offered[placed].mean() + 1e-9
        objects = object_totals / (np.where(placed, offered, typical) + 0.05 * typical)
    return np.log(objects), np.log(predicates)
