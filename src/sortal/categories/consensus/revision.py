"""Categories that change only as far as new evidence calls for."""

import numpy as np

from sortal.categories.consensus.ensemble import Ensemble, cut_into, joined, without_loners
from sortal.categories.fit import EarlierFit
from sortal.evidence.arrays import Floats, Ints

_LOYALTY = 0.15  # added to the likeness of two old fellows, and taken from that of two strangers


def revised(ensemble: Ensemble, earlier: EarlierFit, n_categories: int | None, seed: int) -> Ints:
    """The consensus again, in which the old categories count as far as their evidence is old.

    Unless a number is asked for, the tree is cut as high as it would be with no earlier fit. So a
    category splits, or two merge, only when the evidence passes that line by a margin.
    """
    old = np.unique(earlier.ids, return_inverse=True)[1]
    core = ensemble.core(n_categories, seed)
    if len(core) < 2:
        return np.zeros(len(old), np.int32)
    holds = np.sqrt(_LOYALTY) * np.where(earlier.ids >= 0, earlier.shares, 0)
    bonds = np.where(old[core, None] == old[core], 1, -1) * np.outer(holds[core], holds[core])
    tree = joined(ensemble.likeness(core) + bonds - _LOYALTY)
    categories: Ints = np.full(len(old), -1, np.int32)
    if n_categories:
        categories[core] = cut_into(tree, min(n_categories, len(core)))
    else:
        line = _LOYALTY + _cutting_line(ensemble, ensemble.categories(None, seed), seed)
        categories[core] = cut_into(tree, 1 + int((tree[:, 2] > line).sum()))
        stood_alone = (np.bincount(old, categories >= 0)[old] == 1) & (earlier.ids >= 0)
        categories = without_loners(categories, stood_alone)
    pulls = ensemble.agreement(categories) + _mean_bonds(categories, old, holds)
    return np.where(categories >= 0, categories, pulls.argmax(axis=1))


def _cutting_line(ensemble: Ensemble, free: Ints, seed: int) -> float:
    """The height at which the consensus was cut to give the categories `free`."""
    likeness = ensemble.likeness(ensemble.core(None, seed))
    heights = np.concatenate([[0], joined(likeness)[:, 2], [2]])
    joins = max(0, len(likeness) - 1 - int(free.max()))
    return float(heights[joins : joins + 2].mean())


def _mean_bonds(categories: Ints, old: Ints, holds: Floats) -> Floats:
    """Terms by categories: a term's mean bond with the members."""
    placed = categories >= 0
    held = np.zeros((old.max() + 1, categories.max() + 1))
    np.add.at(held, (old[placed], categories[placed]), holds[placed])
    return holds[:, None] * (2 * held[old] - held.sum(axis=0)) / np.bincount(categories[placed])
