"""How a user's pins guide the other terms."""

import numpy as np

from sortal.categories.alignment import with_old_ids
from sortal.categories.consensus.ensemble import Ensemble, cut_into, joined
from sortal.categories.consensus.revision import cutting_line, without_loners
from sortal.evidence.arrays import Bools, Ints
from sortal.evidence.linear import indicator

_APART = -1e9  # the likeness of two terms that are pinned to different categories
_REACH = 0.25  # how much higher the tree is cut when there is a pin for every category
_PINS_FOR_A_LINE, _INSEPARABLE = 3, 0.25
_PIN_SHARE = 0.5  # of a category's pull, that comes from its pinned terms
_MARGIN = 0.1
_ROUNDS = 3


def around_pins(
    ensemble: Ensemble, pinned_ids: Ints, n_categories: int | None, seed: int, next_id: int
) -> Ints:
    """The consensus, in which terms pinned together join first and terms pinned apart never do.

    Pins keep kinds apart, so the more kinds they cover, the further the joining can safely go.
    """
    pinned, free = pinned_ids >= 0, ensemble.categories(n_categories, seed)
    core = np.union1d(ensemble.core(n_categories, seed), np.flatnonzero(pinned))
    if not pinned.any() or len(core) < 2:
        return with_old_ids(free, pinned_ids, next_id)
    ids, n_pinned = pinned_ids[core], len(np.unique(pinned_ids[pinned]))
    likeness = ensemble.likeness(core).astype(np.float64) - 1e-3  # so that none ties with a pin
    asked = np.where(ids[:, None] == ids, 1, _APART)
    tree = joined(np.where(np.outer(ids >= 0, ids >= 0), asked, likeness))
    line = cutting_line(ensemble, free, seed) + _REACH * min(1, n_pinned / (free.max() + 1)) ** 2
    count = max(n_categories or 1 + int((tree[:, 2] > line).sum()), n_pinned)
    groups: Ints = np.full(len(free), -1, np.int32)
    groups[core] = cut_into(tree, min(count, len(core) - int(pinned.sum()) + n_pinned))
    if not n_categories:
        groups = without_loners(groups, pinned)
    groups = np.where(groups >= 0, groups, ensemble.agreement(groups).argmax(axis=1))
    if not n_categories or n_categories > n_pinned:  # else the user has asked for just these
        groups = _without_weak_splits(ensemble, groups, pinned)
    return with_old_ids(groups, pinned_ids, next_id)


def _without_weak_splits(ensemble: Ensemble, groups: Ints, pinned: Bools) -> Ints:
    """A pin or two cannot draw a line where the text shows none, so they keep no followers there.

    Their followers go to the larger group that the runs often put them with, the likest first.
    """
    pins = np.bincount(groups[pinned], minlength=groups.max() + 1)
    free, weak = np.where(pinned, -1, groups), (pins > 0) & (pins < _PINS_FOR_A_LINE)
    while (free >= 0).any():
        sizes, members = np.bincount(free[free >= 0]), indicator(free).T
        likeness = members.T @ ensemble.agreement(free) / np.maximum(sizes, 1)[:, None]
        likeness *= weak[: len(sizes), None] & (sizes[:, None] <= sizes)
        np.fill_diagonal(likeness, 0)
        if likeness.max() < _INSEPARABLE:
            break
        smaller, larger = np.unravel_index(likeness.argmax(), likeness.shape)
        free[free == smaller] = larger
    return np.where(pinned, groups, free)


def following_pins(ensemble: Ensemble, ids: Ints, pinned: Bools, guiding: Bools) -> Ints:
    """Let free terms follow the `guiding` pins into their categories, where they fit better."""
    if not guiding.any():
        return ids
    names, categories = np.unique(ids, return_inverse=True)
    terms, led = np.arange(len(ids)), np.unique(categories[guiding])
    to_pins = ensemble.agreement(np.where(guiding, categories, -1))[:, led]
    for _ in range(_ROUNDS):
        pulls = np.zeros((len(ids), len(names)))
        pulls[:, : categories.max() + 1] = ensemble.agreement(categories, leave_out=True)
        drawn = pulls[:, led] + _PIN_SHARE * (to_pins - pulls[:, led])
        drawn[to_pins <= pulls[terms, categories, None]] = -np.inf  # no nearer to the pins
        moves = ~pinned & (drawn.max(axis=1) > pulls[terms, categories] + _MARGIN)
        categories = np.where(moves, led[drawn.argmax(axis=1)], categories)
    return names[categories]
