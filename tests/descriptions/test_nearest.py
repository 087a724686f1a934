import numpy as np
import pytest

from sortal.evidence.linear import nearest, unit_rows


@pytest.mark.parametrize(("size", "recall"), [(2, 1), (300, 1), (6000, 0.95)])
def test_the_neighbours_are_those_of_a_full_search(size, recall):
    vectors = unit_rows(np.random.default_rng(0).standard_normal((size, 8), np.float32))
    neighbours, cosines = nearest(vectors, 5)
    full = vectors[:300] @ vectors.T
    np.fill_diagonal(full, -2)
    assert (neighbours[:300] == np.argsort(-full)[:, : min(5, size - 1)]).mean() >= recall
    assert cosines[:300] == pytest.approx(np.take_along_axis(full, neighbours[:300], 1), abs=1e-5)


def test_equal_vectors_have_distinct_neighbours_other_than_themselves():
    neighbours, _ = nearest(np.ones((5000, 1), np.float32), 3)
    rows = np.sort(np.c_[np.arange(5000), neighbours])
    assert np.diff(rows).all()
