"""When categories appear and terms settle. A history is steps by terms: a category, or -1."""

import numpy as np

from sortal.categories.alignment import overlaps
from sortal.evidence.arrays import Bools, Ints

_LEAST_OVERLAP = 0.5


def forerunners(history: Ints, reference: Ints) -> Ints:
    """Steps by reference categories: the step's category that is most like it, or -1.

    Likeness is Dice's coefficient, the F1 of one set of terms against the other, and must reach a
    half. Terms that the reference lacks are left out.
    """
    sizes = np.bincount(reference[reference >= 0])
    found = np.full((len(history), len(sizes)), -1)
    for step, categories in enumerate(history):
        if (shared := overlaps(categories, reference)).any():
            dice = 2 * shared / np.maximum(shared.sum(axis=1, keepdims=True) + sizes, 1)
            found[step] = np.where(dice.max(axis=0) >= _LEAST_OVERLAP, dice.argmax(axis=0), -1)
    return found


def appearing_steps(history: Ints, reference: Ints) -> Ints:
    """For each reference category, the step from which it always has a forerunner."""
    return _holds_from(forerunners(history, reference) >= 0)


def settling_steps(history: Ints) -> Ints:
    """For each term, the step from which it is always in the forerunner of its last category."""
    last = history[-1]
    return _holds_from((history >= 0) & (history == forerunners(history, last)[:, last]))


def _holds_from(holds: Bools) -> Ints:
    """Counted from 0. It is the number of steps for what does not hold at the last."""
    return len(holds) - np.logical_and.accumulate(holds[::-1]).sum(axis=0)
