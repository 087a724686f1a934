import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.metrics import adjusted_rand_score

from sortal import BCF, BayesCat, InputError, Stimuli
from sortal.categories.annealing import cooling, reheating
from sortal.progress import shown_by
from sortal.workers import workers

both = pytest.mark.parametrize("estimator", [BCF, BayesCat])


def planted(types_of_category):
    """Six terms a category. A term is named by its category, and a word by its feature type."""
    rng = np.random.default_rng(0)
    return Stimuli.from_contexts(
        (f"{k}-{term}", [f"{g}-{word}" for word in rng.integers(8, size=rng.choice([4, 6, 20]))])
        for k, types in enumerate(types_of_category)
        for term in range(6)
        for g in rng.choice(types, 30)
    )


def planted_in(names):
    return np.array([int(name[0]) for name in names])


@pytest.fixture(scope="module")
def stimuli():
    return planted([[0], [1], [2]])


def test_bcf_recovers_planted_categories_and_shared_feature_types():
    stimuli = planted([[0, 1], [1, 2], [2, 3]])
    model = BCF(3, n_feature_types=8, n_sweeps=100, n_chains=4, random_state=0).fit(stimuli)
    types = planted_in(stimuli.words)[stimuli.contexts.values[stimuli.contexts.offsets[:-1]]]
    assert adjusted_rand_score(planted_in(stimuli.terms), model.labels_) == 1
    assert adjusted_rand_score(types, model.feature_types_) > 0.95
    assert model.category_type_counts_.sum() == model.term_type_counts_.sum() == len(stimuli)
    assert model.word_type_counts_.sum() == len(stimuli.contexts.values)


def test_bayescat_recovers_planted_categories(stimuli):
    model = BayesCat(3, n_sweeps=100, n_chains=4, random_state=0).fit(stimuli)
    assert adjusted_rand_score(planted_in(stimuli.terms), model.labels_) == 1
    assert model.memberships_.sum(axis=1) == pytest.approx(1)
    assert model.memberships_.max(axis=1).min() > 0.9


def test_bcf_scores_follow_equation_4(stimuli):
    model = BCF(3, n_feature_types=4, n_sweeps=20, random_state=0).fit(stimuli)
    words = (model.word_type_counts_ + 0.1) / (model.word_type_counts_ + 0.1).sum(axis=0)
    of_category = model.category_type_counts_[model.labels_[7]] + 0.5
    of_term = (model.term_type_counts_[7] + 2 * of_category / of_category.sum()) / (30 + 2)
    context = [stimuli.words[0], "unknown", stimuli.words[9], stimuli.words[0]]
    expected = (of_term * words[0] ** 2 * words[9]).sum()
    assert model.log_scores([context])[0, 7] == pytest.approx(np.log(expected))


def test_bayescat_scores_follow_equation_5(stimuli):
    model = BayesCat(3, n_sweeps=20, random_state=0).fit(stimuli)
    words, terms = model.word_category_counts_ + 0.1, model.term_category_counts_ + 0.1
    expected = (terms[7] / terms.sum(axis=0) * words[9] / words.sum(axis=0)).sum()
    assert model.log_scores([[stimuli.words[9]]])[0, 7] == pytest.approx(np.log(expected))


@both
def test_empty_and_very_long_contexts_get_finite_scores(estimator, stimuli):
    model = estimator(3, n_sweeps=40, n_chains=4, random_state=0).fit(stimuli)
    scores = model.log_scores([[], ["2-0", "2-1"] * 1000])
    assert np.isfinite(scores).all()
    assert stimuli.terms[scores[1].argmax()].startswith("2")


def test_workers_give_the_same_model(stimuli):
    models = [estimator(3, n_sweeps=125, random_state=5) for estimator in (BCF, BayesCat)]
    with workers(None, 2) as executor:
        for model in models:
            here, there = clone(model).fit(stimuli), clone(model).fit(stimuli, executor=executor)
            assert here.log_joint_.shape == (2, 13)
            assert np.array_equal(here.log_joint_, there.log_joint_)
            assert np.array_equal(here.labels_, there.labels_)


def test_progress_adds_up_to_its_total(stimuli):
    amounts, totals = [], []

    @contextmanager
    def display(description, total):
        totals.append(total)
        yield amounts.append

    with shown_by(display):
        BayesCat(3, n_sweeps=250, n_chains=2).fit(stimuli)
    assert len(amounts) > 2
    assert [sum(amounts)] == totals


def test_workers_need_not_import_scikit_learn():
    modules = (
        "sortal.categories.chains, sortal.categories.bcf_chain, sortal.categories.bayescat_chain"
    )
    code = f"import sys, {modules}; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@both
def test_a_clone_has_the_same_settings(estimator):
    model = estimator(7, alpha=2.0).set_params(n_chains=3)
    assert clone(model).get_params() == model.get_params()
    assert (model.n_categories, model.alpha, model.n_chains) == (7, 2.0, 3)


@pytest.mark.parametrize("schedule", [cooling, reheating])
@pytest.mark.parametrize("n_sweeps", [1, 2, 23, 1000])
def test_a_schedule_ends_at_temperature_1(schedule, n_sweeps):
    temperatures = schedule(n_sweeps)
    assert len(temperatures) == n_sweeps
    assert np.all(temperatures[-1] == 1)
    assert temperatures.max() > 1 or n_sweeps < 23


@both
@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"n_categories": 19}, "more than the 18 terms"),
        ({"n_categories": 2.5}, "n_categories"),
        ({"n_sweeps": 0}, "n_sweeps"),
        ({"alpha": 0}, "alpha"),
        ({"beta": float("nan")}, "beta"),
        ({"gamma": np.ones(5)}, "each of 24 words"),
        ({"random_state": -1}, "random_state"),
    ],
)
def test_a_bad_setting_is_named(estimator, stimuli, setting, cause):
    with pytest.raises(InputError, match=cause):
        estimator(3).set_params(**setting).fit(stimuli)


@both
def test_input_with_nothing_to_learn_from_is_refused(estimator):
    with pytest.raises(InputError, match="No stimulus has a context word"):
        estimator(1).fit(Stimuli.from_contexts([("owl", [])]))
    with pytest.raises(InputError, match="from_contexts"):
        estimator(1).fit([("owl", ["hunt"])])
