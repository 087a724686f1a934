import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array
from scipy.stats import chi2_contingency
from sklearn.base import clone

import sortal
from sortal.categories.strudel import log_likelihood_ratios


@given(arrays(int, (3, 4), elements=st.integers(0, 9)))
def test_associations_are_scipys_g_test_above_expectation_and_zero_elsewhere(counts):
    ratios = log_likelihood_ratios(csr_array(counts.astype(float))).toarray()
    for (term, word), both in np.ndenumerate(counts):
        row, column, total = counts[term].sum(), counts[:, word].sum(), counts.sum()
        expected = 0
        if both * total > row * column:
            table = [[both, row - both], [column - both, total - row - column + both]]
            expected = chi2_contingency(table, False, "log-likelihood").statistic
        assert ratios[term, word] == pytest.approx(expected, abs=1e-9)


@pytest.fixture(scope="module")
def planted():
    """Three kinds of four terms, each kind with 20 properties of its own."""
    return np.random.default_rng(0).poisson(0.1 + 6 * np.kron(np.eye(3), np.ones((4, 20))))


def test_planted_kinds_come_back_with_feature_types_of_their_own_properties(planted):
    strudel = sortal.Strudel(3, n_feature_types=2, random_state=0).fit(planted)
    assert strudel.labels_.tolist() == [0] * 4 + [1] * 4 + [2] * 4
    assert strudel.category_of_type_.tolist() == [0, 0, 1, 1, 2, 2]
    for row, category in enumerate(strudel.category_of_type_):
        assert (strudel.feature_types_[row] // 20 == category).all()


def test_a_property_is_significant_if_it_reaches_the_cutoff_for_half_of_a_category(planted):
    counts = planted.copy()
    counts[:2, 0], counts[0, 1] = 120, 120
    counts[1:4, 1] = 0
    strudel = sortal.Strudel(3, cutoff=60, random_state=0).fit(counts)
    assert (strudel.associations_[:4, :2].toarray() >= 60).sum(axis=0).tolist() == [2, 1]
    assert strudel.n_significant_.tolist() == [1, 0, 0]


def test_every_significant_property_is_in_a_feature_type(planted):
    strudel = sortal.Strudel(3, n_feature_types=1, cutoff=0.01, random_state=0).fit(planted)
    assert strudel.feature_types_.lengths.tolist() == strudel.n_significant_.tolist() == [20] * 3


def test_a_score_is_the_sum_of_associations_with_the_distinct_known_words(demo_model):
    strudel = sortal.Strudel(8, random_state=0).fit(sortal.connector_counts_of(demo_model))
    columns = [strudel.words_.index(word) for word in ("ripe", "sweet")]
    scores = strudel.scores([["ripe", "sweet", "ripe", "xyzzy"]])[0]
    assert scores == pytest.approx(strudel.associations_[:, columns].sum(axis=1))
    assert scores.max() > 0


def test_a_clone_with_the_same_seed_gives_the_same_model(planted):
    strudel = sortal.Strudel(5, random_state=3).fit(planted)
    assert np.array_equal(clone(strudel).fit_predict(planted), strudel.labels_)


@pytest.mark.parametrize(
    ("counts", "settings", "cause"),
    [
        (np.eye(2), {"n_categories": 3}, "more than the 2 terms"),
        (np.eye(2), {"n_categories": 2, "n_feature_types": 0}, "n_feature_types"),
        (np.ones((2, 2)), {"n_categories": 2}, "sets it apart"),
        (-np.eye(2), {"n_categories": 2}, "from 0 up"),
    ],
)
def test_bad_input_is_refused_with_its_cause(counts, settings, cause):
    with pytest.raises(sortal.InputError, match=cause):
        sortal.Strudel(**settings).fit(counts)
