import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.sparse import coo_matrix, csr_array
from sklearn.base import clone

import sortal
from sortal.predicability.paper.simulation import GENERATORS, crossing_predicability, paper_tree

ACTUAL = paper_tree().predicability()
ESTIMATORS = [
    sortal.MConstraint(restarts=2, sweeps=20),
    sortal.FlatClusters(restarts=2, sweeps=20),
    sortal.StructureSelection(restarts=2, sweeps=20),
    sortal.ClusteringBaseline(),
    sortal.ThresholdBaseline(),
]
tables = arrays(int, array_shapes(min_dims=2, max_dims=2, max_side=7), elements=st.integers(0, 40))


def test_the_search_finds_the_scores_that_the_paper_prints():
    model = sortal.StructureSelection().fit(100 * ACTUAL)
    assert model.tree_model_.log_posterior_ == pytest.approx(-94726, abs=1)
    assert model.flat_model_.log_posterior_ == pytest.approx(-94748, abs=1)
    assert model.structure_ == "tree"
    assert np.array_equal(model.tree_model_.tree_.parents, paper_tree().collapsed().parents)


def test_crossing_spans_favour_the_flat_model_and_make_the_tree_overgeneralise():
    actual = crossing_predicability(0)
    model = sortal.StructureSelection().fit(100 * actual)
    assert model.structure_ == "flat"
    assert np.array_equal(model.predicability_, actual)
    assert np.array_equal(model.tree_model_.truth_, actual)
    assert model.tree_model_.predicability_.sum() > actual.sum()


def test_unseen_pairs_are_predicable_but_not_true():
    data = GENERATORS["clean"].draw(ACTUAL, 0.9, 10_000, seed=1)
    model = sortal.MConstraint().fit(data.counts)
    assert np.array_equal(model.predicability_, ACTUAL)
    assert np.array_equal(model.truth_, data.truth)
    assert model.truth_rate_ == pytest.approx(0.9, abs=0.05)


@pytest.mark.filterwarnings("error")
@given(tables.filter(np.any))
def test_the_fitted_parts_agree_on_any_table(counts):
    model = sortal.StructureSelection(restarts=2, sweeps=20).fit(counts)
    tree, flat = model.tree_model_, model.flat_model_
    blocks = flat.blocks_[np.ix_(flat.object_clusters_, flat.predicate_clusters_)]
    assert np.array_equal(tree.tree_.predicability(), tree.predicability_)
    assert np.array_equal(blocks, flat.predicability_)
    assert (model.truth_ <= model.predicability_).all()
    assert np.isfinite(model.log_odds_)
    assert sortal.ClusteringBaseline().fit(counts).predicability_.shape == counts.shape


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_every_form_of_a_table_gives_the_same_answer(estimator):
    counts = GENERATORS["stated"].draw(ACTUAL, 0.5, 1000, seed=0).counts
    rows, columns = counts.nonzero()
    objects, predicates = ([f"{at:02}" for at in range(size)] for size in counts.shape)
    pairs = sortal.PairCounts.from_rows(objects, predicates, rows, columns, counts[rows, columns])
    expected = clone(estimator).fit(counts).predicability_
    assert expected.dtype == bool
    for form in (counts.tolist(), csr_array(counts), coo_matrix(counts), pairs):
        assert np.array_equal(clone(estimator).fit(form).predicability_, expected)


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ([[1, -1]], "Negative"),
        ([[1, np.nan]], "NaN"),
        ([["many", "few"]], "many"),
        ([1, 2], "2D"),
        ([[0, 0]], "Every count is 0"),
        (csr_array(([1], ([0], [0])), shape=(10_000, 10_000)), "past the limit"),
    ],
)
def test_a_bad_table_gets_a_message(estimator, counts, cause):
    with pytest.raises(sortal.InputError, match=cause):
        clone(estimator).fit(counts)


@pytest.mark.parametrize("setting", [{"concentration": 0}, {"restarts": 0}, {"sweeps": 1.5}])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(sortal.InputError, match=next(iter(setting))):
        sortal.MConstraint(**setting).fit(ACTUAL)


def test_the_threshold_calls_exactly_the_seen_pairs_predicable():
    found = sortal.ThresholdBaseline().fit([[0, 1], [7, 0]]).predicability_
    assert found.tolist() == [[False, True], [True, False]]


@given(tables.filter(np.any))
def test_clustering_gives_each_predicate_the_span_of_highest_cosine(counts):
    def fit(span, column):
        predicted = span * counts.sum(axis=1)
        return predicted @ column / (np.linalg.norm(predicted) or 1)

    model = sortal.ClusteringBaseline().fit(counts)
    tree = model.tree_
    spans = type(tree)(tree.parents, tree.object_nodes, np.arange(len(tree))).predicability().T
    for chosen, column in zip(model.predicability_.T, counts.T, strict=True):
        assert fit(chosen, column) == pytest.approx(max(fit(span, column) for span in spans))
