"""Cross-cutting trees over the kinds that a run of the flat model has found.

An object with a pair or two says nothing of its place in a tree that lacks its predicates. Its
kind does. So the trees are sampled over kinds, and an object goes where its kind goes.
"""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from sortal.evidence.arrays import Ints, Ragged
from sortal.evidence.linear import grouping
from sortal.predicability.blocks import BlockRun, chunks
from sortal.predicability.embedding import presence
from sortal.predicability.flat import Names
from sortal.predicability.tree.crossing import crossing_trees
from sortal.predicability.tree.sampling import ChainResult, Guess, Schedule, run_chain
from sortal.predicability.tree.start import Problem
from sortal.predicability.trees import Forest

SAMPLING, SETTLING = Schedule(0, 0, 8, 1), Schedule(0, 4, 0, 1)  # the first guess is close already
# What one more tree must add, and the share of its cost that is charged. Over objects the gain must
# be clear, but the charge is lower, since their own chains then test the tree.
ON_KINDS, ON_OBJECTS = (0.003, 1 / 2), (0.15, 1 / 3)


def run_chain_on_kinds(
    matrix: csr_array,
    objects: Names,
    run: BlockRun,
    start: Forest | int,
    keeps_samples: bool,
    rng: np.random.Generator,
) -> ChainResult:
    """Sample, starting from some trees over the objects, or afresh with at most so many trees.

    Each sample also draws each object's kind. The trees to read have it at its likeliest.
    """
    table = _kind_table(matrix, run)
    if isinstance(start, Forest):
        start = _over_kinds(start, run)
    else:
        start = crossing_trees(table, start, *ON_KINDS, rng)
    schedule = SAMPLING if keeps_samples else SETTLING
    chain = run_chain(Problem(table, "counts", of_kinds=True), start, schedule, rng)
    drawn = _drawn_kinds(objects.rows, run, schedule.samples, rng) if keeps_samples else ()
    samples = [_over_objects(*pair) for pair in zip(chain.samples, drawn, strict=True)]
    forest = _over_objects(chain.forest, run.likeliest(*objects)).collapsed()
    return ChainResult(samples, forest, chain.log_posterior)


def clearly_crossing(
    matrix: csr_array, run: BlockRun, max_trees: int, rng: np.random.Generator
) -> Guess | None:
    """A start for chains over the objects themselves, or None if one tree will do."""
    forest = crossing_trees(_kind_table(matrix, run), max_trees, *ON_OBJECTS, rng)
    return Guess(_over_objects(forest, run.object_clusters)) if len(forest.trees) > 1 else None


def _kind_table(matrix: csr_array, run: BlockRun) -> csr_array:
    """Kinds by predicates: how many objects of the kind were seen with the predicate."""
    kinds = grouping(run.object_clusters, len(run.block_counts))
    return (kinds @ presence(matrix)).sorted_indices()


def _drawn_kinds(rows: Ragged, run: BlockRun, samples: int, rng: np.random.Generator) -> Ints:
    """Samples by objects."""
    drawn = []
    for chunk in chunks(rows):
        edges = run.memberships(run.profiles(chunk)).cumsum(axis=1)[:, :-1]
        uniforms = rng.random((samples, len(chunk), 1), np.float32)
        drawn.append([(edges < own).sum(axis=1) for own in uniforms])
    return np.hstack(drawn)


def _over_kinds(forest: Forest, run: BlockRun) -> Forest:
    """With each kind at the node that has most of its objects."""
    kinds, trees = run.object_clusters.astype(np.int32), []
    for tree in forest.trees:
        placed, shape = tree.object_nodes >= 0, (len(run.block_counts), len(tree))
        cells = kinds[placed] * len(tree) + tree.object_nodes[placed]
        votes = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)
        trees.append(replace(tree, object_nodes=votes.argmax(axis=1)))
    return Forest(trees)


def _over_objects(forest: Forest, kinds: Ints) -> Forest:
    return Forest([replace(tree, object_nodes=tree.object_nodes[kinds]) for tree in forest.trees])
