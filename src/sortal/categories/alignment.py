"""Numbering groups: by size, or so that each keeps the number that it had before."""

import numpy as np

from sortal.evidence.arrays import Floats, Ints


def overlaps(before: Ints, after: Ints, weights: Floats | None = None) -> Floats:
    """Old groups by new groups: the members that they share. A group of -1 is none."""
    shared, both = np.zeros((before.max() + 1, after.max() + 1)), (before >= 0) & (after >= 0)
    np.add.at(shared, (before[both], after[both]), 1 if weights is None else weights[both])
    return shared


def best_matches(shared: Floats) -> Ints:
    """For each new group its old one, or -1: the pairing by which most members stay put."""
    from scipy.optimize import linear_sum_assignment  # slow to import, and seldom needed

    old, new = linear_sum_assignment(shared, maximize=True)
    found = np.full(shared.shape[1], -1)
    found[new] = np.where(shared[old, new] > 0, old, -1)
    return found


def with_old_ids(groups: Ints, old_ids: Ints, next_id: int) -> Ints:
    """Each member's group as an id: its best match's, or else one from `next_id`, largest first."""
    known, old = np.unique(np.append(old_ids, -1), return_inverse=True)
    ids, sizes = known[best_matches(overlaps(old[:-1] - 1, groups)) + 1], np.bincount(groups)
    new = np.flatnonzero((ids < 0) & (sizes > 0))
    ids[new[np.argsort(-sizes[new], kind="stable")]] = next_id + np.arange(len(new))
    return ids[groups]


def numbered_like(groups: Ints, before: Ints) -> Ints:
    """Groups from 0 with none empty, and as many members as can be under their old number."""
    count = int(groups.max()) + 1
    numbers = best_matches(overlaps(np.where(before < count, before, -1), groups))
    numbers[numbers < 0] = np.setdiff1d(np.arange(count), numbers)
    return numbers[groups].astype(np.int32)


def largest_first(labels: Ints, weights: Floats | None = None) -> Ints:
    """The same groups, numbered from the largest or the heaviest, with none empty."""
    _, first, groups = np.unique(labels, return_index=True, return_inverse=True)
    sizes = np.bincount(groups, weights)
    return np.argsort(np.lexsort((first, -sizes)))[groups].astype(np.int32)


def positions_of(ids: Ints) -> Ints:
    """The same groups, numbered from 0 in the order of their ids."""
    return np.unique(ids, return_inverse=True)[1].astype(np.int32)
