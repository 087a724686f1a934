"""The state of one chain, and the moves that make up a sweep."""

from dataclasses import dataclass

import numpy as np

from sortal.evidence.arrays import Floats, Ints
from sortal.predicability.tree import items, rearrange
from sortal.predicability.tree.items import Side
from sortal.predicability.tree.likelihood import GRID, STRIDE, Likelihood, Parameters
from sortal.predicability.tree.prior import Prior
from sortal.predicability.tree.split_merge import split_and_merge
from sortal.predicability.trees import Tree, ancestors, depth_first

SPLIT_TRIES = 20
LONGEST_STEP = 3  # in buckets
LEAST_SPREAD = 0.5  # of the popularities' prior, in buckets


@dataclass(eq=False)
class Chain:
    """Nodes, buckets and parents are int32 throughout, so that each kernel compiles once."""

    parents: Ints
    objects: Side
    predicates: Side
    likelihood: Likelihood
    parameters: Parameters
    prior: Prior
    rng: np.random.Generator

    def __post_init__(self) -> None:
        predicate_buckets = self.likelihood.truth_classes * STRIDE - GRID
        self._sums = np.add.outer(np.arange(GRID), np.arange(predicate_buckets))
        self.use_prior(self.prior)
        self.tables = self.likelihood.tables(self.parameters)
        self.learn_bucket_priors()

    def use_prior(self, prior: Prior) -> None:
        self.prior = prior
        self.size_prior = prior.of_sizes(len(self.objects.nodes), len(self.predicates.nodes))

    def members(self) -> Ints:
        """The number of objects at each node, and the number of predicates."""
        sides = self.objects, self.predicates
        return np.array([np.bincount(side.nodes, minlength=len(self.parents)) for side in sides])

    def tree(self) -> Tree:
        nodes = self.objects.nodes.astype(np.int16), self.predicates.nodes.astype(np.int16)
        return Tree(self.parents.copy(), *nodes)

    def sweep(self) -> None:
        self.move_objects()
        self.move_predicates()
        blocks = self.block_gains()
        self.regraft(blocks)
        self.swap_contents(blocks)
        self.split_and_merge()
        self.use_prior(self.prior.redrawn(self.members(), self.rng))
        self.resample_parameters()
        self.learn_bucket_priors()

    def move_objects(self) -> Ints:
        """Move every object, and return the node that was likeliest for each."""
        below = depth_first(self.parents)[1:]
        flow = np.column_stack([self.parents[below], below])
        return self._move(self.objects, self.predicates, flow, self._sums, self.object_prior)

    def move_predicates(self) -> Ints:
        below = depth_first(self.parents)[:0:-1]
        flow = np.column_stack([below, self.parents[below]])
        return self._move(self.predicates, self.objects, flow, self._sums.T, self.predicate_prior)

    def _move(self, own: Side, other: Side, flow: Ints, sums: Ints, bucket_prior: Floats) -> Ints:
        others = self._histogram(other, sums.shape[1])
        background, gain = self.tables
        empty = background[0][sums] @ others.sum(axis=0) + bucket_prior, gain[0][sums] @ others.T
        proposed, uniforms = self._propose(own, len(sums)), self.rng.random((len(own.nodes), 2))
        likeliest, pseudocount = np.empty_like(own.nodes), float(self.prior.pseudocount)
        items.move_items(
            own, other, flow, background, gain, *empty, pseudocount, proposed, uniforms, likeliest
        )
        return likeliest

    def _propose(self, side: Side, buckets: int) -> Ints:
        """A nearby popularity and, where there are several, a nearby truth class."""
        steps = self.rng.integers(-LONGEST_STEP, LONGEST_STEP + 1, len(side.nodes))
        if buckets > GRID:
            steps += STRIDE * self.rng.integers(-1, 2, len(steps))
        proposed = side.buckets + steps
        valid = (proposed >= 0) & (proposed < buckets) & (proposed % STRIDE < GRID)
        return np.where(valid, proposed, side.buckets).astype(np.int32)

    def _histogram(self, side: Side, buckets: int) -> Floats:
        """The items at each node in each bucket."""
        cells = side.nodes * buckets + side.buckets
        counts = np.bincount(cells, minlength=len(self.parents) * buckets)
        return counts.reshape(-1, buckets).astype(float)

    def _histograms(self) -> tuple[Floats, Floats]:
        object_buckets, predicate_buckets = self._sums.shape
        objects = self._histogram(self.objects, object_buckets)
        return objects, self._histogram(self.predicates, predicate_buckets)

    def block_gains(self) -> Floats:
        """`[k, l]` is what the log likelihood gains if l's predicates span k's objects."""
        objects, predicates = self._histograms()
        blocks = objects @ self.tables.gain[0][self._sums] @ predicates.T
        items.add_cell_gains(self.objects, self.predicates, self.tables.gain, blocks)
        return blocks

    def regraft(self, blocks: Floats) -> None:
        rearrange.regraft(self.parents, blocks, self.rng.random(len(self.parents)))

    def swap_contents(self, blocks: Floats) -> None:
        size = len(self.parents)
        contents = np.array([range(size)] * 2)
        rearrange.swap_contents(self.parents, blocks, contents, self.rng.random((2 * size, 4)))
        for side, moved_to in zip((self.objects, self.predicates), contents.argsort(), strict=True):
            side.nodes[:] = moved_to[side.nodes]

    def split_and_merge(self) -> None:
        room = np.concatenate([self.parents, np.zeros(SPLIT_TRIES, np.int32)])
        state = room, len(self.parents), self.objects, self.predicates
        priors = self.size_prior, self.prior.pseudocount
        size = split_and_merge(*state, self.tables.gain, *priors, SPLIT_TRIES, self.rng)
        self.parents = room[:size]

    def tally(self) -> Floats:
        """All cells, the empty ones too, by whether they are spanned, level and bucket sum."""
        above, tally = ancestors(self.parents), np.zeros((2, *self.tables.gain.shape))
        items.tally_cells(self.objects, self.predicates, above, tally)
        objects, predicates = self._histograms()
        for spanned, blocks in enumerate((~above, above)):
            cells = (objects.T @ blocks @ predicates).ravel()
            totals = np.bincount(self._sums.ravel(), cells, tally.shape[2])
            tally[spanned, 0] = totals - tally[spanned].sum(axis=0)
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
        size = len(self.parents)
        score = np.vdot(self.tally(), self.likelihood.log_probabilities(self.parameters))
        score += self.object_prior[self.objects.buckets].sum()
        score += self.predicate_prior[self.predicates.buckets].sum()
        return float(score + self.prior.of_members(self.members()).sum() + self.size_prior[size])


def _bucket_prior(buckets: Ints, truth_classes: int) -> Floats:
    """The log prior of each bucket: a Gaussian over popularities, times the class's share."""
    counts = np.bincount(buckets, minlength=truth_classes * STRIDE).reshape(-1, STRIDE)
    grid, shares = np.arange(STRIDE), counts.sum(axis=0) / len(buckets)
    squares = (grid - grid @ shares) ** 2
    gaussian = -0.5 * squares / (squares @ shares + LEAST_SPREAD**2)
    classes = np.log((counts.sum(axis=1) + 1) / (len(buckets) + truth_classes))
    return np.add.outer(classes, gaussian - np.log(np.exp(gaussian[:GRID]).sum())).ravel()[:-GRID]
