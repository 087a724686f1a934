"""The state of the search, and the edits to it that trees and flat blocks share."""

from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.jit import kernel
from sortal.predicability.paper.completion import Structure

MOST_NODES = 64


class State(NamedTuple):
    """A `Structure` with room to grow. Only the first `node_count[0]` nodes are in use."""

    node_count: Ints
    spans: Bools  # (nodes of objects, nodes of predicates)
    predicate_nodes: Ints
    sizes: Ints  # the predicates at each node
    node_gains: Floats  # (nodes, objects): the gains of a node's predicates, summed


def state_of(structure: Structure, gains: Floats) -> State:
    """`gains` is predicates by objects, here and in every kernel, so that a row is contiguous."""
    nodes, room = len(structure.spans), min(MOST_NODES, len(gains) + 1)
    spans, node_gains = np.zeros((room, room), bool), np.zeros((room, gains.shape[1]))
    spans[:nodes, :nodes] = structure.spans
    np.add.at(node_gains, structure.predicate_nodes, gains)
    sizes = np.bincount(structure.predicate_nodes, minlength=room)
    return State(np.array([nodes]), spans, structure.predicate_nodes.copy(), sizes, node_gains)


def structure_of(state: State) -> Structure:
    nodes = state.node_count[0]
    return Structure(state.spans[:nodes, :nodes].copy(), state.predicate_nodes.copy())


@kernel()
def pick(options: int) -> int:
    return int(np.random.random() * options)


@kernel()
def copy_state(source: State, target: State) -> None:
    nodes = target.node_count[0] = source.node_count[0]
    for predicate in range(len(source.predicate_nodes)):
        target.predicate_nodes[predicate] = source.predicate_nodes[predicate]
    for node in range(nodes):
        target.sizes[node] = source.sizes[node]
        for other in range(nodes):
            target.spans[node, other] = source.spans[node, other]
        for item in range(source.node_gains.shape[1]):
            target.node_gains[node, item] = source.node_gains[node, item]


@kernel()
def move_predicate(state: State, gains: Floats, predicate: int, target: int) -> None:
    source = state.predicate_nodes[predicate]
    state.predicate_nodes[predicate] = target
    state.sizes[source] -= 1
    state.sizes[target] += 1
    for item in range(gains.shape[1]):
        state.node_gains[source, item] -= gains[predicate, item]
        state.node_gains[target, item] += gains[predicate, item]


@kernel()
def move_cluster(state: State, gains: Floats, source: int, target: int) -> None:
    for predicate in range(len(gains)):
        if state.predicate_nodes[predicate] == source:
            move_predicate(state, gains, predicate, target)


@kernel()
def swap_clusters(state: State, gains: Floats, one: int, other: int) -> None:
    for predicate in range(len(gains)):
        node = state.predicate_nodes[predicate]
        if node in (one, other):
            move_predicate(state, gains, predicate, one + other - node)


@kernel()
def add_node(state: State, host: int) -> int:
    """A new node that spans nothing, whose objects are spanned like those of `host`."""
    new = state.node_count[0]
    state.node_count[0] += 1
    state.sizes[new] = 0
    for item in range(state.node_gains.shape[1]):
        state.node_gains[new, item] = 0.0
    for node in range(new + 1):
        state.spans[new, node] = state.spans[host, node]
        state.spans[node, new] = False
    return new


@kernel()
def remove_node(state: State, gains: Floats, empty: int) -> None:
    """The last node takes the empty one's number. In a tree, its children move up a level."""
    last = state.node_count[0] - 1
    move_cluster(state, gains, last, empty)
    for node in range(last + 1):
        state.spans[empty, node] = state.spans[last, node]
    for node in range(last + 1):
        state.spans[node, empty] = state.spans[node, last]
    state.node_count[0] = last


@kernel()
def score_objects(state: State, scores: Floats) -> None:
    """Fill `scores[k, o]` with what object o gains by standing at node k."""
    for node in range(state.node_count[0]):
        for item in range(scores.shape[1]):
            scores[node, item] = 0.0
        for other in range(state.node_count[0]):
            if state.spans[node, other]:
                for item in range(scores.shape[1]):
                    scores[node, item] += state.node_gains[other, item]
