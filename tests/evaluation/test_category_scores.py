import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from sortal.evaluation.category_scores import category_scores


def test_purity_collocation_and_f1_of_a_worked_case():
    # Learnt: {a a b} {b} {b c}, whose majorities are 2 + 1 + 1; gold a, b, c keep 2, 1, 1 together.
    assert category_scores(list("aabbbc"), [0, 0, 0, 1, 2, 2])[:3] == pytest.approx([4 / 6] * 3)
    # One learnt category: its majority is 3 of 6, and no gold category is split.
    assert category_scores(list("aabbbc"), [0] * 6)[:3] == pytest.approx([1 / 2, 1, 2 / 3])


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=1, max_size=20))
def test_scores_are_scikit_learns_and_exchanging_the_labellings_exchanges_them(pairs):
    gold, learnt = zip(*pairs, strict=True)
    scores = category_scores(gold, learnt)
    assert scores.homogeneity == pytest.approx(metrics.homogeneity_score(gold, learnt))
    assert scores.completeness == pytest.approx(metrics.completeness_score(gold, learnt))
    assert scores.v == pytest.approx(metrics.v_measure_score(gold, learnt))
    if min(len(set(gold)), len(set(learnt))) < len(pairs):  # else 0 / 0, where versions differ
        assert scores.ami == pytest.approx(metrics.adjusted_mutual_info_score(gold, learnt))
    assert scores.purity == category_scores(learnt, gold).collocation
