from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from sortal.predicability.paper.completion import place_objects, span_gains
from sortal.predicability.paper.score import MOST_PENALTY, Events, Prior, log_structure_prior
from tests.predicability.paper import reference

tables = arrays(float, (3, 4), elements=st.integers(0, 9), fill=st.nothing()).filter(np.any)
masks = arrays(bool, (3, 4), fill=st.nothing())
penalties, rates = st.floats(0, MOST_PENALTY), st.floats(0.05, 0.95)


@given(tables, masks, penalties)
def test_the_likelihood_is_the_product_over_events(counts, truth, penalty):
    expected = reference.log_likelihood(counts, truth, penalty)
    assert Events(counts).log_likelihood(truth, penalty) == pytest.approx(expected, abs=1e-8)


@given(tables, masks)
def test_no_penalty_beats_the_fitted_one(counts, truth):
    best = reference.log_likelihood(counts, truth, Events(counts).best_penalty(truth))
    for penalty in np.linspace(0, MOST_PENALTY, 41):
        assert reference.log_likelihood(counts, truth, penalty) <= best + 1e-8


@pytest.mark.parametrize("is_tree", [True, False])
def test_the_prior_is_the_restaurant_process_and_sums_to_one(is_tree):
    objects, total = 2, 0.0
    for spans, nodes in reference.structures(3, is_tree):
        prior = log_structure_prior(Prior(is_tree, 0.7), np.bincount(nodes), objects)
        assert prior == pytest.approx(reference.log_structure_prior(nodes, objects, is_tree, 0.7))
        total += np.exp(prior) * len(spans) ** objects
    assert total == pytest.approx(1)


@given(tables, masks, penalties, rates)
def test_each_object_gets_its_best_node_and_truth_vector(counts, spanned_at, penalty, rate):
    def score(nodes, truth):
        prior = reference.log_truth_prior(truth, spanned_at[nodes], rate)
        return prior + reference.log_likelihood(counts, truth, penalty)

    nodes, truth = place_objects(Events(counts), spanned_at, penalty, rate)
    assert not (truth & ~spanned_at[nodes]).any()
    best = score(nodes, truth)
    for item, node, vector in product(range(3), range(3), product((False, True), repeat=4)):
        other_nodes, other_truth = nodes.copy(), truth.copy()
        other_nodes[item], other_truth[item] = node, spanned_at[node] & vector
        assert score(other_nodes, other_truth) <= best + 1e-8


@given(tables, masks, penalties, rates)
def test_the_gains_never_promise_more_than_the_exact_score(counts, truth, penalty, rate):
    events, everything = Events(counts), np.ones_like(truth)
    _, best = place_objects(events, everything[:1], penalty, rate)
    exact = reference.log_likelihood(counts, best, penalty)
    exact += reference.log_truth_prior(best, everything, rate)

    def bound(tangent_at):
        normalisers = 1 + np.expm1(penalty) * (tangent_at @ events.predicate_shares)
        offset = events.object_totals @ (1 - 1 / normalisers - np.log(normalisers))
        popularity = reference.log_likelihood(counts, truth, 0)
        return popularity + offset + span_gains(events, tangent_at, penalty, rate).sum()

    assert bound(truth) <= exact + 1e-6
    assert bound(best) == pytest.approx(exact, abs=1e-6)
