import numpy as np
import pytest
from scipy.sparse import csr_array, random_array
from sklearn.metrics import roc_auc_score

from sortal.predicability.held_out import hold_out


@pytest.fixture(scope="module")
def matrix():
    return csr_array(random_array((3000, 200), density=0.01, random_state=0))


def test_held_out_pairs_are_real_and_hidden_and_the_others_were_never_seen(matrix):
    held = hold_out(matrix, np.random.default_rng(0))
    is_real = np.arange(len(held.objects)) < held.real
    assert ((matrix[held.objects, held.predicates] > 0) == is_real).all()
    assert not held.training[held.objects, held.predicates].any()
    assert held.training.nnz + held.real == matrix.nnz
    assert ((held.training.sum(axis=1) > 0) == (matrix.sum(axis=1) > 0)).all()


def test_the_auc_counts_ties_as_half(matrix):
    rng = np.random.default_rng(0)
    held = hold_out(matrix, rng)
    is_real = np.arange(len(held.objects)) < held.real
    scores = rng.integers(3, size=len(is_real)) + is_real
    assert held.auc(scores) == pytest.approx(roc_auc_score(is_real, scores))


@pytest.mark.parametrize("table", [np.eye(5000, 50), np.ones((100, 100))], ids=["few", "full"])
def test_nothing_is_held_out_where_there_is_too_little_to_compare(table):
    assert hold_out(csr_array(table), np.random.default_rng(0)) is None
