"""Running a whole chain: its start, its samples, and one tree to read."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from sortal.predicability.blocks import UNPLACED
from sortal.predicability.embedding import Points
from sortal.predicability.tree.chain import Chain
from sortal.predicability.tree.grow import grow_chain, trimmed_chain
from sortal.predicability.tree.likelihood import Kind
from sortal.predicability.tree.prune import prune
from sortal.predicability.tree.start import Problem, one_node, start_chain, with_predicates_placed
from sortal.predicability.trees import Forest

CHAINS = 4
SMALL_TABLE = 1000  # non-zero cells, up to which exact moves find the tree from a single node
LARGE_TABLE = 100_000
MANY_OBJECTS = 100_000  # so many leave no doubt about the tree, and only need placing in it
CELLS_PER_NAME = 20  # moving an object or a predicate costs about as much as so many cells


class Guess(NamedTuple):
    """Crossing trees with too many nodes, and perhaps a tree too many."""

    forest: Forest


Fresh = Guess | Points


class Schedule(NamedTuple):
    growth_rounds: int
    burn_in: int
    samples: int
    thinning: int

    @classmethod
    def for_table(cls, matrix: csr_array) -> "Schedule":
        """A small table has a wide posterior and cheap sweeps; a large one has neither."""
        if matrix.nnz <= SMALL_TABLE:
            return cls(0, 50, 50, 2)
        if not is_large(matrix):
            return cls(3, 50, 20, 2)
        return cls(2, 4, 8, 1) if matrix.shape[0] <= MANY_OBJECTS else cls(2, 1, 2, 1)


def is_large(matrix: csr_array) -> bool:
    return matrix.nnz + CELLS_PER_NAME * sum(matrix.shape) > LARGE_TABLE


class ChainResult(NamedTuple):
    samples: list[Forest]
    forest: Forest
    log_posterior: float


def usable_likelihoods(matrix: csr_array) -> list[Kind]:
    """Counts that are all alike say no more than presence."""
    return ["counts", "presence"] if np.ptp(np.ceil(matrix.data)) else ["presence"]


def run_chain(
    problem: Problem, start: Forest | Fresh, schedule: Schedule, rng: np.random.Generator
) -> ChainResult:
    """Sample, starting warm from some trees, from a guess, or from the objects' embedding."""
    if isinstance(start, Guess):
        chain = trimmed_chain(problem, start.forest, rng)
    elif isinstance(start, Forest):
        chain = start_chain(problem, start, rng)
        chain.move_objects()  # places the unplaced, before the parameters are fitted to them
        chain.resample_parameters()
    elif problem.matrix.nnz <= SMALL_TABLE:
        chain = start_chain(problem, one_node(problem), rng)
    else:
        chain = grow_chain(problem, start, schedule.growth_rounds, rng)
    for _ in range(schedule.burn_in):
        chain.sweep()
    samples = []
    for _ in range(schedule.samples):
        for _ in range(schedule.thinning):
            chain.sweep()
        samples.append(chain.forest())
    return ChainResult(samples, _tidied(chain, problem.pairs), chain.log_posterior())


def best_forest(chains: list[ChainResult]) -> Forest:
    return max(chains, key=lambda chain: chain.log_posterior).forest


def _tidied(chain: Chain, matrix: csr_array) -> Forest:
    """The trees to read: no node that the data do not need, and each item at its likeliest.

    A rare predicate may pass as noise and sit at any small node. That would mislead a reader, so
    one that spans none of its objects is put over them.
    """
    for _ in range(2):
        prune(chain)
        chain.move_objects(to_likeliest=True)
        chain.move_predicates(to_likeliest=True)
    forest, cells = chain.forest(), matrix.tocoo()
    spanned = np.bincount(cells.col[forest.spans(cells.row, cells.col)], minlength=matrix.shape[1])
    forest = forest.with_predicates_at(np.where(spanned > 0, forest.predicate_nodes, UNPLACED))
    forest = with_predicates_placed(matrix, forest).collapsed()

    # The tree that sorts most pairs comes first, and takes the predicates that span everything.
    nodes = forest.predicate_nodes
    is_general = forest.parents[nodes] < 0
    trees = forest.tree_of_node[nodes[cells.col[~is_general[cells.col]]]]
    pairs = np.bincount(trees, minlength=len(forest.trees))
    order = np.argsort(-pairs, kind="stable")[: max(np.count_nonzero(pairs), 1)]
    forest = Forest([forest.trees[tree] for tree in order])
    return forest.with_predicates_at(np.where(is_general, 0, forest.predicate_nodes))
