import numpy as np
import pytest

from sortal.predicability.paper.simulation import GENERATORS, paper_tree, repeat_true_pairs

ACTUAL = paper_tree().predicability()


def test_the_tree_gives_the_papers_samples_per_true_pair():
    assert ACTUAL.shape == (18, 42)
    assert 1000 / (0.3 * ACTUAL.sum()) == pytest.approx(10.89, abs=0.005)


@pytest.mark.parametrize(("name", "noise"), [("stated", 0.01), ("clean", 0.0)])
def test_events_fall_on_false_pairs_only_by_noise_and_the_penalty(name, noise):
    data = GENERATORS[name].draw(ACTUAL, 0.5, 1_000_000, seed=0)
    assert data.counts.sum() == 1_000_000
    assert (data.truth <= ACTUAL).all()
    stray = data.counts[~data.truth].sum() / 1_000_000
    assert stray == pytest.approx((~data.truth).mean() * noise, abs=5e-4)


def test_only_the_stated_generator_has_uneven_popularities():
    stated, clean = (GENERATORS[name].draw(ACTUAL, 0.5, 10**6, 0) for name in ("stated", "clean"))
    assert stated.counts[stated.truth].std() > 20 * clean.counts[clean.truth].std()


def test_more_evidence_is_of_the_same_truth():
    once, thrice = (repeat_true_pairs(ACTUAL, 0.85, times, seed=4) for times in (1, 3))
    assert np.array_equal(thrice.counts, 3 * once.truth)
    assert once.truth.sum() / ACTUAL.sum() == pytest.approx(0.85, abs=0.06)
