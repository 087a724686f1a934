"""The start for a large table, where exact moves add nodes too slowly: too many nodes, pruned."""

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.linear import grouping, unit_rows
from sortal.predicability.blocks import UNPLACED
from sortal.predicability.embedding import Points, cluster, presence
from sortal.predicability.tree.chain import Chain
from sortal.predicability.tree.prior import MOST_NODES
from sortal.predicability.tree.prune import prune
from sortal.predicability.tree.start import Problem, start_chain, with_predicates_placed
from sortal.predicability.trees import Forest, Tree

FIRST_CLUSTERS = 128
SETTLING_SWEEPS = 4


def grow_chain(problem: Problem, objects: Points, rounds: int, rng: np.random.Generator) -> Chain:
    """Join clusters of objects into a tree; then split its nodes, keeping what scores better."""
    size = int(np.clip(len(objects.weights) // 4, 1, FIRST_CLUSTERS))
    best = _settled(problem, _joined(problem, cluster(objects, size, rng, rounds=6)), rng)
    best_score = best.log_posterior()
    for number in range(rounds):
        if 4 * len(best.trees[0]) > MOST_NODES:
            break
        tree = _with_nodes_split(best.trees[0], objects, rng)
        start = _joined(problem, tree.object_nodes) if number % 2 else Forest([tree])
        chain = _settled(problem, start, rng)
        score = chain.log_posterior()
        if score > best_score:
            best, best_score = chain, score
    return best


def trimmed_chain(problem: Problem, forest: Forest, rng: np.random.Generator) -> Chain:
    """Settle crossing trees; then fold the smallest into another, while that scores better."""
    best = _settled(problem, forest, rng)
    while len(best.trees) > 2:
        chain = _settled(problem, _with_smallest_folded(problem, best.trees), rng)
        if chain.log_posterior() < best.log_posterior():
            break
        best = chain
    return best


def _with_smallest_folded(problem: Problem, trees: list[Tree]) -> Forest:
    """The tree that suits most of its predicates has each node's objects divided as it had them."""
    *kept, smallest = sorted(trees, key=lambda tree: -tree.members()[1].sum())
    placed = with_predicates_placed(problem.pairs, Forest(kept))
    nodes = placed.predicate_nodes[smallest.predicate_nodes >= 0]
    heir = np.bincount(placed.tree_of_node[nodes[placed.parents[nodes] >= 0]], minlength=1).argmax()
    tree = kept[heir]
    cells, leaves = np.unique(
        tree.object_nodes * len(smallest) + smallest.object_nodes, return_inverse=True
    )
    if len(tree) + len(cells) <= MOST_NODES // 2:
        parents = np.append(tree.parents, cells // len(smallest))
        kept[heir] = Tree(parents, len(tree) + leaves, tree.predicate_nodes)
    return Forest(kept)


def _settled(problem: Problem, forest: Forest, rng: np.random.Generator) -> Chain:
    chain = start_chain(problem, forest, rng)
    chain.resample_parameters()
    for _ in range(2):
        for _ in range(SETTLING_SWEEPS):
            chain.sweep()
        prune(chain)
    return chain


def _joined(problem: Problem, clusters: Ints) -> Forest:
    used, leaves = np.unique(clusters, return_inverse=True)
    parents = joined((grouping(leaves, len(used)) @ presence(problem.matrix)).toarray())
    return Forest([Tree(parents, leaves, np.full(problem.matrix.shape[1], UNPLACED))])


def joined(profiles: Floats) -> Ints:
    """The parents in a binary tree over some clusters, by average linkage on their square roots."""
    parents = np.full(2 * len(profiles) - 1, -1)
    if len(profiles) > 1:
        directions = unit_rows(np.sqrt(profiles))
        distances = squareform(1 - directions @ directions.T, checks=False).clip(0)
        joins = linkage(distances, "average")[:, :2].astype(int)
        parents[joins] = np.arange(len(profiles), len(parents))[:, None]
    return parents


def _with_nodes_split(tree: Tree, objects: Points, rng: np.random.Generator) -> Tree:
    """Each node's objects divided between two new children."""
    parents, nodes = list(tree.parents), tree.object_nodes.astype(int)
    for node in np.flatnonzero(np.bincount(nodes) > 1):
        members = np.flatnonzero(tree.object_nodes == node)
        nodes[members] = len(parents) + cluster(objects.take(members), 2, rng, rounds=6)
        parents += [node, node]
    return Tree(np.array(parents), nodes, np.full(len(tree.predicate_nodes), UNPLACED))
