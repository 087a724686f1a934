"""How well a matrix of pairs was recovered."""

from sortal.evidence.arrays import Bools


def f_measure(found: Bools, actual: Bools) -> float:
    """The harmonic mean of precision and recall over cells; 1 where both matrices are empty."""
    marked = found.sum() + actual.sum()
    return float(2 * (found & actual).sum() / marked) if marked else 1.0
