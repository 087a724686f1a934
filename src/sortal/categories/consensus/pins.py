"""How a user's pins guide the other terms."""

import numpy as np

from sortal.categories.alignment import positions_of, with_old_ids
from sortal.categories.consensus.ensemble import Ensemble
from sortal.categories.fit import PinnedIds
from sortal.evidence.arrays import Bools, Ints
from sortal.evidence.linear import grouping

_MARGIN = 0.2  # with less, two pins split a kind along a line that the text does not show
_ROUNDS = 3


def named_by_pins(groups: Ints, pins: PinnedIds) -> Ints:
    """Ids for groups that were found freely. One that has most of an id's pins takes that id."""
    cells = np.stack([groups, pins.of_term])
    _, cell, together = np.unique(cells, axis=1, return_inverse=True, return_counts=True)
    of_id = positions_of(pins.of_term)
    is_most = 2 * together[cell.ravel()] > np.bincount(of_id)[of_id]
    return with_old_ids(groups, np.where(is_most, pins.of_term, -1), pins.next_id)


def following_pins(ensemble: Ensemble, ids: Ints, pins: PinnedIds) -> Ints:
    """Move the pinned terms. Another term follows only if it is surer there than where it was.

    So the runs must put it more often with the category that it joins, and with the terms that
    were moved there, than with its old fellows.
    """
    is_moved = pins.is_pinned & (pins.of_term != ids)
    known, categories = np.unique(np.where(is_moved, pins.of_term, ids), return_inverse=True)
    if not is_moved.any():
        return ids
    terms, led = np.arange(len(ids)), np.unique(categories[is_moved])
    to_pins = ensemble.agreement(np.where(is_moved, categories, -1))[:, led]
    for _ in range(_ROUNDS):
        shared = np.zeros((len(ids), len(known)))
        shared[:, : categories.max() + 1] = ensemble.agreement(categories, leave_out=True)
        there = np.minimum(shared[:, led], to_pins)
        follows = ~pins.is_pinned & (there.max(axis=1) > shared[terms, categories] + _MARGIN)
        categories = np.where(follows, led[there.argmax(axis=1)], categories)
    return known[categories]


def merged_down_to(n_categories: int, ensemble: Ensemble, ids: Ints, is_pinned: Bools) -> Ints:
    """Where pins have started categories, the likest merge. Two that hold pins never do."""
    while len(known := np.unique(ids)) > n_categories:
        categories, holds_pin = positions_of(ids), np.isin(known, ids[is_pinned])
        if holds_pin.all():
            break
        members = grouping(categories)
        likeness = members @ ensemble.agreement(categories) / members.sum(axis=1)[:, None]
        likeness[holds_pin] = -np.inf
        np.fill_diagonal(likeness, -np.inf)
        gone, kept = np.unravel_index(likeness.argmax(), likeness.shape)
        ids = np.where(categories == gone, known[kept], ids)
    return ids
