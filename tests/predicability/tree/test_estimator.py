import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.base import clone

import sortal
from sortal.evaluation.m_constraint_paper.scores import f_measure
from sortal.predicability.paper.simulation import GENERATORS, paper_tree


def test_it_recovers_the_papers_tree_from_noisy_counts():
    actual = paper_tree().predicability()
    counts = GENERATORS["stated"].draw(actual, 0.8, 100_000, 0).counts
    fitted = sortal.SampledTree(n_chains=2, random_state=0).fit(counts)
    assert fitted.likelihood_ == "counts"
    assert f_measure(fitted.predicability_, actual) > 0.97 > f_measure(counts > 0, actual)
    assert f_measure(fitted.tree_.predicability(), actual) > 0.95


def test_a_clone_gives_the_same_probabilities_from_a_sparse_matrix():
    counts = np.kron(np.eye(2), np.ones((4, 3)))
    estimator = sortal.SampledTree(n_chains=1, random_state=3)
    dense = clone(estimator).fit(counts).probability_
    assert (estimator.fit(csr_array(counts)).probability_ == dense).all()
    assert estimator.likelihood_ == "presence"


def test_an_unknown_likelihood_is_refused():
    with pytest.raises(sortal.InputError, match="poisson"):
        sortal.SampledTree("poisson").fit(np.ones((2, 2)))
