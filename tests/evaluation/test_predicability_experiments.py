from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from sortal.evaluation.m_constraint_paper.development import development_table, run_development
from sortal.evaluation.m_constraint_paper.scores import f_measure
from sortal.evaluation.m_constraint_paper.trials import Repeats


def test_f_is_the_harmonic_mean_of_precision_and_recall():
    found, actual = np.array([[1, 1, 0, 0, 0], [1, 0, 1, 1, 0]], bool)
    assert f_measure(found, actual) == pytest.approx(2 / (2 + 3))


def test_the_tree_grows_with_evidence_whoever_does_the_work():
    alone = development_table(run_development(Repeats(data_sets=3)))
    with ThreadPoolExecutor(2) as executor:
        shared = development_table(run_development(Repeats(data_sets=3, executor=executor)))
    assert (np.diff(alone["nodes"]) > 0).all()
    assert alone.equals(shared)
