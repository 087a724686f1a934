from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_rand_score, silhouette_score

from sortal import Consensus
from sortal.categories.consensus import confidence, embedding, ensemble
from sortal.categories.consensus.embedding import pools_of
from sortal.categories.consensus.feature_types import fit_feature_types
from sortal.categories.consensus.views import Views
from sortal.evidence import linear
from sortal.evidence.halves import HalfCounts
from sortal.evidence.linear import nearest, unit_rows
from sortal.evidence.stimuli import Stimuli
from sortal.model.categories import LOW_CONFIDENCE, Traces
from tests.pipeline.planted import learn, texts


def counts_of(truth, mentions, seed=0):
    """Each kind favours its own 15 words. The kind -1 favours none."""
    rng, kinds = np.random.default_rng(seed), max(truth.max() + 1, 2)
    rates = 0.2 / kinds + np.repeat(np.eye(kinds + 1, kinds), 15, axis=1)[truth]
    mentions = np.broadcast_to(mentions, len(truth))
    halves = np.stack([mentions // 2, mentions - mentions // 2])
    tables = rng.multinomial(3 * halves, rates / rates.sum(axis=1, keepdims=True))
    return HalfCounts(tuple(map(csr_array, tables)), halves)


def views_of(words, **others):
    terms = np.arange(words.mentions.shape[1])
    return Views.of_counts(list(map(str, terms)), {"words": words, **others}, words.mentions, terms)


def planted(kinds, size, mentions=60):
    truth = np.repeat(np.arange(kinds), size)
    return views_of(counts_of(truth, mentions)), truth


def fitted(views, n_categories=None):
    return Consensus(n_categories, random_state=0).fit(views)


@pytest.mark.parametrize(("kinds", "size"), [(2, 4), (3, 5), (4, 60), (20, 5)])
def test_the_number_of_planted_categories_comes_from_the_data(kinds, size):
    views, truth = planted(kinds, size)
    assert adjusted_rand_score(truth, fitted(views).labels_) > 0.98


@pytest.mark.parametrize("wanted", [1, 2, 7, 15])
def test_a_number_that_is_asked_for_is_given(wanted):
    assert len(set(fitted(planted(3, 5)[0], wanted).labels_)) == wanted


def test_terms_outside_the_core_are_placed_too(monkeypatch):
    monkeypatch.setattr(ensemble, "_MOST_CORE_TERMS", 40)
    views, truth = planted(4, 60)
    assert adjusted_rand_score(truth, fitted(views, 4).labels_) == 1


def test_a_kind_whose_terms_are_all_rare_gets_its_own_category():
    views, truth = planted(6, 8, np.r_[np.full(8, 4), np.full(40, 200)])
    found = fitted(views)
    assert adjusted_rand_score(truth, found.labels_) > 0.9
    assert set(found.labels_[:8]) - set(found.labels_[8:])
    assert (found.second_choice_ != found.labels_).all()


def test_a_view_of_noise_earns_little_weight():
    truth = np.repeat(np.arange(4), 15)
    pool = pools_of(views_of(counts_of(truth, 60), noise=counts_of(np.full(60, -1), 60)))[0]
    spread = {name: view.times(np.eye(60)).std() for name, view in pool.views.items()}
    assert spread["noise"] < spread["words"] / 4


def test_one_stray_feature_in_a_sparse_view_makes_no_category():
    truth = np.repeat(np.arange(5), 12)
    strays, mentions = np.zeros((2, 60, 2)), np.zeros((2, 60), int)
    strays[0, ::8, 0] = strays[1, 4::8, 0] = strays[0, 1:3, 1] = 1
    mentions[strays.any(axis=2)] = 1
    sparse = HalfCounts(tuple(map(csr_array, strays)), mentions)
    assert (
        adjusted_rand_score(truth, fitted(views_of(counts_of(truth, 10), lists=sparse)).labels_)
        == 1
    )


def test_given_vectors_place_unmentioned_terms_and_may_cover_only_some():
    views, truth = planted(4, 10, np.tile(np.r_[0, np.full(9, 40)], 4))
    rng = np.random.default_rng(0)
    good, noise = np.eye(4, 20)[truth] + rng.normal(0, 0.1, (40, 20)), rng.normal(size=(40, 20))
    good[1::2] = 0
    found = fitted(replace(views, given={"good": good, "noise": noise}))
    assert adjusted_rand_score(truth, found.labels_) == 1


def test_categories_of_noise_are_told_from_real_ones():
    real = fitted(planted(4, 15)[0])
    noise = fitted(views_of(counts_of(np.full(60, -1), np.geomspace(3, 500, 60).astype(int))))
    assert real.replication_.beats_chance
    assert not noise.replication_.beats_chance
    assert noise.confidence_.max() < LOW_CONFIDENCE < real.confidence_.min()


def test_the_agreement_of_halves_is_the_correlation_over_all_pairs():
    first, second = np.random.default_rng(0).normal(size=(2, 12, 3))
    second += first
    centred = [vectors - vectors.mean(axis=0) for vectors in (first, second)]
    expected = np.corrcoef([(each @ each.T)[np.triu_indices(12, 1)] for each in centred])[0, 1]
    assert confidence._correlation(first, second, np.ones(12)) == pytest.approx(expected)


def test_lanczos_agrees_with_the_dense_eigensolver(monkeypatch):
    pool = pools_of(planted(20, 20)[0])[0]
    found = pool.vectors()
    monkeypatch.setattr(embedding, "_LANCZOS_STEPS", 10)
    exact = pool.vectors()
    assert found @ found.T == pytest.approx(exact @ exact.T, abs=0.01)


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


def test_many_terms_with_no_word_in_common_give_no_confidence():
    stimuli = Stimuli.from_contexts((f"term {term}", [f"word {term}"]) for term in range(210))
    assert fitted(stimuli).confidence_.max() == 0
