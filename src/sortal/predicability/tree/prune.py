"""Greedy merging of the nodes that the data do not tell apart."""

import numpy as np

from sortal.evidence.arrays import Floats, Ints
from sortal.predicability.tree.chain import Chain
from sortal.predicability.trees import Tree, ancestors


def prune(chain: Chain) -> None:
    for number, tree in enumerate(chain.trees):
        chain.trees[number] = _pruned(chain, tree)


def _pruned(chain: Chain, tree: Tree) -> Tree:
    """Merge a node into its parent or a sibling for as long as the posterior rises."""
    parents, members, size_prior = tree.parents.copy(), tree.members(), chain.size_prior(tree)
    subtree_gains = ancestors(parents).T @ chain.block_gains(tree)
    merged_into, alive = np.arange(len(parents)), np.ones(len(parents), bool)
    for size in range(len(parents), 1, -1):
        gone, kept, gains = _merges(parents, alive, subtree_gains)
        before = chain.prior.of_members(members).sum(axis=0)
        after = chain.prior.of_members(members[:, gone] + members[:, kept]).sum(axis=0)
        gains += after - before[gone] - before[kept]
        best = gains.argmax()
        if gains[best] + size_prior[size - 1] <= size_prior[size]:
            break
        node, into = gone[best], kept[best]
        if parents[node] != into:
            subtree_gains[into] += subtree_gains[node]
        subtree_gains[:, into] += subtree_gains[:, node]
        members[:, into] += members[:, node]
        parents[parents == node] = merged_into[merged_into == node] = into
        alive[node] = False

    number = np.cumsum(alive) - 1
    parents = np.where(parents < 0, -1, number[parents])[alive].astype(np.int32)
    return tree.relabelled(parents, number[merged_into])


def _merges(parents: Ints, alive: np.ndarray, gains: Floats) -> tuple[Ints, Ints, Floats]:
    """Each possible merge: the node that goes, the one that stays, and the likelihood's change.

    `gains[k, l]` is the gain of l's predicates on all the objects at or below k.
    """
    children = np.flatnonzero(alive & (parents >= 0))
    above = parents[children]
    first, second = (children[side] for side in np.nonzero(np.triu(above[:, None] == above, 1)))
    upward = gains[above, children] - gains[children, children]
    sideways = gains[first, second] + gains[second, first]
    return np.append(children, first), np.append(above, second), np.append(upward, sideways)
