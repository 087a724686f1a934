"""Proposals. The search only looks for a maximum, so they need not be reversible."""

import numpy as np

from sortal.evidence.arrays import Floats
from sortal.jit import kernel
from sortal.predicability.paper.state import (
    State,
    add_node,
    move_cluster,
    move_predicate,
    pick,
    remove_node,
    score_objects,
    swap_clusters,
)


@kernel()
def propose(state: State, gains: Floats, is_tree: bool, scores: Floats) -> bool:
    """Edit the state at random, and say whether the result is valid. `scores` is scratch space."""
    nodes, predicate = state.node_count[0], pick(len(gains))
    source, target, choice = state.predicate_nodes[predicate], pick(nodes), np.random.random()
    if choice < 0.55:
        move_predicate(state, gains, predicate, target)
    elif choice < 0.6:
        source = pick(nodes)
        move_cluster(state, gains, source, target)
    elif choice < 0.7:
        swap_clusters(state, gains, source, target)
    elif choice < 0.85:
        if is_tree:
            _regraft(state, pick(nodes), target)
        else:
            _rewire_blocks(state, target, scores)
    elif nodes < len(state.sizes):
        host = source if np.random.random() < 0.5 else target
        new = add_node(state, host)
        _split_cluster(state, gains, predicate, new)
        if is_tree:
            _insert_below(state, new, host)
        else:
            _seed_blocks(state, new, source, scores)
    if state.sizes[source] == 0:
        remove_node(state, gains, source)
    return not is_tree or _has_root(state)


@kernel()
def _split_cluster(state: State, gains: Floats, leader: int, new: int) -> None:
    """Move `leader`, and those of its node that agree with it more than with a random rival."""
    source, rival = state.predicate_nodes[leader], pick(len(gains))
    while state.predicate_nodes[rival] != source:
        rival = pick(len(gains))
    for predicate in range(len(gains)):
        if state.predicate_nodes[predicate] == source:
            lead = 0
            for item in range(gains.shape[1]):
                wanted = gains[predicate, item] > 0
                lead += wanted == (gains[leader, item] > 0)
                lead -= wanted == (gains[rival, item] > 0)
            if lead > 0 or predicate == leader:
                move_predicate(state, gains, predicate, new)


@kernel()
def _regraft(state: State, top: int, parent: int) -> None:
    """Hang the subtree of `top` from `parent`, unless that lies inside it."""
    if state.spans[parent, top]:
        return
    for node in range(state.node_count[0]):
        if state.spans[node, top]:
            for other in range(state.node_count[0]):
                if not state.spans[other, top]:
                    state.spans[node, other] = state.spans[parent, other]


@kernel()
def _insert_below(state: State, new: int, host: int) -> None:
    """Make `new` a child of `host`, and let it adopt some of the host's children."""
    state.spans[new, new] = True
    adoption_rate, depth = np.random.random(), _depth(state, new)
    for node in range(new):
        is_sibling = state.spans[node, host] and _depth(state, node) == depth
        if is_sibling and np.random.random() < adoption_rate:
            _regraft(state, node, new)


@kernel()
def _depth(state: State, node: int) -> int:
    depth = 0
    for other in range(state.node_count[0]):
        depth += state.spans[node, other]
    return depth


@kernel()
def _has_root(state: State) -> bool:
    """Removing the root leaves a forest, unless it had one child."""
    roots = 0
    for node in range(state.node_count[0]):
        roots += _depth(state, node) == 1
    return roots == 1


@kernel()
def _rewire_blocks(state: State, node: int, scores: Floats) -> None:
    choice, other = np.random.random(), pick(state.node_count[0])
    if choice < 0.25:
        state.spans[node, other] = not state.spans[node, other]
    elif choice < 0.5:
        # This changes no score, but lets an unused object cluster leave with any emptied node.
        for column in range(state.node_count[0]):
            kept = state.spans[node, column]
            state.spans[node, column] = state.spans[other, column]
            state.spans[other, column] = kept
    else:
        _suit_one_object(state, node)
        _refit_blocks(state, scores)


@kernel()
def _seed_blocks(state: State, new: int, source: int, scores: Floats) -> None:
    """Give a node that was split from `source` its own span, and its own objects."""
    for node in range(new):
        state.spans[node, new] = state.spans[node, source]
    _suit_one_object(state, new)
    _refit_blocks(state, scores)


@kernel()
def _suit_one_object(state: State, node: int) -> None:
    item = pick(state.node_gains.shape[1])
    for other in range(state.node_count[0]):
        state.spans[node, other] = state.node_gains[other, item] > 0


@kernel()
def _refit_blocks(state: State, scores: Floats) -> None:
    """Put each object at its best node, then turn on exactly the blocks that gain by it."""
    nodes = state.node_count[0]
    score_objects(state, scores)
    block_gains = np.zeros((nodes, nodes))
    for item in range(scores.shape[1]):
        best = 0
        for node in range(nodes):
            if scores[node, item] > scores[best, item]:
                best = node
        for other in range(nodes):
            block_gains[best, other] += state.node_gains[other, item]
    for node in range(nodes):
        for other in range(nodes):
            state.spans[node, other] = block_gains[node, other] > 0
