import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_rand_score, silhouette_score

from sortal.categories.consensus import embedding, ensemble
from sortal.categories.consensus.embedding import View, embed
from sortal.categories.consensus.ensemble import Ensemble
from sortal.categories.consensus.feature_types import fit_feature_types
from sortal.categories.consensus.membership import membership, reliability_of
from sortal.evidence import linear
from sortal.evidence.linear import nearest, ppmi, unit_rows
from sortal.evidence.stimuli import Stimuli
from sortal.model.categories import LOW_CONFIDENCE, Traces
from tests.pipeline.planted import learn, texts


def planted(kinds, size, mentions=60):
    """Counts in which each kind favours its own 15 words."""
    rng, truth = np.random.default_rng(0), np.repeat(np.arange(kinds), size)
    rates = 0.2 / kinds + np.repeat(np.eye(kinds), 15, axis=1)[truth]
    mentions = np.broadcast_to(mentions, len(truth))
    counts = rng.multinomial(3 * mentions, rates / rates.sum(axis=1, keepdims=True))
    return csr_array(counts), truth, mentions


def ensemble_of(counts, mentions, n_categories=None):
    reliability = reliability_of(mentions)
    vectors = embed([View(ppmi(counts), 1.0)], reliability)
    return Ensemble.of(vectors, reliability, n_categories, 0)


@pytest.mark.parametrize(("kinds", "size"), [(2, 4), (3, 5), (4, 60), (20, 5)])
def test_the_number_of_planted_categories_comes_from_the_data(kinds, size):
    counts, truth, mentions = planted(kinds, size)
    assert adjusted_rand_score(truth, ensemble_of(counts, mentions).categories(None, 0)) == 1


@pytest.mark.parametrize("wanted", [1, 2, 7, 15])
def test_a_number_that_is_asked_for_is_given(wanted):
    counts, _, mentions = planted(3, 5)
    assert len(set(ensemble_of(counts, mentions, wanted).categories(wanted, 0))) == wanted


def test_terms_outside_the_core_are_placed_too(monkeypatch):
    monkeypatch.setattr(ensemble, "_MOST_CORE_TERMS", 40)
    counts, truth, mentions = planted(4, 60)
    assert adjusted_rand_score(truth, ensemble_of(counts, mentions, 4).categories(4, 0)) == 1


def test_a_term_with_little_evidence_is_placed_with_low_confidence():
    counts, truth, mentions = planted(3, 8, np.r_[2, np.full(23, 60)])
    runs = ensemble_of(counts, mentions, 3)
    placed = membership(runs, runs.categories(3, 0), mentions)
    assert adjusted_rand_score(truth, placed.category_of) == 1
    assert placed.confidence[0] < LOW_CONFIDENCE < placed.confidence[1:].min()
    assert (placed.second_choice != placed.category_of).all()


def test_the_sparse_eigensolver_agrees_with_the_dense_one(monkeypatch):
    counts, _, mentions = planted(5, 12)
    views, reliability = [View(ppmi(counts), 1.0)], reliability_of(mentions)
    dense = embed(views, reliability)
    monkeypatch.setattr(embedding, "_DENSE_TERMS", 0)
    sparse = embed(views, reliability)
    assert sparse @ sparse.T == pytest.approx(dense @ dense.T, abs=0.02)


def test_neighbours_found_in_blocks_equal_a_full_search(monkeypatch):
    monkeypatch.setattr(linear, "_BLOCK_CELLS", 200)
    vectors = unit_rows(np.random.default_rng(0).normal(size=(30, 5)))
    expected = np.argsort(-(vectors @ vectors.T), axis=1)[:, 1:4]
    assert (np.sort(nearest(vectors, 3)[0]) == np.sort(expected)).all()


def test_the_silhouette_agrees_with_scikit_learn():
    vectors, groups = unit_rows(np.random.default_rng(0).normal(size=(30, 5))), np.arange(30) % 4
    expected = silhouette_score(vectors, groups, metric="cosine")
    assert ensemble._silhouette(vectors, groups) == pytest.approx(expected, abs=1e-5)


def test_surplus_feature_types_dissolve():
    rng, types = np.random.default_rng(0), np.arange(2400) % 4
    stimuli = Stimuli.from_contexts(
        (f"term {kind % 2}", [f"{kind} {word}" for word in rng.choice(200, 6)]) for kind in types
    )
    fit = fit_feature_types(stimuli, np.array([0, 1]), None, 0)
    assert adjusted_rand_score(types, fit.type_of_stimulus) > 0.8
    assert np.bincount(fit.type_of_stimulus).min() > 60


def test_sweeps_and_chains_steer_the_feature_types():
    one, best = (learn(texts(0), sweeps=25, feature_types=4, chains=n).part(Traces) for n in (1, 5))
    assert one.sweeps.tolist() == [10, 20, 25]
    assert best.log_joint[0, -1] > one.log_joint[0, -1]
