"""The samplers' draws, held against the enumerated posteriors of tiny problems."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

from sortal.categories import bayescat_chain, bcf_chain
from sortal.categories.bayescat_chain import BayesCatPriors
from sortal.categories.bcf_chain import BCFPriors, BCFState
from sortal.errors import InputError
from sortal.evidence.arrays import Ragged
from sortal.evidence.stimuli import Stimuli

# A repeated word, a word seen once, an unseen word, an empty context, a term with no stimulus.
CONTEXTS = [[0, 0, 1], [1, 2], [0], []]
TERMS = np.array([0, 1, 1, 0])
STIMULI = Stimuli(list("abc"), list("wxyz"), TERMS, Ragged.of_rows(CONTEXTS))
GAMMA = np.array([0.3, 1.2, 0.1, 0.4])
BCF = BCFPriors(2, 2, alpha=0.8, beta=0.25, gamma=GAMMA)
BAYESCAT = BayesCatPriors(3, alpha=0.6, beta=0.2, gamma=GAMMA)
N_DRAWS = 1500


def urns(draws, priors):
    """The log probability of (urn, item) draws, taken one at a time from Pólya urns."""
    contents, result = {}, 0.0
    for urn, item in draws:
        weights = contents.setdefault(urn, np.array(priors, float))
        result += np.log(weights[item] / weights.sum())
        weights[item] += 1
    return result


def log_words(components):
    tokens = [(g, word) for g, words in zip(components, CONTEXTS, strict=True) for word in words]
    return urns(tokens, GAMMA)


def bcf_log_joint(categories, types):
    return (
        urns([(0, k) for k in categories], [BCF.alpha] * 2)
        + urns(zip(np.array(categories)[TERMS], types, strict=True), [BCF.beta] * 2)
        + log_words(types)
    )


def bayescat_log_joint(categories):
    return (
        urns([(0, k) for k in categories], [BAYESCAT.alpha] * 3)
        + urns(zip(categories, TERMS, strict=True), [BAYESCAT.beta] * 3)
        + log_words(categories)
    )


def assert_drawn_from(draws, log_joints, temperature):
    """Pearson's statistic, with room for its spread and for the correlation between draws."""
    seen, weights = Counter(draws), np.exp(np.array(list(log_joints.values())) / temperature)
    expected = len(draws) * weights / weights.sum()
    observed = np.array([seen[state] for state in log_joints])
    assert observed.sum() == len(draws)
    assert ((observed - expected) ** 2 / expected).sum() < 1.6 * len(log_joints)


@pytest.mark.parametrize(("temperature", "fixed"), [(1, None), (2, np.array([False, True, False]))])
def test_bcf_draws_from_its_posterior(temperature, fixed):
    rng, draws = np.random.default_rng(0), []
    state = BCFState(np.array([0, 1, 0]), np.zeros(4, int))
    exact = {
        (categories, types): bcf_log_joint(categories, types)
        for categories in product(range(2), repeat=3)
        for types in product(range(2), repeat=4)
        if fixed is None or categories[1] == 1
    }
    for _ in range(N_DRAWS):
        state, trace = bcf_chain.run_chain(STIMULI, BCF, state, np.full(4, temperature), rng, fixed)
        draws.append(tuple(map(tuple, state)))
        assert trace[-1] == pytest.approx(exact[draws[-1]])
    assert_drawn_from(draws, exact, temperature)


def test_bayescat_draws_from_its_posterior():
    rng, state, draws = np.random.default_rng(0), np.zeros(4, int), []
    exact = {state: bayescat_log_joint(state) for state in product(range(3), repeat=4)}
    for _ in range(N_DRAWS):
        state, trace = bayescat_chain.run_chain(STIMULI, BAYESCAT, state, np.ones(4), rng)
        draws.append(tuple(state))
        assert trace[-1] == pytest.approx(exact[draws[-1]])
    assert_drawn_from(draws, exact, 1)


def test_the_categories_can_be_heated_alone():
    terms = np.repeat([0, 1], 200)
    stimuli = Stimuli(
        ["a", "b"], list("wxyz"), terms, Ragged.of_lengths(np.full(400, 9), terms.repeat(9))
    )
    apart = BCFState(np.array([0, 1]), terms)

    def ends(temperature):
        return [
            bcf_chain.run_chain(stimuli, BCF, apart, [temperature], seed)[0] for seed in range(20)
        ]

    assert all(state.category_of_term.tolist() == [0, 1] for state in ends([1, 1]))
    assert any(state.category_of_term.tolist() != [0, 1] for state in ends([1, 1e4]))
    assert all(np.array_equal(state.type_of_stimulus, terms) for state in ends([1, 1e4]))


def test_a_chain_leaves_its_starting_state_alone():
    start = bcf_chain.random_start(STIMULI, BCF, 0)
    before = [part.tolist() for part in start]
    _, trace = bcf_chain.run_chain(STIMULI, BCF, start, np.ones(25), 0)
    assert [part.tolist() for part in start] == before
    assert len(trace) == 3


@pytest.mark.parametrize(
    ("categories", "types", "temperature", "cause"),
    [
        ([0, 2, 0], [0, 0, 0, 0], 1, "starting categories"),
        ([0, 0, 0], [0, 0, -1, 0], 1, "starting state"),
        ([0, 0, 0], [0, 0, 0], 1, "starting state"),
        ([0, 0, 0], [0, 0, 0, 0], 0, "temperature"),
    ],
)
def test_a_start_that_does_not_fit_is_refused(categories, types, temperature, cause):
    state = BCFState(np.array(categories), np.array(types))
    with pytest.raises(InputError, match=cause):
        bcf_chain.run_chain(STIMULI, BCF, state, np.array([temperature]), 0)
