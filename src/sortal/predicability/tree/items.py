"""Kernels over the cells: moving objects and predicates, and summing the table."""

from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.jit import kernel
from sortal.predicability.draws import draw, exponentiate


class Side(NamedTuple):
    """The objects or the predicates: each item's non-zero cells, its node and its bucket."""

    offsets: Ints
    partners: Ints
    levels: Ints
    nodes: Ints
    buckets: Ints


@kernel()
def move_items(
    own: Side,
    other: Side,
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
    """For each item, try its proposed bucket with the node summed out, then draw the node.

    `empty_background[bucket]`, which includes the bucket's prior, and `empty_gain[bucket, node]`
    are the sums for an item with no cells. Each row (from, to) of `flow` adds one node's gain to
    another's, which makes sums along paths for objects and over subtrees for predicates.
    """
    size = empty_gain.shape[1]
    members, weights, log_evidence = np.zeros(size), np.zeros((2, size)), np.zeros(2)
    for node in own.nodes:
        members[node] += 1
    for item in range(len(own.nodes)):
        members[own.nodes[item]] -= 1
        options = 1 if proposed[item] == own.buckets[item] else 2
        for option in range(options):
            bucket = proposed[item] if option else own.buckets[item]
            sums, total = weights[option], empty_background[bucket]
            for node in range(size):
                sums[node] = empty_gain[bucket, node]
            for cell in range(own.offsets[item], own.offsets[item + 1]):
                partner, level = own.partners[cell], own.levels[cell]
                both = bucket + other.buckets[partner]
                sums[other.nodes[partner]] += gain[level, both]
                total += background[level, both]
            for edge in range(len(flow)):
                sums[flow[edge, 1]] += sums[flow[edge, 0]]
            top, mass = exponentiate(sums), 0.0
            for node in range(size):
                sums[node] *= members[node] + pseudocount
                mass += sums[node]
            log_evidence[option] = total + top + np.log(mass)

        sums, best = weights[0], 0
        if options == 2 and np.log(uniforms[item, 0]) < log_evidence[1] - log_evidence[0]:
            sums, own.buckets[item] = weights[1], proposed[item]
        for node in range(size):
            best = node if sums[node] > sums[best] else best
        own.nodes[item], likeliest[item] = draw(sums, uniforms[item, 1]), best
        members[own.nodes[item]] += 1


@kernel()
def add_cell_gains(objects: Side, predicates: Side, gain: Floats, blocks: Floats) -> None:
    """Add each non-zero cell's gain to `blocks[its object's node, its predicate's node]`."""
    for item in range(len(objects.nodes)):
        for cell in range(objects.offsets[item], objects.offsets[item + 1]):
            partner = objects.partners[cell]
            both = objects.buckets[item] + predicates.buckets[partner]
            blocks[objects.nodes[item], predicates.nodes[partner]] += gain[
                objects.levels[cell], both
            ]


@kernel()
def tally_cells(objects: Side, predicates: Side, above: Bools, tally: Floats) -> None:
    """Count the non-zero cells in `tally[spanned, level, bucket sum]`."""
    for item in range(len(objects.nodes)):
        for cell in range(objects.offsets[item], objects.offsets[item + 1]):
            partner = objects.partners[cell]
            spanned = 1 if above[objects.nodes[item], predicates.nodes[partner]] else 0
            both = objects.buckets[item] + predicates.buckets[partner]
            tally[spanned, objects.levels[cell], both] += 1
