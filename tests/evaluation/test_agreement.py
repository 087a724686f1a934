import numpy as np
import pytest

from sortal.evaluation.agreement import agreement


def test_kappa_follows_fleiss_and_an_item_with_one_vote_adds_nothing():
    votes = np.random.default_rng(0).multinomial(7, [0.6, 0.3, 0.1], 20)
    observed = (((votes**2).sum(axis=1) - 7) / (7 * 6)).mean()
    chance = ((votes.mean(axis=0) / 7) ** 2).sum()
    kappa = agreement(np.vstack([votes, [1, 0, 0]])).kappa
    assert kappa == pytest.approx((observed - chance) / (1 - chance))


def test_kappa_with_unequal_numbers_of_votes_in_a_worked_case():
    # 6 + 2 + 0 of 6 + 2 + 2 ordered pairs agree; by chance (4/7)² + (3/7)² = 25/49 would.
    votes = np.array([[3, 0], [0, 2], [1, 1]])
    assert agreement(votes).kappa == pytest.approx((8 / 10 - 25 / 49) / (1 - 25 / 49))


@pytest.mark.parametrize("raters", [[10] * 60, [4, 9, 14] * 20])
def test_under_chance_about_one_study_in_twenty_is_significant(raters):
    rng = np.random.default_rng(1)
    shares = [0.3, 0.2, 0.2, 0.1, 0.1, 0.1]
    p = np.array([agreement(rng.multinomial(raters, shares)).kappa_p for _ in range(1500)])
    assert 0.03 < (p < 0.05).mean() < 0.07


def test_kappa_is_undefined_with_one_vote_an_item():
    assert np.isnan(agreement(np.eye(6, dtype=int))).all()
