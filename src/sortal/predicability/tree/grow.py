"""The start for a large table, where exact moves add nodes too slowly: too many nodes, pruned."""

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from sortal.evidence.arrays import Ints
from sortal.evidence.linear import indicator
from sortal.predicability.blocks import UNPLACED
from sortal.predicability.embedding import Points, cluster, presence
from sortal.predicability.tree.chain import Chain
from sortal.predicability.tree.prior import MOST_NODES
from sortal.predicability.tree.prune import prune
from sortal.predicability.tree.start import Problem, start_chain
from sortal.predicability.trees import Tree

FIRST_CLUSTERS = 128
SETTLING_SWEEPS = 4


def grow_chain(problem: Problem, objects: Points, rounds: int, rng: np.random.Generator) -> Chain:
    """Join clusters of objects into a tree; then split its nodes, keeping what scores better."""
    size = int(np.clip(len(objects.weights) // 4, 1, FIRST_CLUSTERS))
    best = _settled(problem, _joined(problem, cluster(objects, size, rng, rounds=6)), rng)
    best_score = best.log_posterior()
    for number in range(rounds):
        if 4 * len(best.parents) > MOST_NODES:
            break
        tree = _with_nodes_split(best.tree(), objects, rng)
        chain = _settled(problem, _joined(problem, tree.object_nodes) if number % 2 else tree, rng)
        score = chain.log_posterior()
        if score > best_score:
            best, best_score = chain, score
    return best


def _settled(problem: Problem, tree: Tree, rng: np.random.Generator) -> Chain:
    chain = start_chain(problem, tree, rng)
    chain.resample_parameters()
    for _ in range(2):
        for _ in range(SETTLING_SWEEPS):
            chain.sweep()
        prune(chain)
    return chain


def _joined(problem: Problem, clusters: Ints) -> Tree:
    """A binary tree over the clusters, by average linkage on their square-root profiles."""
    used, leaves = np.unique(clusters, return_inverse=True)
    parents = np.full(2 * len(used) - 1, -1)
    if len(used) > 1:
        profiles = (indicator(leaves, len(used)) @ presence(problem.matrix)).sqrt()
        products = (profiles @ profiles.T).toarray().astype(float)
        norms = np.sqrt(products.diagonal()) + 1e-9
        distances = squareform(1 - products / np.outer(norms, norms), checks=False).clip(0)
        joins = linkage(distances, "average")[:, :2].astype(int)
        parents[joins] = np.arange(len(used), len(parents))[:, None]
    return Tree(parents, leaves, np.full(problem.matrix.shape[1], UNPLACED))


def _with_nodes_split(tree: Tree, objects: Points, rng: np.random.Generator) -> Tree:
    """Each node's objects divided between two new children."""
    parents, nodes = list(tree.parents), tree.object_nodes.astype(int)
    for node in np.flatnonzero(np.bincount(nodes) > 1):
        members = np.flatnonzero(tree.object_nodes == node)
        nodes[members] = len(parents) + cluster(objects.take(members), 2, rng, rounds=6)
        parents += [node, node]
    return Tree(np.array(parents), nodes, np.full(len(tree.predicate_nodes), UNPLACED))
