"""Starting a chain from a given tree: its predicates' places, and everything's popularity."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.linear import indicator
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
from sortal.predicability.trees import Tree, ancestors

STRAY_SHARE = 0.03  # of a predicate's pairs, taken to fall outside its span
FIRST_TRUTH_CLASS = 4
ROOM_BELOW, ROOM_ABOVE = 1.5, 3.0  # on the grid, around the first log popularities
FINEST_STEP = 0.2


@dataclass(frozen=True, eq=False)
class Problem:
    """What the chains on one table share."""

    matrix: csr_array
    kind: Kind


def one_node(problem: Problem) -> Tree:
    objects, predicates = problem.matrix.shape
    return Tree(np.array([-1]), np.zeros(objects, int), np.zeros(predicates, int))


def start_chain(problem: Problem, tree: Tree, rng: np.random.Generator) -> Chain:
    """A chain at `tree`, in which an object or predicate may be unplaced (-1)."""
    matrix, kind = problem.matrix, problem.kind
    tree = with_predicates_placed(matrix, tree)
    levels, level_counts = count_levels(matrix.data, kind)
    cells = matrix.indices, matrix.indptr
    popularities = _log_popularities(csr_array((level_counts[levels], *cells), matrix.shape), tree)

    widest = max(float(np.ptp(logs)) for logs in popularities) + ROOM_BELOW + ROOM_ABOVE
    step = max(FINEST_STEP, widest / (GRID - 1))
    feet = [logs.min() - ROOM_BELOW * step * (GRID - 1) / widest for logs in popularities]
    buckets = [
        np.round((logs - foot) / step) for logs, foot in zip(popularities, feet, strict=True)
    ]
    if kind == "presence":
        buckets[1] += STRIDE * FIRST_TRUTH_CLASS

    by_object = csr_array((levels, *cells), matrix.shape)
    object_nodes = np.where(tree.object_nodes < 0, tree.parents.argmin(), tree.object_nodes)
    noise = 0.01 * matrix.nnz / np.prod(matrix.shape, dtype=float)
    return Chain(
        tree.parents.astype(np.int32),
        _side(by_object, object_nodes, buckets[0]),
        _side(by_object.T.tocsr(), tree.predicate_nodes, buckets[1]),
        Likelihood(kind, level_counts, step),
        Parameters(sum(feet), np.log(noise), np.log(0.01), TRUTH_RATES[FIRST_TRUTH_CLASS], 1.0),
        Prior(),
        rng,
    )


def _side(levels: csr_array, nodes: Ints, buckets: Floats) -> Side:
    cells = levels.indptr.astype(np.int64), levels.indices.astype(np.int32, copy=False), levels.data
    return Side(*cells, nodes.astype(np.int32), buckets.astype(np.int32))


def with_predicates_placed(matrix: csr_array, tree: Tree) -> Tree:
    """Put each unplaced predicate over the subtree in which its pairs are least a coincidence."""
    unplaced, nodes = np.flatnonzero(tree.predicate_nodes < 0), tree.predicate_nodes.copy()
    if len(unplaced):
        at_node = indicator(tree.object_nodes, len(tree)) @ presence(matrix)
        above = ancestors(tree.parents).astype(np.float32)
        shares = (at_node.sum(axis=1) @ above + 1) / (at_node.sum() + 1)
        inside = at_node[:, unplaced].T @ above
        scores = inside * np.log((1 - STRAY_SHARE) / (shares * STRAY_SHARE) + 1)
        nodes[unplaced] = np.where(inside.any(axis=1), scores.argmax(axis=1), tree.parents.argmin())
    return Tree(tree.parents, tree.object_nodes, nodes)


def _log_popularities(counts: csr_array, tree: Tree) -> tuple[Floats, Floats]:
    """log b and log a, such that each margin is what the tree's spans would lead one to expect."""
    above, placed = ancestors(tree.parents), tree.object_nodes >= 0
    nodes, truth_rate = tree.object_nodes[placed], TRUTH_RATES[FIRST_TRUTH_CLASS]
    object_totals, predicate_totals = counts.sum(axis=1) + 0.5, placed @ counts + 0.5
    objects = object_totals / object_totals.mean()
    for _ in range(3):
        spanned = np.bincount(nodes, objects[placed], len(tree)) @ above
        predicates = predicate_totals / (truth_rate * spanned[tree.predicate_nodes] + 0.5)
        spanning = truth_rate * above @ np.bincount(tree.predicate_nodes, predicates, len(tree))
        typical = spanning[nodes].mean()
        offered = np.where(placed, spanning[tree.object_nodes], typical)
        objects = object_totals / (offered + 0.05 * typical)
    return np.log(objects), np.log(predicates)
