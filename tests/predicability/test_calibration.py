import numpy as np
import pytest

from sortal.predicability.calibration import Scored, calibrated
from sortal.predicability.scores import Estimate
from sortal.predicability.verdicts import NO_LINE


def scored(means, known_pairs, seed):
    """5,000 pairs at each mean, with a standard deviation of 1."""
    scores = np.random.default_rng(seed).normal(np.repeat(means, 5000))
    return Scored(Estimate(scores, 0 * scores, 0 * scores), np.repeat(known_pairs, 5000))


def test_where_real_pairs_stand_apart_all_but_2_percent_are_over_the_line():
    (line,) = calibrated(scored([0], [2], 0), scored([-4], [2], 1)).band_lines
    assert line == pytest.approx(-2.05, abs=0.1)


def test_nothing_is_nonsense_where_real_pairs_score_much_as_random_ones_do():
    assert calibrated(scored([0], [2], 0), scored([-0.5], [2], 1)).band_lines == [NO_LINE]


def test_little_known_objects_are_not_condemned_for_scoring_low_with_everything():
    real, random = scored([-1, 0], [1, 5], 0), scored([-1.2, -4], [1, 5], 1)
    calibration = calibrated(real, random)
    assert calibration.band_lines.tolist() == [NO_LINE, calibration.line]


def test_slips_among_the_real_pairs_leave_a_clear_divide_standing():
    def spanned(share):
        scores = (np.arange(5000) < 5000 * share).astype(float)
        return Scored(Estimate(scores, 0 * scores, 0 * scores), np.ones(5000, int))

    assert calibrated(spanned(0.93), spanned(0.15), 0.5).band_lines == [0]
    assert calibrated(spanned(0.6), spanned(0.4), 0.5).band_lines == [NO_LINE]


def test_a_band_with_no_held_out_pair_takes_the_line_of_the_one_below():
    real, random = scored([0, 0], [1, 20], 0), scored([-4, -4], [1, 20], 1)
    first, second, _ = calibrated(real, random).band_lines
    assert second == first > NO_LINE


def test_a_line_stands_where_only_a_quarter_of_random_pairs_fall_under_it():
    """As in a large corpus, where most random pairs make sense."""
    (line,) = calibrated(scored([0], [2], 0), scored([-1.4], [2], 1)).band_lines
    assert line == pytest.approx(-2.05, abs=0.1)
