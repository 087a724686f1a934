"""The conventions that every estimator keeps."""

import inspect
import pickle

import numpy as np
import pytest
from sklearn.base import BaseEstimator, clone
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import check_is_fitted

import sortal

COUNTS = np.kron(np.eye(2), np.full((3, 3), 4)) + np.c_[np.ones(6), np.zeros((6, 5))]
STIMULI = sortal.Stimuli.from_contexts(
    (f"term {term}", [f"word {word}"] * int(count))
    for (term, word), count in np.ndenumerate(COUNTS)
    if count
)
OF_STIMULI = (sortal.NonparametricBCF, sortal.BCF, sortal.BayesCat, sortal.Consensus)
QUICK = {"n_categories": 2, "n_sweeps": 10, "n_chains": 1, "restarts": 1, "n_runs": 2}
ESTIMATORS = [
    public
    for public in (getattr(sortal, name) for name in sortal.__all__ if name[0].isupper())
    if issubclass(public, BaseEstimator)
]

pytestmark = pytest.mark.parametrize("kind", ESTIMATORS)


def made(kind):
    given = QUICK | {"random_state": 0}
    return kind(**{name: given[name] for name in given.keys() & kind().get_params().keys()})


def fitted(estimator):
    return estimator.fit(STIMULI if isinstance(estimator, OF_STIMULI) else COUNTS)


def arrays_of(estimator):
    return {name: value for name, value in vars(estimator).items() if isinstance(value, np.ndarray)}


def test_fitting_returns_the_estimator_and_repeats_for_a_seed(kind):
    first = made(kind)
    settings = first.get_params()
    assert fitted(first) is first
    check_is_fitted(first)
    assert first.get_params() == settings
    assert "seed" not in settings
    second = pickle.loads(pickle.dumps(fitted(clone(first))))
    np.testing.assert_equal(arrays_of(second), arrays_of(first))


def test_a_question_before_fitting_is_refused(kind):
    estimator = made(kind)
    with pytest.raises(NotFittedError):
        check_is_fitted(estimator)
    for name, _ in inspect.getmembers(kind, inspect.isfunction):
        if name.startswith(("predict", "score", "log_score", "probability", "lift")):
            method = getattr(estimator, name)
            needed = [
                p for p in inspect.signature(method).parameters.values() if p.default is p.empty
            ]
            with pytest.raises(NotFittedError):
                method(*[[]] * len(needed))


@pytest.mark.parametrize("value", [-1, "many"])
def test_a_bad_argument_is_named_when_fitting(kind, value):
    for name in kind().get_params():
        with pytest.raises(sortal.InputError, match=name):
            fitted(made(kind).set_params(**{name: value}))


def test_input_of_the_wrong_type_is_refused(kind):
    with pytest.raises(sortal.InputError):
        made(kind).fit("owl")
