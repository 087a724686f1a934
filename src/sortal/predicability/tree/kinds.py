"""Cross-cutting trees over the kinds that a run of the flat model has found.

An object with a pair or two says nothing of its place in a tree that lacks its predicates. Its
kind does. So the trees are sampled over kinds, and an object goes where its kind goes.
"""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from sortal.evidence.arrays import Ints
from sortal.evidence.linear import indicator
from sortal.predicability.blocks import BlockRun, chunks
from sortal.predicability.embedding import presence
from sortal.predicability.flat import rows_of
from sortal.predicability.tree.crossing import crossing_trees
from sortal.predicability.tree.sampling import ChainResult, Guess, Schedule, run_chain
from sortal.predicability.tree.start import Problem
from sortal.predicability.trees import Forest

KIND_SAMPLES = 8
FEWEST_SWEEPS = 4  # the first guess is close already
# What one more tree must add, and the share of its cost that is charged. Over objects the gain must
# be clear, but the charge is lower, since their own chains then test the tree.
ON_KINDS, ON_OBJECTS = (0.003, 1 / 2), (0.15, 1 / 3)


def run_chain_on_kinds(
    matrix: csr_array, run: BlockRun, max_trees: int, samples: int, rng: np.random.Generator
) -> ChainResult:
    """Each sample also draws each object's kind. The trees to read have it at its likeliest."""
    table = _kind_table(matrix, run)
    start = crossing_trees(table, max_trees, *ON_KINDS, rng)
    schedule = Schedule(0, max(FEWEST_SWEEPS - samples, 0), samples, 1)
    chain = run_chain(Problem(table, "counts", of_kinds=True), start, schedule, rng)
    kinds = []
    for rows in chunks(rows_of(matrix)):
        memberships = run.memberships(run.profiles(rows))
        edges = memberships.cumsum(axis=1)[:, :-1]
        drawn = [
            (edges < own).sum(axis=1) for own in rng.random((samples, len(rows), 1), np.float32)
        ]
        kinds.append([memberships.argmax(axis=1), *drawn])
    forest, *sampled = map(_over_objects, [chain.forest, *chain.samples], np.hstack(kinds))
    return ChainResult(sampled, forest.collapsed(), chain.log_posterior)


def clearly_crossing(
    matrix: csr_array, run: BlockRun, max_trees: int, rng: np.random.Generator
) -> Guess | None:
    """A start for chains over the objects themselves, or None if one tree will do."""
    forest = crossing_trees(_kind_table(matrix, run), max_trees, *ON_OBJECTS, rng)
    return Guess(_over_objects(forest, run.object_clusters)) if len(forest.trees) > 1 else None


def _kind_table(matrix: csr_array, run: BlockRun) -> csr_array:
    """Kinds by predicates: how many objects of the kind were seen with the predicate."""
    kinds = indicator(run.object_clusters, len(run.block_counts))
    return (kinds @ presence(matrix)).sorted_indices()


def _over_objects(forest: Forest, kinds: Ints) -> Forest:
    return Forest([replace(tree, object_nodes=tree.object_nodes[kinds]) for tree in forest.trees])
