"""The reversible move that adds a child to a node, or folds a node into its parent.

A split sends each of the node's children under the new child with chance 1/2, and its objects by
a Pólya urn. It then draws a share u, and sends each predicate down with odds u exp(Delta) to
1 - u, where Delta is minus the predicate's gain on the objects that it would stop spanning.
"""

from math import lgamma

import numpy as np

from sortal.evidence.arrays import Floats, Ints
from sortal.jit import kernel
from sortal.predicability.tree.items import Side
from sortal.predicability.tree.likelihood import GRID
from sortal.predicability.tree.rearrange import is_under


@kernel()
def split_and_merge(
    parents: Ints,
    size: int,
    objects: Side,
    predicates: Side,
    object_nodes: Ints,
    predicate_nodes: Ints,
    gain: Floats,
    size_prior: Floats,
    pseudocount: int,
    tries: int,
    rng: np.random.Generator,
) -> int:
    """Try splits and merges on `parents[:size]`, which has room to grow. Return the new size."""
    deltas = np.zeros(len(predicate_nodes))
    for _ in range(tries):
        splitting = rng.random() < 0.5
        if splitting:
            child = size
            _add_child(parents, child, int(rng.random() * size), object_nodes, pseudocount, rng)
            size += 1
        elif size > 1:
            child = int(rng.random() * size)
            while parents[child] < 0:
                child = int(rng.random() * size)
        else:
            continue
        parent = parents[child]

        down = _gamma(pseudocount + _count(predicate_nodes, child), rng)
        stay = _gamma(pseudocount + (0 if splitting else _count(predicate_nodes, parent)), rng)
        log_down, log_stay = np.log(down / (down + stay)), np.log(stay / (down + stay))
        _span_losses(
            parents, size, child, objects, predicates, object_nodes, predicate_nodes, gain, deltas
        )

        children = _count(parents[:size], parent) + _count(parents[:size], child) - 1
        log_ratio = size_prior[size] - size_prior[size - 1] + children * np.log(2.0)
        for nodes in (object_nodes, predicate_nodes):
            members = _count(nodes, parent) + _count(nodes, child)
            log_ratio += lgamma(members + 2.0 * pseudocount) - lgamma(2.0 * pseudocount)
            log_ratio -= lgamma(members + 1.0 * pseudocount) - lgamma(1.0 * pseudocount)
        for item in range(len(deltas)):
            if predicate_nodes[item] == parent or predicate_nodes[item] == child:
                either = np.logaddexp(log_stay, log_down + deltas[item])
                log_ratio += either
                if splitting and rng.random() > np.exp(log_stay - either):
                    predicate_nodes[item] = child

        accepted = np.log(rng.random()) < (log_ratio if splitting else -log_ratio)
        if accepted != splitting:  # a merge that is accepted, or a split that is undone
            size -= 1
            for nodes in (object_nodes, predicate_nodes, parents[: size + 1]):
                for item in range(len(nodes)):
                    node = parent if nodes[item] == child else nodes[item]
                    nodes[item] = child if node == size else node
            parents[child] = parents[size]
    return size


@kernel()
def _add_child(
    parents: Ints, child: int, parent: int, nodes: Ints, pseudocount: int, rng: np.random.Generator
) -> None:
    for node in range(child):
        if parents[node] == parent and rng.random() < 0.5:
            parents[node] = child
    parents[child] = parent
    moved, drawn = pseudocount, 2 * pseudocount
    for item in range(len(nodes)):
        if nodes[item] == parent:
            if rng.random() * drawn < moved:
                nodes[item] = child
                moved += 1
            drawn += 1


@kernel()
def _span_losses(
    parents: Ints,
    size: int,
    child: int,
    objects: Side,
    predicates: Side,
    object_nodes: Ints,
    predicate_nodes: Ints,
    gain: Floats,
    deltas: Floats,
) -> None:
    """Set Delta for the predicates at the child and at its parent."""
    parent, lost, lost_in_bucket = parents[child], np.zeros(size), np.zeros(GRID)
    for node in range(size):
        if is_under(parents, node, parent) and not is_under(parents, node, child):
            lost[node] = 1.0
    for item in range(len(object_nodes)):
        lost_in_bucket[objects.buckets[item]] += lost[object_nodes[item]]
    for item in range(len(deltas)):
        if predicate_nodes[item] == parent or predicate_nodes[item] == child:
            own, loss = predicates.buckets[item], 0.0
            for bucket in range(GRID):
                loss += lost_in_bucket[bucket] * gain[0, own + bucket]
            for cell in range(predicates.offsets[item], predicates.offsets[item + 1]):
                partner = predicates.partners[cell]
                both = own + objects.buckets[partner]
                loss += lost[object_nodes[partner]] * gain[predicates.levels[cell], both]
            deltas[item] = -loss


@kernel()
def _count(nodes: Ints, node: int) -> int:
    count = 0
    for item in range(len(nodes)):
        count += nodes[item] == node
    return count


@kernel()
def _gamma(shape: int, rng: np.random.Generator) -> float:
    """A sum of exponentials, which compiles far sooner than `rng.gamma`."""
    total = 0.0
    for _ in range(shape):
        total -= np.log(1.0 - rng.random())
    return total
