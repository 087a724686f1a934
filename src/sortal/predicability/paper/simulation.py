"""The paper's simulated data. Every matrix is objects by predicates."""

from dataclasses import dataclass

import numpy as np

from sortal.evidence.arrays import Bools, Ints
from sortal.predicability.trees import Tree

Seed = int | np.random.SeedSequence | np.random.Generator | None

# The shape of Figure 1's tree is inferred from Tables 1 and 2: see docs/reproduction.md.
_PARENTS = (-1, 0, 0, 1, 1, 3, 3)
_NODES_WITH_OBJECTS = (0, 2, 3, 4, 5, 6)


@dataclass(frozen=True, eq=False)
class DataSet:
    """The paper's R, T and D."""

    predicability: Bools
    truth: Bools
    counts: Ints


@dataclass(frozen=True)
class Generator:
    """Draws events from equation 4. `noise` is the share that fall on any pair alike."""

    equal_popularity: bool
    noise: float
    penalty: float = 10.0

    def draw(self, predicability: Bools, truth_rate: float, events: int, seed: Seed) -> DataSet:
        """For one seed, the truth matrix and popularities are the same at any number of events."""
        rng = np.random.default_rng(seed)
        truth = _draw_truth(predicability, truth_rate, rng)
        rates = np.exp(self.penalty * (truth - 1.0))
        if not self.equal_popularity:
            rates *= np.outer(rng.random(truth.shape[0]), rng.random(truth.shape[1]))
        chances = (1 - self.noise) * rates / rates.sum() + self.noise / rates.size
        counts = rng.multinomial(events, chances.ravel()).reshape(truth.shape)
        return DataSet(predicability, truth, counts)


# The paper's text describes the first; the figures in its Table 1 fit the second.
GENERATORS = {
    "stated": Generator(equal_popularity=False, noise=0.01),
    "clean": Generator(equal_popularity=True, noise=0.0),
}


def paper_tree(predicates_per_node: int = 6, objects_per_node: int = 3) -> Tree:
    """Figure 1's tree: seven nodes, one of them without objects."""
    return Tree(
        np.array(_PARENTS),
        np.repeat(_NODES_WITH_OBJECTS, objects_per_node),
        np.repeat(np.arange(len(_PARENTS)), predicates_per_node),
    )


def repeat_true_pairs(predicability: Bools, truth_rate: float, times: int, seed: Seed) -> DataSet:
    """Every true pair is seen exactly `times` times, and no other pair is seen."""
    truth = _draw_truth(predicability, truth_rate, np.random.default_rng(seed))
    return DataSet(predicability, truth, times * truth)


def crossing_predicability(seed: Seed) -> Bools:
    """The blocks of the paper's tree, shuffled until two spans cross, which no tree allows.

    As in the tree, the blocks' rows are all different, as are their columns, and none is empty.
    """
    rng, tree = np.random.default_rng(seed), paper_tree()
    blocks = paper_tree(1, 1).predicability()
    while not (_spans_cross(blocks) and _rows_are_distinct(blocks) & _rows_are_distinct(blocks.T)):
        blocks = rng.permutation(blocks.ravel()).reshape(blocks.shape)
    object_blocks = np.searchsorted(_NODES_WITH_OBJECTS, tree.object_nodes)
    return blocks[np.ix_(object_blocks, tree.predicate_nodes)]


def _draw_truth(predicability: Bools, truth_rate: float, rng: np.random.Generator) -> Bools:
    return predicability & (rng.random(predicability.shape) < truth_rate)


def _spans_cross(predicability: Bools) -> bool:
    shared = predicability.T.astype(int) @ predicability
    sizes = shared.diagonal()
    return bool(((shared > 0) & (shared < np.minimum.outer(sizes, sizes))).any())


def _rows_are_distinct(blocks: Bools) -> bool:
    return bool(blocks.any(axis=1).all()) and len(np.unique(blocks, axis=0)) == len(blocks)
