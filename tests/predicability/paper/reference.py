"""The paper's equations by plain loops, and every structure of a tiny problem."""

from itertools import product
from math import exp, log

import numpy as np


def log_likelihood(counts, truth, penalty):
    shares, total = counts.sum(axis=0) / counts.sum(), 0.0
    for row, true_row in zip(counts, truth, strict=True):
        weights = [share * exp(penalty * t) for share, t in zip(shares, true_row, strict=True)]
        total += sum(n * log(w / sum(weights)) for n, w in zip(row, weights, strict=True) if n)
    return total


def log_truth_prior(truth, predicability, rate):
    return sum(log(rate if is_true else 1 - rate) for is_true in truth[predicability])


def log_structure_prior(predicate_nodes, objects, is_tree, concentration=1.0):
    """The predicates are seated one at a time, as in the Chinese restaurant."""
    chance, seated = 1.0, []
    for node in predicate_nodes:
        chance *= (seated.count(node) or concentration) / (len(seated) + concentration)
        seated.append(node)
    nodes = len(set(seated))
    shapes = nodes ** (nodes - 1) if is_tree else 2 ** (nodes * nodes)
    return log(chance / shapes / nodes**objects)


def partitions(items):
    for labels in product(range(items), repeat=items):
        if all(label <= max(labels[:at], default=-1) + 1 for at, label in enumerate(labels)):
            yield np.array(labels)


def span_matrices(nodes, is_tree):
    if not is_tree:
        for cells in product((False, True), repeat=nodes * nodes):
            yield np.reshape(cells, (nodes, nodes))
        return
    for parents in product(range(-1, nodes), repeat=nodes):
        spans, ends = np.zeros((nodes, nodes), bool), []
        for node in range(nodes):
            above = node
            while above >= 0 and not spans[node, above]:
                spans[node, above], above = True, parents[above]
            ends.append(above)
        if parents.count(-1) == 1 and max(ends) < 0:
            yield spans


def structures(predicates, is_tree):
    for predicate_nodes in partitions(predicates):
        for spans in span_matrices(predicate_nodes.max() + 1, is_tree):
            yield spans, predicate_nodes
