from itertools import product

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import logsumexp

from sortal import FlatClusters, MConstraint
from sortal.predicability.paper.score import MOST_PENALTY, Prior
from sortal.predicability.paper.search import anneal, random_tree
from tests.predicability.paper import reference


def summed_score(spans, predicate_nodes, gains, is_tree):
    prior = reference.log_structure_prior(predicate_nodes, len(gains), is_tree)
    return prior + logsumexp(gains @ spans[:, predicate_nodes].T, axis=1).sum()


def best_posterior(counts, is_tree):
    """Equation 1 at its maximum over every structure, place of each object, T, λ and η."""
    best_prior = {}
    for spans, nodes in reference.structures(counts.shape[1], is_tree):
        prior = reference.log_structure_prior(nodes, len(counts), is_tree)
        for rows in product(set(map(tuple, spans[:, nodes].tolist())), repeat=len(counts)):
            best_prior[rows] = max(prior, best_prior.get(rows, -np.inf))
    matrices, priors = np.array(list(best_prior)), np.array(list(best_prior.values()))
    scores = []
    for cells in product((False, True), repeat=counts.size):
        truth = np.reshape(cells, counts.shape)
        allowed = (matrices >= truth).all(axis=(1, 2))
        sizes, true = matrices[allowed].sum(axis=(1, 2)), truth.sum()
        rates = true / np.maximum(sizes, 1)
        chances = rates**true * (1 - rates) ** (sizes - true)
        scores.append(best_likelihood(counts, truth) + (priors[allowed] + np.log(chances)).max())
    return max(scores)


def best_likelihood(counts, truth):
    def loss(penalty):
        return -reference.log_likelihood(counts, truth, penalty)

    return -minimize_scalar(loss, bounds=(0, MOST_PENALTY), options={"xatol": 1e-3}).fun


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("is_tree", "predicates"), [(True, 4), (False, 3)])
def test_annealing_finds_the_best_of_all_structures(is_tree, predicates, seed):
    rng = np.random.default_rng(seed)
    gains = rng.normal(0, 6, (6, predicates))
    start, temperatures = random_tree(predicates, rng), np.geomspace(5, 0.2, 1000)
    found = anneal(start, gains, Prior(is_tree, 1.0), temperatures, rng)
    every = reference.structures(predicates, is_tree)
    best = max(summed_score(*structure, gains, is_tree) for structure in every)
    assert summed_score(found.spans, found.predicate_nodes, gains, is_tree) == pytest.approx(best)


@pytest.mark.parametrize(
    "counts",
    [
        [[30, 25, 0], [28, 0, 31], [22, 0, 0]],
        [[40, 1, 0], [0, 35, 2], [1, 0, 50]],
        [[20, 20, 0], [0, 20, 20], [20, 0, 20]],
    ],
)
@pytest.mark.parametrize(("model", "is_tree"), [(MConstraint, True), (FlatClusters, False)])
def test_the_search_finds_the_most_probable_candidate_of_all(model, is_tree, counts):
    counts = np.array(counts)
    best = best_posterior(counts, is_tree)
    assert model().fit(counts).log_posterior_ == pytest.approx(best, abs=1e-3)
