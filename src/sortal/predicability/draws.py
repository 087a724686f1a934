"""Drawing one of several options inside a kernel, in loops that the compiler can vectorise."""

from sortal.evidence.arrays import Floats
from sortal.jit import kernel

NEGLIGIBLE = -16.0  # a log weight this far below the best counts as no weight
_BLOCK = 16
IN_ANY_ORDER = {"reassoc", "contract", "nsz", "nnan"}  # a log weight may be minus infinity


@kernel(fastmath=IN_ANY_ORDER, forceinline=True)
def exponentiate(weights: Floats) -> float:
    """Turn log weights into weights whose greatest is 1, and return the log of their scale.

    A call to `exp` would take most of a sweep, so exp(x) is Taylor's series for exp(x / 32),
    squared five times. The relative error is under 1e-4.
    """
    real, top = weights.dtype.type, weights[0]
    for option in range(len(weights)):
        top = weights[option] if weights[option] > top else top
    for option in range(len(weights)):
        below = weights[option] - top
        x = max(below, real(NEGLIGIBLE)) * real(1 / 32)
        series = real(1 / 6) + x * (real(1 / 24) + x * (real(1 / 120) + x * real(1 / 720)))
        series = real(1) + x * (real(1) + x * (real(1 / 2) + x * series))
        for _ in range(5):
            series *= series
        weights[option] = series if below > real(NEGLIGIBLE) else real(0)
    return top


@kernel(fastmath=IN_ANY_ORDER, forceinline=True)
def draw(weights: Floats, uniform: float) -> int:
    """An option, with a chance in proportion to its weight."""
    real, last = weights.dtype.type, len(weights) - 1
    mass = real(0)
    for option in range(len(weights)):
        mass += weights[option]
    left, drawn = real(uniform * mass), 0
    while drawn + _BLOCK <= last:
        block, mass = weights[drawn:], real(0)
        for option in range(_BLOCK):
            mass += block[option]
        if mass > left:
            break
        left -= mass
        drawn += _BLOCK
    while drawn < last and weights[drawn] <= left:
        left -= weights[drawn]
        drawn += 1
    while drawn > 0 and weights[drawn] == 0:  # rounding has carried it past the last weight
        drawn -= 1
    return drawn
