"""Moves that rearrange whole nodes.

`blocks[k, l]` is the gain if the predicates at l span the objects at k, so a tree's log likelihood
is a constant plus the sum of `blocks[k, l]` over each k and each l at or above it.
"""

import numpy as np

from sortal.evidence.arrays import Floats, Ints
from sortal.jit import kernel
from sortal.predicability.draws import draw, exponentiate


@kernel()
def is_under(parents: Ints, node: int, top: int) -> bool:
    """Whether `node` is `top` or lies below it."""
    while node >= 0 and node != top:
        node = parents[node]
    return node >= 0


@kernel()
def regraft(parents: Ints, blocks: Floats, uniforms: Floats) -> None:
    """Gibbs: cut off each subtree in turn, and draw the node that it hangs from."""
    size = len(parents)
    subtree_gain, weights = np.zeros(size), np.zeros(size)
    for cut in range(size):
        if parents[cut] < 0:
            continue
        for node in range(size):
            subtree_gain[node] = 0.0
        for node in range(size):
            weights[node] = 0.0
            if is_under(parents, node, cut):
                weights[node] = -np.inf
                for other in range(size):
                    subtree_gain[other] += blocks[node, other]
        for node in range(size):
            above = node
            while above >= 0:
                weights[node] += subtree_gain[above]
                above = parents[above]
        exponentiate(weights)
        parents[cut] = draw(weights, uniforms[cut])


@kernel()
def swap_contents(parents: Ints, blocks: Floats, contents: Ints, uniforms: Floats) -> None:
    """Metropolis: swap two nodes' objects, their predicates, or both, once a row of `uniforms`.

    `contents[0, k]` and `contents[1, k]` are the nodes whose objects and predicates are now at k.
    """
    score = _score(parents, blocks, contents)
    for attempt in range(len(uniforms)):
        first = int(uniforms[attempt, 0] * len(parents))
        second = int(uniforms[attempt, 1] * len(parents))
        sides = 1 + int(uniforms[attempt, 2] * 3)
        _swap(contents, first, second, sides)
        proposed = _score(parents, blocks, contents)
        if np.log(uniforms[attempt, 3]) < proposed - score:
            score = proposed
        else:
            _swap(contents, first, second, sides)


@kernel()
def _swap(contents: Ints, first: int, second: int, sides: int) -> None:
    for side in range(2):
        if sides & (1 << side):
            held = contents[side, first]
            contents[side, first] = contents[side, second]
            contents[side, second] = held


@kernel()
def _score(parents: Ints, blocks: Floats, contents: Ints) -> float:
    score = 0.0
    for node in range(len(parents)):
        above = node
        while above >= 0:
            score += blocks[contents[0, node], contents[1, above]]
            above = parents[above]
    return score
