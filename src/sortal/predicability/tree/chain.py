"""The state of one chain, and the moves that make up a sweep.

Popularities lie on a grid, so the empty cells are summed from small histograms, and a sweep costs
the non-zero cells plus the names times the nodes.
"""

from dataclasses import dataclass, replace

import numpy as np

from sortal.evidence.arrays import Floats, Ints
from sortal.predicability.tree import items, rearrange
from sortal.predicability.tree.items import Side
from sortal.predicability.tree.likelihood import GRID, STRIDE, Likelihood, Parameters
from sortal.predicability.tree.prior import Prior
from sortal.predicability.tree.split_merge import split_and_merge
from sortal.predicability.trees import Forest, Tree, ancestors, depth_first

SPLIT_TRIES = 20
LONGEST_STEP = 3  # in buckets
LEAST_SPREAD = 0.5  # of the popularities' prior, in buckets


@dataclass(eq=False)
class Chain:
    """Nodes, buckets and parents are int32 throughout, so that each kernel compiles once."""

    trees: list[Tree]
    objects: Side
    predicates: Side
    likelihood: Likelihood
    parameters: Parameters
    prior: Prior
    rng: np.random.Generator

    def __post_init__(self) -> None:
        predicate_buckets = self.likelihood.truth_classes * STRIDE - GRID
        self._sums = np.add.outer(np.arange(GRID), np.arange(predicate_buckets))
        self.tables = self.likelihood.tables(self.parameters)
        self.learn_bucket_priors()

    def size_prior(self, tree: Tree) -> Floats:
        elsewhere = sum(map(len, self.trees)) - len(tree)
        return self.prior.of_sizes(len(tree.object_nodes), len(tree.predicate_nodes), elsewhere)

    def members(self) -> list[Ints]:
        return [tree.members() for tree in self.trees]

    def forest(self) -> Forest:
        """A copy of the state, which takes less room."""
        arrays = [(t.parents, t.object_nodes, t.predicate_nodes) for t in self.trees]
        return Forest([Tree(*(array.astype(np.int16) for array in own)) for own in arrays])

    def sweep(self) -> None:
        self.move_objects()
        self.move_predicates()
        for number, tree in enumerate(self.trees):
            blocks = self.block_gains(tree)
            self.regraft(tree, blocks)
            self.swap_contents(tree, blocks)
            self.trees[number] = self.split_and_merged(tree)
        self.prior = self.prior.redrawn(self.members(), self.rng)
        self.resample_parameters()
        self.learn_bucket_priors()

    def move_objects(self, to_likeliest: bool = False) -> None:
        """Move every object in every tree."""
        forest = Forest(self.trees)
        nodes = forest.object_nodes, forest.predicate_nodes[None], forest.starts
        sides, buckets = (self.objects, self.predicates), (self._sums, self.object_prior)
        moved = self._move(*sides, *nodes, _downward(forest), *buckets, to_likeliest)
        for tree, own, start in zip(self.trees, moved, forest.starts, strict=False):
            tree.object_nodes[:] = own - start

    def move_predicates(self, to_likeliest: bool = False) -> None:
        """Move every predicate, to any node of any tree."""
        forest = Forest(self.trees)
        nodes = forest.predicate_nodes[None], forest.object_nodes, forest.starts[[0, -1]]
        sides, upward = (self.predicates, self.objects), np.flip(_downward(forest)).copy()
        buckets = self._sums.T, self.predicate_prior
        (moved,) = self._move(*sides, *nodes, upward, *buckets, to_likeliest)
        self.trees = list(forest.with_predicates_at(moved).trees)

    def _move(
        self,
        own: Side,
        other: Side,
        own_nodes: Ints,
        other_nodes: Ints,
        starts: Ints,
        flow: Ints,
        sums: Ints,
        bucket_prior: Floats,
        to_likeliest: bool,
    ) -> Ints:
        """The nodes that were drawn, or else those that were likeliest."""
        others = _histogram(other_nodes, other.buckets, starts[-1], sums.shape[1])
        background, gain = self.tables
        in_bucket = others.sum(axis=0) / len(other_nodes)
        empty = background[0][sums] @ in_bucket + bucket_prior, gain[0][sums] @ others.T
        proposed = self._propose(own, len(sums))
        uniforms = self.rng.random((len(proposed), len(own_nodes) + 1))
        likeliest = np.empty_like(own_nodes if to_likeliest else own_nodes[:0])
        pseudocount = float(self.prior.pseudocount)
        state = own, other, own_nodes, other_nodes, starts, flow
        items.move_items(
            *state, background, gain, *empty, pseudocount, proposed, uniforms, likeliest
        )
        return likeliest if to_likeliest else own_nodes

    def _propose(self, side: Side, buckets: int) -> Ints:
        """A nearby popularity and, where there are several, a nearby truth class."""
        steps = self.rng.integers(-LONGEST_STEP, LONGEST_STEP + 1, len(side.buckets))
        if buckets > GRID:
            steps += STRIDE * self.rng.integers(-1, 2, len(steps))
        proposed = side.buckets + steps
        valid = (proposed >= 0) & (proposed < buckets) & (proposed % STRIDE < GRID)
        return np.where(valid, proposed, side.buckets).astype(np.int32)

    def _histograms(self, tree: Tree) -> tuple[Floats, Floats]:
        object_buckets, predicate_buckets = self._sums.shape
        return (
            _histogram(tree.object_nodes, self.objects.buckets, len(tree), object_buckets),
            _histogram(tree.predicate_nodes, self.predicates.buckets, len(tree), predicate_buckets),
        )

    def _cells(self, tree: Tree) -> tuple[Side, Side, Ints, Ints]:
        return self.objects, self.predicates, tree.object_nodes, tree.predicate_nodes

    def block_gains(self, tree: Tree) -> Floats:
        """`[k, l]` is what the log likelihood gains if l's predicates span k's objects."""
        objects, predicates = self._histograms(tree)
        blocks = objects @ self.tables.gain[0][self._sums] @ predicates.T
        items.add_cell_gains(*self._cells(tree), self.tables.gain, blocks)
        return blocks

    def regraft(self, tree: Tree, blocks: Floats) -> None:
        rearrange.regraft(tree.parents, blocks, self.rng.random(len(tree)))

    def swap_contents(self, tree: Tree, blocks: Floats) -> None:
        contents = np.array([range(len(tree))] * 2)
        rearrange.swap_contents(tree.parents, blocks, contents, self.rng.random((2 * len(tree), 4)))
        sides = tree.object_nodes, tree.predicate_nodes
        for nodes, moved_to in zip(sides, contents.argsort(), strict=True):
            nodes[:] = np.append(moved_to, -1)[nodes]

    def split_and_merged(self, tree: Tree) -> Tree:
        tries = -(-SPLIT_TRIES // len(self.trees))
        room = np.concatenate([tree.parents, np.zeros(tries, np.int32)])
        state, priors = (
            (room, len(tree), *self._cells(tree)),
            (self.size_prior(tree), self.prior.pseudocount),
        )
        size = split_and_merge(*state, self.tables.gain, *priors, tries, self.rng)
        return replace(tree, parents=room[:size])

    def tally(self) -> Floats:
        """All cells, the empty ones too, by whether they are spanned, level and bucket sum."""
        tally = np.zeros((2, *self.tables.gain.shape))
        totals = np.zeros_like(tally[:, 0])
        for tree in self.trees:
            above = ancestors(tree.parents)
            items.tally_cells(*self._cells(tree), above, tally)
            objects, predicates = self._histograms(tree)
            for spanned, blocks in enumerate((~above, above)):
                cells = (objects.T @ blocks @ predicates).ravel()
                totals[spanned] += np.bincount(self._sums.ravel(), cells, tally.shape[2])
        tally[:, 0] = totals - tally.sum(axis=1)
        return tally

    def resample_parameters(self) -> None:
        tries = int(np.clip(len(self.objects.partners) / 500, 3, 60))  # cheap beside a large sweep
        self.parameters = self.likelihood.resample(self.parameters, self.tally(), tries, self.rng)
        self.tables = self.likelihood.tables(self.parameters)

    def learn_bucket_priors(self) -> None:
        """Empirical Bayes, and so the one step that is not exact MCMC."""
        self.object_prior = _bucket_prior(self.objects.buckets, 1)
        self.predicate_prior = _bucket_prior(self.predicates.buckets, self.likelihood.truth_classes)

    def log_posterior(self) -> float:
        """Up to a constant that chains on the same table and grid share."""
        score = np.vdot(self.tally(), self.likelihood.log_probabilities(self.parameters))
        score += self.object_prior[self.objects.buckets].sum()
        score += self.predicate_prior[self.predicates.buckets].sum()
        return float(score + self.prior.of_forest(self.members()))


def _downward(forest: Forest) -> Ints:
    """Each edge as (parent, child), a parent's own edge first."""
    order = depth_first(forest.parents)
    below = order[forest.parents[order] >= 0]
    return np.column_stack([forest.parents[below], below]).astype(np.uint32)


def _histogram(nodes: Ints, buckets: Ints, n_nodes: int, n_buckets: int) -> Floats:
    """The items at each node in each bucket."""
    counts = np.bincount(
        ((nodes + 1) * n_buckets + buckets).ravel(), minlength=(n_nodes + 1) * n_buckets
    )
    return counts.reshape(-1, n_buckets)[1:].astype(float)


def _bucket_prior(buckets: Ints, truth_classes: int) -> Floats:
    """The log prior of each bucket: a Gaussian over popularities, times the class's share."""
    counts = np.bincount(buckets, minlength=truth_classes * STRIDE).reshape(-1, STRIDE)
    grid, shares = np.arange(STRIDE), counts.sum(axis=0) / len(buckets)
    squares = (grid - grid @ shares) ** 2
    gaussian = -0.5 * squares / (squares @ shares + LEAST_SPREAD**2)
    classes = np.log((counts.sum(axis=1) + 1) / (len(buckets) + truth_classes))
    return np.add.outer(classes, gaussian - np.log(np.exp(gaussian[:GRID]).sum())).ravel()[:-GRID]
