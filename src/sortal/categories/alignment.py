"""Matching two groupings of the same things, so that a group keeps its number."""

import numpy as np

from sortal.evidence.arrays import Floats, Ints


def overlaps(before: Ints, after: Ints, weights: Floats | None = None) -> Floats:
    """Old groups by new groups: the members that they share. A group of -1 is none."""
    shared, both = np.zeros((before.max() + 1, after.max() + 1)), (before >= 0) & (after >= 0)
    np.add.at(shared, (before[both], after[both]), 1 if weights is None else weights[both])
    return shared


def forebears(shared: Floats) -> Ints:
    """For each new group its old one, or -1: the pairing by which most members stay put."""
    from scipy.optimize import linear_sum_assignment  # slow to import, and seldom needed

    old, new = linear_sum_assignment(shared, maximize=True)
    found = np.full(shared.shape[1], -1)
    found[new] = np.where(shared[old, new] > 0, old, -1)
    return found


def with_old_ids(groups: Ints, old_ids: Ints, next_id: int) -> Ints:
    """Each member's group as an id: its forebear's, or else one from `next_id`, largest first."""
    known, old = np.unique(np.append(old_ids, -1), return_inverse=True)
    ids, sizes = known[forebears(overlaps(old[:-1] - 1, groups)) + 1], np.bincount(groups)
    new = np.flatnonzero((ids < 0) & (sizes > 0))
    ids[new[np.argsort(-sizes[new], kind="stable")]] = next_id + np.arange(len(new))
    return ids[groups]


def numbered_like(groups: Ints, before: Ints) -> Ints:
    """Groups from 0 with none empty, and as many members as can be under their old number."""
    count = int(groups.max()) + 1
    numbers = forebears(overlaps(np.where(before < count, before, -1), groups))
    numbers[numbers < 0] = np.setdiff1d(np.arange(count), numbers)
    return numbers[groups].astype(np.int32)
