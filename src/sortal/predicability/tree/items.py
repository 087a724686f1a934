"""Kernels over the cells: moving objects and predicates, and summing the table."""

from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.jit import kernel
from sortal.predicability.draws import IN_ANY_ORDER, draw, exponentiate


class Side(NamedTuple):
    """The objects or the predicates: each item's non-zero cells, and its bucket."""

    offsets: Ints
    partners: Ints
    levels: Ints
    buckets: Ints


@kernel(fastmath=IN_ANY_ORDER)
def move_items(
    own: Side,
    other: Side,
    own_nodes: Ints,
    other_nodes: Ints,
    starts: Ints,
    flow: Ints,
    background: Floats,
    gain: Floats,
    empty_background: Floats,
    empty_gain: Floats,
    pseudocount: float,
    proposed: Ints,
    uniforms: Floats,
    likeliest: Ints,
) -> None:
    """For each item, try its proposed bucket with its nodes summed out, then draw the nodes.

    An item has a node in each row of `own_nodes`, from `starts[row]` up to `starts[row + 1]`: an
    object has one in each tree, and a predicate one in the whole forest.

    `empty_background[bucket]`, which includes the bucket's prior, and `empty_gain[bucket, node]`
    are the sums for an item with no cells. Each row (from, to) of `flow` adds one node's gain to
    another's, which makes sums along paths for objects and over subtrees for predicates.
    Unless `likeliest` is empty, it gets the nodes that had the greatest chance.
    """
    rows, size = len(own_nodes), empty_gain.shape[1]
    sizes, weights, log_evidence = np.full(size, pseudocount), np.zeros((2, size)), np.zeros(2)
    for taken in own_nodes.flat:
        sizes[taken] += 1
    for item in range(len(own.buckets)):
        for row in range(rows):
            sizes[own_nodes[row, item]] -= 1
        options = 1 if proposed[item] == own.buckets[item] else 2
        for option in range(options):
            bucket = proposed[item] if option else own.buckets[item]
            sums, total = weights[option], empty_background[bucket]
            for node in range(size):
                sums[node] = empty_gain[bucket, node]
            for cell in range(own.offsets[item], own.offsets[item + 1]):
                partner, level = own.partners[cell], own.levels[cell]
                both = bucket + other.buckets[partner]
                for row in range(len(other_nodes)):
                    sums[other_nodes[row, partner]] += gain[level, both]
                total += background[level, both]
            for edge in range(len(flow)):
                sums[flow[edge, 1]] += sums[flow[edge, 0]]
            for row in range(rows):
                nodes = slice(starts[row], starts[row + 1])
                total += _weigh(sums[nodes], sizes[nodes])
            log_evidence[option] = total

        sums = weights[0]
        if options == 2 and np.log(uniforms[item, rows]) < log_evidence[1] - log_evidence[0]:
            sums, own.buckets[item] = weights[1], proposed[item]
        for row in range(rows):
            first, odds = starts[row], sums[starts[row] : starts[row + 1]]
            own_nodes[row, item] = drawn = first + draw(odds, uniforms[item, row])
            sizes[drawn] += 1
            if len(likeliest):
                likeliest[row, item] = first + odds.argmax()


@kernel(fastmath=IN_ANY_ORDER, forceinline=True)
def _weigh(weights: Floats, sizes: Floats) -> float:
    """Turn log likelihoods into weights, with `sizes` as the prior. Return the log of their sum."""
    top, mass = exponentiate(weights), 0.0
    for node in range(len(weights)):
        weights[node] *= sizes[node]
        mass += weights[node]
    return top + np.log(mass)


@kernel()
def add_cell_gains(
    objects: Side,
    predicates: Side,
    object_nodes: Ints,
    predicate_nodes: Ints,
    gain: Floats,
    blocks: Floats,
) -> None:
    """Add the gain of each non-zero cell of one tree to `blocks[object's node, predicate's]`."""
    for item in range(len(predicate_nodes)):
        if predicate_nodes[item] >= 0:
            for cell in range(predicates.offsets[item], predicates.offsets[item + 1]):
                partner, level = predicates.partners[cell], predicates.levels[cell]
                both = predicates.buckets[item] + objects.buckets[partner]
                blocks[object_nodes[partner], predicate_nodes[item]] += gain[level, both]


@kernel()
def tally_cells(
    objects: Side,
    predicates: Side,
    object_nodes: Ints,
    predicate_nodes: Ints,
    above: Bools,
    tally: Floats,
) -> None:
    """Count the non-zero cells of one tree in `tally[spanned, level, bucket sum]`."""
    for item in range(len(predicate_nodes)):
        if predicate_nodes[item] >= 0:
            for cell in range(predicates.offsets[item], predicates.offsets[item + 1]):
                partner = predicates.partners[cell]
                spanned = 1 if above[object_nodes[partner], predicate_nodes[item]] else 0
                both = predicates.buckets[item] + objects.buckets[partner]
                tally[spanned, predicates.levels[cell], both] += 1
