"""The particle filter and nonparametric BCF, held against enumerated posteriors."""

import math
import pickle
from collections import Counter
from itertools import product

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import sortal
from benchmarks.planting_stimuli import planted_stimuli
from sortal.categories import nonparametric_chain
from sortal.categories.mixture import word_counts_of
from sortal.categories.nonparametric_chain import NonparametricPriors
from sortal.categories.particle_rules import BayesCatRules, BCFRules, NonparametricRules
from sortal.categories.particles import ParticleFilter
from tests.categories import test_posteriors as tiny

RESTAURANTS = NonparametricPriors(alpha=0.8, beta=1.5, eta=2.0, gamma=tiny.GAMMA)
STIRLING = {1: [1], 2: [1, 1], 3: [2, 3, 1], 4: [6, 11, 6, 1]}  # seatings at 1, 2, ... tables


def partition(labels):
    first = {}
    return tuple(first.setdefault(label, len(first)) for label in labels)


def partitions(n):
    return {partition(labels) for labels in product(range(n), repeat=n)}


def rising(x, n):
    return math.prod(x + i for i in range(n))


def restaurant(sizes, concentration):
    opened = math.prod(concentration * math.factorial(size - 1) for size in sizes)
    return opened / rising(concentration, sum(sizes))


def franchise(categories, types):
    """P(types | categories), summed over the numbers of tables."""
    cells, total = Counter(zip(categories, types, strict=True)), 0
    for tables in product(*(range(1, n + 1) for n in cells.values())):
        of_type, ways = Counter(), 1
        for ((_, g), n), m in zip(cells.items(), tables, strict=True):
            of_type[g] += m
            ways *= STIRLING[n][m - 1] * RESTAURANTS.beta**m
        total += ways * restaurant(of_type.values(), RESTAURANTS.eta)
    return total / math.prod(rising(RESTAURANTS.beta, n) for n in Counter(categories).values())


def nonparametric_log_joint(categories, types):
    prior = restaurant(Counter(categories).values(), RESTAURANTS.alpha)
    return np.log(prior * franchise(np.array(categories)[tiny.TERMS], types)) + tiny.log_words(
        types
    )


def posterior(log_joint, *choices):
    """Over partitions, since the components' numbers mean nothing."""
    shares = Counter()
    for state in product(*choices):
        shares[tuple(map(partition, state))] += np.exp(log_joint(*state))
    return {state: share / shares.total() for state, share in shares.items()}


def distance(states, weights, exact):
    """The largest total variation among the parts of a state."""
    gaps = [Counter() for _ in states[0]]
    for state, weight in [*zip(states, weights, strict=True), *((s, -p) for s, p in exact.items())]:
        for gap, part in zip(gaps, state, strict=True):
            gap[partition(part)] += weight
    return max(sum(map(abs, gap.values())) / 2 for gap in gaps)


NONPARAMETRIC = posterior(nonparametric_log_joint, partitions(3), partitions(4))
FILTERS = [
    (
        BCFRules(tiny.BCF),
        posterior(tiny.bcf_log_joint, *(product(range(2), repeat=n) for n in (3, 4))),
    ),
    (BayesCatRules(tiny.BAYESCAT), posterior(tiny.bayescat_log_joint, product(range(3), repeat=4))),
    (NonparametricRules(RESTAURANTS), NONPARAMETRIC),
]


def test_nonparametric_bcf_draws_from_its_posterior():
    rng, draws = np.random.default_rng(0), []
    state = nonparametric_chain.random_start(tiny.STIMULI, RESTAURANTS, rng)
    for _ in range(1200):
        state, _ = nonparametric_chain.run_chain(tiny.STIMULI, RESTAURANTS, state, np.ones(2), rng)
        draws.append(state[:2])
    assert distance(draws, np.full(len(draws), 1 / len(draws)), NONPARAMETRIC) < 0.06


@pytest.mark.parametrize(("rules", "exact"), FILTERS)
@pytest.mark.parametrize("pauses", [True, False])
def test_the_weighted_particles_follow_the_posterior(rules, exact, pauses):
    particles = ParticleFilter(rules, 800 if pauses else 2000, reservoir_size=4, seed=0)
    if not pauses:  # so that the weights alone must be right
        particles._next_pause = 5
    particles.observe(tiny.STIMULI)
    n_parts = len(next(iter(exact)))
    states = [(p.groups.of_term, p.components)[-n_parts:] for p in particles.particles]
    assert distance(states, particles.weights, exact) < 2.4 / len(states) ** 0.5


def test_tables_are_opened_as_often_as_they_should_be():
    counts, betas = np.full((4000, 2), 300, np.int32), np.array([0.2, 9], np.float32)
    tables = nonparametric_chain._count_tables(counts, betas, np.random.default_rng(0))
    expected = (betas / (betas + np.arange(300)[:, None])).sum(axis=0)
    np.testing.assert_allclose(tables / 4000, expected, rtol=0.03)


PLANTED, KINDS = planted_stimuli(4, 6, n_terms=40, n_words=200, n_mentions=60, seed=0)


def test_the_planted_numbers_are_found():
    model = sortal.NonparametricBCF(n_sweeps=200, n_chains=1, random_state=0).fit(PLANTED)
    sizes = np.bincount(model.labels_)
    assert model.n_categories_ == len(sizes)
    assert ((sizes > 1).sum(), model.n_feature_types_) == (4, 6)  # an odd term may stand alone
    assert adjusted_rand_score(KINDS, model.labels_) > 0.85


def test_the_filter_finds_the_planted_types_and_keeps_its_counts_true():
    model = sortal.NonparametricBCF(n_particles=20, random_state=0).partial_fit(PLANTED)
    assert (model.term_type_counts_.sum(axis=0) > 10).sum() == 6
    assert adjusted_rand_score(KINDS, model.labels_) > 0.85
    p = model.filter_.particles[0]
    words = word_counts_of(PLANTED, p.components, p.totals.shape[1])
    np.testing.assert_array_equal(p.word_counts[1:], words)
    np.testing.assert_array_equal(p.totals, [words.sum(axis=0), p.groups.counts.sum(axis=0)])


def test_it_does_not_matter_how_a_stream_is_cut():
    def made():
        return sortal.BCF(4, n_feature_types=8, n_particles=3, reservoir_size=500, random_state=0)

    whole, cut = made().partial_fit(PLANTED), made()
    for rows in np.split(np.arange(len(PLANTED)), [1, 1, 700]):
        cut = pickle.loads(pickle.dumps(cut.partial_fit(PLANTED.take(rows))))
    np.testing.assert_array_equal(cut.word_type_counts_, whole.word_type_counts_)
    np.testing.assert_array_equal(cut.labels_, whole.labels_)


@pytest.mark.parametrize("kind", [sortal.BCF, sortal.BayesCat, sortal.NonparametricBCF])
def test_terms_and_words_may_arrive_late_and_memory_stays_level(kind):
    model, sizes = kind(n_particles=3, reservoir_size=20, random_state=0), []
    model.partial_fit(sortal.Stimuli.from_contexts([("owl", ["wing", "nest"])] * 30))
    more = [("pear", ["ripe", "sweet"]), ("owl", ["nest", "wing"])] * 100
    for _ in range(3):
        model.partial_fit(sortal.Stimuli.from_contexts(more))
        sizes.append(len(pickle.dumps(model)))
    assert max(sizes) < 1.05 * min(sizes)
    assert model.terms_ == ["owl", "pear"]
    assert model.log_scores([["wing"], ["ripe"]]).argmax(axis=1).tolist() == [0, 1]
    for particle in model.filter_.particles:
        assert particle.term_counts.sum(axis=1).tolist() == [330, 300]
        assert particle.word_counts.sum(axis=1).tolist() == [0, 330, 330, 300, 300]
