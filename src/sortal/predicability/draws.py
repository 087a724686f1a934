"""Drawing one of several options inside a kernel."""

import numpy as np

from sortal.evidence.arrays import Floats
from sortal.jit import kernel

NEGLIGIBLE = -16.0  # a log weight this far below the best is not worth an exponential


@kernel()
def exponentiate(weights: Floats) -> float:
    """Turn log weights into weights whose greatest is 1, and return the log of their scale."""
    top = weights[0]
    for option in range(len(weights)):
        top = weights[option] if weights[option] > top else top
    for option in range(len(weights)):
        below = weights[option] - top
        weights[option] = np.exp(below) if below > NEGLIGIBLE else 0.0
    return top


@kernel()
def draw(weights: Floats, uniform: float) -> int:
    """An option, with a chance in proportion to its weight."""
    mass, drawn = 0.0, 0
    for option in range(len(weights)):
        mass += weights[option]
    left = uniform * mass
    for option in range(len(weights)):
        if weights[option] > 0:
            drawn = option
            left -= weights[option]
            if left < 0:
                break
    return drawn
