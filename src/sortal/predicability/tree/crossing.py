"""How many trees the data call for, and a first guess at them.

This works on kinds of objects, as k-means does on points: each tree is rebuilt from its own
predicates, and each predicate then goes to the tree with the span that suits it best.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from sortal.evidence.arrays import Floats, Ints
from sortal.predicability.blocks import UNPLACED
from sortal.predicability.tree.grow import joined
from sortal.predicability.tree.start import span_scores, with_predicates_placed
from sortal.predicability.trees import Forest, Tree, ancestors

MOST_PREDICATES = 1000  # the most widely used shape the trees
ROUNDS = 3
MOST_FAILURES = 6  # a new tree starts from a random share of the misfits


class _Sharing(NamedTuple):
    shapes: list[Ints]  # each tree's parents, with the kinds as its first nodes
    fits: Floats  # trees by predicates: the log ratio to chance, with the node summed out

    @property
    def explained(self) -> float:
        return float((np.logaddexp.reduce(self.fits) - np.log(len(self.fits))).sum())


def crossing_trees(
    table: csr_array, max_trees: int, least_gain: float, cost_share: float, rng: np.random.Generator
) -> Forest:
    """Add trees while each explains `least_gain` times more, and more than it takes to describe.

    Placing n kinds in a tree is taken to cost `cost_share` of n log n.
    `table` counts pairs, kinds by predicates. The trees hold its kinds, and no predicate yet.
    """
    kinds, in_use = table.shape[0], np.count_nonzero(table.sum(axis=1))
    shares = (table.sum(axis=1) + 0.1) / (table.sum() + 0.1 * kinds)
    common = np.argsort(-table.sum(axis=0), kind="stable")[:MOST_PREDICATES]
    profiles = table[:, common].toarray()
    best, cost = (
        _refitted(profiles, shares, np.zeros(profiles.shape[1], int)),
        cost_share * xlogy(in_use, in_use),
    )
    failures = 0
    while len(best.shapes) < max_trees and failures < MOST_FAILURES:
        more = _refitted(profiles, shares, _with_new_tree(best, profiles, shares, rng))
        needed = best.explained + max(least_gain * best.explained, cost)
        if len(more.shapes) > len(best.shapes) and more.explained > needed:
            best = more
        else:
            failures += 1
    # The rarer predicates will choose among the spans that the common ones have taken.
    forest = Forest(
        [Tree(own, np.arange(kinds), np.full(len(common), UNPLACED)) for own in best.shapes]
    )
    forest = with_predicates_placed(table[:, common], forest).collapsed()
    return forest.with_predicates_at(np.full(table.shape[1], UNPLACED))


def _refitted(profiles: Floats, shares: Floats, tree_of: Ints) -> _Sharing:
    for _ in range(ROUNDS):
        shapes = [joined(profiles[:, tree_of == tree]) for tree in np.unique(tree_of)]
        fits = np.array([_fits(profiles, shares, parents) for parents in shapes])
        tree_of = fits.argmax(axis=0)
    return _Sharing(shapes, fits)


def _fits(profiles: Floats, shares: Floats, parents: Ints) -> Floats:
    above = ancestors(parents)[: len(profiles)].astype(np.float32)
    scores = span_scores(
        profiles.T @ above, profiles.sum(axis=0), (shares @ above).astype(np.float32)
    )
    top = scores.max(axis=1)
    return top + np.log(np.exp((scores - top[:, None]).clip(-30)).mean(axis=1))


def _with_new_tree(
    sharing: _Sharing, profiles: Floats, shares: Floats, rng: np.random.Generator
) -> Ints:
    """The new tree takes the predicates whose own best span beats their tree's by most."""
    totals = profiles.sum(axis=0)
    is_home = profiles > 0.5 * np.outer(shares, totals)
    inside, own_shares = (profiles * is_home).sum(axis=0), (shares @ is_home).clip(1e-6)
    ideal = span_scores(inside[:, None], totals, own_shares[:, None])[:, 0]
    misfits = (
        (ideal - sharing.fits.max(axis=0)) / np.sqrt(totals + 1) * rng.exponential(size=len(totals))
    )
    moved = np.argsort(-misfits, kind="stable")[: -(-len(totals) // (len(sharing.shapes) + 1))]
    tree_of = sharing.fits.argmax(axis=0)
    tree_of[moved] = len(sharing.shapes)
    return tree_of
